//! Why training ended early.

use std::path::PathBuf;

use crate::OutOfMemory;
use crate::checkers::endgame;
use crate::store::{self, WriteError};

/// Why training ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A search's table could not be allocated.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// It was not begun, since it would run out of memory.
    #[error(
        "so many games and generations take at least {needed_mb} MB of memory, and \
         {available_mb} MB are free"
    )]
    TooLarge {
        /// What the last generation would hold.
        needed_mb: u64,
        /// What the system has to give.
        available_mb: u64,
    },
    /// The checkpoint could not be made.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The checkpoint could not be read or added to.
    #[error("cannot use {}: {cause}", path.display())]
    Checkpoint {
        /// Its file.
        path: PathBuf,
        /// What is wrong with it.
        cause: store::Error,
    },
    /// The checkpoint holds the work of another job.
    #[error(
        "{} holds the unfinished work of `{job}`: run that again to finish it, or discard it \
         with --overwrite", path.display()
    )]
    OtherJob {
        /// Its file.
        path: PathBuf,
        /// The command that began it.
        job: String,
    },
    /// An endgame table is damaged.
    #[error(transparent)]
    Endgames(#[from] endgame::Error),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The [`Control`](crate::runtime::Control) was stopped.
    #[error("training was stopped")]
    Stopped,
}
