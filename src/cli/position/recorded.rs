//! Takes a position from a file, which may hold many games.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use saltus::engine::load::{self, Loader};
use saltus::engine::{Board, GameKind, PegGame, Variant};
use saltus::pegs::Pegs;
use saltus::record::{ReadError, Reader, Record};

use crate::cli::{UsageError, input, output};

/// The games of a file are counted this far past the one that is taken.
const GAMES_COUNTED: usize = 10_000;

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
pub enum Recorded {
    /// The text of a position, or the TOML of a peg game.
    Position(String),
    /// The chosen game, played up to the chosen ply, and the whole of its record.
    Game(Box<Board>, Record),
}

impl RecordFlags {
    pub fn is_given(self) -> bool {
        self.game_number.is_some() || self.ply.is_some()
    }

    /// The rules of a peg game, and the recorded game if that is where they came from.
    pub fn read_pegs(self, path: &Path) -> Result<(Variant, Option<Recorded>)> {
        match self.read(Loader::default(), path, GameKind::Pegs)? {
            Recorded::Position(toml) => {
                let rules = Pegs::from_toml(&toml).with_context(|| input::name(path))?;
                Ok((Variant::Pegs(PegGame::new(rules)), None))
            }
            Recorded::Game(board, record) => {
                Ok((board.variant(), Some(Recorded::Game(board, record))))
            }
        }
    }

    pub fn read(self, loader: Loader, path: &Path, kind: GameKind) -> Result<Recorded> {
        // Records are streamed, so a file of any size will do when one game of it is asked for.
        if !self.is_given() {
            input::check_size(path, input::MAX_MEGABYTES)?;
        }
        let loader = Loader { megabytes: input::MAX_MEGABYTES as usize, ..loader };
        self.take(&loader, input::open(path)?, kind).with_context(|| input::name(path))
    }

    pub fn take(self, loader: &Loader, input: impl Read, kind: GameKind) -> Result<Recorded> {
        let is_first =
            self.game_number.is_none_or(|game| game == 1) && self.ply.is_none_or(|ply| ply == 0);
        match loader.open(input)? {
            load::Contents::Games(games) => self.replay(*games, kind),
            load::Contents::PegGame(_) if kind != GameKind::Pegs => {
                bail!("it is a peg game, not {kind}")
            }
            _ if !is_first => bail!(UsageError("--game and --ply are for recorded games".into())),
            load::Contents::Position(text) | load::Contents::PegGame(text) => {
                Ok(Recorded::Position(text))
            }
        }
    }

    fn number(self) -> u32 {
        self.game_number.unwrap_or(1)
    }

    fn find(self, games: &mut Reader<impl Read>) -> Result<Record> {
        let record = match games.nth(self.number() as usize - 1) {
            None if games.games() == 0 => bail!("the file is empty, or holds no games"),
            None => bail!("there is no game {}: the file has {}", self.number(), games.games()),
            Some(Ok(record)) => record,
            // A fault later in the game does not spoil the position that was asked for.
            Some(Err(ReadError::Game(fault))) => match (&fault.legal_part, self.ply) {
                (Some(part), Some(ply)) if ply <= part.main_line.plies.len() => part.clone(),
                _ => bail!(fault),
            },
            Some(Err(error)) => bail!(error),
        };
        games.warnings().iter().for_each(|warning| output::note(format!("warning: {warning}")));
        Ok(record)
    }

    fn replay(self, mut games: Reader<impl Read>, kind: GameKind) -> Result<Recorded> {
        let record = self.find(&mut games)?;
        let mut board = Board::before(&record)?;
        let (number, found, plies) =
            (self.number(), board.variant().kind(), &record.main_line.plies);
        ensure!(found == kind, "game {number} is {found}, not {kind}");
        let (ply, length) = (self.ply.unwrap_or(plies.len()), plies.len());
        ensure!(ply <= length, "--ply is past the end of game {number}, which is at ply {length}");
        board.replay(&plies[..ply])?;
        let more = if games.nth(GAMES_COUNTED).is_some() { " or more" } else { "" };
        if games.games() > 1 {
            output::note(format!(
                "Took game {number} of {}{more}, after ply {ply} of {length}; --game and --ply choose.",
                games.games()
            ));
        }
        Ok(Recorded::Game(Box::new(board), record))
    }
}
