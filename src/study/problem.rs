//! A position to solve, with the result that its file gives.

use super::Error;
use crate::engine::Board;
use crate::game::Outcome;
use crate::record::Record;

/// One entry of a file of problems.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exercise {
    /// The position to solve, after the moves that led to it.
    pub board: Board,
    /// What its `Event` or `Opening` tag calls it.
    pub name: Option<String>,
    /// The result that the record gives.
    pub given: Option<Outcome>,
}

impl Exercise {
    /// A record's set-up, whose moves are then the solution. A game from the usual start poses the
    /// position where it ends.
    pub fn of(record: &Record) -> Result<Self, Error> {
        let start = Board::before(record)?;
        let board = if start.unusual_start().is_some() { start } else { Board::after(record)? };
        let name = record.tag("Event").or(record.tag("Opening")).filter(|&name| name != "?");
        Ok(Self { board, name: name.map(str::to_owned), given: record.result() })
    }

    /// Whether a `proven` result is the one given, if there are both.
    pub fn agrees_with(&self, proven: Option<Outcome>) -> Option<bool> {
        Some(self.given? == proven?)
    }
}
