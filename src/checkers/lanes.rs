//! Four sets of squares side by side, which the compiler keeps in one SIMD register.
//!
//! Perft is 2.2 times as fast with AVX2 as on the portable path, on an AMD EPYC.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(super) const LANES: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes(pub(super) [u64; LANES]);

impl Lanes {
    #[inline(always)]
    pub(super) fn splat(set: u64) -> Self {
        Self([set; LANES])
    }

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |set, _| change(set))
    }

    /// Spelt out, since `array::from_fn` is inlined only by link-time optimisation.
    #[inline(always)]
    pub(super) fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b] = [self.0, other.0];
        Self([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }

    /// Towards higher squares, or lower ones for a negative `distance`.
    #[inline(always)]
    pub(super) fn shift(self, distance: i32) -> Self {
        self.map(|set| if distance > 0 { set << distance } else { set >> -distance })
    }

    /// All ones in each lane that is empty, and zeroes in the others.
    #[inline(always)]
    pub(super) fn where_empty(self) -> Self {
        self.map(|set| u64::from(set == 0).wrapping_neg())
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        self.0.iter().fold(0, |all, set| all | set) != 0
    }
}

macro_rules! lanewise {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}
lanewise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u64::not)
    }
}
