#![doc = include_str!("../docs/library.md")]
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
#[doc(hidden)]
pub use cli::run_command;
pub use memory::OutOfMemory;
pub use store::Error as FileError;
