//! Where the games of a match start: the built-in books, users' files and random openings.

mod balanced;
mod ballot;
mod books;
mod file;
mod names;
mod random;

pub use balanced::balanced;
pub(crate) use balanced::evenest;
pub use ballot::{BallotError, ballot};
pub use books::{BOOKS, OpeningSet, builtin, default_book};
pub use file::{Error, OpeningFile, read, write_table};
pub use names::traditional_name;
pub use random::random;

use crate::checkers;
use crate::engine::{Board, Move, Position, Variant};
use crate::game::NotationError;

/// The start of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Opening {
    /// Its number in its book, or its place in its file.
    pub name: String,
    /// The position before the moves, unless that is the usual start.
    #[serde(serialize_with = "with_side_to_move")]
    pub position: Option<Position>,
    /// The moves that are played for the engines.
    pub moves: Vec<Move>,
}

impl Opening {
    /// The opening that leads to `board`.
    pub fn of(name: String, board: &Board) -> Self {
        Self { name, position: board.unusual_start().cloned(), moves: board.played().to_vec() }
    }

    /// The game after the opening.
    pub fn board(&self, variant: &Variant) -> Result<Board, NotationError> {
        let mut board = match &self.position {
            Some(position) => Board::at(variant, position.clone())?,
            None => Board::start(variant)?,
        };
        self.moves.iter().try_for_each(|mv| board.push(mv))?;
        Ok(board)
    }

    /// Its [`traditional_name`], if it is played from the usual start of checkers.
    pub fn traditional_name(&self) -> Option<&'static str> {
        let is_usual = |start: &Position| *start == Position::Checkers(checkers::Position::START);
        traditional_name(&self.moves).filter(|_| self.position.as_ref().is_none_or(is_usual))
    }

    /// The engine's estimate for the side to move, with a man as 100, if it ends in the position
    /// of a three-move or 11-man ballot.
    pub fn score(&self) -> Option<i32> {
        books::score(&self.checkers_position()?)
    }

    fn checkers_position(&self) -> Option<checkers::Position> {
        self.board(&Variant::Checkers).ok()?.position().checkers()
    }
}

fn with_side_to_move<S: serde::Serializer>(
    position: &Option<Position>,
    out: S,
) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&position.as_ref().map(|position| format!("{position:#}")), out)
}
