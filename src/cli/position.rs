//! The flags that choose a game and a position.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

mod any_size;
mod recorded;
mod status;

pub use any_size::{AnyBoard, AnySize, any_size};
pub use recorded::{RecordFlags, Recorded};
pub use status::{picture, status};

use super::flags::RuleFlags;
use super::input::{ColumnsFlag, in_moves};
use super::{UsageError, input};
use saltus::engine::load::{self, Loader};
use saltus::engine::{Board, GameKind, Variant};
use saltus::game::NotationError;
use saltus::phutball::Size;
use saltus::record::{Reader, Record};

/// A game and its rules.
#[derive(clap::Args, Clone)]
pub struct GameFlags {
    /// The game
    #[arg(value_name = "GAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["phutball", "checkers", "pegs"])
        .try_map(|name| name.parse::<GameKind>()))]
    pub kind: GameKind,
    /// A file with the position or with recorded games, or for pegs the game's TOML; `-` is standard input
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// The Phutball board, up to 25x25 [default: 19x15]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub columns: ColumnsFlag,
}

/// Fixes `GAME`, for a command that has the game in its own name: `mut_arg("kind", only(...))`.
pub fn only(game: &'static str) -> impl Fn(clap::Arg) -> clap::Arg {
    move |kind| {
        let parser = PossibleValuesParser::new([game]).try_map(|name| name.parse::<GameKind>());
        kind.required(false).hide(true).default_value(game).value_parser(parser)
    }
}

impl GameFlags {
    /// The rules. This reads `--file` for pegs only.
    pub fn variant(&self) -> Result<Variant> {
        Ok(self.read(RecordFlags::default())?.0)
    }

    /// The rules, and the recorded game if that is where a peg game's rules came from.
    fn read(&self, place: RecordFlags) -> Result<(Variant, Option<Recorded>)> {
        let for_phutball = self.size.is_some()
            || self.rules.goal.is_some()
            || self.rules.corner_exit.is_some()
            || self.columns.skip_i;
        if for_phutball && self.kind != GameKind::Phutball {
            bail!(UsageError("--size, --goal, --corner-exit and --skip-i are for phutball".into()));
        }
        let variant = match (self.kind, &self.file) {
            (GameKind::Phutball, _) => Variant::Phutball {
                size: self.size.unwrap_or(Size::STANDARD),
                options: self.rules.options(),
            },
            (GameKind::Checkers, _) => Variant::Checkers,
            (GameKind::Pegs, Some(path)) => return place.read_pegs(path),
            (GameKind::Pegs, None) => bail!(UsageError("pegs needs --file GAME.toml".into())),
        };
        Ok((variant, None))
    }
}

/// A game, a position in it, and moves from there.
#[derive(clap::Args, Clone)]
pub struct PositionFlags {
    #[command(flatten)]
    pub game: GameFlags,
    #[command(flatten)]
    pub record: RecordFlags,
    /// The position [default: the start]
    #[arg(long, value_name = "TEXT")]
    pub position: Option<String>,
    /// Moves to play first, such as "11-15 22-18"; they count for repetition
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,
}

/// What a solver is asked.
pub enum Posed {
    One(Box<Board>),
    /// The games of a file that has several, of which none was chosen.
    Several(Box<Reader<Cursor<String>>>),
}

impl PositionFlags {
    pub fn posed(&self) -> Result<Posed> {
        let is_chosen = self.record.is_given() || self.position.is_some() || !self.moves.is_empty();
        let Some(path) = self.file().filter(|_| !is_chosen) else {
            return Ok(Posed::One(self.board()?.into()));
        };
        let (variant, text) = (self.game.variant()?, input::read_text(path)?);
        let mut loader = Loader { variant: Some(variant.clone()), ..self.game.columns.loader() };
        loader.megabytes = input::MAX_MEGABYTES as usize;
        if loader.games(text.as_bytes()).is_ok_and(|mut games| games.nth(1).is_some()) {
            return Ok(Posed::Several(loader.games(Cursor::new(text))?.into()));
        }
        let source = self.record.take(&loader, text.as_bytes(), self.game.kind);
        let source = source.with_context(|| input::name(path))?;
        Ok(Posed::One(self.play(&variant, Some(source))?.0.into()))
    }

    pub fn board(&self) -> Result<Board> {
        Ok(self.board_and_record()?.0)
    }

    /// The board, and the record that it was taken from, if any.
    pub fn board_and_record(&self) -> Result<(Board, Option<Record>)> {
        let (variant, source) = self.source()?;
        self.play(&variant, source)
    }

    /// The file that holds the position. That of a peg game holds its rules instead.
    fn file(&self) -> Option<&PathBuf> {
        self.game.file.as_ref().filter(|_| self.game.kind != GameKind::Pegs)
    }

    /// The rules, and what to start from unless it is the game's usual start.
    fn source(&self) -> Result<(Variant, Option<Recorded>)> {
        let (variant, peg_record) = self.game.read(self.record)?;
        let loader = Loader { variant: Some(variant.clone()), ..self.game.columns.loader() };
        let source = match (&self.position, self.file()) {
            (Some(_), file) if file.is_some() || peg_record.is_some() => {
                bail!(UsageError("give --position or --file, not both".into()))
            }
            // Counts with spaces between them would pass for the numbers of rules.
            (Some(text), _) if self.game.kind == GameKind::Pegs => {
                Some(Recorded::Position(match Loader::default().open(text.as_bytes()) {
                    Ok(load::Contents::Position(shown)) => shown,
                    _ => text.clone(),
                }))
            }
            (Some(text), _) => Some(
                self.record.take(&loader, text.as_bytes(), self.game.kind).context("--position")?,
            ),
            (None, Some(path)) => Some(self.record.read(loader, path, self.game.kind)?),
            (None, None) => peg_record,
        };
        Ok((variant, source))
    }

    /// Names the file, if that is where a faulty position came from.
    fn placed<T>(&self, read: Result<T, NotationError>) -> Result<T> {
        match self.file() {
            Some(path) => read.with_context(|| input::name(path)),
            None => Ok(read?),
        }
    }

    fn check_size(&self, size: Size) -> Result<()> {
        match self.game.size {
            Some(asked) if asked != size => bail!("--size is {asked}, but the position is {size}"),
            _ => Ok(()),
        }
    }

    fn moves(&self) -> Result<Vec<String>> {
        self.game.columns.loader().moves(&self.moves).map_err(in_moves)
    }

    fn play(&self, variant: &Variant, source: Option<Recorded>) -> Result<(Board, Option<Record>)> {
        let (mut board, record) = match source {
            Some(Recorded::Position(text)) => (self.placed(Board::new(variant, &text))?, None),
            Some(Recorded::Game(board, record)) => {
                if let Variant::Phutball { options, .. } = board.variant()
                    && self.game.rules.over(options) != options
                {
                    bail!("the game was played with {options}");
                }
                (*board, Some(record))
            }
            None => (Board::start(variant)?, None),
        };
        if let Variant::Phutball { size, .. } = board.variant() {
            self.check_size(size)?;
        }
        board.play_all(&self.moves()?).map_err(in_moves)?;
        Ok((board, record))
    }
}
