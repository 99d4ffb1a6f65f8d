//! The solver over every way to put the disks on the pegs.

mod blocks;
mod ranking;
mod scattered;

pub(super) use ranking::Ranking;

use super::{Magnitude, Pegs, Stop};
use crate::retrograde::{self, Objective, ValueTable};
use crate::runtime::Budget;

/// The memory to set aside. Only distances beyond 16 bits can call for more.
pub(super) fn bytes_needed(game: &Pegs) -> Magnitude {
    let sixteenths = 4 * ValueTable::bytes_for_four(game.distinct_rules().len());
    // One more sixteenth is for the tables of `blocks`.
    game.positions().scaled(sixteenths + 1, 16)
}

pub(super) fn analyse(
    game: &Pegs,
    ranking: &Ranking,
    objective: Objective,
    budget: &Budget,
) -> Result<ValueTable, Stop> {
    let rules = game.distinct_rules();
    match blocks::Blocks::new(ranking, &rules) {
        Some(graph) => retrograde::analyse(&graph, objective, budget),
        None => retrograde::analyse(&scattered::Scattered::new(ranking, &rules), objective, budget),
    }
}
