//! Which game is being played, and under which rules.

use std::fmt;
use std::str::FromStr;

use super::PegGame;
use crate::phutball::{Options, Size};

/// A game by name alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameKind {
    /// `phutball`
    Phutball,
    /// `checkers`
    Checkers,
    /// `pegs`
    Pegs,
}

/// A game with all of its rules.
#[derive(Clone, Debug)]
pub enum Variant {
    /// Conway's Phutball.
    Phutball {
        /// The board on which a game starts. A position that is given has its own size.
        size: Size,
        /// The rule options.
        options: Options,
    },
    /// English checkers.
    Checkers,
    /// A k-peg game.
    Pegs(PegGame),
}

impl Variant {
    /// Phutball on 19x15 with the default rules.
    pub fn phutball() -> Self {
        Self::Phutball { size: Size::STANDARD, options: Options::default() }
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Phutball { .. } => GameKind::Phutball,
            Self::Checkers => GameKind::Checkers,
            Self::Pegs(_) => GameKind::Pegs,
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Phutball => "phutball",
            Self::Checkers => "checkers",
            Self::Pegs => "pegs",
        })
    }
}

/// The text names no [`GameKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are `phutball`, `checkers` and `pegs`")]
#[non_exhaustive]
pub struct UnknownGame;

impl FromStr for GameKind {
    type Err = UnknownGame;

    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        [Self::Phutball, Self::Checkers, Self::Pegs]
            .into_iter()
            .find(|kind| kind.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or(UnknownGame)
    }
}
