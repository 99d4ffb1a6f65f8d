//! How far the search trusts the net.

use super::model::ONE;
use crate::search::{Futility, Habits, Score, Selection};

/// A move's *cost* is the depth that it loses, in hundredths of a ply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pruning {
    /// For each nat by which a move's logit trails the best.
    per_nat: i32,
    /// For each doubling of the moves searched before it.
    per_doubling: i32,
    /// Taken off on the principal variation.
    principal: i32,
    /// A move is left out if it costs this much for each ply of depth, and the grace on top.
    per_ply: i32,
    grace: i32,
    /// Taken off the cost of a move that is searched.
    discount: i32,
    /// What a record of 1,024 adds to a logit, and what being the killer adds.
    record: i32,
    killer: i32,
    /// Whether a position's own value may cut its search short.
    pub(super) has_futility: bool,
    pub(super) habits: Habits,
}

impl Pruning {
    pub(super) const STEADY: Self = Self {
        per_nat: 130,
        per_doubling: 80,
        principal: 0,
        per_ply: 100,
        grace: 300,
        discount: 0,
        record: 32,
        killer: 128,
        has_futility: false,
        habits: Habits::PLAIN,
    };

    /// These and the margins of [`futility`] were tuned on fast games. Training plays with them,
    /// so a change calls for new built-in weights.
    pub(super) const TUNED: Self = Self {
        per_nat: 120,
        per_doubling: 115,
        principal: 210,
        per_ply: 125,
        grace: 80,
        discount: 75,
        record: 80,
        killer: 200,
        has_futility: true,
        habits: Habits {
            aspiration: 14,
            great_reduction: 3,
            too_deep_to_guess: 4,
            ..Habits::PLAIN
        },
    };

    /// A move's logit, corrected by how it has done elsewhere in the search.
    #[inline(always)]
    pub(super) fn rank(&self, logit: i32, record: i32, is_killer: bool) -> i32 {
        logit + record * self.record / 1024 + i32::from(is_killer) * self.killer
    }

    /// The cost of a move that ranks so far below the best, and comes after `searched` others.
    #[inline(always)]
    pub(super) fn cost(&self, deficit: i32, searched: u32, is_principal: bool) -> i32 {
        deficit * self.per_nat / ONE + (searched + 1).ilog2() as i32 * self.per_doubling
            - i32::from(is_principal) * self.principal
    }

    /// Every move is searched in the end, as the depth grows. One that the policy has ranked is
    /// left out later than the rest.
    #[inline(always)]
    pub(super) fn leaves_out(&self, cost: i32, depth: i32, is_ranked: bool) -> bool {
        cost >= self.per_ply * depth.max(1) + i32::from(is_ranked) * self.grace
    }

    #[inline(always)]
    pub(super) fn reduction(&self, cost: i32, depth: i32) -> Selection {
        Selection::Reduce(((cost - self.discount) / 100).min(depth - 1).max(0))
    }
}

/// How to find out whether a quiet position of this `value` reaches `beta`.
#[inline(always)]
pub(super) fn futility(value: Score, depth: i32, beta: Score) -> Futility {
    let least = Score::estimate(value.value() + 25 - 72 * depth);
    if least >= beta {
        return Futility::Cutoff(least);
    }
    let is_hopeless = value.value() + 90 + 45 * depth < beta.value();
    Futility::Reduce(if is_hopeless { (21 + 4 * depth) / 16 } else { 0 })
}
