//! Perft for checkers.

use super::batch::PositionBatch;
use super::generator::{MoveList, count_plainly, for_each_counted_move};
use super::{Checkers, Move, Position};
use crate::perft::{CountContext, CountError, Countable};

impl Countable for Checkers {
    const KEY_WORDS: usize = 2;
    const SHALLOW_DEPTH: u32 = 5;
    const SHALLOW_DEPTH_WITHOUT_TABLE: u32 = 8;

    #[inline(always)]
    fn exact_key(&self, position: &Position) -> impl Iterator<Item = u64> {
        position.packed().into_iter()
    }

    #[inline(always)]
    fn for_each_move(
        &self,
        position: &Position,
        context: &CountContext,
        visit: impl FnMut(Move) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        let mut moves = MoveList::new();
        for_each_counted_move(position, context.counting, |mv| moves.push(mv));
        moves.iter().copied().try_for_each(visit)
    }

    #[inline(always)]
    fn count_shallow(
        &self,
        position: &Position,
        depth: u32,
        context: &CountContext,
    ) -> Result<u128, CountError> {
        match depth {
            ..3 => Ok(count_plainly(position, depth, context.counting).into()),
            _ => PositionBatch::count(position, depth, context).map(u128::from),
        }
    }
}
