//! Opens whatever is pasted or dropped on the page, and writes games.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::Start;
use super::job::Job;
use super::refusal::{Refusal, Result};
use crate::engine::load::{Contents, Loader};
use crate::engine::{Board, GameKind};
use crate::phutball::theorem::Formula;
use crate::record::{Line, MAX_TAGS, ReadError, Reader, Record};
use crate::text;

/// The tags that [`Start`] stands for.
const START_TAGS: [&str; 8] =
    ["GameType", "FormatVersion", "Size", "Goal", "CornerExit", "Position", "FEN", "SetUp"];
const MAX_GAMES: usize = 100_000;
/// The page stores and indexes a collection in volumes of so many games, each in a moment.
const VOLUME: usize = 250;
/// The longest file that may be a formula or a peg game, and so go into a text box.
const MAX_TEXT: usize = 4 << 20;
const NO_GAME: &str = "that is neither a position nor a game";
const PEG_RECORD: &str = "a peg game's record does not open on the board: \
    `saltus play pegs --file PATH` goes on from it, and the k-Peg view takes a game's TOML";

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    start: Start,
    tags: Vec<(String, String)>,
    line: Line,
}

/// Tells what a file is. Its progress is its games, a volume at a time. They count unless the
/// answer has a `fault`; it may then still have a `text` for another `view`.
pub(super) fn open(bytes: &[u8], job: &Job) -> Result<Value> {
    let text = (bytes.len() <= MAX_TEXT).then(|| text::read(bytes)).transpose()?;
    let formula = text.as_ref().and_then(|text| text.parse::<Formula>().ok());
    // One word is a formula too, but is hardly meant as one.
    let formula = formula.filter(|it| it.clauses().iter().flatten().nth(1).is_some());
    let (view, fault) = match (Loader::default().open(bytes)?, formula) {
        (Contents::PegGame(_), _) => (Some("pegs"), Some(NO_GAME.to_owned())),
        (_, Some(dimacs)) if dimacs.names().is_empty() => (Some("sat"), Some(NO_GAME.to_owned())),
        (_, formula) => (formula.map(|_| "sat"), send_games(bytes, job)?),
    };
    Ok(json!({ "view": view, "text": text, "fault": fault }))
}

/// Gives the first fault, if no game has anything to show.
fn send_games(bytes: &[u8], job: &Job) -> Result<Option<String>> {
    let mut reader = Loader::default().games(bytes)?;
    let (mut volume, mut first_fault, mut is_any_shown) = (Vec::new(), None, false);
    let send = |volume: Vec<Value>| (job.on_progress)(json!({ "games": volume }).to_string());
    while let Some(CheckedGame { record, fault, is_shown }) = CheckedGame::next(&mut reader)? {
        if reader.games() > MAX_GAMES as u64 || job.control.is_stopped() {
            return Err(Refusal::new(format!("the board opens files of up to {MAX_GAMES} games")));
        }
        let kind = Board::before(&record).map_or(GameKind::Checkers, |it| it.variant().kind());
        let (game, tags, text) = (kind.to_string(), own_tags(&record), record.to_string());
        volume.push(json!({ "game": game, "tags": tags, "text": text, "fault": fault }));
        (first_fault, is_any_shown) = (first_fault.or(fault), is_any_shown || is_shown);
        if volume.len() == VOLUME {
            send(std::mem::take(&mut volume));
        }
    }
    send(volume);
    Ok((!is_any_shown).then(|| first_fault.unwrap_or_else(|| NO_GAME.to_owned())))
}

/// The first game of a text.
pub(super) fn read(bytes: &[u8]) -> Result<Value> {
    let checked = CheckedGame::next(&mut Loader::default().games(bytes)?)?;
    let CheckedGame { record, fault, is_shown } = checked.ok_or_else(|| Refusal::new(NO_GAME))?;
    match fault {
        Some(fault) if !is_shown => Err(Refusal::new(fault)),
        _ => Ok(json!({ "document": Document::of(record)?, "fault": fault })),
    }
}

/// A game of a file. A faulty one goes as far as it is legal, and has the rest in a comment.
struct CheckedGame {
    record: Record,
    fault: Option<String>,
    /// Whether it is sound, or has a position or a move of its own.
    is_shown: bool,
}

impl CheckedGame {
    fn next(reader: &mut Reader<&[u8]>) -> Result<Option<Self>> {
        let has_play = |part: &Record| {
            Board::after(part)
                .is_ok_and(|it| it.unusual_start().is_some() || !it.played().is_empty())
        };
        Ok(match reader.next() {
            None => None,
            Some(Ok(record)) => {
                let warnings = reader.warnings().iter().map(ToString::to_string);
                let fault = warnings.reduce(|all, next| format!("{all}; {next}"));
                Some(Self { record, fault, is_shown: true })
            }
            Some(Err(ReadError::Game(fault))) => Some(Self {
                record: fault.salvaged(),
                fault: Some(fault.to_string()),
                is_shown: fault.legal_part.as_ref().is_some_and(has_play),
            }),
            Some(Err(error)) => return Err(error.into()),
        })
    }
}

impl Document {
    fn of(mut record: Record) -> Result<Self> {
        let board = Board::after(&record)?;
        if board.variant().kind() == GameKind::Pegs {
            return Err(Refusal::new(PEG_RECORD));
        }
        state_result(&mut record, &board);
        Ok(Self { start: Start::of(&board), tags: own_tags(&record), line: record.main_line })
    }

    pub(super) fn record(self) -> Result<Record> {
        if self.tags.len() > MAX_TAGS {
            return Err(Refusal::new(format!("a game may have up to {MAX_TAGS} tags")));
        }
        let mut board = self.start.board()?;
        let mut record = board.blank_record();
        for (name, value) in self.tags.iter().filter(|(name, _)| !is_start_tag(name)) {
            record.set_tag(name, value);
        }
        board.replay(&self.line.plies)?;
        state_result(&mut record, &board);
        record.main_line = self.line;
        Ok(record)
    }
}

fn state_result(record: &mut Record, end: &Board) {
    record.set_result(record.result().or(end.outcome()));
}

fn own_tags(record: &Record) -> Vec<(String, String)> {
    let tags = record.tags().filter(|(name, _)| !is_start_tag(name));
    tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

fn is_start_tag(name: &str) -> bool {
    START_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}

/// The text of a game's file.
pub(super) fn save(document: Document) -> Result<String> {
    Ok(document.record()?.to_string())
}
