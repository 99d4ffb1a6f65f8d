//! What every game has: rules, sides, outcomes, notation and a history.

mod history;
mod notation;
mod outcome;
mod point;
pub(crate) mod setting;
mod stepwise;

pub use crate::runtime::{Clock, Control, Limits};
pub use history::History;
pub(crate) use notation::OwnGame;
pub use notation::{Notation, NotationError};
pub use outcome::{Outcome, Side};
pub use point::Point;
pub use setting::{Setting, SettingError, Values};
pub use stepwise::Shape;
pub(crate) use stepwise::{ActionSet, Stepwise};

/// The rules of a two-player game in which the sides take turns.
///
/// The value holds whatever is only known at run time, such as the size of the board.
pub trait Game: Sync {
    /// Everything that decides what can happen next, the side to move included.
    type Position: Clone + Eq + Send + Sync;
    /// One turn.
    type Move: Clone + Eq + Send + Sync;

    /// The game is drawn after this many plies in a row that [`Game::is_irreversible`] denies.
    const REVERSIBLE_PLY_LIMIT: Option<u32> = None;

    /// Whose turn it is.
    fn side_to_move(&self, position: &Self::Position) -> Side;

    /// Every legal move, lazily. A finished game has none.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The position after `mv`, which must be one of [`Game::moves`]. Any other move gives a
    /// position of no meaning; [`Notation::parse_move`] checks a move.
    fn play(&self, position: &Self::Position, mv: &Self::Move) -> Self::Position;

    /// A well-mixed hash of the position.
    fn key(&self, position: &Self::Position) -> u64;

    /// The result that the position itself shows. [`History`] adds the draws that depend on play.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// Whether no earlier position can come back after `mv`.
    fn is_irreversible(&self, _position: &Self::Position, _mv: &Self::Move) -> bool {
        false
    }
}
