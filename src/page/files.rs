//! Opens positions and game files, and writes games.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::game::Start;
use super::refusal::{Refusal, Result};
use crate::engine::load::{Contents, Loader};
use crate::engine::{Board, GameKind};
use crate::record::{Line, MAX_TAGS, ReadError, Record};

/// The tags that [`Start`] stands for.
const START_TAGS: [&str; 8] =
    ["GameType", "FormatVersion", "Size", "Goal", "CornerExit", "Position", "FEN", "SetUp"];
const MAX_GAMES: usize = 5_000;
const PEG_RECORD: &str = "a peg game's record does not open on the board: \
    `saltus play pegs --file PATH` goes on from it, and the k-Peg view takes a game's TOML";

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    start: Start,
    tags: Vec<(String, String)>,
    line: Line,
}

/// The games of a file. A faulty one has as much as could be replayed.
pub(super) fn open(bytes: &[u8]) -> Result<Vec<Value>> {
    let loader = Loader::default();
    if let Contents::PegGame(_) = loader.open(bytes)? {
        return Err(Refusal::new("that is a peg game: paste it into the k-Peg view"));
    }
    let mut reader = loader.games(bytes)?;
    let mut games = Vec::new();
    while let Some(game) = reader.next() {
        if games.len() == MAX_GAMES {
            return Err(Refusal::new(format!("the board opens files of up to {MAX_GAMES} games")));
        }
        let (record, fault) = match game {
            Ok(record) => {
                let warnings = reader.warnings().iter().map(ToString::to_string);
                (Some(record), warnings.reduce(|all, next| format!("{all}; {next}")))
            }
            Err(ReadError::Game(fault)) => (fault.legal_part.clone(), Some(fault.to_string())),
            Err(error) => return Err(error.into()),
        };
        games.push(match record.as_ref().map(Document::of).transpose() {
            Ok(document) => json!({ "document": document, "fault": fault }),
            Err(cause) => json!({ "document": null, "fault": cause }),
        });
    }
    match &games[..] {
        [] => Err(Refusal::new("that is neither a position nor a game")),
        _ => Ok(games),
    }
}

impl Document {
    fn of(record: &Record) -> std::result::Result<Self, String> {
        let board = Board::before(record).map_err(|cause| cause.to_string())?;
        if board.variant().kind() == GameKind::Pegs {
            return Err(PEG_RECORD.to_owned());
        }
        let tags = record.tags().filter(|(name, _)| !is_start_tag(name));
        Ok(Self {
            start: Start::of(&board),
            tags: tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            line: record.main_line.clone(),
        })
    }
}

fn is_start_tag(name: &str) -> bool {
    START_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}

/// The text of a game's file.
pub(super) fn save(Document { start, tags, line }: Document) -> Result<String> {
    if tags.len() > MAX_TAGS {
        return Err(Refusal::new(format!("a game may have up to {MAX_TAGS} tags")));
    }
    let mut board = start.board()?;
    let mut record = board.blank_record();
    for (name, value) in tags.iter().filter(|(name, _)| !is_start_tag(name)) {
        record.set_tag(name, value);
    }
    board.replay(&line.plies)?;
    record.set_result(record.result().or(board.outcome()));
    record.main_line = line;
    Ok(record.to_string())
}
