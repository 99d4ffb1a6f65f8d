//! Conway's Phutball.
//!
//! A [`Setup`] is a position on a board of any size. [`Phutball`] packs one of up to 25x25 into
//! words, for play, search and counting.

mod bits;
mod board;
mod census;
mod count;
mod diagram;
mod jumps;
pub(crate) mod model;
mod move_text;
mod notation;
mod options;
mod picker;
mod point;
mod position;
mod reach;
mod room;
mod seen;
mod setup;
mod size;
pub mod solver;
mod tactics;
#[cfg(test)]
mod tests;
pub mod theorem;

pub use board::{MAX_SIDE, Phutball};
pub use count::JumpCounts;
pub(crate) use model::Model;
pub use options::{Goal, Options, UnknownGoal};
pub use point::Point;
pub use position::{Move, Position};
pub use setup::Setup;
pub use size::Size;
