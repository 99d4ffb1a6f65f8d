//! Positions for the commands that also take Phutball boards too large to play on.

use anyhow::{Context, Result, bail};

use super::{PositionFlags, Recorded};
use crate::cli::UsageError;
use saltus::engine::{Board, Variant};
use saltus::game::{Outcome, Side};
use saltus::phutball::{MAX_SIDE, Options, Setup, Size};

/// A position of any game and any size.
pub enum AnyBoard {
    Playable(Box<Board>),
    Large(AnySize),
}

/// A Phutball position of any size, with its rules.
pub struct AnySize {
    pub setup: Setup,
    pub options: Options,
    /// Repetition counts.
    pub outcome: Option<Outcome>,
}

/// Takes the limit out of the help for `--size`: `mut_arg("size", any_size)`.
pub fn any_size(size: clap::Arg) -> clap::Arg {
    size.help("The Phutball board [default: 19x15]")
}

impl AnySize {
    pub fn side_name(side: Side) -> &'static str {
        if side == Side::First { "Up" } else { "Down" }
    }
}

impl PositionFlags {
    pub fn any_board(&self) -> Result<AnyBoard> {
        let (variant, source) = self.source()?;
        if let Variant::Phutball { size, options } = variant {
            let setup = match &source {
                Some(Recorded::Position(text)) => Some(self.placed(text.parse())?),
                Some(Recorded::Game(..)) => None,
                None => Some(Setup::start(size)),
            };
            if let Some(setup) = setup.filter(|setup| !is_playable(setup.size())) {
                return self.play_large(setup, options).map(AnyBoard::Large);
            }
        }
        Ok(AnyBoard::Playable(self.play(&variant, source)?.0.into()))
    }

    pub fn pitch(&self) -> Result<AnySize> {
        match self.any_board()? {
            AnyBoard::Large(pitch) => Ok(pitch),
            AnyBoard::Playable(board) => {
                let (Variant::Phutball { options, .. }, Some(setup)) =
                    (board.variant(), board.position().phutball())
                else {
                    bail!(UsageError("this command is for phutball".into()));
                };
                Ok(AnySize { setup, options, outcome: board.outcome() })
            }
        }
    }

    fn play_large(&self, mut setup: Setup, options: Options) -> Result<AnySize> {
        self.check_size(setup.size())?;
        let (moves, mut number) = (self.moves()?, 0);
        let played =
            setup.play_all(moves.iter().map(String::as_str).inspect(|_| number += 1), options);
        let outcome = played.with_context(|| format!("move {number} of --moves"))?;
        Ok(AnySize { setup, options, outcome })
    }
}

fn is_playable(size: Size) -> bool {
    size.rows().max(size.columns()) <= MAX_SIDE
}
