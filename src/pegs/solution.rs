//! A solved game.

use std::fmt;

use smallvec::smallvec;

use super::dense::{self, Ranking};
use super::options::by_either_solver;
use super::reachable::Packing;
use super::rules::Counts;
use super::{Error, Move, Pegs, Position, SolveOptions, Solver, Tally, Value};
use crate::game::Side;
use crate::retrograde::{self, KeySet, Objective, ValueTable, solve_reachable};
use crate::runtime::{Budget, Control};

/// The exact values of a game's positions.
pub struct Solution {
    pub(super) game: Pegs,
    pub(super) numbering: Numbering,
    pub(super) table: ValueTable,
}

/// Where each position is in the table.
pub(super) enum Numbering {
    Dense(Ranking),
    Reachable(Packing, KeySet),
}

impl Solution {
    /// Solves at least every position that can be reached from `from`.
    pub fn solve(
        game: &Pegs,
        from: &Position,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Self, Error> {
        let dense = |ranking, budget: &Budget| {
            let table = dense::analyse(game, &ranking, Objective::Win, budget)?;
            Ok(Self { game: game.clone(), numbering: Numbering::Dense(ranking), table })
        };
        let reachable = |packing: Packing, budget: &Budget| {
            let (keys, table) = solve_reachable(packing.space(), &packing.pack(from), budget)?;
            Ok(Self { game: game.clone(), numbering: Numbering::Reachable(packing, keys), table })
        };
        by_either_solver(game, from, options, control, true, dense, reachable)
    }

    /// The game that was solved.
    pub fn game(&self) -> &Pegs {
        &self.game
    }

    /// The solver that did it, which says what is covered.
    pub fn solver(&self) -> Solver {
        match self.numbering {
            Numbering::Dense(..) => Solver::Dense,
            Numbering::Reachable(..) => Solver::Reachable,
        }
    }

    /// The value of a position, if the solution covers it.
    pub fn value(&self, position: &Position) -> Option<Value> {
        if !self.game.owns(position) {
            return None;
        }
        let number = match &self.numbering {
            Numbering::Dense(ranking) => ranking.rank(&position.piles()),
            Numbering::Reachable(packing, keys) => keys.number(&packing.pack(position))?,
        };
        Some(self.table.value(number))
    }

    /// The lowest-numbered best move, unless the game is over or the position is not covered.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        retrograde::best_move(&self.game, position, |position| self.value(position))
    }

    /// Best play to the end. A drawn line ends when a position comes back, or after 200 plies.
    pub fn line(&self, position: &Position) -> Vec<Move> {
        self.line_within(position, usize::MAX)
    }

    pub(crate) fn line_within(&self, position: &Position, plies: usize) -> Vec<Move> {
        retrograde::line(&self.game, position, plies, |position| self.value(position))
    }

    /// The number of positions covered.
    pub fn states(&self) -> u64 {
        self.table.len() as u64
    }

    /// Counts the results of the positions covered.
    pub fn tally(&self) -> Tally {
        self.table.tally()
    }

    /// Every position covered, with the first player to move, and its value.
    pub fn entries(&self) -> impl Iterator<Item = (Position, Value)> {
        (0..self.table.len()).map(|number| {
            let piles = match &self.numbering {
                Numbering::Dense(ranking) => ranking.unrank(number),
                Numbering::Reachable(packing, keys) => packing.unpack(keys.key(number)),
            };
            let mut counts: Counts = smallvec![0; self.game.pegs()];
            piles.into_iter().for_each(|(peg, count)| counts[peg] = count);
            (Position { counts, side: Side::First }, self.table.value(number))
        })
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Solution").field("states", &self.states()).finish_non_exhaustive()
    }
}
