//! How far the search trusts the net.

use crate::search::{Futility, Habits, Score};

/// Natural logarithms, in sixteenths.
const LOGARITHMS: [i32; 32] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50,
    51, 52, 52, 53, 53, 54, 54, 55,
];

/// An amount that grows with the depth: so many 64ths, and so many more for each ply.
#[derive(Clone, Copy, Debug)]
struct Slope(i32, i32);

impl Slope {
    #[inline(always)]
    fn at(self, depth: i32) -> i32 {
        (self.0 + self.1 * depth) >> 6
    }
}

/// Each *margin* is how far a position's value must lie from the window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pruning {
    /// So far above, the position is not searched.
    cutoff_margin: Slope,
    /// Added to that margin when a piece is under attack.
    threat: i32,
    /// Whether such a position scores halfway to its value, or else its value less the margin.
    meets_halfway: bool,
    /// So far above, it is searched so many plies less.
    high_margin: Slope,
    high_reduction: Slope,
    /// And so far below.
    low_margin: Slope,
    low_reduction: Slope,
    /// A late move loses this many 64ths of a ply, times the logarithms of depth and place.
    lateness: i32,
    /// 256ths of a ply more, off the principal variation and on it.
    bias: [i32; 2],
    /// What being the killer adds to a move's record.
    pub(super) killer: i32,
    pub(super) habits: Habits,
}

impl Pruning {
    pub(super) const STEADY: Self = Self {
        cutoff_margin: Slope(20 * 64, 8 * 64),
        threat: 10,
        meets_halfway: false,
        high_margin: Slope(0, 0),
        high_reduction: Slope(0, 0),
        low_margin: Slope(20 * 64, 5 * 64),
        low_reduction: Slope(96, 20),
        lateness: 64,
        bias: [64, -64],
        killer: 8192,
        habits: Habits::PLAIN,
    };

    /// Tuned on fast games.
    pub(super) const TUNED: Self = Self {
        cutoff_margin: Slope(32 * 64, 5 * 64),
        threat: 18,
        meets_halfway: true,
        high_margin: Slope(16 * 64, 160),
        high_reduction: Slope(108, 11),
        low_margin: Slope(31 * 64, 8 * 64),
        low_reduction: Slope(148, 28),
        lateness: 50,
        bias: [8, -50],
        killer: 1400,
        habits: Habits { aspiration: 5, too_deep_to_guess: 4, record_step: 108, ..Habits::PLAIN },
    };

    /// How to find out whether a quiet position of this `value` reaches `beta`.
    #[inline(always)]
    pub(super) fn futility(
        &self,
        value: Score,
        is_threatened: bool,
        depth: i32,
        beta: Score,
    ) -> Futility {
        let lead = value.value() - beta.value();
        let margin = self.cutoff_margin.at(depth) + i32::from(is_threatened) * self.threat;
        if lead >= margin {
            let excess = if self.meets_halfway { lead / 2 } else { lead - margin };
            Futility::Cutoff(Score::estimate(beta.value() + excess))
        } else if lead >= self.high_margin.at(depth) {
            Futility::Reduce(self.high_reduction.at(depth).min(depth - 1))
        } else if -lead > self.low_margin.at(depth) {
            Futility::Reduce(self.low_reduction.at(depth))
        } else {
            Futility::Reduce(0)
        }
    }

    /// The plies that a quiet move loses for coming after `searched` others.
    #[inline(always)]
    pub(super) fn reduction(&self, depth: i32, searched: u32, is_principal: bool) -> i32 {
        let log = |number: usize| LOGARITHMS[number.min(LOGARITHMS.len() - 1)];
        let lateness = log(depth as usize) * log(searched as usize + 1) * self.lateness / 64;
        ((lateness + self.bias[usize::from(is_principal)]) / 256).clamp(0, depth - 1)
    }
}
