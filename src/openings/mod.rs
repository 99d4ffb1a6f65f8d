//! Where the games of a match start: the built-in books, users' files and random openings.

mod balanced;
mod books;
mod field;
mod file;
mod pdn;
mod quick_win;
mod random;
mod table;
#[cfg(test)]
mod tests;

pub use balanced::balanced;
pub use books::{BOOKS, Book, builtin, default_book};
pub use file::{MAX_FILE_MB, parse};
pub use random::random;
pub use table::write_table;

use crate::engine::{Board, Variant};
use crate::game::NotationError;

/// The start of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Opening {
    /// Its number in its book, or its place in its file.
    pub name: String,
    /// The position before the moves, unless that is the usual start.
    pub position: Option<String>,
    /// The moves that are played for the engines.
    pub moves: Vec<String>,
}

impl Opening {
    /// The opening that leads to `board`.
    pub fn of(name: String, board: &Board) -> Self {
        let position = board.unusual_start().map(|start| format!("{start:#}"));
        Self { name, position, moves: board.played().iter().map(ToString::to_string).collect() }
    }

    /// The game after the opening.
    pub fn board(&self, variant: &Variant) -> Result<Board, NotationError> {
        let mut board = match &self.position {
            Some(position) => Board::new(variant, position)?,
            None => Board::start(variant)?,
        };
        for text in &self.moves {
            board.play(text)?;
        }
        Ok(board)
    }
}

/// Why a file of openings was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// An opening is malformed, is illegal or ends the game.
    #[error("line {line}: {cause}")]
    Line {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A game of a PDN file is at fault. The text says which, and where.
    #[error("{0}")]
    Record(String),
    /// The file has no opening.
    #[error("there is no opening in it")]
    Empty,
    /// The file has more openings than a match can use.
    #[error("a file may hold up to {} openings", file::MAX_OPENINGS)]
    TooMany,
}

impl Error {
    fn at(line: usize, cause: impl ToString) -> Self {
        Self::Line { line, cause: cause.to_string() }
    }
}
