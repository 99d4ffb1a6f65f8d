//! The flags and steps that pegs and pebbles share.

use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::flags::{BudgetFlags, MemoryFlag, thread_count};
use crate::cli::input;
use saltus::game::{Game, NotationError};
use saltus::pegs::{Error, SolveOptions, Stop};

#[derive(clap::Args)]
pub struct Common {
    /// Rule numbers to play first, such as "1 2"
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    memory: MemoryFlag,
    /// Threads to solve on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
}

impl Common {
    pub fn options(&self) -> SolveOptions {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        SolveOptions {
            threads: self.threads.unwrap_or_else(cores),
            solver: None,
            limits: self.budget.limits(),
            memory: self.memory.bytes(),
        }
    }

    /// The position after `--moves`.
    pub fn play<G: Game>(
        &self,
        game: &G,
        mut position: G::Position,
        parse: impl Fn(&G::Position, &str) -> Result<G::Move, NotationError>,
    ) -> Result<G::Position> {
        input::play_moves(&self.moves, |text| {
            position = game.play(&position, &parse(&position, text)?);
            Ok(())
        })?;
        Ok(position)
    }
}

pub fn read_game<G>(path: &Path, parse: fn(&str) -> Result<G, Error>) -> Result<G> {
    parse(&input::read_text(path)?).with_context(|| input::name(path))
}

/// Stopping at a limit is an answer, `unknown`. Any other error is a failure.
pub fn unless_stopped<T>(solved: Result<T, Error>) -> Result<Result<T, Stop>, Error> {
    match solved {
        Err(Error::Stopped(stop)) => Ok(Err(stop)),
        other => other.map(Ok),
    }
}
