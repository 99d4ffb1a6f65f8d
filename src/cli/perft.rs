//! `saltus perft`: how many lines of play have a given length.

use std::time::Instant;

use anyhow::Result;
use saltus::perft::{Answer, Branch, MAX_DEPTH, Options, Question};
use saltus::runtime::Shard;

use super::flags::{CountingFlag, MemoryFlag, thread_count};
use super::output::{self, grouped};
use super::position::PositionFlags;
use super::progress;

/// Count the lines of play of a given length
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus perft checkers 14 --threads 2
  saltus perft phutball 4 --size 9 --distinct --divide
  saltus perft checkers 16 --shard 3/8 --json > 3.json")]
#[command(mut_arg("hash", |flag| {
    flag.default_value("256").help("The table of counts, in megabytes or such as 4GB; 0 for none")
}))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    /// The length of the lines, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    counting: CountingFlag,
    /// Also give the count below each first move
    #[arg(long)]
    divide: bool,
    /// Threads to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    threads: usize,
    #[command(flatten)]
    memory: MemoryFlag,
    /// Count only part I of N; `saltus merge` adds up the parts' JSON
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let board = self.position.board()?;
        let mut options = Options::default();
        (options.counting, options.divide) = (self.counting.counting(), self.divide);
        (options.threads, options.hash_mb) = (self.threads, self.memory.megabytes());
        options.shard = self.shard.unwrap_or(Shard::WHOLE);
        let started = Instant::now();
        let count =
            progress::watch("counting", |control| board.perft(self.depth, options, control))?;
        let (rules, position) = (board.variant().to_string(), board.position().to_string());
        let question = Question::new(rules, position, self.depth, options);
        print(&Answer::new(question, self.shard, count, started.elapsed().as_secs_f64()), json)
    }
}

pub fn print(answer: &Answer, json: bool) -> Result<()> {
    if json {
        return output::json(answer);
    }
    let (depth, seconds) = (answer.question.depth, answer.seconds);
    let part = answer.shard.map(|shard| format!("shard {shard} of ")).unwrap_or_default();
    output::stream(|out| {
        let Some(nodes) = answer.nodes else {
            let nodes = grouped(answer.at_least.unwrap_or(0));
            return writeln!(out, "Stopped after {seconds:.3} s: {part}perft({depth}) >= {nodes}");
        };
        for Branch { first, nodes } in answer.divide.iter().flatten() {
            writeln!(out, "{first} {nodes}")?;
        }
        writeln!(out, "{part}perft({depth}) = {} in {seconds:.3} s", grouped(nodes))
    })
}
