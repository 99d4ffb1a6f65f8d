//! English checkers, also called American checkers or English draughts.
//!
//! ```
//! use saltus::checkers::{Checkers, Position};
//! use saltus::game::{Game, Notation};
//!
//! let position: Position = "B:W14,15,22:B10".parse()?;
//! let capture = Checkers.parse_move(&position, "10x26")?;
//! assert_eq!(capture.to_string(), "10x17x26");
//! assert_eq!(Checkers.play(&position, &capture).to_string(), "W:W15:B26");
//! # Ok::<(), saltus::game::NotationError>(())
//! ```

mod batch;
mod book;
mod count;
mod diagram;
pub mod endgame;
mod fen;
mod generator;
mod hops;
mod moves;
pub(crate) mod network;
mod notation;
mod position;
mod pruning;
mod replies;
mod scatter;
mod square;
mod stepwise;
mod tactics;
pub mod theorem;

pub use book::Book;
pub(crate) use book::BookEntry;
pub use moves::Move;
pub use network::Network;
pub use position::{Piece, Position};
pub use square::Square;
pub(crate) use tactics::Player;

use crate::game::{Game, Outcome, Side};

/// The rules. Black is [`Side::First`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checkers;

impl Game for Checkers {
    type Position = Position;
    type Move = Move;

    const REVERSIBLE_PLY_LIMIT: Option<u32> = Some(80);

    #[inline(always)]
    fn side_to_move(&self, position: &Position) -> Side {
        position.side
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        position.legal_moves().into_iter()
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: &Move) -> Position {
        position.after(*mv)
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let stuck = !position.can_step() && position.capturers() == 0;
        stuck.then_some(Outcome::Win(position.side.opponent()))
    }

    #[inline(always)]
    fn is_irreversible(&self, position: &Position, mv: &Move) -> bool {
        mv.is_capture() || position.kings & mv.from().bit() == 0
    }
}
