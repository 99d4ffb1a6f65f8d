//! The one-player game: can the goal be reached at all, and how fast?

use super::dense::{self, Ranking};
use super::options::by_either_solver;
use super::reachable::Packing;
use super::{Error, Move, Pegs, Position, SolveOptions};
use crate::game::Game;
use crate::retrograde::{Objective, shortest_path};
use crate::runtime::{Budget, Control};

impl Pegs {
    /// A shortest way for one player to put every disk on the last peg, if there is any.
    pub fn solve_solo(
        &self,
        from: &Position,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Option<Vec<Move>>, Error> {
        let dense = |ranking: Ranking, budget: &Budget| {
            let rank = |position: &Position| ranking.rank(&position.piles());
            let objective = Objective::Reach { from: rank(from), goal: Ranking::GOAL };
            let table = dense::analyse(self, &ranking, objective, budget)?;
            Ok(table.plies(rank(from)).map(|length| {
                self.follow(from, length as usize, |step, next| {
                    table.plies(rank(next)) == Some(length - 1 - step as u32)
                })
            }))
        };
        let reachable = |packing: Packing, budget: &Budget| {
            let (space, goal) = (packing.space(), packing.pack(&self.goal()));
            let path = shortest_path(space, &packing.pack(from), &goal, budget)?;
            Ok(path.map(|keys| {
                self.follow(from, keys.len() / space.words(), |step, next| {
                    keys[step * space.words()..].starts_with(&packing.pack(next))
                })
            }))
        };
        by_either_solver(self, from, options, control, false, dense, reachable)
    }

    /// Plays `length` moves, each the first that leads to a position `on_path` at that step.
    fn follow(
        &self,
        from: &Position,
        length: usize,
        on_path: impl Fn(usize, &Position) -> bool,
    ) -> Vec<Move> {
        let mut position = from.clone();
        let steps = (0..length).map_while(|step| {
            let mv = self.moves(&position).find(|mv| on_path(step, &self.play(&position, mv)))?;
            position = self.play(&position, &mv);
            Some(mv)
        });
        steps.collect()
    }
}
