//! A sequence of results, unpacked, at two bits each.

use crate::checkers::endgame::word::{Results, Word};

/// Up to 64 results, the first in the lowest bits: whether moving there avoids a loss, and
/// whether it wins. A win that does not avoid a loss stands for "any".
pub(super) type Window = [u64; 2];

pub(super) const ANY: Results = Word([0, u64::MAX]);

/// The results of one tile, by index.
#[derive(Clone, Copy)]
pub(super) struct Planes<'a>(pub(super) &'a [Results]);

impl Planes<'_> {
    pub(super) fn len(&self) -> u64 {
        64 * self.0.len() as u64
    }

    /// The results from `index` on. Past the end they are "any".
    #[inline(always)]
    pub(super) fn window(&self, index: u64) -> Window {
        let at = |word: u64| self.0.get(word as usize).unwrap_or(&ANY).0;
        let (low, high) = (at(index / 64), at(index / 64 + 1));
        let join = |low: u64, high: u64| {
            ((u128::from(high) << 64 | u128::from(low)) >> (index % 64)) as u64
        };
        [join(low[0], high[0]), join(low[1], high[1])]
    }
}

/// One result of a window that repeats for ever.
#[inline(always)]
pub(super) fn worth_at([safe, won]: Window, index: u64) -> u8 {
    ((safe >> (index % 64) & 1) + (won >> (index % 64) & 1)) as u8
}

/// The places at which `window` has a result, and not that of `pattern`.
#[inline(always)]
pub(super) fn conflicts([safe, won]: Window, pattern: Window) -> u64 {
    (safe ^ pattern[0] | won ^ pattern[1]) & (safe | !won)
}
