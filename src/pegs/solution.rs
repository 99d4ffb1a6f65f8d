//! A solved game.

use std::fmt;

use smallvec::smallvec;

use super::dense::{self, Ranking};
use super::options::by_either_solver;
use super::reachable::Packing;
use super::rules::Counts;
use super::{Error, Move, Pegs, Position, SolveOptions, Solver, Tally, Value};
use crate::game::Side;
use crate::retrograde::{self, Objective, SolvedSpace, ValueTable};
use crate::runtime::{Budget, Control};

/// The exact values of a game's positions.
pub struct Solution {
    pub(super) game: Pegs,
    pub(super) values: Values,
}

pub(super) enum Values {
    Dense(Ranking, ValueTable),
    Reachable(Packing, SolvedSpace),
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
            Ok(Values::Dense(ranking, table))
        };
        let reachable = |packing: Packing, budget: &Budget| {
            let solved = SolvedSpace::new(packing.space(), &packing.pack(from), budget)?;
            Ok(Values::Reachable(packing, solved))
        };
        let values = by_either_solver(game, from, options, control, true, dense, reachable)?;
        Ok(Self { game: game.clone(), values })
    }

    /// The game that was solved.
    pub fn game(&self) -> &Pegs {
        &self.game
    }

    /// The solver that did it, which says what is covered.
    pub fn solver(&self) -> Solver {
        match self.values {
            Values::Dense(..) => Solver::Dense,
            Values::Reachable(..) => Solver::Reachable,
        }
    }

    /// The value of a position, if the solution covers it.
    pub fn value(&self, position: &Position) -> Option<Value> {
        if !self.game.owns(position) {
            return None;
        }
        match &self.values {
            Values::Dense(ranking, table) => Some(table.value(ranking.rank(&position.piles()))),
            Values::Reachable(packing, solved) => solved.value(&packing.pack(position)),
        }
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
        self.table().len() as u64
    }

    /// Counts the results of the positions covered.
    pub fn tally(&self) -> Tally {
        self.table().tally()
    }

    /// Every position covered, with the first player to move, and its value.
    pub fn entries(&self) -> impl Iterator<Item = (Position, Value)> {
        (0..self.table().len()).map(|number| {
            let piles = match &self.values {
                Values::Dense(ranking, _) => ranking.unrank(number),
                Values::Reachable(packing, solved) => packing.unpack(solved.keys.key(number)),
            };
            let mut counts: Counts = smallvec![0; self.game.pegs()];
            piles.into_iter().for_each(|(peg, count)| counts[peg] = count);
            (Position { counts, side: Side::First }, self.table().value(number))
        })
    }

    pub(super) fn table(&self) -> &ValueTable {
        match &self.values {
            Values::Dense(_, table) | Values::Reachable(_, SolvedSpace { table, .. }) => table,
        }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Solution").field("states", &self.states()).finish_non_exhaustive()
    }
}
