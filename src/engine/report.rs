//! What the engine has found, in text that is the same for every game.

use std::time::Duration;

use crate::game::Notation;
use crate::search::{Findings, Score};

/// A move, the play expected after it, and what that is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// For the side to move. A checkers man is 100, and so is a Phutball row. Estimates stay
    /// within 18,000, and a proven win in `n` plies is 30,000 - `n`.
    pub score: i32,
    /// The plies to a proven end: positive for a win, negative or zero for a loss.
    pub win_in: Option<i64>,
    /// Empty only if the game is over.
    pub moves: Vec<String>,
}

impl Variation {
    /// Whether best play leads to a position that the endgame tables know to be won or lost, by
    /// the sign of the score. The 80-ply rule may still make a draw of it.
    pub fn is_table_result(&self) -> bool {
        Score::is_decided(self.score)
    }
}

/// The engine's answer, or its progress towards one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    pub(crate) variations: Vec<Variation>,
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

    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<&str> {
        self.best().moves.first().map(String::as_str)
    }

    pub(super) fn of_search<G: Notation>(
        game: &G,
        root: &G::Position,
        findings: &Findings<G::Move>,
    ) -> Self {
        let variations = findings.lines.iter().map(|line| Variation {
            score: line.score.value(),
            win_in: line.score.win_in().map(i64::from),
            moves: write_line(game, root, &line.moves),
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

pub(super) fn write_line<G: Notation>(
    game: &G,
    root: &G::Position,
    moves: &[G::Move],
) -> Vec<String> {
    let mut position = root.clone();
    let written = moves.iter().map(|mv| {
        let text = game.write_move(&position, mv);
        position = game.play(&position, mv);
        text
    });
    written.collect()
}
