//! Games as the rows of a table, with tabs, commas or semicolons between its cells.

use std::ops::RangeInclusive;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::MAX_ENTRIES;
use crate::record::{ListedGame, prose};
use crate::text::excerpt;

/// How many titles and comments may stand above the header.
const LINES_ABOVE: usize = 100;

pub(super) struct ColumnHeader {
    /// The bytes and the lines before it.
    above: (usize, u64),
    delimiter: u8,
    columns: Vec<Column>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Name,
    Position,
    RemoveBlack,
    RemoveWhite,
    Moves,
    Status,
    Untitled,
    Other,
}

impl Column {
    fn titled(title: &str) -> Self {
        let title = title.to_lowercase().replace([' ', '_', '-'], "");
        match title.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
            "name" | "number" => Self::Name,
            "position" | "fen" if !title.ends_with(char::is_numeric) => Self::Position,
            "removeblack" => Self::RemoveBlack,
            "removewhite" => Self::RemoveWhite,
            "moves" | "move" | "ply" => Self::Moves,
            "status" => Self::Status,
            "" => Self::Untitled,
            _ => Self::Other,
        }
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Text in memory, in rows of any length, cannot fail.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

fn is_data(cell: &str) -> bool {
    cell == "startpos"
        || prose::split_position(cell).is_some()
        || prose::first_move_number(cell).is_some()
}

impl ColumnHeader {
    /// The first line that names a column of moves or positions, if no game comes before it.
    pub(super) fn find(head: &str) -> Option<Self> {
        let mut above = (0, 0);
        for line in head.split_inclusive('\n').take(LINES_ABOVE) {
            let is_comment = line.starts_with('#') && !line[1..].starts_with(['\t', ',', ';']);
            for delimiter in b"\t;,".iter().copied().filter(|_| !is_comment) {
                let titles = rows(line, delimiter).next().unwrap_or_default();
                if line.starts_with('[') || titles.iter().any(is_data) {
                    return None;
                }
                let columns = Vec::from_iter(titles.iter().map(Column::titled));
                if columns.contains(&Column::Moves) || columns.contains(&Column::Position) {
                    return Some(Self { above, delimiter, columns });
                }
            }
            above = (above.0 + line.len(), above.1 + 1);
        }
        None
    }

    pub(super) fn entries(&self, text: &str) -> Vec<ListedGame> {
        let text = &text[self.above.0..];
        let (mut passed, mut line) = (0, self.above.1 + 1);
        let entries = rows(text, self.delimiter).skip(1).filter_map(|row| {
            // A row's place is before any blank lines that lead up to it.
            let written = text[row.position()?.byte() as usize..].trim_start_matches('\n');
            line += text[passed..text.len() - written.len()].matches('\n').count() as u64;
            passed = text.len() - written.len();
            let is_marked = written
                .strip_prefix('#')
                .is_some_and(|name| !name.starts_with(|c: char| c.is_ascii_digit()));
            let entry = match self.entry(&row) {
                _ if row.iter().all(str::is_empty) => return None,
                _ if is_marked && !row.iter().skip(1).any(is_data) => return None,
                _ if is_marked => {
                    Err("the row starts with `#`: put quotes round a name that does".into())
                }
                entry => entry,
            };
            let entry = entry
                .unwrap_or_else(|cause| ListedGame { fault: Some(cause), ..ListedGame::default() });
            Some(ListedGame { line, ..entry })
        });
        entries.take(MAX_ENTRIES + 1).collect()
    }

    fn entry(&self, row: &StringRecord) -> Result<ListedGame, String> {
        let (mut entry, mut removed) = (ListedGame::default(), [None, None]);
        let (mut column, mut has_moves) = (Column::Other, false);
        for (index, cell) in row.iter().enumerate() {
            // Moves may go on, one a cell, under no title.
            column = match self.columns.get(index) {
                None | Some(Column::Untitled) if column == Column::Moves => Column::Moves,
                None if !cell.is_empty() => {
                    return Err(format!(
                        "`{}` is under no title: quote a cell that has the separator in it",
                        excerpt(cell)
                    ));
                }
                titled => titled.copied().unwrap_or(Column::Other),
            };
            has_moves |= column == Column::Moves;
            match column {
                _ if cell.is_empty() => {}
                Column::Name => drop(entry.name.get_or_insert_with(|| name(cell))),
                Column::Position => entry.position = Some(cell.to_owned()),
                Column::RemoveBlack => removed[0] = Some(cell),
                Column::RemoveWhite => removed[1] = Some(cell),
                Column::Moves => entry.moves.extend([cell, " "]),
                Column::Status => entry.status = Some(cell.to_owned()),
                Column::Untitled | Column::Other => {}
            }
        }
        if removed != [None, None] {
            let (black, white) = (men(1..=12, removed[0])?, men(21..=32, removed[1])?);
            if entry.position.replace(format!("B:W{white}:B{black}")).is_some() {
                return Err("the row has both a position and men to remove".to_owned());
            }
        }
        if entry.position.is_none() && !has_moves {
            let separator = char::from(self.delimiter).escape_default();
            return Err(format!(
                "the row has no position or moves; `{separator}` separates its cells"
            ));
        }
        Ok(entry)
    }
}

/// On one line, and without the apostrophe that keeps a spreadsheet from running it as a formula.
fn name(cell: &str) -> String {
    let formula = cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    formula.unwrap_or(cell).replace(['\t', '\n'], " ")
}

/// A checkers side's starting squares, without the one removed.
fn men(squares: RangeInclusive<u32>, removed: Option<&str>) -> Result<String, String> {
    let mut men: Vec<String> = squares.map(|square| square.to_string()).collect();
    if let Some(square) = removed {
        let missing = || format!("no man to remove on `{}`", excerpt(square));
        men.remove(men.iter().position(|man| man == square).ok_or_else(missing)?);
    }
    Ok(men.join(","))
}
