//! What a search has found.

use std::time::Duration;

use super::Score;

/// A move, the play expected after it, and what that is worth to the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredLine<M> {
    /// The value for the side to move.
    pub score: Score,
    /// The principal variation. It is empty only if the game is over.
    pub moves: Vec<M>,
    /// The depth that gave this score. It is one more than [`Findings::depth`] if a limit ended
    /// the search after it had reached this line, and 0 if the move was never searched.
    pub depth: u32,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings<M> {
    /// The best lines, best first. There is always at least one.
    pub lines: Vec<ScoredLine<M>>,
    /// The last depth that was searched to its end.
    pub depth: u32,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// Whether the best line has the value of perfect play, its distance included.
    pub exact: bool,
    /// Whether a limit ended before it was settled that the best move neither misses a win in one
    /// nor needlessly allows one. Only Phutball has that check.
    pub unchecked: bool,
}

impl<M> Findings<M> {
    /// Before any search.
    pub(super) fn new(score: Score, mv: Option<M>) -> Self {
        let lines = vec![ScoredLine { score, moves: Vec::from_iter(mv), depth: 0 }];
        Self { lines, depth: 0, nodes: 0, elapsed: Duration::ZERO, exact: false, unchecked: false }
    }
}
