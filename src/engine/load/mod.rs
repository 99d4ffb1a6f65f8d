//! The one way in for positions, moves, games and openings, however they were saved or typed.
//!
//! ```
//! use saltus::engine::Board;
//! use saltus::engine::load::Loader;
//!
//! for file in ["[Event \"Club night\"] 1. 11-15 23-18 *", "Cross: 11–15, 23–18"] {
//!     let record = Loader::default().games(file.as_bytes())?.next().unwrap()?;
//!     assert_eq!(Board::after(&record)?.played().join(" "), "11-15 23-18");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod list;
mod moves;
mod shown;
mod table;

use std::io::{self, Read};

pub use crate::record::RefusedMove;
pub use moves::tidy_move;

use super::{Board, PegGame, Variant};
use crate::pegs::Pegs;
use crate::record::{Defaults, ListedGame, Reader, prose};
use crate::text::Decoder;

/// The most text that is held at once, unless a [`Loader`] says otherwise.
const DEFAULT_MEGABYTES: usize = 64;
/// The most lines of a list or a table.
pub(crate) const MAX_ENTRIES: usize = 1_000_000;
/// A table's header, or the first key of a TOML file, is within this much text.
const HEAD: usize = 1 << 16;

/// What to assume of text that does not say.
#[derive(Clone, Debug)]
pub struct Loader {
    /// The rules of a game that has no tags for them. Checkers and Phutball are told apart anyway.
    pub variant: Option<Variant>,
    /// Whether Phutball's columns skip the letter I, as on a Go board.
    pub skips_i: bool,
    /// Whether lines of bare moves are each a game, where they could also be one game together.
    pub is_line_a_game: bool,
    /// The limit for anything but records, which are streamed.
    pub megabytes: usize,
}

/// What a file holds.
#[derive(Debug)]
pub enum Contents<R> {
    /// One position, or text that is nothing else. It may be for a board too large to play on.
    Position(String),
    /// The TOML of a peg game.
    PegGame(String),
    /// Records, or a list or a table of games.
    Games(Box<Reader<R>>),
}

enum Form<R> {
    Records(Box<Reader<R>>),
    List(Vec<ListedGame>),
    Toml(String),
    Unknown(String),
}

impl Default for Loader {
    fn default() -> Self {
        Self { variant: None, skips_i: false, is_line_a_game: false, megabytes: DEFAULT_MEGABYTES }
    }
}

impl Loader {
    /// Reads as much as it takes to tell what the file holds.
    pub fn open<R: Read>(&self, input: R) -> io::Result<Contents<R>> {
        Ok(match self.recognise(input)? {
            Form::Records(games) => Contents::Games(games),
            Form::Toml(text) => Contents::PegGame(text),
            Form::Unknown(text) => Contents::Position(text),
            Form::List(mut entries) => match &mut entries[..] {
                [ListedGame { position: Some(only), moves, .. }] if moves.is_empty() => {
                    Contents::Position(std::mem::take(only))
                }
                _ => Contents::Games(Reader::of_entries(entries, self.defaults()).into()),
            },
        })
    }

    /// The games of any file. A position, or a peg game's TOML, is a game with no moves.
    pub fn games<R: Read>(&self, input: R) -> io::Result<Reader<R>> {
        let mut defaults = self.defaults();
        let entries = match self.recognise(input)? {
            Form::Records(games) => return Ok(*games),
            Form::List(entries) => entries,
            Form::Unknown(text) if text.lines().all(list::is_aside) => Vec::new(),
            Form::Unknown(text) => vec![ListedGame::of_position(text)],
            Form::Toml(text) => {
                let variant = Variant::Pegs(PegGame::new(Pegs::from_toml(&text).map_err(refusal)?));
                defaults.rules = Board::start(&variant).map_err(refusal)?.blank_record();
                vec![ListedGame::at(1)]
            }
        };
        Ok(Reader::of_entries(entries, defaults))
    }

    fn recognise<R: Read>(&self, input: R) -> io::Result<Form<R>> {
        let (mut decoder, mut text) = (Decoder::new(input), String::new());
        while text.len() < HEAD && self.read_more(&mut decoder, &mut text)? {}
        let head = &text[..text.floor_char_boundary(HEAD)];
        let (header, is_toml) = (table::ColumnHeader::find(head), is_toml(head));
        let may_be_records = header.is_none() && !is_toml && !shown::is_json(head);
        let mut seen = 0;
        while !(may_be_records && shows_records(&text[seen..])) {
            seen = text.len();
            if !self.read_more(&mut decoder, &mut text)? {
                return if is_toml { Ok(Form::Toml(text)) } else { self.list(text, header) };
            }
        }
        Ok(Form::Records(Reader::of_text(text, decoder, self.defaults()).into()))
    }

    fn list<R>(&self, text: String, header: Option<table::ColumnHeader>) -> io::Result<Form<R>> {
        let whole = text.trim();
        let entries = match header {
            _ if whole.is_empty() => return Err(refusal("it is empty")),
            Some(header) => header.entries(&text),
            // A huge board is neither copied nor searched for moves.
            None if prose::split_position(whole)
                .is_some_and(|(_, at, _)| at.len() == whole.len()) =>
            {
                return Ok(Form::List(vec![ListedGame::of_position(text)]));
            }
            None => match shown::position(whole).map_err(refusal)? {
                Some(position) => vec![ListedGame::of_position(position)],
                None => list::entries(&text, self),
            },
        };
        if entries.len() > MAX_ENTRIES {
            return Err(refusal(format!("a list may have up to {MAX_ENTRIES} games or openings")));
        }
        Ok(if entries.is_empty() { Form::Unknown(text) } else { Form::List(entries) })
    }

    fn read_more(&self, decoder: &mut Decoder<impl Read>, text: &mut String) -> io::Result<bool> {
        let Some(piece) = decoder.next() else { return Ok(false) };
        *text += &piece?;
        if text.len() > self.megabytes << 20 {
            return Err(refusal(format!("it is larger than the limit of {} MB", self.megabytes)));
        }
        Ok(true)
    }

    fn defaults(&self) -> Defaults {
        let start = self.variant.as_ref().and_then(|variant| Board::start(variant).ok());
        let rules = start.map(|board| board.blank_record()).unwrap_or_default();
        Defaults { rules, skips_i: self.skips_i }
    }
}

fn shows_records(text: &str) -> bool {
    // One letter at a time is much the quickest on a huge board.
    ['[', '{', '*', '%', '-'].into_iter().any(|letter| text.contains(letter))
        && text.lines().any(prose::shows_record)
}

fn is_toml(head: &str) -> bool {
    let keys = head.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
    keys.take(10).any(|key| ["pegs", "disks", "rules"].contains(&key.trim_matches('"')))
}

fn refusal(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}
