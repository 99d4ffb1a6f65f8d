//! Retrograde analysis of games in which whoever cannot move has lost.
//!
//! A game comes either as a [`Graph`], whose positions are already numbered, or as a [`Space`],
//! whose reachable positions are numbered by exploring it.

mod analysis;
mod bits;
mod frontier;
mod key_set;
mod reachable;
mod table;
mod value;

pub(crate) use analysis::{Graph, Objective, analyse};
pub(crate) use bits::ones;
pub(crate) use key_set::KeySet;
pub(crate) use reachable::{Space, shortest_path, solve_reachable};
pub use table::Tally;
pub(crate) use table::ValueTable;
pub use value::Value;
pub(crate) use value::{best_move, line};
