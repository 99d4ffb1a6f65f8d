#![doc = include_str!("../docs/library.md")]

pub mod runtime;
pub mod svg;
pub mod text;

pub mod game;
pub mod store;

pub mod perft;
mod retrograde;
pub mod search;

pub mod checkers;
pub mod pegs;
pub mod phutball;

pub mod record;

pub mod engine;

pub mod openings;
pub mod study;

pub mod page;

pub mod protocol;

pub mod arena;
pub mod learning;
pub mod train;

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
mod architecture {}

pub use runtime::memory::OutOfMemory;
pub use store::Error as FileError;
