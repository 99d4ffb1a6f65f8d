//! Positions and moves as text.

use super::{Game, Side};
use crate::svg::Style;
use crate::text::excerpt;

/// How a game draws its positions, and reads and writes its moves. Only the games of this crate
/// implement it.
pub trait Notation: Game + OwnGame {
    /// The legal move `mv`, which is about to be played in `position`.
    fn write_move(&self, position: &Self::Position, mv: &Self::Move) -> String;

    /// The legal move that `text` names.
    fn parse_move(
        &self,
        position: &Self::Position,
        text: &str,
    ) -> Result<Self::Move, NotationError>;

    /// Every legal move that `text` could name, of which there is at least one.
    fn moves_named(
        &self,
        position: &Self::Position,
        text: &str,
    ) -> Result<Vec<Self::Move>, NotationError> {
        Ok(vec![self.parse_move(position, text)?])
    }

    /// What the game calls a side, in lower case.
    fn side_name(&self, side: Side) -> &'static str;

    /// The position drawn in plain text, for people.
    fn diagram(&self, position: &Self::Position) -> String;

    /// The position drawn as an SVG document.
    fn svg(&self, position: &Self::Position, style: &Style) -> String;
}

/// Cannot be named outside the crate, so that [`Notation`] may gain methods.
pub trait OwnGame {}

/// Why a position or a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The text is not a position of this game.
    #[error("bad position: {place}: {cause}")]
    #[non_exhaustive]
    Position {
        /// The row, square or field at fault.
        place: String,
        /// What is wrong with it.
        cause: String,
    },
    /// No board has this size.
    #[error("bad size {text}: {cause}")]
    #[non_exhaustive]
    Size {
        /// The size given.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The text is not written like a move.
    #[error("`{text}` is not a move: write it like {example}")]
    #[non_exhaustive]
    MalformedMove {
        /// The text given.
        text: String,
        /// Well-formed moves.
        example: &'static str,
    },
    /// The rules forbid the move here.
    #[error("`{text}` is illegal: {cause}")]
    #[non_exhaustive]
    IllegalMove {
        /// The text given.
        text: String,
        /// The rule that it breaks.
        cause: String,
    },
    /// The text fits several legal moves.
    #[error("`{text}` is ambiguous: it could be {}", candidates.join(" or "))]
    #[non_exhaustive]
    AmbiguousMove {
        /// The text given.
        text: String,
        /// The moves that it fits, written in full.
        candidates: Vec<String>,
    },
}

impl NotationError {
    pub(crate) fn position(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self::Position { place: place.into(), cause: cause.into() }
    }

    pub(crate) fn malformed(text: &str, example: &'static str) -> Self {
        Self::MalformedMove { text: excerpt(text), example }
    }

    pub(crate) fn illegal(text: &str, cause: impl Into<String>) -> Self {
        Self::IllegalMove { text: excerpt(text), cause: cause.into() }
    }

    pub(crate) fn game_over(text: &str) -> Self {
        Self::illegal(text, "the game is over")
    }
}
