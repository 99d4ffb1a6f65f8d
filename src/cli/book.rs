//! `saltus book`: builds a checkers opening book.

use std::time::Instant;

use anyhow::{Result, ensure};
use saltus::engine::{Endgames, GameKind};
use saltus::store::FileKind;
use saltus::train::{BookPlan, build_book};
use serde_json::json;

use super::destination::{Destination, RESUME, save};
use super::flags::{WeightsFlag, thread_count};
use super::train::named_tables;
use super::{output, progress};

/// Build an opening book by search over the three-move deck
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus book checkers --out mine.tsv --positions 5000 --nodes 50000000 --threads 8
  saltus hub --book mine.tsv")]
pub struct Args {
    /// The game
    #[arg(value_name = "GAME", value_parser = ["checkers"], ignore_case = true)]
    _game: String,
    #[command(flatten)]
    destination: Destination,
    /// How many positions to search
    #[arg(long, value_name = "N", default_value_t = BookPlan::default().positions as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    /// Nodes to search for each, at least; the first eighth get four times as many, and so on
    #[arg(long, value_name = "N", default_value_t = BookPlan::default().nodes)]
    #[arg(value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// Tables from `saltus endgame build`, for the searches to stop at
    #[arg(long, value_name = "DIR|none", default_value_t = Endgames::None)]
    endgames: Endgames,
    /// Positions to search at once; the book does not depend on it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    threads: usize,
    #[command(flatten)]
    weights: WeightsFlag,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let network = self.weights.settings(Some(GameKind::Checkers))?.network;
        let tables = named_tables(&self.endgames)?;
        let (result, mut checkpoint) =
            self.destination.claim(FileKind::Book, self.weights.path())?;
        let Self { nodes, threads, .. } = self;
        let plan = BookPlan { positions: self.positions as usize, nodes, threads, network, tables };
        let wanted = plan.positions;
        let started = Instant::now();
        let book =
            progress::watch("searching", |control| build_book(plan, &mut checkpoint, control))?;
        let (positions, seconds) = (book.positions(), started.elapsed().as_secs_f64());
        ensure!(positions > 0, "stopped before the first positions were searched. {RESUME}");
        let is_finished = positions == wanted || !progress::interruptible().is_stopped();
        let out = save(result, checkpoint, is_finished, book.to_string().as_bytes())?;
        if json {
            return output::json(&json!({ "positions": positions, "seconds": seconds }));
        }
        let out = out.display();
        output::line(format!("Saved {positions} positions in {out}, after {seconds:.0} s"))
    }
}
