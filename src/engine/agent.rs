//! A caller's own way to choose moves.

use std::fmt;
use std::sync::Arc;

use super::{Board, Error, Evaluation, Move, Report, Variation};

type Choose = dyn Fn(&Board) -> Option<Move> + Send + Sync;

/// A function from a board to a move. In an engine's [settings](super::Settings::agent) it takes
/// the place of the search, and so can play in a match or be served over a protocol.
#[derive(Clone)]
pub struct Agent(Arc<Choose>);

impl Agent {
    /// `choose` is only given games that are not over.
    pub fn new(choose: impl Fn(&Board) -> Option<Move> + Send + Sync + 'static) -> Self {
        Self(Arc::new(choose))
    }

    pub(super) fn report(&self, board: &Board) -> Result<Report, Error> {
        let mv = board.parse_move(self.0(board).ok_or(Error::Agent)?.as_str())?;
        Ok(Report::new(vec![Variation::new(Evaluation::Estimate(0), vec![mv])], 0))
    }
}

impl PartialEq for Agent {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Agent {}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Agent")
    }
}
