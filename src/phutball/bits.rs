//! A set of points, packed into words.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A point as a bit number: see [`Phutball`](super::Phutball) for the layout.
pub(super) type Cell = u16;

/// The difference between neighbouring cells, which stands for a direction.
pub(super) type Step = i8;

#[inline(always)]
pub(super) fn stepped(cell: Cell, step: Step) -> Cell {
    cell.wrapping_add_signed(step.into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.word(usize::from(cell / 64)) >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The 64 cells from `first` on, as one word.
    #[inline(always)]
    pub(super) fn window(&self, first: Cell) -> u64 {
        let index = usize::from(first / 64);
        let pair = u128::from(self.word(index + 1)) << 64 | u128::from(self.word(index));
        (pair >> (first % 64)) as u64
    }

    /// The set with its copies `distance` cells higher and lower, for a distance from 1 to 63.
    #[inline(always)]
    pub(super) fn smeared(&self, distance: u32) -> Self {
        Self(std::array::from_fn(|index| {
            let (below, word, above) =
                (self.word(index.wrapping_sub(1)), self.0[index], self.word(index + 1));
            let rest = 64 - distance;
            word | word << distance | below >> rest | word >> distance | above << rest
        }))
    }

    /// Takes out the lowest cell.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Cell> {
        self.cells().next().inspect(|&cell| self.remove(cell))
    }

    #[inline(always)]
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    index += 1;
                    word = *self.0.get(index)?;
                }
                let cell = index as Cell * 64 + word.trailing_zeros() as Cell;
                word &= word - 1;
                Some(cell)
            },
        )
    }
}

impl<const WORDS: usize> FromIterator<Cell> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> BitXor for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] ^ other.0[index]))
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
