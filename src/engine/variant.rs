//! Which game is being played, and under which rules.

use std::fmt;
use std::str::FromStr;

use super::PegGame;
use crate::game::setting::{self, Setting, SettingError, Values, is_same_name};
use crate::phutball::{MAX_SIDE, Options, Size};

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

    /// The rule options with their values: Phutball's `size`, `goal` and `corner-exit`.
    pub fn list(&self) -> Vec<Setting> {
        let Self::Phutball { size, options } = self else { return Vec::new() };
        let size = Setting { name: "size", values: Values::Text, value: size.to_string() };
        [size].into_iter().chain(options.list()).collect()
    }

    /// Changes a rule option by name. A refusal changes nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        match self {
            Self::Phutball { size, .. } if is_same_name(name, "size") => {
                let new: Size = setting::parse("size", value)?;
                if new.rows().max(new.columns()) > MAX_SIDE {
                    let cause = format!("a game's board is at most {MAX_SIDE}x{MAX_SIDE}");
                    return Err(SettingError::value("size", value, cause));
                }
                *size = new;
                Ok(())
            }
            Self::Phutball { options, .. } => options.set(name, value),
            _ => Err(SettingError::Unknown(name.to_owned())),
        }
    }
}

/// The game and its rules in one line, by which the shards of a job are known to belong together.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phutball { size, options } => {
                let rules = options.list().map(|it| it.name.replace('-', " ") + " " + &it.value);
                write!(f, "phutball {size}, {}", rules.join(", "))
            }
            Self::Checkers => f.write_str("checkers"),
            Self::Pegs(game) => {
                let checksum = crc32fast::hash(game.rules().to_toml().as_bytes());
                write!(f, "pegs, checksum {checksum:08x}")
            }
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
