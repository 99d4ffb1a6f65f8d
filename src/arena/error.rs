//! Why a match cannot be played.

use std::io;

use crate::engine;
use crate::game::NotationError;

/// Why a match cannot be played. Once an engine has started, its misbehaviour is a forfeit instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The plan contradicts itself.
    #[error("{0}")]
    Plan(String),
    /// An opening or the start was refused.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// The built-in engine has no memory, or cannot solve the peg game.
    #[error(transparent)]
    Engine(#[from] engine::Error),
    /// An outside engine cannot be run, or has failed its first handshake.
    #[error("engine `{name}` did not start: {cause}")]
    #[non_exhaustive]
    Launch {
        /// The engine's name.
        name: String,
        /// What is wrong, with what the engine wrote.
        cause: String,
    },
    /// A line could not be added to the log.
    #[error("cannot write the log")]
    Log(#[source] io::Error),
    /// The threads that play the games could not be started.
    #[error("cannot start a thread for each game")]
    Threads(#[source] io::Error),
}
