//! What is wrong with a game, and where.

use std::{fmt, io};

use super::Record;
use super::salvage::Remains;
use crate::game::NotationError;

/// Why [`Reader`](super::Reader) has no game to give.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The input failed, or one game is longer than 16 MB. Nothing more is read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game is at fault. Reading goes on with the next.
    #[error(transparent)]
    Game(#[from] Box<Fault>),
}

/// A fault in one game of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, {}line {line}: {cause}", ply.map_or(String::new(), |ply| format!("ply {ply}, ")))]
#[non_exhaustive]
pub struct Fault {
    /// The game, from 1.
    pub game: u64,
    /// The ply of the main line, from 1, or `None` for a fault in the tags.
    pub ply: Option<usize>,
    /// The line of the file, from 1.
    pub line: u64,
    /// What is wrong.
    pub cause: Cause,
    /// The game as far as it could be replayed, if its tags are sound.
    pub legal_part: Option<Record>,
    pub(super) remains: Remains,
}

/// The first move of a list that cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct RefusedMove {
    /// Its place in the list, from 1.
    pub number: usize,
    /// What is wrong with it.
    pub cause: Cause,
}

/// The kinds of fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The text is not PDN, or passes one of the reader's limits.
    #[error("{0}")]
    Syntax(String),
    /// A tag names a game, a rule or a position that cannot be played.
    #[error("the {name} tag: {problem}")]
    #[non_exhaustive]
    Tag {
        /// Which tag.
        name: &'static str,
        /// What is wrong with its value.
        problem: String,
    },
    /// A move of the main line is illegal or ambiguous.
    #[error(transparent)]
    Move(NotationError),
    /// The very first move fails, in a game that does not say what it is.
    #[error("{0}; with no GameType tag it is read as English checkers, but may be another game")]
    Untyped(NotationError),
    /// A Phutball move fails that would not if the columns skipped the letter I.
    #[error("{0}; if these columns skip I, give --skip-i or the tag [Columns \"skip-i\"]")]
    MaySkipI(NotationError),
    /// A comment to the end of a line holds what seem to be the next moves.
    #[error("`;`, `%` or `#` starts a comment, which holds the next moves: `{0}`")]
    MovesInComment(String),
    /// A game has two results, of which the first counts. This is only ever a warning.
    #[error("the result is `{0}`, but the moves end in `{1}`; the first was kept")]
    TwoResults(String, String),
    /// A move of a variation is illegal or ambiguous. This is only ever a warning.
    #[error("in a variation, {0}")]
    Variation(NotationError),
    /// A short capture has several readings that lead to one position. This too is a warning.
    #[error("two readings of an earlier short capture meet here; the first was taken")]
    ReadingsMeet,
}

impl Cause {
    pub(crate) fn tag(name: &'static str, problem: impl fmt::Display) -> Self {
        Self::Tag { name, problem: problem.to_string() }
    }
}

/// A cause, with its place in a game.
pub(super) struct Flaw {
    pub(super) ply: Option<usize>,
    pub(super) line: u64,
    pub(super) cause: Cause,
}

impl Flaw {
    pub(super) fn in_list(self) -> RefusedMove {
        RefusedMove { number: self.ply.unwrap_or(1), cause: self.cause }
    }

    pub(super) fn in_game(self, game: u64, legal_part: Option<Record>, remains: Remains) -> Fault {
        Fault { game, ply: self.ply, line: self.line, cause: self.cause, legal_part, remains }
    }
}
