//! What training learns from: a position and its moves as features.

use super::jumps::Jumps;
use super::model::policy::Policy;
use super::model::{Changes, Feature, MoveFeatures, View};
use super::reach::Reach;
use super::{Move, Player, Position};
use crate::search::Status;

/// A position as the model sees it, for training.
#[derive(Default)]
pub(crate) struct Description {
    /// The part of the value that is not learnt.
    pub(crate) baseline: i32,
    /// Whether the search would ask for a value.
    pub(crate) is_quiet: bool,
    pub(crate) features: Vec<Feature>,
    pub(crate) moves: Vec<MoveFeatures>,
    /// Which of `moves` was chosen, if it is among them.
    pub(crate) chosen: Option<usize>,
    changes: Changes,
}

impl<const WORDS: usize> Player<WORDS> {
    /// Fills `description`, whose buffers are reused, for a game that is not over. The moves are
    /// described only if one was `chosen`.
    #[inline(always)]
    pub(crate) fn describe(
        &self,
        position: &Position<WORDS>,
        chosen: Option<&Move>,
        mirrored: bool,
        description: &mut Description,
    ) {
        let reach = Reach::of(&self.rules, position, 1, 0);
        let view = View::new(&self.rules, self.weights.layers(), position, &reach, mirrored);
        description.baseline = view.baseline();
        description.features.clear();
        description.moves.clear();
        description.chosen = None;
        let status = reach.status(&self.rules, position);
        description.is_quiet = status == Status::Quiet;
        if !matches!(status, Status::Quiet | Status::Forced) {
            return;
        }
        view.features(&mut description.changes, &mut description.features);
        if chosen.is_none() {
            return;
        }
        let mut add = |is_chosen: bool, features| {
            description.chosen =
                description.chosen.or(is_chosen.then_some(description.moves.len()));
            description.moves.push(features);
        };
        let policy = Policy::new(&view);
        for cell in (policy.near() & reach.placements(&self.rules, position)).cells() {
            add(chosen == Some(&Move::place(cell)), policy.placement_features(cell));
        }
        for mv in policy.leading_jumps(&mut Jumps::distinct(&self.rules, position, 1 << 12)) {
            add(chosen == Some(&mv), policy.jump_features(&mv));
        }
    }
}
