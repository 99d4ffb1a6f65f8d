//! Conway's Phutball.
//!
//! A [`Setup`] is a position on a board of any size. [`solver`] proves who wins one of up to 25x25,
//! and [`theorem`] finds a winning jump. Play, search and counting are in [`engine`](crate::engine).
//!
//! ```
//! use saltus::phutball::{Options, Setup, Size};
//!
//! let mut setup = Setup::start(Size::STANDARD);
//! for text in ["h11", "h13", "N-N"] {
//!     setup.play(text, Options::default())?;
//! }
//! assert_eq!(setup.size().point_name(setup.ball()), "h14");
//! # Ok::<(), saltus::game::NotationError>(())
//! ```

pub(crate) mod balance;
mod bits;
mod board;
mod census;
mod count;
mod decisions;
mod description;
mod diagram;
mod direction;
mod jumps;
pub(crate) mod model;
mod move_text;
mod notation;
mod options;
mod picker;
mod player;
mod position;
mod pruning;
pub(crate) mod puzzle;
mod reach;
mod rules;
mod seen;
mod setup;
mod size;
pub mod solver;
mod stepwise;
mod sweep;
mod tactics;
pub mod theorem;

pub use crate::game::Point;
pub use board::MAX_SIDE;
pub(crate) use board::Phutball;
pub(crate) use count::JumpCounts;
pub(crate) use description::Description;
pub use model::Weights;
pub(crate) use move_text::close_column_gap;
pub use options::{Goal, Options, UnknownGoal};
pub(crate) use player::Player;
pub(crate) use position::{Move, Position};
pub use setup::Setup;
pub use size::Size;
