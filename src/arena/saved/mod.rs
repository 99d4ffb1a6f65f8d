//! A match on disk, and the merging of its shards.
//!
//! The journal is the truth: a game is finished once its line is there, and a line that a crash
//! cut short is dropped. The file of records is a copy for other programs, and can be made again.

mod folder;
mod journal;
mod merge;

use std::io;
use std::path::{Path, PathBuf};

pub use folder::Folder;
pub use merge::{Part, merge};

use crate::runtime::ShardError;

/// Why a match cannot be saved, resumed or merged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {verb} {}", path.display())]
    Io { verb: &'static str, path: PathBuf, source: io::Error },
    #[error("{}: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} already holds games, which are never overwritten", .0.display())]
    Occupied(PathBuf),
    #[error("{} is in use by another match; each run or shard needs its own folder", .0.display())]
    InUse(PathBuf),
    /// `difference` is the first setting that differs, with the saved value first.
    #[error("mismatched match in {}: {difference}", path.display())]
    Mismatch { path: PathBuf, difference: String },
    #[error(transparent)]
    Shards(#[from] ShardError),
    #[error("{} is unfinished: game {game} is missing, so resume that shard", path.display())]
    Unfinished { path: PathBuf, game: u64 },
    #[error("{} has results but no moves; merge the shards' folders to save games", .0.display())]
    NoRecords(PathBuf),
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { verb: "read", path: path.to_owned(), source }
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { verb: "write", path: path.to_owned(), source }
}

fn damaged(path: &Path, cause: impl ToString) -> Error {
    Error::Damaged { path: path.to_owned(), cause: cause.to_string() }
}
