//! Phutball, with what the search knows about it.

use super::{Model, Move, Phutball, Position};
use crate::game::{Game, Outcome, Side};

/// The rules of [`Phutball`], and the weights to search them with.
pub(crate) struct Player<const WORDS: usize = 7> {
    pub(crate) rules: Phutball<WORDS>,
    pub(crate) model: Model,
}

impl<const WORDS: usize> Game for Player<WORDS> {
    type Position = Position<WORDS>;
    type Move = Move;

    #[inline(always)]
    fn side_to_move(&self, position: &Self::Position) -> Side {
        position.side
    }

    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Move> {
        self.rules.moves(position)
    }

    #[inline(always)]
    fn play(&self, position: &Self::Position, mv: &Move) -> Self::Position {
        self.rules.play(position, mv)
    }

    #[inline(always)]
    fn key(&self, position: &Self::Position) -> u64 {
        self.rules.key(position)
    }

    #[inline(always)]
    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        self.rules.outcome(position)
    }
}
