//! What a search has found.

use std::time::Duration;

use super::Score;

/// A move, the play expected after it, and what that is worth to the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M> {
    /// The value for the side to move.
    pub score: Score,
    /// The principal variation. It is empty only if the game is over.
    pub moves: Vec<M>,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings<M> {
    /// The best lines, best first. There is always at least one.
    pub lines: Vec<Line<M>>,
    /// The last depth that was searched to its end.
    pub depth: u32,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// Whether the best line has the value of perfect play, its distance included.
    pub exact: bool,
}

impl<M> Findings<M> {
    pub(super) fn new(line: Line<M>) -> Self {
        Self { lines: vec![line], depth: 0, nodes: 0, elapsed: Duration::ZERO, exact: false }
    }
}
