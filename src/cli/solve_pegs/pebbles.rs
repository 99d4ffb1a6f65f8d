//! `saltus solve pebbles`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};

use super::common::{Common, read_game, unless_stopped};
use super::report::SolvedJson;
use crate::cli::progress;
use saltus::pegs::{PebbleSolution, Pebbles, Solver};

/// Solve a k-pebble game exactly: the result, the distance and the line of best play
#[derive(clap::Args)]
#[command(after_help = "Example:\n  saltus solve pebbles --file examples/pegs/pebbles.toml")]
pub struct Args {
    /// The game's TOML, or - for standard input
    #[arg(long, value_name = "PATH")]
    file: PathBuf,
    /// The nodes that hold a pebble, such as 2,3 [default: the start]
    #[arg(long, value_name = "NODES", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let started = Instant::now();
        let game = read_game(&self.file, Pebbles::from_toml)?;
        let first = self.position.map_or(Ok(game.start()), |text| game.parse_position(&text))?;
        let position = self.common.play(&game, first, |at, text| game.parse_move(at, text))?;
        let solved = progress::watch("solving", |control| {
            PebbleSolution::solve(&game, &position, &self.common.options(), control)
        });
        let text = game.write_position(&position);
        let solution = match unless_stopped(solved)? {
            Ok(solution) => solution,
            Err(stop) => return SolvedJson::unknown(text, stop, started).print(json),
        };
        let value = solution.value(&position).context("the position was left unsolved")?;
        let (line, states) = (solution.line(&position), solution.states());
        SolvedJson::new(text, value, line, Solver::Reachable, states, started).print(json)
    }
}
