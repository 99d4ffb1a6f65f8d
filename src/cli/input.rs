//! Files that users name, with `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::output::grouped;
use saltus::text;

/// Room for the largest Phutball board, written out point by point in UTF-16.
const MAX_MEGABYTES: u64 = 1024;

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", name(path)))?))
}

/// The whole of a file that may hold the largest Phutball board.
pub fn read_text(path: &Path) -> Result<String> {
    read_text_within(path, MAX_MEGABYTES)
}

/// The whole file, in whatever encoding it was saved. No command has a use for an empty one.
pub fn read_text_within(path: &Path, megabytes: u64) -> Result<String> {
    let (name, limit) = (name(path), megabytes << 20);
    let too_large = || format!("{name} is larger than the limit of {} MB", grouped(megabytes));
    ensure!(path == "-" || !path.metadata().is_ok_and(|found| found.len() > limit), too_large());

    let mut source = open(path)?.take(limit + 1);
    let text = text::read(&mut source).with_context(|| format!("cannot read {name}"))?;
    ensure!(source.limit() > 0, too_large());
    ensure!(!text.trim().is_empty(), "{name} is empty");
    Ok(text)
}
