//! `saltus solve checkers`: the exact result, from the tables or by proof.

use std::time::Duration;

use anyhow::{Context, Result};
use saltus::checkers::endgame::Wdl;
use saltus::engine::{Engine, Move, Solution};
use saltus::runtime::{Limits, usable_memory};
use serde::Serialize;

use super::flags::{EngineFlags, SearchFlags, memory_default};
use super::position::{PositionFlags, only};
use super::{output, progress};

/// Prove a checkers position won, lost or drawn; with no limit, try for ten seconds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus solve checkers --position B:W21,27:BK3,9
  saltus solve checkers --file examples/checkers/games.pdn --game 2 --ply 1 --time 1min")]
#[command(mut_arg("kind", only("checkers")))]
#[command(mut_arg("hash", memory_default("512")))]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Serialize)]
struct Json<'a> {
    result: &'static str,
    plies: Option<u32>,
    #[serde(rename = "move")]
    best: Option<&'a Move>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        // Exact solving is about the position alone, so no draw comes from the play before it.
        let board = self.position.board()?;
        let position = board.position().checkers().context("it is not a checkers position")?;
        let mut limits = self.search.limits();
        let mut settings = self.engine.settings(Some(board.variant().kind()))?;
        // The proof takes as much again as the search's table.
        settings.hash_mb = settings.hash_mb.min((usable_memory() >> 20) as usize) / 2;
        let mut engine = Engine::new(settings)?;
        let solution = progress::watch("solving", |control| {
            limits = engine.prepare_within(&board, limits, control)?;
            if limits == Limits::default() {
                limits.time = Some(Duration::from_secs(10));
            }
            engine.solve_checkers(&position, limits, control)
        })?;
        let result = solution.as_ref().map_or("unknown", |solution| match solution.result {
            Wdl::Win => "win",
            Wdl::Draw => "draw",
            Wdl::Loss => "loss",
        });
        if json {
            let plies = solution.as_ref().and_then(|solution| solution.plies);
            let best = solution.as_ref().and_then(|solution| solution.moves.first());
            return output::json(&Json { result, plies, best });
        }
        output::line(match solution {
            None => "Unknown: nothing was proven within the limit".to_owned(),
            Some(Solution { plies: Some(0), .. }) => {
                "The game is over: the side to move has lost".to_owned()
            }
            Some(Solution { plies, moves, .. }) => format!(
                "A {result} for the side to move{}: {}",
                plies.map_or(String::new(), |plies| format!(", in {plies} plies")),
                moves.join(" "),
            ),
        })
    }
}
