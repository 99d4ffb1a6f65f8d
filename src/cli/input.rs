//! Files that users name, with `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Room for the largest Phutball board, written out point by point in UTF-16.
const MAX_BYTES: u64 = 1 << 30;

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

/// The whole file, in whatever encoding it was saved. No command has a use for an empty one.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", name(path)))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{} is larger than the limit of 1 GB", name(path));
    let text = crate::text::decode(bytes);
    ensure!(!text.trim().is_empty(), "{} is empty", name(path));
    Ok(text)
}
