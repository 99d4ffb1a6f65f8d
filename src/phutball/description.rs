//! What training learns from: a position and its moves as features.

use super::jumps::Jumps;
use super::model::policy::Policy;
use super::model::{Feature, MoveFeatures, View};
use super::reach::Reach;
use super::{Move, Player, Position};
use crate::search::{Searchable, Status};

/// A position as the model sees it, for training.
#[derive(Default)]
pub(crate) struct Description {
    /// The part of the value that is not learnt.
    pub(crate) baseline: i32,
    /// Empty where the search would not ask for a value.
    pub(crate) value: Vec<Feature>,
    pub(crate) moves: Vec<MoveFeatures>,
    /// Which of `moves` was chosen, if it is among them.
    pub(crate) chosen: Option<usize>,
}

impl<const WORDS: usize> Player<WORDS> {
    /// Fills `description`, whose buffers are reused, for a game that is not over.
    #[inline(always)]
    pub(crate) fn describe(
        &self,
        position: &Position<WORDS>,
        chosen: &Move,
        mirrored: bool,
        description: &mut Description,
    ) {
        let reach = Reach::of(&self.rules, position, 1, 0);
        let view = View::new(&self.rules, self.model.weights(), position, &reach, mirrored);
        description.baseline = view.baseline();
        description.value.clear();
        description.moves.clear();
        description.chosen = None;
        match self.status(position, &reach, 0) {
            Status::Quiet => view.value_features(|feature| description.value.push(feature)),
            Status::Forced => {}
            _ => return,
        }
        let mut add = |is_chosen: bool, features| {
            description.chosen =
                description.chosen.or(is_chosen.then_some(description.moves.len()));
            description.moves.push(features);
        };
        let policy = Policy::new(&view);
        for cell in (policy.near() & reach.placements(&self.rules, position)).cells() {
            add(*chosen == Move::place(cell), policy.placement_features(cell));
        }
        for mv in policy.leading_jumps(&mut Jumps::distinct(&self.rules, position, 1 << 12)) {
            add(*chosen == mv, policy.jump_features(&mv));
        }
    }
}
