//! Takes a position from a game in a PDN file or from a record of the other games.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::{UsageError, input, output};
use saltus::engine::{Board, GameKind};
use saltus::record::{ReadError, Reader, Record};

/// A place in a file of games.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct RecordFlags {
    /// Which game of --file, counted from 1 [default: 1]
    #[arg(long = "game", value_name = "N", requires = "file")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    game_number: Option<u32>,
    /// Take the position after this many plies of the game; 0 is its start [default: all]
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
}

/// What `--file` holds.
pub enum Contents {
    /// The text of a position, or the TOML of a peg game.
    Position(String),
    /// The chosen game, played up to the chosen ply, and the whole of its record.
    Game(Box<Board>, Record),
}

impl RecordFlags {
    pub fn is_given(self) -> bool {
        self.game_number.is_some() || self.ply.is_some()
    }

    pub fn read(self, path: &Path, kind: GameKind) -> Result<Contents> {
        if self.is_given() && kind != GameKind::Pegs {
            return self.replay(input::open(path)?, kind).with_context(|| input::name(path));
        }
        let text = input::read_text(path)?;
        if !holds_games(text.trim(), kind) {
            ensure!(!self.is_given(), UsageError("--game and --ply are for recorded games".into()));
            return Ok(Contents::Position(text));
        }
        self.replay(text.as_bytes(), kind).with_context(|| input::name(path))
    }

    fn number(self) -> u32 {
        self.game_number.unwrap_or(1)
    }

    fn find(self, file: impl Read) -> Result<Record> {
        let mut reader = Reader::new(file);
        let record = match reader.nth(self.number() as usize - 1) {
            None if reader.games() == 0 => bail!("the file is empty, or holds no games"),
            None => bail!("there is no game {}: the file has {}", self.number(), reader.games()),
            Some(Ok(record)) => record,
            // A fault later in the game does not spoil the position that was asked for.
            Some(Err(ReadError::Game(fault))) => match (&fault.legal_part, self.ply) {
                (Some(part), Some(ply)) if ply <= part.main_line.plies.len() => part.clone(),
                _ => bail!(fault),
            },
            Some(Err(error)) => bail!(error),
        };
        if let Some(warning) = reader.warning() {
            output::note(format!("warning: {warning}"));
        }
        Ok(record)
    }

    fn replay(self, file: impl Read, kind: GameKind) -> Result<Contents> {
        let record = self.find(file)?;
        let mut board = Board::before(&record)?;
        let (number, found, plies) =
            (self.number(), board.variant().kind(), &record.main_line.plies);
        ensure!(found == kind, "game {number} is {found}, not {kind}");
        let Some(plies) = plies.get(..self.ply.unwrap_or(plies.len())) else {
            bail!("--ply is past the end of game {number}, which is at ply {}", plies.len());
        };
        for ply in plies {
            board.play(&ply.text)?;
        }
        Ok(Contents::Game(Box::new(board), record))
    }
}

/// No position has a tag or a comment, and no FEN starts with a digit. A FEN tag alone may be for
/// a larger board than a game's, so it counts as a position.
fn holds_games(text: &str, kind: GameKind) -> bool {
    if kind == GameKind::Pegs {
        // A game's TOML has brackets too, but only round numbers.
        let names_game =
            |tag: &str| tag.get(..8).is_some_and(|name| name.eq_ignore_ascii_case("GameType"));
        return text.split('[').skip(1).any(|tag| names_game(tag.trim_start()));
    }
    let is_fen_tag = text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[FEN"));
    if is_fen_tag && text.find(']').is_none_or(|end| end + 1 == text.len()) {
        return false;
    }
    // One letter at a time is much the quickest on a huge board.
    ['[', '{', '%'].into_iter().any(|letter| text.contains(letter))
        || kind == GameKind::Checkers && text.starts_with(|letter: char| letter.is_ascii_digit())
}
