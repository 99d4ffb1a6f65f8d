//! How Phutball is searched: a winning jump ends the line, and a threat of one must be answered.

use super::decisions::Decisions;
use super::model::View;
use super::picker::{Staged, move_key};
use super::position::Action;
use super::reach::Reach;
use super::{Move, Phutball, Player, Position};
use crate::game::Game;
use crate::runtime::{Budget, Stop};
use crate::search::{Favourites, MoveKey, Picker, Score, Searchable, Status};

impl<const WORDS: usize> Searchable<Phutball<WORDS>> for Player<WORDS> {
    type Survey = Reach<WORDS>;
    type Scratch = Decisions;

    const OVERLOOKS_WINS: bool = true;

    #[inline(always)]
    fn survey(&self, position: &Position<WORDS>, ply: usize, depth: i32) -> Reach<WORDS> {
        Reach::of(&self.rules, position, ply, depth)
    }

    fn winning_move(
        &self,
        position: &Position<WORDS>,
        decisions: &mut Decisions,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Stop> {
        let reach = self.survey(position, 1, 0);
        match self.status(position, &reach, 0) {
            Status::Wins(mv) => Ok(Some(mv)),
            _ if reach.is_complete => Ok(None),
            _ => decisions.winning_jump(&self.rules, position, budget),
        }
    }

    #[inline(always)]
    fn evaluate(
        &self,
        position: &Position<WORDS>,
        reach: &Reach<WORDS>,
        _: &mut Decisions,
    ) -> Score {
        Score::estimate(
            View::new(&self.rules, self.model.weights(), position, reach, false).value(),
        )
    }

    #[inline(always)]
    fn status(&self, position: &Position<WORDS>, reach: &Reach<WORDS>, _: i32) -> Status<Move> {
        if let Some(outcome) = self.rules.outcome(position) {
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
