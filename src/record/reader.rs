//! Reads games one at a time, and checks each against the rules.

use std::fmt;
use std::io::{self, Read};

use super::draft::WrittenGame;
use super::entry::{Defaults, ListedGame};
use super::fault::{Cause, Fault, Flaw, ReadError};
use super::parser::{Parser, parse_entry};
use super::replay::replay;
use super::rules::{TaggedStart, WidestPhutball};
use super::salvage::Remains;
use super::{Record, VERSION};
use crate::checkers::{self, Checkers};
use crate::text::Decoder;

/// The games of a file, one at a time, in memory that does not grow with the file.
///
/// Each game that it gives is legal, has its moves written in full, and states its `GameType`.
///
/// ```
/// use saltus::record::Reader;
///
/// let file = "1. 11-16 23-16 *  [FEN \"B:W14,15,22:B10\"] 1. 10-26 {both} 1-0";
/// let mut games = Reader::new(file.as_bytes());
/// assert!(games.next().unwrap().unwrap_err().to_string().starts_with("game 1, ply 2, line 1"));
/// assert_eq!(games.next().unwrap()?.main_line.plies[0].text, "10x17x26");
/// # Ok::<(), saltus::record::ReadError>(())
/// ```
pub struct Reader<R> {
    drafts: Drafts<R>,
    defaults: Defaults,
    games: u64,
    failed: bool,
    name: Option<String>,
    /// Whether the game just given is an entry of a list that has a position.
    pub(crate) lists_position: bool,
    warnings: Vec<Fault>,
}

enum Drafts<R> {
    Records(Box<Parser<R>>),
    Entries(std::vec::IntoIter<ListedGame>),
}

impl<R: Read> Reader<R> {
    /// Reads records only; a [`Loader`](crate::engine::load::Loader) gives a reader for any form
    /// of file. The input needs no buffer.
    pub fn new(input: R) -> Self {
        Self::of_text(String::new(), Decoder::new(input), Defaults::default())
    }

    /// The records in `text`, and then in `rest`.
    pub(crate) fn of_text(text: String, rest: Decoder<R>, defaults: Defaults) -> Self {
        Self::of(Drafts::Records(Parser::new(text, Some(rest)).into()), defaults)
    }

    pub(crate) fn of_entries(entries: Vec<ListedGame>, defaults: Defaults) -> Self {
        Self::of(Drafts::Entries(entries.into_iter()), defaults)
    }

    fn of(drafts: Drafts<R>, defaults: Defaults) -> Self {
        Self {
            drafts,
            defaults,
            games: 0,
            failed: false,
            name: None,
            lists_position: false,
            warnings: Vec::new(),
        }
    }

    /// What a list or a table calls the game just given, or else its place: `line 3`, `game 3`.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("game {}", self.games))
    }

    /// How many games have been read or skipped, faulty ones too.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The doubts about the game just given, such as an illegal move in a variation.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    fn next_draft(&mut self) -> Option<io::Result<WrittenGame>> {
        self.warnings.clear();
        if self.failed {
            return None;
        }
        let draft = match &mut self.drafts {
            Drafts::Records(parser) => parser.next_game(&self.defaults).transpose()?,
            Drafts::Entries(entries) => {
                let entry = entries.next()?;
                self.name = entry.name.clone().or_else(|| Some(format!("line {}", entry.line)));
                self.lists_position = entry.position.is_some();
                parse_entry(entry, &self.defaults, false)
            }
        };
        self.failed = draft.is_err();
        self.games += u64::from(draft.is_ok());
        Some(draft)
    }

    fn check(&mut self, draft: WrittenGame) -> Result<Record, ReadError> {
        let WrittenGame { mut record, tag_lines, flaw, warnings, mut remains, .. } = draft;
        let flaw = match (flaw, replay_game(&mut record)) {
            (None, Ok(Ok(doubts))) => {
                let placed = |flaw: Flaw| flaw.in_game(self.games, None, Remains::default());
                self.warnings = doubts.into_iter().chain(warnings).map(placed).collect();
                return Ok(record);
            }
            // The tags come first: the moves of another game need not even look like moves.
            (None | Some(Flaw { ply: Some(_), .. }), Err(cause)) => {
                at_tag(cause, &record, &tag_lines, remains.first_line)
            }
            (Some(flaw), _) | (None, Ok(Err(flaw))) => flaw,
        };
        let has_legal_part = flaw.ply.is_some();
        if !has_legal_part {
            remains.tags = std::mem::take(&mut record.tags);
        }
        Err(Box::new(flaw.in_game(self.games, has_legal_part.then_some(record), remains)).into())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_draft()?.map_err(ReadError::Io).and_then(|draft| self.check(draft)))
    }

    /// Games that are skipped are not replayed.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        for _ in 0..skipped {
            if let Err(error) = self.next_draft()? {
                return Some(Err(error.into()));
            }
        }
        self.next()
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games).finish_non_exhaustive()
    }
}

fn at_tag(cause: Cause, record: &Record, tag_lines: &[u64], first_line: u64) -> Flaw {
    let is_at_fault =
        |tag: &str| matches!(cause, Cause::Tag { name, .. } if name.eq_ignore_ascii_case(tag));
    let lines = record.tags().zip(tag_lines).filter(|((name, _), _)| is_at_fault(name));
    Flaw { ply: None, line: lines.last().map_or(first_line, |(_, &line)| line), cause }
}

/// Fails if the tags give no position to start from. Otherwise puts them in standard form, and
/// gives the warnings of a legal game or the fault in its moves.
fn replay_game(record: &mut Record) -> Result<Result<Vec<Flaw>, Flaw>, Cause> {
    let is_untyped = record.tag("GameType").is_none() && record.position_tag().is_none();
    let (replayed, game_type) = match record.start()? {
        TaggedStart::Pegs(game, start) => (replay(&game, start, &mut record.main_line), "Pegs"),
        TaggedStart::Phutball(options, setup) => {
            let unplayable = |error| Cause::tag("Position", error);
            let game = WidestPhutball::new(setup.size(), options).map_err(unplayable)?;
            let start = game.position(&setup).map_err(unplayable)?;
            restate(record, "Position", record.position_tag().map(|_| setup.to_string()));
            // The moves are now in saltus's own columns, which the version tells a later reader.
            restate(record, "Columns", None);
            record.set_tag("FormatVersion", VERSION);
            (replay(&game, start, &mut record.main_line), "Phutball")
        }
        TaggedStart::Checkers(start) => {
            let is_usual = start == checkers::Position::START;
            restate(record, "FEN", (!is_usual).then(|| start.to_string()));
            if is_usual {
                restate(record, "SetUp", None);
            }
            (replay(&Checkers, start, &mut record.main_line), "21")
        }
    };
    record.set_tag("GameType", game_type);
    restate(record, "Result", record.tag("Result").map(str::to_owned));
    Ok(replayed.map_err(|flaw| match flaw.cause {
        Cause::Move(error) if is_untyped && flaw.ply == Some(1) => {
            Flaw { cause: Cause::Untyped(error), ..flaw }
        }
        _ => flaw,
    }))
}

fn restate(record: &mut Record, name: &str, value: Option<String>) {
    match value {
        Some(value) => record.set_tag(name, value),
        None => record.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name)),
    }
}
