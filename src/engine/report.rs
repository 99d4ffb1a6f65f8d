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
    /// The depth that gave the evaluation. A limit can leave some variations a depth behind.
    pub depth: u32,
}

impl Variation {
    pub(super) fn new(evaluation: Evaluation, moves: Vec<Move>) -> Self {
        Self { evaluation, win_in: evaluation.win_in(), moves, depth: 0 }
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
    /// The [depth](Variation::depth) of the best variation.
    pub depth: u32,
    /// Positions visited.
    pub nodes: u64,
    /// Time taken.
    pub elapsed: Duration,
    /// Whether the best variation's value is that of perfect play, its distance included.
    pub exact: bool,
    /// Whether a limit ended before it was settled that the best Phutball move neither misses a
    /// scoring jump nor needlessly allows one. That takes a board contrived to be hard.
    pub unchecked: bool,
}

impl Report {
    /// What to tell a user about a move that is [unchecked](Report::unchecked).
    pub const UNCHECKED: &str =
        "the move is unchecked: the limit ended before a scoring jump was ruled out";

    /// An inexact answer that took no work, with all its variations from one depth.
    pub(super) fn new(mut variations: Vec<Variation>, depth: u32) -> Self {
        variations.iter_mut().for_each(|variation| variation.depth = depth);
        Self {
            variations,
            depth,
            nodes: 0,
            elapsed: Duration::ZERO,
            exact: false,
            unchecked: false,
        }
    }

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
            Variation {
                depth: line.depth,
                ..Variation::new(evaluation, game.typed_line(root, &line.moves))
            }
        });
        Self {
            variations: variations.collect(),
            depth: findings.lines[0].depth,
            nodes: findings.nodes,
            elapsed: findings.elapsed,
            exact: findings.exact,
            unchecked: findings.unchecked,
        }
    }
}
