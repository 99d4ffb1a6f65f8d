//! How Phutball is searched: a winning jump ends the line, and a threat of one must be answered.

use super::decisions::Decisions;
use super::model::{Anchors, Context};
use super::picker::{Staged, move_key};
use super::pruning::futility;
use super::reach::Reach;
use super::{Move, Phutball, Player, Position};
use crate::game::Game;
use crate::runtime::{Budget, Stop};
use crate::search::{
    EvaluationCache, Favourites, Futility, Habits, MoveKey, Picker, Score, Searchable, Status,
};

/// What one look at a position finds.
pub(crate) struct Glance<const WORDS: usize> {
    pub(super) reach: Reach<WORDS>,
    /// What the policy needs to know of it, if its moves will be searched.
    pub(super) context: Option<Context>,
}

/// What one thread keeps from one position to the next. It must serve only one player.
#[derive(Default)]
pub(crate) struct Scratch<const WORDS: usize> {
    decisions: Decisions,
    anchors: Anchors<WORDS>,
    values: EvaluationCache,
}

impl<const WORDS: usize> Searchable<Phutball<WORDS>> for Player<WORDS> {
    type Survey = Glance<WORDS>;
    type Scratch = Scratch<WORDS>;

    const OVERLOOKS_WINS: bool = true;

    fn helper_scratch(&self, main: &Scratch<WORDS>) -> Scratch<WORDS> {
        Scratch { values: main.values.clone(), ..Scratch::default() }
    }

    #[inline(always)]
    fn habits(&self) -> Habits {
        self.pruning.habits
    }

    #[inline(always)]
    fn survey(
        &self,
        position: &Position<WORDS>,
        ply: usize,
        depth: i32,
        scratch: &mut Scratch<WORDS>,
    ) -> Glance<WORDS> {
        let reach = Reach::of(&self.rules, position, ply, depth);
        let has_moves_to_rank =
            depth > 0 || ply == 0 || reach.scores(&self.rules, position.side.opponent());
        let is_open =
            self.rules.outcome(position).is_none() && !reach.scores(&self.rules, position.side);
        if has_moves_to_rank && is_open {
            let context = Some(self.view(position, &reach).context(&mut scratch.anchors));
            return Glance { reach, context };
        }
        Glance { reach, context: None }
    }

    fn winning_move(
        &self,
        position: &Position<WORDS>,
        Scratch { decisions, .. }: &mut Scratch<WORDS>,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Stop> {
        let reach = Reach::of(&self.rules, position, 1, 0);
        match reach.status(&self.rules, position) {
            Status::Wins(mv) => Ok(Some(mv)),
            _ if reach.is_complete => Ok(None),
            _ => decisions.winning_jump(&self.rules, position, budget),
        }
    }

    #[inline(always)]
    fn evaluate(
        &self,
        position: &Position<WORDS>,
        glance: &Glance<WORDS>,
        scratch: &mut Scratch<WORDS>,
    ) -> Score {
        let view = self.view(position, &glance.reach);
        let value = Score::estimate(view.value(&mut scratch.anchors));
        // The root's wider look may have found other jumps than a leaf's would.
        if glance.reach.ply > 0 && !glance.reach.scores(&self.rules, position.side.opponent()) {
            scratch.values.remember(position.key, value);
        }
        value
    }

    #[inline(always)]
    fn recall(&self, position: &Position<WORDS>, scratch: &Scratch<WORDS>) -> Option<Score> {
        scratch.values.recall(position.key)
    }

    #[inline(always)]
    fn futility(
        &self,
        position: &Position<WORDS>,
        depth: i32,
        beta: Score,
        scratch: &mut Scratch<WORDS>,
    ) -> Option<Futility> {
        if !self.pruning.has_futility {
            return None;
        }
        if let Some(value) = self.recall(position, scratch) {
            return Some(futility(value, depth, beta));
        }
        let glance = Glance { reach: Reach::of(&self.rules, position, 1, 0), context: None };
        if self.status(position, &glance, 0) != Status::Quiet {
            return None;
        }
        Some(futility(self.evaluate(position, &glance, scratch), depth, beta))
    }

    #[inline(always)]
    fn status(&self, position: &Position<WORDS>, glance: &Glance<WORDS>, _: i32) -> Status<Move> {
        glance.reach.status(&self.rules, position)
    }

    #[inline(always)]
    fn picker<'a>(
        &'a self,
        position: &'a Position<WORDS>,
        glance: &'a Glance<WORDS>,
        favourites: Favourites,
    ) -> impl Picker<Move> {
        Staged::new(self, position, glance, favourites)
    }

    fn losing_moves(
        &self,
        position: &Position<WORDS>,
        Glance { reach, .. }: &Glance<WORDS>,
    ) -> impl Iterator<Item = Move> {
        (self.rules.vacant(position) & !reach.placements(&self.rules, position))
            .cells()
            .map(Move::place)
    }

    #[inline(always)]
    fn move_key(&self, mv: &Move) -> MoveKey {
        move_key(mv)
    }
}
