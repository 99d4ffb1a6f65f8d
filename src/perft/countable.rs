//! What counting wants to know about a game, beyond its rules.

use crate::game::Game;
use crate::runtime::Control;
use crate::runtime::memory::OutOfMemory;

/// The deepest count that can be asked for.
pub const MAX_DEPTH: u32 = 255;

/// The most first moves whose shares are kept.
pub(super) const MAX_DIVIDE: u128 = 250_000;

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counting {
    /// Every sequence of jumps.
    Paths,
    /// Sequences with the same start, end and captures count once.
    Distinct,
}

/// The convention and the limits of a count in progress. It has no public name, so only the games
/// of this crate can replace the methods that take it.
#[derive(Debug)]
pub struct CountContext<'a> {
    pub(crate) counting: Counting,
    /// The memory that telling one position's moves apart may take.
    pub(crate) scratch_bytes: usize,
    pub(crate) control: &'a Control,
}

impl<'a> CountContext<'a> {
    pub(crate) fn new(counting: Counting, memory_mb: usize, control: &'a Control) -> Self {
        let scratch_bytes = memory_mb.max(1).saturating_mul(1 << 20);
        Self { counting, scratch_bytes, control }
    }

    #[inline(always)]
    pub(crate) fn keep_going(&self) -> Result<(), CountError> {
        if self.control.is_stopped() { Err(CountError::Stopped) } else { Ok(()) }
    }
}

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The depth is beyond 255.
    #[error("the depth is at most {MAX_DEPTH}")]
    TooDeep,
    /// The count does not fit in 128 bits.
    #[error("the count is 2^128 or more, which is past the limit")]
    Overflow,
    /// One position has more distinct moves than can be told apart in the memory given.
    #[error(
        "a position has more than {found} distinct jumps, too many to count exactly in the \
         memory allowed: give a larger hash size"
    )]
    TooManyMoves {
        /// How many had been found.
        found: u64,
    },
    /// There are too many first moves to keep a count for each.
    #[error("a count can be divided among at most {MAX_DIVIDE} first moves")]
    TooManyToDivide,
    /// The table could not be allocated.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The [`Control`] was stopped. [`count`](super::count) gives an incomplete count instead.
    #[error("the count was stopped")]
    Stopped,
}

/// A game whose lines can be counted. Every item has a default, which is correct but slow.
pub trait Countable: Game {
    /// The length of [`Countable::exact_key`]. With 0, the game is counted without a table.
    const KEY_WORDS: usize = 0;

    /// The greatest depth that [`Countable::count_shallow`] takes.
    #[doc(hidden)]
    const SHALLOW_DEPTH: u32 = 1;

    /// The same where there is no table, and so nothing to be gained by looking positions up.
    #[doc(hidden)]
    const SHALLOW_DEPTH_WITHOUT_TABLE: u32 = Self::SHALLOW_DEPTH;

    /// `KEY_WORDS` words that no other position has.
    fn exact_key(&self, _position: &Self::Position) -> impl Iterator<Item = u64> {
        std::iter::empty()
    }

    /// Visits each move that counts, in a fixed order, until one visit fails.
    #[doc(hidden)]
    fn for_each_move(
        &self,
        position: &Self::Position,
        _tally: &CountContext,
        visit: impl FnMut(Self::Move) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        self.moves(position).try_for_each(visit)
    }

    /// The count to a depth from 1 to the shallow one, where a game can avoid making the moves.
    #[doc(hidden)]
    fn count_shallow(
        &self,
        position: &Self::Position,
        _depth: u32,
        context: &CountContext,
    ) -> Result<u128, CountError> {
        let mut moves = 0;
        self.for_each_move(position, context, |_| {
            moves += 1;
            Ok(())
        })?;
        Ok(moves)
    }
}
