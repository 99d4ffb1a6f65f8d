//! How Phutball is searched: a winning jump ends the line, and a threat of one must be answered.

use super::model::View;
use super::picker::{Staged, move_key};
use super::position::Action;
use super::reach::Reach;
use super::{Move, Player, Position};
use crate::game::Game;
use crate::search::{Favourites, MoveKey, Picker, Score, Searchable, Status};

impl<const WORDS: usize> Searchable for Player<WORDS> {
    type Survey = Reach<WORDS>;
    type Scratch = ();

    #[inline(always)]
    fn survey(&self, position: &Position<WORDS>, ply: usize) -> Reach<WORDS> {
        Reach::of(&self.rules, position, ply)
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position<WORDS>, reach: &Reach<WORDS>, (): &mut ()) -> Score {
        Score::estimate(
            View::new(&self.rules, self.model.weights(), position, reach, false).value(),
        )
    }

    #[inline(always)]
    fn status(&self, position: &Position<WORDS>, reach: &Reach<WORDS>, _: i32) -> Status<Move> {
        if let Some(outcome) = self.outcome(position) {
            Status::Over(outcome)
        } else if reach.scores(&self.rules, position.side) {
            Status::Wins(Move(Action::Jump(reach.best(position.side).steps.clone())))
        } else if reach.scores(&self.rules, position.side.opponent()) {
            Status::Forced
        } else {
            Status::Quiet
        }
    }

    #[inline(always)]
    fn picker<'a>(
        &'a self,
        position: &'a Position<WORDS>,
        reach: &'a Reach<WORDS>,
        favourites: Favourites,
    ) -> impl Picker<Move> {
        Staged::new(self, position, reach, favourites)
    }

    fn losing_moves(
        &self,
        position: &Position<WORDS>,
        reach: &Reach<WORDS>,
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
