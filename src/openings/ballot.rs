//! One opening of a deck, as a person names it.

use super::OpeningSet;
use crate::engine::load::{Loader, RefusedMove};
use crate::engine::{Board, Variant};

/// Why a text names no opening.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BallotError {
    /// The book has no opening with this number.
    #[error("the book {0} has no opening {1}")]
    Missing(&'static str, u32),
    /// It is no number, and not legal moves.
    #[error("{0}; a ballot is a number, such as 57 or eleven-man:12, or its moves")]
    Moves(#[from] RefusedMove),
}

/// The board after a ballot: `57` of the three-move deck, `eleven-man:12` of another built-in
/// book, or the first moves of a game of checkers.
pub fn ballot(text: &str) -> Result<Board, BallotError> {
    let (book, number) = text.split_once(':').unwrap_or(("three-move-174", text));
    if let (Some(book), Ok(number)) = (OpeningSet::named(book.trim()), number.trim().parse::<u32>())
    {
        let opening = book.openings().into_iter().find(|it| it.name == number.to_string());
        let board = opening.and_then(|opening| opening.board(&book.variant()).ok());
        return board.ok_or(BallotError::Missing(book.name, number));
    }
    let mut board = Board::start(&Variant::Checkers).expect("checkers has a start");
    board.play_all(&Loader::default().moves(text)?)?;
    Ok(board)
}
