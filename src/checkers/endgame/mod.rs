//! Endgame tables: the result of every position with few pieces, and how long it takes.
//!
//! ```
//! use saltus::checkers::endgame::{Tables, Wdl};
//! use saltus::game::Control;
//!
//! let tables = Tables::in_memory(3, &Control::default())?;
//! let position = "W:WK6,K9:BK15".parse()?;
//! assert_eq!(tables.result(&position), Some(Wdl::Win));
//! assert_eq!(tables.plies(&position), Some(27));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod bytes;
mod cache;
mod codec;
mod count;
mod error;
mod file;
mod index;
mod lineup;
mod lookup;
mod material;
mod plan;
mod play;
mod proof;
mod retrograde;
mod slice;
mod slowest;
mod tables;
mod verify;
mod word;

pub use build::Event;
pub use cache::{CACHED_PIECES, cache_folder};
pub(crate) use codec::Conversion;
pub use count::MaterialCount;
pub use error::Error;
pub use material::{MAX_PIECES, Material, MaterialError};
pub use plan::BuildPlan;
pub(crate) use play::{Advice, Choice, Guide};
pub(crate) use proof::EndingProver;
pub use tables::Tables;
pub use verify::Census;

/// The most pieces for which the tables have distances to the end.
pub const DISTANCE_PIECES: u32 = 5;

/// The result of perfect play for the side to move. A better one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Wdl {
    /// The same result for the other side.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self::after(self as u8)
    }

    /// The result after a move that is worth a loss (0), a draw (1) or a win to its player.
    #[inline(always)]
    fn after(worth: u8) -> Self {
        match worth {
            0 => Self::Win,
            1 => Self::Draw,
            _ => Self::Loss,
        }
    }
}
