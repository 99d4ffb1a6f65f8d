//! `saltus perft`: how many lines of play have a given length.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use saltus::arena::EngineSpec;
use saltus::engine::Board;
use saltus::perft::{Answer, Branch, MAX_DEPTH, Options, Question};
use saltus::protocol::{Comparison, Difference};
use saltus::runtime::Shard;
use serde_json::{Number, json};

use super::flags::{CountingFlag, MemoryFlag, parse_duration, thread_count};
use super::output::{self, grouped};
use super::position::PositionFlags;
use super::{UsageError, progress, protocols};

/// Count the lines of play of a given length
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus perft checkers 14 --threads 2
  saltus perft phutball 4 --size 9 --distinct --divide
  saltus perft checkers 6 --against \"saltus ugi checkers\"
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
    /// Also give the count below each first move, in sorted order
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
    /// Find where this UGI program's `go perft` first differs from ours; as `match --engine` takes it
    #[arg(long, value_name = "CMD", conflicts_with_all = ["shard", "divide"])]
    against: Option<EngineSpec>,
    /// How long that program may take over one count
    #[arg(long, value_name = "TIME", default_value = "60s", requires = "against")]
    #[arg(value_parser = parse_duration)]
    timeout: Duration,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let board = self.position.board()?;
        let mut options = Options::default();
        (options.counting, options.divide) = (self.counting.counting(), self.divide);
        (options.threads, options.hash_mb) = (self.threads, self.memory.megabytes());
        options.shard = self.shard.unwrap_or(Shard::WHOLE);
        if let Some(other) = &self.against {
            return self.compare(other, &board, options, json);
        }
        let started = Instant::now();
        let count =
            progress::watch("counting", |control| board.perft(self.depth, options, control))?;
        let (rules, position) = (board.variant().to_string(), board.position().to_string());
        let question = Question::new(rules, position, self.depth, options);
        print(&Answer::new(question, self.shard, count, started.elapsed().as_secs_f64()), json)
    }

    fn compare(
        &self,
        other: &EngineSpec,
        board: &Board,
        options: Options,
        json: bool,
    ) -> Result<()> {
        let other = other.outside().ok_or(UsageError("--against needs a program to run".into()))?;
        let (depth, watchdog) = (self.depth, protocols::watchdog()?);
        let found = progress::watch("comparing", |control| {
            let mut other =
                Comparison::start(&other, board, self.timeout, watchdog.as_ref(), control)?;
            other.warnings.iter().for_each(|it| output::note(format!("warning: the program {it}")));
            other.first_difference(board, depth, options)
        })?;
        if json {
            let difference =
                found.as_ref().map(|Difference { board, missing, extra, depth, nodes, .. }| {
                    let [ours, theirs] = nodes.map(|it| it.to_string().parse::<Number>().ok());
                    json!({
                        "moves": board.played(),
                        "position": format!("{:#}", board.position()),
                        "missing": missing,
                        "extra": Vec::from_iter(extra.iter().map(|(mv, _)| mv)),
                        "depth": depth,
                        "nodes": ours,
                        "other_nodes": theirs,
                    })
                });
            output::json(
                &json!({ "agree": found.is_none(), "depth": depth, "difference": difference }),
            )?;
        } else {
            let agreement = || format!("The move generators agree to depth {depth}.");
            output::line(found.as_ref().map_or_else(agreement, describe))?;
        }
        ensure!(found.is_none(), "the move generators differ");
        Ok(())
    }
}

fn describe(Difference { board, missing, extra, depth, nodes, .. }: &Difference) -> String {
    let moves =
        if board.played().is_empty() { "none".to_owned() } else { board.played().join(" ") };
    let mut lines = vec![format!(
        "{}\n\nmoves: {moves}\nposition: {:#}",
        board.diagram().trim_end(),
        board.position()
    )];
    lines.extend(missing.iter().map(|mv| format!("missing: {mv}")));
    lines.extend(extra.iter().map(|(mv, cause)| format!("extra: {mv} ({cause})")));
    if lines.len() == 1 {
        let [ours, theirs] = nodes.map(grouped);
        lines.push(format!(
            "Its counts at depth {depth}, {theirs} in all to our {ours}, do not follow from the moves \
             that it lists. Look at how it makes and unmakes moves, or at its hash table."
        ));
    }
    lines.join("\n")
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
