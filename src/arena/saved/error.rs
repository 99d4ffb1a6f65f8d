//! Why a match cannot be saved, resumed or merged.

use std::io;
use std::path::{Path, PathBuf};

use crate::perft::MergeError;
use crate::runtime::ShardError;

/// Why a match cannot be saved, resumed or merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("cannot {verb} {}", path.display())]
    Io { verb: &'static str, path: PathBuf, source: io::Error },
    #[error("{}: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} is not the --json output of a shard", path.display())]
    Foreign { path: PathBuf, source: serde_json::Error },
    #[error("{} already holds games, which are never overwritten", .0.display())]
    Occupied(PathBuf),
    #[error("{} is in use by another match; each run or shard needs its own folder", .0.display())]
    InUse(PathBuf),
    /// `difference` is the first setting that differs, with the saved value first.
    #[error("mismatched match in {}: {difference}", path.display())]
    Mismatch { path: PathBuf, difference: String },
    #[error("mismatched shards: {} is of a match, and {} of a count", .0.display(), .1.display())]
    Mixed(PathBuf, PathBuf),
    /// The text says where the shards were found.
    #[error("{0}: {1}")]
    Shards(ShardError, String),
    #[error(transparent)]
    Count(#[from] MergeError),
    #[error("{} is unfinished: game {game} is missing, so resume that shard", path.display())]
    Unfinished { path: PathBuf, game: u64 },
    #[error("{} has results but no moves; merge the shards' folders to save games", .0.display())]
    NoRecords(PathBuf),
    #[error("a count has no games to save")]
    NoGames,
}

pub(super) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { verb: "read", path: path.to_owned(), source }
}

pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |source| Error::Io { verb: "write", path: path.to_owned(), source }
}

pub(super) fn damaged(path: &Path, cause: impl ToString) -> Error {
    Error::Damaged { path: path.to_owned(), cause: cause.to_string() }
}
