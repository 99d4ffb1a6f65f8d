//! Openings as PDN games or Phutball records: each main line is one.

use super::file::{MAX_OPENINGS, check, content_lines, wrong_size};
use super::{Error, Opening};
use crate::engine::Variant;
use crate::record::{Reader, Record, Rules};

/// Whether the text has tags, comments or game endings. A list of `FEN` tags alone is not PDN.
pub(super) fn is_pdn(text: &str) -> bool {
    let lines = || content_lines(text).filter_map(|(_, line)| line.trim().split('#').next());
    let is_tag = |line: &str| line.starts_with('[') && line.contains('"');
    let is_fen = |line: &str| line.get(..4).is_some_and(|tag| tag.eq_ignore_ascii_case("[FEN"));
    let is_mark = |word: &str| {
        ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1"].contains(&word) || word.starts_with('{')
    };
    lines().flat_map(str::split_whitespace).any(is_mark)
        || lines().any(is_tag) && !lines().all(is_fen)
}

pub(super) fn read(text: &str, variant: &Variant) -> Result<Vec<Opening>, Error> {
    let openings = (1..).zip(Reader::new(text.as_bytes())).map(|(number, record): (usize, _)| {
        if number > MAX_OPENINGS {
            return Err(Error::TooMany);
        }
        let record = record.map_err(|fault| Error::Record(fault.to_string()))?;
        let name = format!("game {number}");
        opening(&name, &record, variant).map_err(|cause| Error::Record(format!("{name}: {cause}")))
    });
    openings.collect()
}

fn opening(name: &str, record: &Record, variant: &Variant) -> Result<Opening, String> {
    match (record.rules().map_err(|cause| cause.to_string())?, variant) {
        (Rules::Phutball { size, .. }, Variant::Phutball { size: wanted, .. }) => {
            if size != *wanted {
                return Err(wrong_size(size, *wanted));
            }
        }
        (Rules::Checkers, Variant::Checkers) => {}
        _ => return Err(format!("it is not a game of {}", variant.kind())),
    }
    let position = record.start().map(str::to_owned);
    let moves = record.main_line.plies.iter().map(|ply| ply.text.clone()).collect();
    check(Opening { name: name.to_owned(), position, moves }, variant)
}
