//! `saltus reduce pebbles`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use super::solve_pegs::read_game;
use super::{input, output};
use saltus::pegs::Pebbles;

/// Turn a k-pebble game into a peg game with k + 1 disks and the same result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    saltus reduce pebbles examples/pegs/pebbles.toml | saltus solve pegs --file -")]
pub struct Args {
    /// The pebble game's TOML, or - for standard input
    path: PathBuf,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let pebbles = read_game(&self.path, Pebbles::from_toml)?;
        let game = pebbles.to_pegs().with_context(|| input::name(&self.path))?;
        if json {
            let rules = Vec::from_iter(game.rules());
            output::json(&json!({ "pegs": game.pegs(), "disks": game.disks(), "rules": rules }))
        } else {
            output::line(game.to_toml().trim_end())
        }
    }
}
