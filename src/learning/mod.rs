//! The board games for agents that learn: numbered actions, planes of zeroes and ones, many games
//! in one call, and the engine as opponent or teacher. `docs/python.md` gives the encodings.
//!
//! ```
//! use saltus::engine::{Board, Variant};
//! use saltus::learning::Environment;
//!
//! let mut game = Environment::new(&Board::new(&Variant::Checkers, "B:W14,22:B10")?, None)?;
//! while !game.is_over() {
//!     let action = game.legal_actions().min().ok_or("a game that goes on has an action")?;
//!     game.act(action)?;
//! }
//! assert_eq!(game.board().played().join(" "), "10x17x26");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod environment;
mod episode;
mod error;
mod player;
mod self_play;

pub use crate::game::Shape;
pub use batch::{Batch, BatchOptions, Step};
pub use environment::Environment;
pub use error::Error;
pub use self_play::{Samples, SelfPlay};
