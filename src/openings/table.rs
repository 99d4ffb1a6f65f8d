//! Tab-separated openings under a header, as in the built-in books.

use std::ops::RangeInclusive;

use super::file::{content_lines, split_moves};
use super::{Error, Opening};
use crate::text::excerpt;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 1 << 14;

pub(super) struct Row<'a> {
    pub line: usize,
    pub opening: Opening,
    pub status: &'a str,
}

/// The rows, or `None` if the text does not start with a table's header.
pub(super) fn rows(text: &str) -> Option<impl Iterator<Item = Result<Row<'_>, Error>>> {
    let mut lines = content_lines(text);
    let titles = cells(lines.next()?.1).take(MAX_COLUMNS);
    let header: Vec<_> = titles.map(|title| title.replace([' ', '-'], "_")).collect();
    let column = |names: &[&str]| {
        header.iter().position(|title| names.iter().any(|name| title.eq_ignore_ascii_case(name)))
    };
    let (position, moves) = (column(&["position", "fen"]), column(&["moves", "move"]));
    // UGI's words can stand between tabs too, but only with a position or a move among them.
    let is_data =
        |title: &String| title.starts_with(|c: char| c.is_ascii_digit()) || title.contains(':');
    position
        .or(moves)
        .filter(|_| !header.iter().any(|title| is_data(title) || title == "startpos"))?;
    let (name, status) = (column(&["name", "number"]), column(&["status"]));
    let removals = [column(&["remove_black"]), column(&["remove_white"])];
    Some(lines.map(move |(line, text)| {
        let cells: Vec<&str> = cells(text).collect();
        let cell = |column: Option<usize>| cells.get(column?).copied().filter(|c| !c.is_empty());
        // An editor may strip the tab before an empty last cell, but spaces for tabs lose moves.
        let is_cut_short = moves.is_some_and(|moves| cells.len() <= moves);
        if cell(position).is_none() && (is_cut_short || moves.is_none()) {
            return Err(Error::at(
                line,
                "the row has no position or moves; tabs separate its cells",
            ));
        }
        let position = match removals.map(cell) {
            [None, None] => cell(position).map(str::to_owned),
            [black, white] => {
                let (white, black) = (men(21..=32, white, line)?, men(1..=12, black, line)?);
                Some(format!("B:W{white}:B{black}"))
            }
        };
        let name = cell(name).map_or_else(|| format!("line {line}"), str::to_owned);
        let moves = split_moves(cell(moves).unwrap_or_default().split_whitespace());
        let status = cell(status).unwrap_or_default();
        Ok(Row { line, opening: Opening { name, position, moves }, status })
    }))
}

/// Spreadsheets may put quotes round a cell.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t').map(|cell| cell.trim().trim_matches('"').trim())
}

/// The line of a header that has commas or semicolons where its tabs should be.
pub(super) fn header_without_tabs(text: &str) -> Option<usize> {
    let (line, header) = content_lines(text).next()?;
    let is_title = |title: &str| rows(title).is_some();
    (header.contains([',', ';']) && header.split([',', ';']).any(is_title)).then_some(line)
}

/// The line of a header that has a title or the like above it.
pub(super) fn header_below_titles(text: &str) -> Option<usize> {
    const TITLE_LINES: usize = 10;
    let is_title = |cell: &str| !cell.contains(|letter: char| letter.is_ascii_digit());
    let is_header =
        |line: &str| line.contains('\t') && cells(line).all(is_title) && rows(line).is_some();
    content_lines(text).take(TITLE_LINES).find(|(_, line)| is_header(line)).map(|(line, _)| line)
}

/// A checkers side's starting squares, without the one removed.
fn men(squares: RangeInclusive<u32>, removed: Option<&str>, line: usize) -> Result<String, Error> {
    let mut men: Vec<String> = squares.map(|square| square.to_string()).collect();
    if let Some(square) = removed {
        let missing = || Error::at(line, format!("no man to remove on `{}`", excerpt(square)));
        men.remove(men.iter().position(|man| man == square).ok_or_else(missing)?);
    }
    Ok(men.join(","))
}

/// The openings as a table that [`parse`](super::parse) reads back.
pub fn write_table(openings: &[Opening]) -> String {
    let has_positions = openings.iter().any(|opening| opening.position.is_some());
    let row = |name: &str, position: &str, moves: &str| match has_positions {
        true => format!("{name}\t{position}\t{moves}\n"),
        false => format!("{name}\t{moves}\n"),
    };
    let rows = openings.iter().map(|Opening { name, position, moves }| {
        // Without quotes the row would be a comment.
        let name = if name.starts_with('#') { &format!("\"{name}\"") } else { name };
        row(name, position.as_deref().unwrap_or_default(), &moves.join(" "))
    });
    [row("name", "position", "moves")].into_iter().chain(rows).collect()
}
