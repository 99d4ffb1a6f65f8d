//! Opens positions and game files, and writes games.

use serde::{Deserialize, Serialize};

use super::game::Start;
use super::refusal::{Refusal, Result};
use crate::engine::{Board, GameKind, Variant};
use crate::record::{self, Note, ReadError, Reader, Record};
use crate::text;

/// The tags that [`Start`] stands for.
const START_TAGS: [&str; 8] =
    ["GameType", "FormatVersion", "Size", "Goal", "CornerExit", "Position", "FEN", "SetUp"];
const MAX_GAMES: usize = 5_000;
/// As many as a record that is read may have.
const MAX_TAGS: usize = 1_000;
const PEG_RECORD: &str = "a peg game's record does not open on the board: \
    `saltus play pegs --file PATH` goes on from it, and the k-Peg view takes a game's TOML";

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    start: Start,
    tags: Vec<(String, String)>,
    line: Line,
}

#[derive(Default, Serialize, Deserialize)]
struct Line {
    comments: Vec<String>,
    plies: Vec<Ply>,
}

#[derive(Default, Serialize, Deserialize)]
struct Ply {
    text: String,
    mark: String,
    glyphs: Vec<u16>,
    comments: Vec<String>,
    variations: Vec<Line>,
}

/// One game of a file. A faulty one has as much as could be replayed.
#[derive(Serialize)]
pub(super) struct Opened {
    document: Option<Document>,
    fault: Option<String>,
}

pub(super) fn open(bytes: Vec<u8>) -> Result<Vec<Opened>> {
    let text = text::read(&bytes[..])?;
    let text = text.trim();
    if is_peg_toml(text) {
        return Err(Refusal::new("that is a peg game: paste it into the k-Peg view"));
    }
    if let Some(variant) = game_of_position(text) {
        let start = Start::of(&Board::new(&variant, text)?);
        let document = Document { start, tags: Vec::new(), line: Line::default() };
        return Ok(vec![Opened { document: Some(document), fault: None }]);
    }
    let heading = if is_bare_phutball(text) { "[GameType \"Phutball\"] " } else { "" };
    let file = format!("{heading}{text}");
    let mut reader = Reader::new(file.as_bytes());
    let mut games = Vec::new();
    while let Some(game) = reader.next() {
        if games.len() == MAX_GAMES {
            return Err(Refusal::new(format!("the board opens files of up to {MAX_GAMES} games")));
        }
        let (record, fault) = match game {
            Ok(record) => (Some(record), reader.warning().map(ToString::to_string)),
            Err(ReadError::Game(fault)) => (fault.legal_part.clone(), Some(fault.to_string())),
            Err(error) => return Err(error.into()),
        };
        games.push(match record.as_ref().map(Document::of).transpose() {
            Ok(document) => Opened { document, fault },
            Err(cause) => Opened { document: None, fault: Some(cause) },
        });
    }
    if games.is_empty() {
        return Err(Refusal::new("that is neither a position nor a game"));
    }
    Ok(games)
}

fn is_peg_toml(text: &str) -> bool {
    let has_key =
        |key| text.lines().any(|line| line.split_once('=').is_some_and(|it| it.0.trim() == key));
    has_key("pegs") && has_key("rules")
}

/// A FEN starts with its turn, and a Phutball position with a row. No game does either.
fn game_of_position(text: &str) -> Option<Variant> {
    if text.trim_start_matches('"').get(1..).is_some_and(|rest| rest.trim_start().starts_with(':'))
    {
        return Some(Variant::Checkers);
    }
    let row = text.split(['/', '\n']).next()?;
    let is_row = row.chars().all(|letter| "xXoO.0123456789 \t".contains(letter));
    let has_rows = row.len() < text.len() && !text.contains(['-', '[', '{', '*']);
    (is_row && has_rows).then(Variant::phutball)
}

/// Whether the text is moves with no tags, of which the first names a Phutball point.
fn is_bare_phutball(text: &str) -> bool {
    let first = text.trim_start_matches(|letter| "0123456789. ".contains(letter)).as_bytes();
    let is_capture = text.starts_with(|letter: char| letter.is_ascii_digit())
        && first.first().is_some_and(|letter| letter.eq_ignore_ascii_case(&b'x'));
    matches!(first, [b'a'..=b'z' | b'A'..=b'Z', b'1'..=b'9', ..]) && !is_capture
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
            line: Line::of(&record.main_line),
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
    for ply in &line.plies {
        board.play(&ply.text)?;
    }
    record.set_result(record.result().or(board.outcome()));
    record.main_line = line.into_record();
    Ok(record.to_string())
}

impl Line {
    fn of(line: &record::Line) -> Self {
        let ply = |record::Ply { text, mark, notes, .. }: &record::Ply| {
            let mut ply = Ply { text: text.clone(), mark: mark.clone(), ..Ply::default() };
            for note in notes {
                match note {
                    Note::Comment(text) => ply.comments.push(text.clone()),
                    Note::Glyph(number) => ply.glyphs.push(*number),
                    Note::Variation(line) => ply.variations.push(Self::of(line)),
                }
            }
            ply
        };
        Self { comments: line.comments.clone(), plies: line.plies.iter().map(ply).collect() }
    }

    fn into_record(self) -> record::Line {
        let mut line = record::Line { comments: self.comments, ..record::Line::default() };
        for Ply { text, mark, glyphs, comments, variations } in self.plies {
            line.push(text, None);
            if let Some(ply) = line.plies.last_mut() {
                ply.mark = mark;
                ply.notes.extend(glyphs.into_iter().map(Note::Glyph));
                ply.notes.extend(comments.into_iter().map(Note::Comment));
                ply.notes
                    .extend(variations.into_iter().map(Self::into_record).map(Note::Variation));
            }
        }
        line
    }
}
