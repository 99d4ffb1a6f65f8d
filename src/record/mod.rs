//! Game records: PDN for checkers, and the same tags-and-moves form for Phutball and pegs.
//!
//! [`Reader`] gives the checked games of a file, and a [`Record`] displays as the text to write.
//! [`Board::blank_record`](crate::engine::Board::blank_record) starts the record of a game, and
//! [`Board::before`](crate::engine::Board::before) sets up the board for one that was read.
//!
//! ```
//! use saltus::engine::{Board, Variant};
//! use saltus::game::Outcome;
//! use saltus::record::Reader;
//!
//! let mut record = Board::start(&Variant::Checkers)?.blank_record();
//! record.set_tag("Event", "Club night");
//! record.push("11-15", Some("the usual start"));
//! record.push("22-18", None);
//! record.set_result(Some(Outcome::Draw));
//! let file = record.to_string();
//! assert!(file.ends_with("1. 11-15 {the usual start} 22-18 *\n\n"));
//!
//! for game in Reader::new(file.as_bytes()) {
//!     let game = game?;
//!     let mut board = Board::before(&game)?;
//!     for ply in &game.main_line.plies {
//!         board.play(&ply.text)?;
//!     }
//!     assert_eq!(board.play("15-22")?, "15x22");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comment;
mod draft;
mod entry;
mod fault;
mod line;
mod parser;
mod pegs;
pub(crate) mod prose;
mod reader;
mod replay;
mod rules;
mod salvage;
mod source;
mod token;
mod writer;

pub(crate) use draft::MAX_TAGS;
pub(crate) use entry::{Defaults, ListedGame};
pub use fault::{Cause, Fault, ReadError, RefusedMove};
pub use line::{Line, Note, Ply};
pub(crate) use parser::read_line;
pub use reader::Reader;
pub(crate) use replay::check_line;
pub(crate) use rules::TaggedStart;

use crate::checkers;
use crate::game::setting::write_switch;
use crate::game::{Outcome, Side};
use crate::phutball::{Options, Setup};

/// The version of the Phutball and peg records that is written, and the newest that is read.
const VERSION: u32 = 1;

/// The values of `GameType` that PDN itself does not know.
const OWN_FORMATS: [&str; 2] = ["Phutball", "Pegs"];

/// One game: its tags, and its moves as text. It displays as PDN 3.0 and ends in a blank line,
/// so records can be written one after another. Moves are checked when they are read, not when
/// they are added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    tags: Vec<(String, String)>,
    /// The moves that were played.
    pub main_line: Line,
}

impl Record {
    /// A game of checkers with no moves yet.
    pub(crate) fn checkers(start: checkers::Position) -> Self {
        let mut record = Self::default();
        record.set_tag("GameType", "21");
        if start != checkers::Position::START {
            record.set_tag("FEN", start);
        }
        record.set_result(None);
        record
    }

    /// A game of Phutball with no moves yet.
    pub(crate) fn phutball(options: Options, start: &Setup) -> Self {
        let mut record = Self::default();
        record.set_tag("GameType", "Phutball");
        record.set_tag("FormatVersion", VERSION);
        record.set_tag("Size", start.size());
        record.set_tag("Goal", options.goal);
        record.set_tag("CornerExit", write_switch(options.corner_exit));
        if *start != Setup::start(start.size()) {
            record.set_tag("Position", start);
        }
        record.set_result(None);
        record
    }

    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The last value of a tag that is not empty. Names match in either letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.values(name).last()
    }

    fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        let named = self.tags().filter(move |(other, _)| other.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    /// Gives a tag this one value. In the name, whatever is not a letter or digit becomes `_`.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        let name = tag_name(name);
        let named = |(other, _): &(String, String)| other.eq_ignore_ascii_case(&name);
        let place = self.tags.iter().position(named).unwrap_or(self.tags.len());
        self.tags.retain(|tag| !named(tag));
        self.tags.insert(place, (name, value.to_string()));
    }

    /// Adds a move, in its game's notation, to the main line.
    pub fn push(&mut self, text: impl Into<String>, comment: Option<&str>) {
        self.main_line.push(text, comment);
    }

    /// Sets the `Result` tag. `1-0` is a win for Black or Up, and `None` an unfinished game.
    pub fn set_result(&mut self, outcome: Option<Outcome>) {
        let text = match outcome {
            Some(Outcome::Win(Side::First)) => "1-0",
            Some(Outcome::Win(Side::Second)) => "0-1",
            Some(Outcome::Draw) => "1/2-1/2",
            None => "*",
        };
        self.set_tag("Result", text);
    }

    /// What the `Result` tag says.
    pub fn result(&self) -> Option<Outcome> {
        outcome_of(self.tag("Result")?)
    }

    fn is_of(&self, game: &str) -> bool {
        self.tag("GameType").is_some_and(|kind| kind.eq_ignore_ascii_case(game))
    }

    fn is_own_format(&self) -> bool {
        OWN_FORMATS.iter().any(|game| self.is_of(game))
    }
}

/// Cuts text into pieces of at most `longest` bytes, after a `separator` wherever there is one.
fn pieces(mut text: &str, longest: usize, separator: char) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut end = text.floor_char_boundary(longest);
        if end < text.len() {
            end = text[..end].rfind(separator).map_or(end, |at| at + separator.len_utf8());
        }
        let piece;
        (piece, text) = text.split_at(end);
        (!piece.is_empty()).then_some(piece)
    })
}

/// The nearest name that PDN allows: a capital, then letters, digits and underscores.
fn tag_name(name: &str) -> String {
    let mut name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        name.insert_str(0, "Tag");
    }
    name[..1].make_ascii_uppercase();
    name
}

fn outcome_of(result: &str) -> Option<Outcome> {
    match &*crate::text::plain(result).to_lowercase().replace(' ', "") {
        "1-0" | "2-0" => Some(Outcome::Win(Side::First)),
        "0-1" | "0-2" => Some(Outcome::Win(Side::Second)),
        "1/2-1/2" | "1/2" | "½-½" | "1-1" | "draw" | "drawn" => Some(Outcome::Draw),
        _ => None,
    }
}

/// Whether the word is one of those that end a game.
fn is_result(word: &str) -> bool {
    matches!(word, "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½" | "2-0" | "0-2" | "1-1" | "0-0")
}
