//! Files that users name, with `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::output::grouped;
use saltus::engine::load::{Loader, RefusedMove};
use saltus::record::Reader;
use saltus::text;

/// Room for the largest Phutball board, written out point by point in UTF-16.
pub const MAX_MEGABYTES: u64 = 1024;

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

/// How a file or `--moves` names Phutball's columns.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct ColumnsFlag {
    /// The Phutball moves that you give have no column I, as on a Go board
    #[arg(long)]
    pub skip_i: bool,
}

impl ColumnsFlag {
    pub fn loader(self) -> Loader {
        Loader { skips_i: self.skip_i, ..Loader::default() }
    }

    /// The games of a file in any form.
    pub fn games(self, path: &Path) -> Result<Reader<Box<dyn Read>>> {
        self.loader().games(open(path)?).with_context(|| format!("cannot read {}", name(path)))
    }
}

/// Words the refusal of a move in `--moves`.
pub fn in_moves(RefusedMove { number, cause }: RefusedMove) -> anyhow::Error {
    anyhow::anyhow!("move {number} of --moves: {cause}")
}

/// Hands each move of `--moves` to `play`, for a game that is not on a `Board`.
pub fn play_moves(moves: &str, mut play: impl FnMut(&str) -> Result<()>) -> Result<()> {
    for (number, text) in (1..).zip(Loader::default().moves(moves).map_err(in_moves)?) {
        play(&text).with_context(|| format!("move {number} of --moves"))?;
    }
    Ok(())
}

/// The whole of a file that may hold the largest Phutball board.
pub fn read_text(path: &Path) -> Result<String> {
    read_text_within(path, MAX_MEGABYTES)
}

/// Refuses a file that is too large without reading it.
pub fn check_size(path: &Path, megabytes: u64) -> Result<()> {
    let is_over = path != "-" && path.metadata().is_ok_and(|found| found.len() > megabytes << 20);
    ensure!(!is_over, "{} is larger than the limit of {} MB", name(path), grouped(megabytes));
    Ok(())
}

/// The whole file, in whatever encoding it was saved. No command has a use for an empty one.
pub fn read_text_within(path: &Path, megabytes: u64) -> Result<String> {
    check_size(path, megabytes)?;
    text::read_within(open(path)?, megabytes).with_context(|| format!("cannot read {}", name(path)))
}
