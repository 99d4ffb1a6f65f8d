//! What the engine has found.

use std::time::Duration;

use super::playable::Playable;
use super::{Evaluation, Move};
use crate::search::{Findings, Score};

/// A move, the play expected after it, and what that is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// For the side to move.
    pub evaluation: Evaluation,
    /// That of the [evaluation](Evaluation::win_in).
    pub win_in: Option<i64>,
    /// Empty only if the game is over.
    pub moves: Vec<Move>,
}

impl Variation {
    pub(super) fn new(evaluation: Evaluation, moves: Vec<Move>) -> Self {
        Self { evaluation, win_in: evaluation.win_in(), moves }
    }

    pub(super) fn reevaluate(&mut self, evaluation: Evaluation) {
        (self.evaluation, self.win_in) = (evaluation, evaluation.win_in());
    }
}

/// The engine's answer, or its progress towards one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    pub(super) variations: Vec<Variation>,
    /// The last depth that was searched to its end.
    pub depth: u32,
    /// Positions visited.
    pub nodes: u64,
    /// Time taken.
    pub elapsed: Duration,
    /// Whether the best variation's value is that of perfect play, its distance included.
    pub exact: bool,
}

impl Report {
    /// The variations, best first. There is always at least one.
    pub fn variations(&self) -> &[Variation] {
        &self.variations
    }

    /// The best variation.
    pub fn best(&self) -> &Variation {
        &self.variations[0]
    }

    /// The text of the move to play, unless the game is over.
    pub fn best_move(&self) -> Option<&str> {
        self.best().moves.first().map(Move::as_str)
    }

    pub(super) fn of_search<G: Playable>(
        game: &G,
        root: &G::Position,
        findings: &Findings<G::Move>,
    ) -> Self {
        let variations = findings.lines.iter().enumerate().map(|(rank, line)| {
            let is_drawn = findings.exact && rank == 0 && line.score == Score::DRAW;
            let evaluation = if is_drawn { Evaluation::Draw } else { line.score.into() };
            Variation::new(evaluation, game.typed_line(root, &line.moves))
        });
        Self {
            variations: variations.collect(),
            depth: findings.depth,
            nodes: findings.nodes,
            elapsed: findings.elapsed,
            exact: findings.exact,
        }
    }
}
