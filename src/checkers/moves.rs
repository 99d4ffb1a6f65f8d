//! One move: a step, or a whole sequence of captures.

use std::fmt;

use super::Square;
use super::square::{Direction, squares};

/// A legal move. It displays as `11-15`, or with every landing as `10x17x26`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) captured: u64,
    /// Two bits for the direction of each jump, the last one lowest. No move has more than nine.
    pub(super) turns: u32,
    from: Square,
    to: Square,
}

impl Move {
    #[inline(always)]
    pub(super) fn step(from: Square, direction: Direction) -> Self {
        Self { captured: 0, turns: 0, from, to: from.step(direction) }
    }

    /// A capture that has not yet made its first jump.
    #[inline(always)]
    pub(super) fn lift(from: Square) -> Self {
        Self { captured: 0, turns: 0, from, to: from }
    }

    #[inline(always)]
    pub(super) fn then_jump(self, direction: Direction) -> Self {
        let victim = self.to.step(direction);
        Self {
            captured: self.captured | victim.bit(),
            turns: self.turns << 2 | direction.index(),
            from: self.from,
            to: victim.step(direction),
        }
    }

    /// Where the piece starts.
    #[inline(always)]
    pub fn from(self) -> Square {
        self.from
    }

    /// Where the piece ends, which for a king may be where it started.
    #[inline(always)]
    pub fn to(self) -> Square {
        self.to
    }

    /// Whether the move takes any piece.
    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.captured != 0
    }

    /// The squares of the pieces taken, in the order of their numbers.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        squares(self.captured)
    }

    /// The start, then each square on which the piece lands.
    pub fn path(self) -> impl Iterator<Item = Square> {
        let landings = (0..self.captured.count_ones()).rev().scan(self.from, move |at, jump| {
            let direction = Direction::ALL[(self.turns >> (2 * jump) & 3) as usize];
            *at = at.step(direction).step(direction);
            Some(*at)
        });
        std::iter::once(self.from).chain(landings).chain((!self.is_capture()).then_some(self.to))
    }

    /// Whether the two differ at most in the order of their jumps.
    pub(crate) fn has_same_effect(self, other: Self) -> bool {
        (self.from, self.to, self.captured) == (other.from, other.to, other.captured)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_capture() { 'x' } else { '-' };
        write!(f, "{}", self.from)?;
        self.path().skip(1).try_for_each(|square| write!(f, "{separator}{square}"))
    }
}
