//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use comfy_table::{CellAlignment, Row, Table, presets};
use saltus::text::printable;
use serde::Serialize;

/// The reader of standard output has gone.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub struct Closed;

/// Writes to standard output through a buffer.
pub fn stream(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    checked(fill(&mut out).and_then(|()| out.flush()))
}

/// Prints text with colours, which are left out in a pipe and under `NO_COLOR`.
pub fn styled(text: impl Display) -> Result<()> {
    let mut out = anstream::stdout().lock();
    checked(out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()))
}

/// Whether [`styled`] shows colours.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

fn checked(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Closed.into()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints one line, or several, for people.
pub fn line(text: impl Display) -> Result<()> {
    stream(|out| writeln!(out, "{}", printable(&text.to_string())))
}

/// Prints the one JSON object of a command.
pub fn json(object: &impl Serialize) -> Result<()> {
    stream(|out| {
        serde_json::to_writer(&mut *out, object)?;
        writeln!(out)
    })
}

/// Prints a diagnostic to standard error. Failing to is no reason to stop.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

/// Sets `rows` out in columns: the first `labels` to the left, and the rest to the right.
pub fn table(labels: usize, rows: impl IntoIterator<Item = impl Into<Row>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= labels {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A count with its thousands set apart: `1,766,623,630`.
pub fn grouped(count: impl Into<u128>) -> String {
    let mut digits = count.into().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A count and its noun: `1 game`, `1,200 games`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
