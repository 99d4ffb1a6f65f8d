//! The values of 64 positions, the *lanes*, with one machine word for each bit of a value.
//!
//! A lane holds what it is worth to *move into* its position, so a position's value is the best
//! of its successors' lanes. Zero is the worst, and also stands for a move that cannot be made.

use std::array::from_fn;

use bytemuck::Zeroable;

use crate::runtime::cpu::Cpu;

/// The bits of 64 values, the most significant first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(transparent)]
pub(super) struct Word<const BITS: usize>(pub(super) [u64; BITS]);

/// The lanes that do not lose, and those that win.
pub(super) type Results = Word<2>;

/// A byte a lane: `n` loses in `2n` plies, 128 draws, and `255 - n` wins in `2n + 1`.
pub(super) type Distances = Word<8>;

impl<const BITS: usize> Word<BITS> {
    const IS_RESULTS: bool = BITS == 2;

    pub(super) const NONE: Self = Self([0; BITS]);
    /// Moves that end the game.
    pub(super) const WON: Self = Self([u64::MAX; BITS]);
    pub(super) const DRAWN: Self = {
        let mut bits = [0; BITS];
        bits[0] = u64::MAX;
        Self(bits)
    };

    /// Zero outside `lanes`.
    #[inline(always)]
    pub(super) fn only(self, lanes: u64) -> Self {
        Self(from_fn(|bit| self.0[bit] & lanes))
    }

    /// This in `lanes`, and `other` outside them.
    #[inline(always)]
    pub(super) fn or_else(self, lanes: u64, other: Self) -> Self {
        Self(from_fn(|bit| self.0[bit] & lanes | other.0[bit] & !lanes))
    }

    /// The better of the two in each lane.
    #[inline(always)]
    pub(super) fn best(self, other: Self) -> Self {
        if Self::IS_RESULTS {
            return Self(from_fn(|bit| self.0[bit] | other.0[bit]));
        }
        let mut greater = 0;
        for bit in (0..BITS).rev() {
            greater ^= (greater ^ self.0[bit]) & (self.0[bit] ^ other.0[bit]);
        }
        self.or_else(greater, other)
    }

    /// From the best move out of each position, the worth of moving into it.
    #[inline(always)]
    pub(super) fn backed_up(mut self) -> Self {
        if Self::IS_RESULTS {
            return Self(from_fn(|bit| !self.0[1 - bit]));
        }
        // The complement, and one more unless the best move loses.
        let mut carry = self.0[0];
        for bit in self.0.iter_mut().rev() {
            (*bit, carry) = (!*bit ^ carry, !*bit & carry);
        }
        self
    }

    /// The lanes `from`, in order, in the lanes `to`.
    #[inline(always)]
    pub(super) fn moved(mut self, from: u64, to: u64, cpu: Cpu) -> Self {
        for bit in &mut self.0 {
            *bit = cpu.move_bits(*bit, from, to);
        }
        self
    }

    /// Turns 64 rows of 64 lanes about their diagonal, by exchanging ever smaller corners.
    #[inline(always)]
    pub(super) fn transpose(rows: &mut [Self; 64]) {
        Self::exchange::<32>(rows);
        Self::exchange::<16>(rows);
        Self::exchange::<8>(rows);
        Self::exchange::<4>(rows);
        Self::exchange::<2>(rows);
        Self::exchange::<1>(rows);
    }

    #[inline(always)]
    fn exchange<const SIDE: usize>(rows: &mut [Self; 64]) {
        let low_lanes = u64::MAX / ((1 << SIDE) + 1);
        for [upper, lower] in rows.as_chunks_mut::<SIDE>().0.as_chunks_mut().0 {
            for row in 0..SIDE {
                for bit in 0..BITS {
                    let differing = (upper[row].0[bit] >> SIDE ^ lower[row].0[bit]) & low_lanes;
                    upper[row].0[bit] ^= differing << SIDE;
                    lower[row].0[bit] ^= differing;
                }
            }
        }
    }
}

impl Distances {
    /// Half the plies to the end, rounded down, from the position of a lane, unless it is drawn.
    #[inline(always)]
    pub(super) fn moves_left(&self, lane: usize) -> Option<u8> {
        match self.0.iter().fold(0, |worth, bit| worth << 1 | (bit >> lane & 1) as u8) {
            128 => None,
            worth @ 129.. => Some(u8::MAX - worth),
            worth => Some(worth.saturating_sub(1)),
        }
    }
}

/// The members of a set of lanes, lowest first.
#[inline(always)]
pub(super) fn each(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros())?;
        lanes &= lanes - 1;
        Some(lane as usize)
    })
}
