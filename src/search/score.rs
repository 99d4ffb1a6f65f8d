//! The value of a position to the side to move.

use std::ops::Neg;

use crate::game::{Outcome, Side};

/// An estimate, or a proven win or loss with its distance. Higher is better for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

const WIN: i32 = 30_000;
const LONGEST_WIN: i32 = 10_000;
const HIGHEST_UNPROVEN: i32 = WIN - LONGEST_WIN - 1;
/// Reaching a position that is known to be won, in an unknown number of plies.
const DECIDED: i32 = 19_000;
const HIGHEST_ESTIMATE: i32 = 18_000;

impl Score {
    /// Level, or drawn.
    pub(crate) const DRAW: Self = Self(0);
    /// A win that the endgame tables know at the root, but whose length is not proven.
    pub(crate) const TABLE_WIN: Self = Self(DECIDED);
    pub(super) const UNPROVEN_AT_MOST: Self = Self(HIGHEST_UNPROVEN);
    pub(super) const INFINITE: Self = Self(WIN + 1);

    /// A guess, clamped so that it can never pass for a proof.
    #[inline(always)]
    pub(crate) fn estimate(value: i32) -> Self {
        Self(value.clamp(-HIGHEST_ESTIMATE, HIGHEST_ESTIMATE))
    }

    /// The score as a number. A win in `n` plies is 30,000 - `n`, and estimates stay within 18,000.
    pub fn value(self) -> i32 {
        self.0
    }

    /// The plies to a proven end: positive for a win, negative or zero for a loss.
    pub fn win_in(self) -> Option<i32> {
        self.is_proven().then(|| self.0.signum() * self.plies_to_end() as i32)
    }

    #[inline(always)]
    pub(crate) fn win(plies: usize) -> Self {
        Self(WIN - plies.min(LONGEST_WIN as usize) as i32)
    }

    #[inline(always)]
    pub(crate) fn loss(plies: usize) -> Self {
        -Self::win(plies)
    }

    #[inline(always)]
    pub(crate) fn of_outcome(outcome: Outcome, mover: Side, plies: usize) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == mover => Self::win(plies),
            Outcome::Win(_) => Self::loss(plies),
            Outcome::Draw => Self::DRAW,
        }
    }

    /// A known result `plies` from the root. Nearer wins score more, so that play gets there.
    #[inline(always)]
    pub(super) fn of_decided(outcome: Outcome, mover: Side, plies: usize) -> Self {
        Self(Self::of_outcome(outcome, mover, plies).0.signum() * (DECIDED - plies as i32))
    }

    /// Whether [`Score::value`] gave this for a result rather than a count of men or rows. That
    /// includes a result that is not proven, and so was clamped to an estimate.
    pub(crate) fn is_decisive(value: i32) -> bool {
        value.saturating_abs() >= HIGHEST_ESTIMATE
    }

    /// The plies to a known result whose own distance is unknown, if it is such a score.
    #[inline(always)]
    pub(crate) fn plies_to_decision(self) -> Option<u32> {
        (self.counts_plies() && !self.is_proven()).then(|| DECIDED.abs_diff(self.0.abs()))
    }

    /// Whether it is proven or decided, and so depends on the distance from the root.
    #[inline(always)]
    pub(super) fn counts_plies(self) -> bool {
        self.0.abs() > HIGHEST_ESTIMATE
    }

    #[inline(always)]
    pub(super) fn is_proven(self) -> bool {
        self.0.abs() > HIGHEST_UNPROVEN
    }

    /// Proven or decided. Either is only claimed once every move has been tried.
    #[inline(always)]
    pub(super) fn is_loss(self) -> bool {
        self.0 < -HIGHEST_ESTIMATE
    }

    /// Only meaningful for a proven score.
    #[inline(always)]
    pub(super) fn plies_to_end(self) -> u32 {
        (WIN - self.0.abs()) as u32
    }

    #[inline(always)]
    pub(super) fn plus(self, amount: i32) -> Self {
        Self((self.0 + amount).clamp(-WIN - 1, WIN + 1))
    }

    /// For the table, which counts distances from the stored position and not from the root.
    #[inline(always)]
    pub(super) fn pack(self, ply: usize) -> i16 {
        (if self.counts_plies() { self.0 + self.0.signum() * ply as i32 } else { self.0 }) as i16
    }

    #[inline(always)]
    pub(super) fn unpack(packed: i16, ply: usize) -> Self {
        let stored = Self(packed.into());
        if stored.counts_plies() { Self(stored.0 - stored.0.signum() * ply as i32) } else { stored }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
