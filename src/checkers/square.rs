//! Squares, and sets of them as bits.
//!
//! One unused bit follows every second row. Each diagonal step is then a shift by 4 or 5 from any
//! square, and a step off the side lands on an unused bit.
//!
//! ```text
//!     .  0  .  1  .  2  .  3      squares 1 to 4, Black's back row
//!     4  .  5  .  6  .  7  . (8)
//!     .  9  . 10  . 11  . 12
//!    13  . 14  . 15  . 16  . (17)     and so on, to bit 34
//! ```

use std::fmt;

use crate::game::{Point, Side};

/// All 32 squares.
pub(super) const BOARD: u64 = set_of(u32::MAX);

/// Squares 1 to 4 and 29 to 32. A man can only arrive at the one where it is crowned.
pub(super) const BACK_ROWS: u64 = set_of(0xf000_000f);

/// The set that has square `n` where `plain` has bit `n - 1`.
pub(super) const fn set_of(plain: u32) -> u64 {
    let plain = plain as u64;
    plain & 0xff | (plain & 0xff00) << 1 | (plain & 0xff_0000) << 2 | (plain & 0xff00_0000) << 3
}

/// The inverse of [`set_of`].
#[inline(always)]
pub(super) const fn plain(set: u64) -> u32 {
    (set & 0xff | set >> 1 & 0xff00 | set >> 2 & 0xff_0000 | set >> 3 & 0xff00_0000) as u32
}

/// The squares of a set, lowest first.
#[inline(always)]
pub(super) fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square::lowest(set))?;
        set &= set - 1;
        Some(square)
    })
}

/// One of the 32 dark squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number, from 1 to 32.
    pub fn new(number: u32) -> Option<Self> {
        (1..=32).contains(&number).then(|| Self::lowest(set_of(1 << (number - 1))))
    }

    /// From 1 to 32, row by row from Black's side.
    pub fn number(self) -> u32 {
        u32::from(self.0 - self.0 / 9 + 1)
    }

    /// Every square, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        squares(BOARD)
    }

    /// Its place on the 8x8 board, as Black sees it.
    pub fn point(self) -> Point {
        let (row, column) = self.coordinates();
        Point { row: row as i32 + 1, column: 8 - column as i32 }
    }

    /// The square at a point, unless that is light or off the board.
    pub fn at(point: Point) -> Option<Self> {
        Self::all().find(|square| square.point() == point)
    }

    #[inline(always)]
    pub(super) fn lowest(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }

    #[inline(always)]
    pub(super) fn index(self) -> u32 {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }

    /// The neighbour in a direction, which must be on the board.
    #[inline(always)]
    pub(super) fn step(self, direction: Direction) -> Self {
        Self(self.0.wrapping_add(direction.0) & 63)
    }

    /// The row from Black's side and the column, each from 0 to 7.
    #[inline(always)]
    pub(super) fn coordinates(self) -> (u32, u32) {
        let (row, place) = ((self.number() - 1) / 4, (self.number() - 1) % 4);
        (row, 2 * place + 1 - row % 2)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A diagonal, as a left rotation. Unlike a shift, that serves both ways without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(u8);

impl Direction {
    /// Black's two forward directions, then White's.
    pub(super) const ALL: [Self; 4] = [Self(4), Self(5), Self(64 - 4), Self(64 - 5)];

    #[inline(always)]
    pub(super) fn forward(side: Side) -> [Self; 2] {
        match side {
            Side::First => [Self::ALL[0], Self::ALL[1]],
            Side::Second => [Self::ALL[2], Self::ALL[3]],
        }
    }

    /// The position in [`Direction::ALL`].
    #[inline(always)]
    pub(super) fn index(self) -> u32 {
        u32::from(self.0 & 1 | self.0 >> 4 & 2)
    }

    /// Where a step takes each square. The result may hold bits that are off the board.
    #[inline(always)]
    pub(super) fn ahead(self, set: u64) -> u64 {
        set.rotate_left(self.0.into())
    }

    /// The squares from which a step reaches `set`, and perhaps bits that are off the board.
    #[inline(always)]
    pub(super) fn behind(self, set: u64) -> u64 {
        set.rotate_right(self.0.into())
    }
}
