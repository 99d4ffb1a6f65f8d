//! An opening book: positions, each with the move that a long search chose.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::{Checkers, Move, Position};
use crate::game::Notation;
use crate::text::LineError;

const HEADER: &str = "saltus checkers book";
const VERSION: u32 = 2;
const BUILT_IN: &str = include_str!("../../openings/checkers-book.tsv");

/// What a book says of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BookEntry {
    pub(crate) mv: Move,
    pub(crate) score: i32,
    /// The search that chose the move. With none, the move is the choice of the book's owner.
    pub(crate) nodes: Option<u64>,
}

type Entries = HashMap<Position, BookEntry>;

/// An opening book. It is read with [`str::parse`] and displays as its file.
///
/// The default is the one that saltus built over the three-move deck. Clones share the entries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    /// `None` for the built-in book.
    own: Option<Arc<Entries>>,
}

impl Book {
    pub(crate) fn new(entries: Entries) -> Self {
        Self { own: Some(Arc::new(entries)) }
    }

    /// Reads one line of a book.
    pub(crate) fn entry(line: &str) -> Result<(Position, BookEntry), String> {
        // From the right, since a position may have spaces in it.
        fn last_word(text: &str) -> Result<(&str, &str), &'static str> {
            let too_short = "expected a position, a move and a score";
            text.trim_end().rsplit_once(char::is_whitespace).ok_or(too_short)
        }
        let (rest, mut score) = last_word(line)?;
        let ((mut position, mut mv), mut nodes) = (last_word(rest)?, None);
        if mv.parse::<f64>().is_ok() {
            nodes = Some(score.parse().map_err(|_| "the nodes are not a number in plain digits")?);
            (score, (position, mv)) = (mv, last_word(position)?);
        }
        let position = position.parse::<Position>().map_err(|error| error.to_string())?;
        let mv = Checkers.parse_move(&position, mv).map_err(|error| error.to_string())?;
        let score = score.parse().ok().filter(|score| (-9999..=9999).contains(score));
        let score = score.ok_or("the score is not a whole number from -9999 to 9999")?;
        Ok((position, BookEntry { mv, score, nodes }))
    }

    /// No book at all.
    pub fn empty() -> Self {
        Self::new(Entries::new())
    }

    fn entries(&self) -> &Entries {
        static READ: LazyLock<Book> =
            LazyLock::new(|| BUILT_IN.parse().expect("the built-in book is sound"));
        self.own.as_deref().unwrap_or_else(|| READ.entries())
    }

    fn find(&self, position: &Position) -> Option<BookEntry> {
        static ROWS: LazyLock<Vec<&str>> = LazyLock::new(|| BUILT_IN.lines().skip(1).collect());
        if let Some(entries) = &self.own {
            return entries.get(position).copied();
        }
        // Reading all of the built-in book would overrun a short move, and its rows are in order.
        let start = format!("{position}\t");
        let row = ROWS.get(ROWS.partition_point(|row| **row < *start))?;
        Self::entry(row).ok().filter(|(found, _)| found == position).map(|(_, entry)| entry)
    }

    /// The book's move, and its estimate of the score for the mover.
    pub fn probe(&self, position: &Position) -> Option<(Move, i32)> {
        self.find(position).map(|entry| (entry.mv, entry.score))
    }

    /// [`Book::probe`], unless a search of so many `nodes` would know as much as the book does.
    pub fn probe_in_place_of(&self, position: &Position, nodes: u64) -> Option<(Move, i32)> {
        let entry = self.find(position)?;
        entry.nodes.is_none_or(|own| own > nodes).then_some((entry.mv, entry.score))
    }

    /// Tells one book from another.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.to_string().as_bytes())
    }

    /// How many positions it has.
    pub fn positions(&self) -> usize {
        self.entries().len()
    }
}

fn check_header(line: &str) -> Result<(), String> {
    let words = Vec::from_iter(line.split_whitespace().take(5)).join(" ").to_lowercase();
    match words.strip_prefix(HEADER).and_then(|version| version.trim().parse::<u32>().ok()) {
        Some(1..=VERSION) => Ok(()),
        Some(other) => {
            Err(format!("it has version {other}, and this saltus reads up to {VERSION}"))
        }
        None => Err(format!("a book begins with `{HEADER} {VERSION}`")),
    }
}

impl FromStr for Book {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let is_content = |(_, line): &(usize, &str)| !line.is_empty() && !line.starts_with('#');
        // A spreadsheet may have put quotes round the cells, and its own minus signs in them.
        let text = crate::text::plain(text).replace('"', "");
        let lines = text.lines().map(str::trim);
        let mut lines = (1..).zip(lines).filter(is_content);
        let (line, header) = lines.next().unwrap_or((1, ""));
        check_header(header).map_err(|cause| LineError { line, cause })?;
        let entry = |(line, text)| Self::entry(text).map_err(|cause| LineError { line, cause });
        lines.map(entry).collect::<Result<_, _>>().map(Self::new)
    }
}

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |(position, BookEntry { mv, score, nodes }): (&Position, &BookEntry)| match nodes
        {
            Some(nodes) => format!("{position}\t{mv}\t{score}\t{nodes}\n"),
            None => format!("{position}\t{mv}\t{score}\n"),
        };
        let mut rows: Vec<String> = self.entries().iter().map(row).collect();
        rows.sort_unstable();
        // A book of version 1 keeps its text, and so the checksum that saved matches have of it.
        let has_nodes = self.entries().values().any(|entry| entry.nodes.is_some());
        write!(f, "{HEADER} {}\n{}", if has_nodes { VERSION } else { 1 }, rows.concat())
    }
}
