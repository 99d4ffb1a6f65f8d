//! The exact result of a checkers position: from the tables, by search, or by proof.

use super::checkers_play::PROBES_PER_POLL;
use super::playable::Playable;
use super::{Engine, Error, Evaluation, Move, Variation};
use crate::checkers::endgame::{EndingProver, Tables, Wdl};
use crate::checkers::{Checkers, Position};
use crate::game::{Game, History};
use crate::runtime::{Budget, Control, Instant, Limits};

/// After the result is known, the search has this long to find its distance.
const NODES_FOR_A_DISTANCE: u64 = 2_000_000;
/// The proof's share of the work, where only a depth limits it.
const NODES_FOR_A_DEPTH: u64 = 2_000_000;

/// The proven result of a position, which ignores the 80-ply rule and earlier play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckersSolution {
    /// For the side to move.
    pub result: Wdl,
    /// The plies to the end with perfect play, if they are known exactly.
    pub plies: Option<u32>,
    /// A move that keeps the result, and perhaps the play after it. Empty if the game is over.
    pub moves: Vec<Move>,
}

impl Engine {
    /// Solves a checkers position, or gives `None` when a limit is reached first.
    pub fn solve_checkers(
        &mut self,
        position: &Position,
        limits: Limits,
        control: &Control,
    ) -> Result<Option<CheckersSolution>, Error> {
        let started = Instant::now();
        if Checkers.outcome(position).is_some() {
            return Ok(Some(CheckersSolution {
                result: Wdl::Loss,
                plies: Some(0),
                moves: Vec::new(),
            }));
        }
        let tables = self.tables_within(limits);
        let mut prover =
            EndingProver::new(*position, tables.as_ref(), limits.depth, self.settings.hash_mb);
        let mut prove = |limits: Limits| {
            let nodes = limits.nodes.or(limits.depth.map(|_| NODES_FOR_A_DEPTH));
            let mut meter = Budget::new(control, Limits { nodes, ..limits }).meter(PROBES_PER_POLL);
            let proof = prover.prove(&mut meter);
            let solution = |(result, mv)| CheckersSolution {
                result,
                plies: None,
                moves: Checkers.typed_line(position, &[mv]),
            };
            (proof.map(solution), meter.nodes)
        };

        let (mut solution, mut nodes) = match tables.as_ref().and_then(|it| look_up(it, position)) {
            Some(solution) => (Some(solution), 0),
            None => {
                let mut first = limits.share(8);
                first.nodes = first.nodes.or(Some(NODES_FOR_A_DEPTH));
                prove(first)
            }
        };
        if solution.as_ref().is_none_or(|it| it.result != Wdl::Draw && it.plies.is_none()) {
            let mut search = limits.less(started.elapsed(), nodes).share(2);
            if solution.is_some() || search == Limits::default() {
                search = search.capped(NODES_FOR_A_DISTANCE);
            }
            let history = &History::new(*position);
            let report =
                self.search_checkers(history, tables.as_ref(), search, control, &mut |_| ());
            nodes += report.nodes;
            let Variation { evaluation, win_in, moves, .. } = report.best();
            let result = if evaluation.score() > 0 { Wdl::Win } else { Wdl::Loss };
            if let Some(plies) = win_in {
                let plies = report.exact.then_some(plies.unsigned_abs() as u32);
                solution = Some(CheckersSolution { result, plies, moves: moves.clone() });
            } else if let (Evaluation::Table(_), None) = (evaluation, &solution) {
                solution =
                    Some(CheckersSolution { result, plies: None, moves: moves[..1].to_vec() });
            }
        }
        let solution = solution.or_else(|| prove(limits.less(started.elapsed(), nodes)).0);
        tables.as_ref().map(Tables::check).transpose()?;
        Ok(solution)
    }
}

fn look_up(tables: &Tables, position: &Position) -> Option<CheckersSolution> {
    let best = tables.best_line(position)?;
    let moves = Checkers.typed_line(position, &best.line);
    Some(CheckersSolution { result: best.result, plies: tables.plies(position), moves })
}
