//! Reads games one at a time, and checks each against the rules.

use std::fmt;
use std::io::{self, Read};

use super::Record;
use super::fault::{Cause, Fault, Flaw, ReadError};
use super::parser::{Draft, Parser};
use super::replay::{Candidates, Replay};
use super::salvage::Remains;
use crate::checkers::{self, Checkers};
use crate::game::{Notation, NotationError};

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
    parser: Parser<R>,
    games: u64,
    failed: bool,
    warning: Option<Fault>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 or Windows-1252. The input needs no buffer.
    pub fn new(input: R) -> Self {
        Self { parser: Parser::new(input), games: 0, failed: false, warning: None }
    }

    /// How many games have been read or skipped, faulty ones too.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The first doubt about the game just given, such as an illegal move in a variation.
    pub fn warning(&self) -> Option<&Fault> {
        self.warning.as_ref()
    }

    fn next_draft(&mut self) -> Option<io::Result<Draft>> {
        self.warning = None;
        if self.failed {
            return None;
        }
        let draft = self.parser.next_game().transpose()?;
        self.failed = draft.is_err();
        self.games += u64::from(draft.is_ok());
        Some(draft)
    }

    fn check(&mut self, draft: Draft) -> Result<Record, ReadError> {
        let Draft { mut record, tag_lines, flaw, mut remains, .. } = draft;
        let (flaw, has_legal_part) = match replay(&mut record) {
            Err(cause) => {
                // The tags come first: the moves of another game need not even look like moves.
                let in_tags = flaw.filter(|flaw| flaw.ply.is_none());
                (in_tags.unwrap_or_else(|| at_tag(cause, &record, &tag_lines)), false)
            }
            Ok(replayed) => match (flaw, replayed) {
                (None, Ok(warning)) => {
                    self.warning = warning
                        .map(|warning| warning.in_game(self.games, None, Remains::default()));
                    return Ok(record);
                }
                (Some(flaw), _) | (None, Err(flaw)) => {
                    let is_in_moves = flaw.ply.is_some();
                    (flaw, is_in_moves)
                }
            },
        };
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

fn at_tag(cause: Cause, record: &Record, tag_lines: &[u64]) -> Flaw {
    let is_at_fault =
        |tag: &str| matches!(cause, Cause::Tag { name, .. } if name.eq_ignore_ascii_case(tag));
    let lines = record.tags().zip(tag_lines).filter(|((name, _), _)| is_at_fault(name));
    Flaw { ply: None, line: lines.last().map_or(1, |(_, &line)| line), cause }
}

/// The warning of a legal game, or the fault in its moves.
type Replayed = Result<Option<Flaw>, Flaw>;

/// Fails if the tags give no position to start from. Otherwise puts them in standard form.
fn replay(record: &mut Record) -> Result<Replayed, Cause> {
    record.check_one_game()?;
    let (replayed, game_type) = if let Some((game, start)) = record.peg_game()? {
        (play(&game, only_reading, start, record), "Pegs")
    } else if record.is_of("Phutball") {
        let (game, start) = record.phutball_start()?;
        restate(record, "Position", start.map(|start| game.write_position(&start)));
        (play(&game, only_reading, start.unwrap_or_else(|| game.start()), record), "Phutball")
    } else {
        let start = record.checkers_start()?.filter(|&start| start != checkers::Position::START);
        let candidates: Candidates<Checkers> = |_, position, text| position.moves_named(text);
        restate(record, "FEN", start.map(|start| start.to_string()));
        if start.is_none() {
            restate(record, "SetUp", None);
        }
        (play(&Checkers, candidates, start.unwrap_or(checkers::Position::START), record), "21")
    };
    let is_untyped = record.tag("GameType").is_none() && record.start().is_none();
    let replayed = replayed.map_err(|flaw| match flaw.cause {
        Cause::Move(error) if is_untyped && flaw.ply == Some(1) => {
            Flaw { cause: Cause::Untyped(error), ..flaw }
        }
        _ => flaw,
    });
    record.set_tag("GameType", game_type);
    restate(record, "Result", record.tag("Result").map(str::to_owned));
    Ok(replayed)
}

fn only_reading<G: Notation>(
    game: &G,
    position: &G::Position,
    text: &str,
) -> Result<Vec<G::Move>, NotationError> {
    Ok(vec![game.parse_move(position, text)?])
}

fn restate(record: &mut Record, name: &str, value: Option<String>) {
    match value {
        Some(value) => record.set_tag(name, value),
        None => record.tags.retain(|(other, _)| !other.eq_ignore_ascii_case(name)),
    }
}

fn play<G: Notation>(
    game: &G,
    candidates: Candidates<G>,
    start: G::Position,
    record: &mut Record,
) -> Replayed {
    let mut replay = Replay { game, candidates, warning: None };
    replay.main_line(start, &mut record.main_line).map(|()| replay.warning)
}
