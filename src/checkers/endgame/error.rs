//! Why tables cannot be opened, built or trusted.

use std::path::PathBuf;

use super::MAX_PIECES;
use crate::checkers::Position;
use crate::runtime::memory;
use crate::{OutOfMemory, store};

/// Why tables cannot be opened, built or trusted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or the folder was refused.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Refused {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: store::Error,
    },
    /// The folder has no finished table.
    #[error("{} has no endgame tables; `saltus endgame build` makes them", .0.display())]
    Empty(PathBuf),
    /// A file of the set is not there.
    #[error("{} is missing; `saltus endgame build` makes it", .0.display())]
    Missing(PathBuf),
    /// A file or the folder could not be written.
    #[error(transparent)]
    Unwritable(#[from] store::WriteError),
    /// There are no tables of so many pieces.
    #[error("tables have from 2 to {MAX_PIECES} pieces, not {0}")]
    Pieces(u32),
    /// An entry does not agree with the positions one move later.
    #[error("{} is wrong at {position}, or else a table that this position leads to is", path.display())]
    #[non_exhaustive]
    Wrong {
        /// The file.
        path: PathBuf,
        /// The position of the entry.
        position: Position,
    },
    /// Wins and losses agree with the positions one move later, but only by leading to each other.
    #[error("{} is wrong at {position}: its result rests on a cycle of wins that no play can force", path.display())]
    #[non_exhaustive]
    Cycle {
        /// The file.
        path: PathBuf,
        /// A position in the cycle, or one that leads into it.
        position: Position,
    },
    /// The build was not begun, since its files would not fit.
    #[error("the tables take about {needed_mb} MB more of disk, and only {free_mb} MB are free in {}", path.display())]
    #[non_exhaustive]
    DiskFull {
        /// The folder.
        path: PathBuf,
        /// An estimate for the files that are not yet there.
        needed_mb: u64,
        /// What its file system has left for this user.
        free_mb: u64,
    },
    /// The work was not begun, since it would run out of memory.
    #[error(
        "working on {pieces} pieces takes {needed_mb} MB of memory, and only {available_mb} MB are free or allowed"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The pieces asked for.
        pieces: u32,
        /// The most that the work would hold at once.
        needed_mb: u64,
        /// What the system has to give, or the cap if that is less.
        available_mb: u64,
    },
    /// The system would not give a table its memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The work was stopped before its end.
    #[error("stopped before the end")]
    Stopped,
}

impl Error {
    pub(super) fn unless_pieces(pieces: u32) -> Result<(), Self> {
        (2..=MAX_PIECES).contains(&pieces).then_some(()).ok_or(Self::Pieces(pieces))
    }

    /// Refuses work on `pieces` that needs more bytes of memory than there are, or than `cap`.
    pub(super) fn unless_room(pieces: u32, needed: u64, cap: u64) -> Result<(), Self> {
        let (needed_mb, available_mb) =
            (needed.div_ceil(1 << 20), memory::available().min(cap) >> 20);
        if needed_mb > available_mb {
            return Err(Self::TooLarge { pieces, needed_mb, available_mb });
        }
        Ok(())
    }
}
