//! A user's own file of openings.

use super::{Error, Opening, pdn, table};
use crate::engine::{Board, Variant};
use crate::phutball::Size;

/// The largest file that the commands read.
pub const MAX_FILE_MB: u64 = 64;
pub(super) const MAX_OPENINGS: usize = 1_000_000;
/// Of a line or a table. PDN has the limits of its own reader.
const MAX_LINE_BYTES: usize = 64 << 10;
/// A position with stray spaces has many words, but no more than this.
const MAX_POSITION_WORDS: usize = 128;

/// Reads PDN, a table with a header, or one opening a line: moves, a position, or a position and
/// then moves. Every opening is checked, and its moves are written in full.
pub fn parse(text: &str, variant: &Variant) -> Result<Vec<Opening>, Error> {
    let check_at = |line, opening| check(opening, variant).map_err(|cause| Error::at(line, cause));
    let rows = table::rows(text);
    let is_pdn = rows.is_none() && pdn::is_pdn(text);
    if !is_pdn {
        check_size(content_lines(text).skip(rows.is_some().into()))?;
    }
    let openings: Result<Vec<_>, _> = match rows {
        Some(rows) => rows.map(|row| row.and_then(|row| check_at(row.line, row.opening))).collect(),
        None if let Some(line) = table::header_without_tabs(text) => {
            Err(Error::at(line, "a table's cells are separated by tabs"))
        }
        None if is_pdn => pdn::read(text, variant),
        None if let Some(line) = table::header_below_titles(text) => {
            Err(Error::at(line, "a table starts with its header: put `#` before the lines above"))
        }
        None => content_lines(text)
            .map(|(line, text)| check_at(line, read_line(line, text, variant)))
            .collect(),
    };
    Some(openings?).filter(|openings| !openings.is_empty()).ok_or(Error::Empty)
}

fn check_size<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(), Error> {
    lines.enumerate().try_for_each(|(earlier, (line, text))| match text.len() {
        _ if earlier == MAX_OPENINGS => Err(Error::TooMany),
        ..=MAX_LINE_BYTES => Ok(()),
        _ => Err(Error::at(line, format!("a line may have up to {MAX_LINE_BYTES} bytes"))),
    })
}

/// The lines that are neither blank nor comments, with their numbers.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    // A spreadsheet may write an empty row as quotes and tabs.
    let is_blank = |line: &str| line.chars().all(|letter| letter.is_whitespace() || letter == '"');
    lines.filter(move |(_, line)| !is_blank(line) && !line.trim_start().starts_with('#'))
}

/// The moves among `words`, without move numbers such as `1.` and `1...`.
pub(super) fn split_moves<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let moves = words.map(|word| match word.split_once('.') {
        Some((number, mv)) if number.parse::<u32>().is_ok() => mv.trim_start_matches('.'),
        _ => word,
    });
    moves.filter(|mv| !mv.is_empty()).map(str::to_owned).collect()
}

fn read_line(line: usize, text: &str, variant: &Variant) -> Opening {
    let is_any = |word: &str, known: &[&str]| known.iter().any(|k| word.eq_ignore_ascii_case(k));
    let words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
    let words: Vec<&str> =
        words.skip_while(|word| is_any(word, &["position", "fen", "startpos"])).collect();
    let (position, moves) = match words.iter().position(|word| is_any(word, &["moves"])) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => words.split_at(position_length(&words, variant)),
    };
    Opening {
        name: format!("line {line}"),
        position: (!position.is_empty()).then(|| position.join(" ")),
        moves: split_moves(moves.iter().copied()),
    }
}

/// How many of the words are a position, when no `moves` says where it ends.
fn position_length(words: &[&str], variant: &Variant) -> usize {
    let is_meant_as_position = words.first().is_some_and(|first| match variant {
        Variant::Phutball { .. } => words.iter().any(|word| word.contains('/')),
        Variant::Checkers => !first.starts_with(|c: char| c.is_ascii_digit()),
        Variant::Pegs(_) => first.contains(','),
    });
    if !is_meant_as_position {
        return 0;
    }
    let lengths = 1..=words.len().min(MAX_POSITION_WORDS);
    let is_position = |&length: &usize| Board::new(variant, &words[..length].join(" ")).is_ok();
    lengths.rev().find(is_position).unwrap_or(words.len())
}

/// The opening in standard form, if a game can go on from it.
pub(super) fn check(opening: Opening, variant: &Variant) -> Result<Opening, String> {
    let board = opening.board(variant).map_err(|error| error.to_string())?;
    if board.outcome().is_some() {
        return Err("the game is already over".to_owned());
    }
    if let (Variant::Phutball { size: wanted, .. }, Variant::Phutball { size, .. }) =
        (variant, board.variant())
        && size != *wanted
    {
        return Err(wrong_size(size, *wanted));
    }
    let position = opening.position.map(|_| format!("{:#}", board.start_position()));
    Ok(Opening { position, ..Opening::of(opening.name, &board) })
}

pub(super) fn wrong_size(size: Size, wanted: Size) -> String {
    format!("the opening is for a {size} board, but the size chosen is {wanted}")
}
