//! `saltus solve checkers`: the exact result, from the tables or by proof.

use anyhow::{Context, Result};
use saltus::checkers::endgame::Wdl;
use saltus::engine::{Board, CheckersSolution, Endgames, Engine, GameKind, Move, Settings};
use saltus::game::Outcome;
use saltus::runtime::usable_memory;
use serde::Serialize;

use super::flags::{EngineFlags, SearchFlags, memory_default};
use super::position::{Posed, PositionFlags, only};
use super::problems::{self, SolverAnswer};
use super::{output, progress};

/// Prove a checkers position won, lost or drawn, or each of a file; with no limit, ten seconds each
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
        let mut settings = self.engine.settings(Some(GameKind::Checkers))?;
        // The proof takes as much again as the search's table.
        settings.hash_mb = settings.hash_mb.min((usable_memory() >> 20) as usize) / 2;
        let games = match self.position.posed()? {
            Posed::One(board) => return print(self.solve(&board, &mut settings)?, json),
            Posed::Several(games) => *games,
        };
        problems::solve_all(games, GameKind::Checkers, json, |board| {
            let Some(CheckersSolution { result, plies, moves }) =
                self.solve(board, &mut settings)?
            else {
                return Ok(SolverAnswer::default());
            };
            let outcome = Some(match result {
                Wdl::Win => Outcome::Win(board.side_to_move()),
                Wdl::Draw => Outcome::Draw,
                Wdl::Loss => Outcome::Win(board.side_to_move().opponent()),
            });
            Ok(SolverAnswer { outcome, plies, best: moves.first().map(Move::to_string) })
        })
    }

    /// A new engine makes each answer the same alone as among others. Only its tables are kept.
    fn solve(&self, board: &Board, settings: &mut Settings) -> Result<Option<CheckersSolution>> {
        // Exact solving is about the position alone, so no draw comes from the play before it.
        let position = board.position().checkers().context("it is not a checkers position")?;
        let mut engine = Engine::new(settings.clone())?;
        let solution = progress::watch("solving", |control| {
            let limits = engine.prepare_within(board, self.search.limits(), control)?;
            engine.solve_checkers(&position, problems::or_usual(limits), control)
        })?;
        if let Some(tables) = engine.tables() {
            settings.endgames = Endgames::Open(tables.clone());
        }
        Ok(solution)
    }
}

fn print(solution: Option<CheckersSolution>, json: bool) -> Result<()> {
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
        Some(CheckersSolution { plies: Some(0), .. }) => {
            "The game is over: the side to move has lost".to_owned()
        }
        Some(CheckersSolution { plies, moves, .. }) => format!(
            "A {result} for the side to move{}: {}",
            plies.map_or(String::new(), |plies| format!(", in {plies} plies")),
            moves.join(" "),
        ),
    })
}
