//! A match on disk, and the merging of its shards.
//!
//! The journal is the truth: a game is finished once its line is there, and a line that a crash
//! cut short is dropped. The file of records is a copy for people and other programs.

mod audit;
mod edits;
mod error;
mod folder;
mod journal;
mod merge;
mod shards;

pub use error::Error;
pub use folder::Folder;
pub use shards::{Shards, Whole};
