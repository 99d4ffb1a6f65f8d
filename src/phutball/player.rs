//! Phutball, with what the search knows about it.

use super::model::View;
use super::pruning::Pruning;
use super::reach::Reach;
use super::{Phutball, Position, Weights};

/// The rules of [`Phutball`], and the weights to search them with.
pub(crate) struct Player<const WORDS: usize = 7> {
    pub(crate) rules: Phutball<WORDS>,
    pub(super) weights: Weights,
    pub(super) pruning: Pruning,
}

impl<const WORDS: usize> Player<WORDS> {
    /// Searches as well as it can.
    pub(crate) fn new(rules: Phutball<WORDS>, weights: Weights) -> Self {
        Self { rules, weights, pruning: Pruning::TUNED }
    }

    /// Searches in a way that never changes, so that a level keeps its rating.
    pub(crate) fn steady(rules: Phutball<WORDS>, weights: Weights) -> Self {
        Self { rules, weights, pruning: Pruning::STEADY }
    }

    #[inline(always)]
    pub(super) fn view<'a>(
        &'a self,
        position: &'a Position<WORDS>,
        reach: &'a Reach<WORDS>,
    ) -> View<'a, WORDS> {
        View::new(&self.rules, self.weights.layers(), position, reach, false)
    }
}
