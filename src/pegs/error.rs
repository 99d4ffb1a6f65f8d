//! Why a game was refused or left unsolved.

use super::Stop;
use crate::store;

/// Why a game was refused or left unsolved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a game.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Game {
        /// The line at fault, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The position has another game's number of pegs, disks or nodes.
    #[error("the position belongs to another game")]
    ForeignPosition,
    /// The game was refused before any work, because it or its solution cannot fit in memory.
    #[error("the game is too large: {cause}")]
    #[non_exhaustive]
    TooLarge {
        /// Its size, and the limit that it passes.
        cause: String,
    },
    /// The solver gave up, and the result is unknown.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A saved table could not be read.
    #[error(transparent)]
    Table(#[from] store::Error),
}
