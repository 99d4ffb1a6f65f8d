//! Learning from games: a [`Review`] of each move, its [`ChanceGraph`], a [`Query`] to find games, and
//! Phutball [puzzles](puzzle).
//!
//! ```
//! use saltus::engine::{Engine, Settings};
//! use saltus::game::{Control, Limits};
//! use saltus::record::Reader;
//! use saltus::study::{Review, Severity};
//!
//! let game = r#"[GameType "Phutball"] [Position "3/1x1/1o1/3/3 u"] 1. b2 b3-b1 *"#;
//! let mut record = Reader::new(game.as_bytes()).next().ok_or("no game")??;
//! let mut engine = Engine::new(Settings::default())?;
//! let review = Review::of(&record, &mut engine, Limits::depth(4), &Control::default())?;
//! let mistake = review.moves[0].mistake.as_ref().ok_or("Up could have scored")?;
//! assert_eq!((mistake.severity, mistake.better[0].as_str()), (Severity::Blunder, "b3-b5"));
//!
//! review.write_into(&mut record);
//! assert!(record.to_string().contains("1. b2??"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod continuation;
mod find;
mod graph;
mod index;
mod judge;
mod notes;
mod problem;
pub mod puzzle;
mod review;
mod severity;

pub use continuation::continued;
pub use find::{Finder, Found, Hit, NextMove, Query, Results};
pub use graph::ChanceGraph;
pub use index::IndexedGame;
pub use problem::Exercise;
pub use review::{Mistake, Review, ReviewedMove};
pub use severity::Severity;

use crate::engine;
use crate::game::NotationError;
use crate::record::Cause;
use crate::runtime::Stop;

/// Why there is no review, or no answer about a puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The work was stopped, or reached its limit.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A record's tags set up no game.
    #[error(transparent)]
    Record(#[from] Cause),
    /// A position or a move was refused.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// The engine failed.
    #[error(transparent)]
    Engine(#[from] engine::Error),
    /// The solver failed.
    #[error(transparent)]
    Solver(#[from] crate::phutball::solver::Error),
    /// The board or the number of moves is not that of a puzzle.
    #[error("a puzzle is a game of Phutball with from 1 to {} moves", puzzle::MAX_MOVES)]
    NotAPuzzle,
}
