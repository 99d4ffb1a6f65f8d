//! An engine for games of jumps: Phutball, English checkers and the k-peg game.
//!
//! [`engine`] is the place to start: it plays, counts and draws any of the games, with positions
//! and moves as text.
//!
//! ```
//! use saltus::engine::{Board, Engine, Settings, Variant};
//! use saltus::game::{Control, Limits};
//!
//! let board = Board::new(&Variant::phutball(), "3/3/1o1/3/3 u")?;
//! let mut engine = Engine::new(Settings::default())?;
//! let report = engine.search(&board, Limits::depth(6), &Control::default(), |_| ())?;
//! assert_eq!(report.best().win_in, Some(3));
//! # Ok::<(), saltus::engine::Error>(())
//! ```
//!
//! [`phutball`], [`checkers`] and [`pegs`] have each game's own types, solvers and theorems.
//! [`search`] and [`perft`] work on any [`game::Game`], and [`arena`] runs matches.

// What only the command uses is then left unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod cpu;
mod hash;
mod memory;
mod store;
mod text;

pub mod game;

pub mod perft;
mod retrograde;
pub mod search;

pub mod checkers;
pub mod pegs;
pub mod phutball;

pub mod record;

pub mod engine;

pub mod arena;
mod protocol;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "serve")]
mod web;

#[cfg(feature = "cli")]
mod cli;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;

#[cfg(feature = "cli")]
pub use cli::run_command;
pub use memory::OutOfMemory;
pub use store::Error as FileError;
