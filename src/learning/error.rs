//! Why an environment was refused, or cannot go on.

use crate::engine;
use crate::game::NotationError;

/// Why an environment was refused, or cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("an environment is for phutball or checkers; a peg game can be solved instead")]
    Pegs,
    #[error("the game is over before the agent's first move")]
    OverAtStart,
    #[error("action {action} is illegal{}", game.map_or(String::new(), |it| format!(" in game {it}")))]
    IllegalAction { action: i64, game: Option<usize> },
    #[error("{games} games need as many actions, not {actions}")]
    ActionCount { games: usize, actions: usize },
    #[error("so many games do not fit in memory")]
    TooManyGames,
    #[error("play was stopped")]
    Stopped,
    #[error("the games need a reset, before their first step and after one that was stopped")]
    NeedsReset,
    #[error("cannot start the threads: {0}")]
    Threads(String),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Engine(#[from] engine::Error),
}
