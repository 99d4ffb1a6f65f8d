//! `saltus openings`: list, print, check and make openings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use saltus::engine::{GameKind, Variant};
use saltus::openings::{self, BOOKS, Opening, OpeningSet};
use serde_json::json;

use super::input::ColumnsFlag;
use super::position::GameFlags;
use super::{UsageError, input, output, progress};

/// The largest file of openings.
const MAX_MEGABYTES: u64 = 64;
const WARNINGS_SHOWN: usize = 20;

/// Print a book of openings, check your own, or generate new ones
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// A built-in book, or a file to check [default: the game's first book]
    #[arg(long, value_name = "NAME|PATH", visible_alias = "openings")]
    book: Option<PathBuf>,
    /// Make this many: balanced ones for Phutball, and otherwise random ones
    #[arg(long, value_name = "N", conflicts_with = "book")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    generate: Option<u32>,
    /// Which series of openings to generate
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print only the position after each opening, as cutegames reads them
    #[arg(long, conflicts_with = "json")]
    positions: bool,
}

#[derive(serde::Serialize)]
struct OpeningRow<'a> {
    #[serde(flatten)]
    opening: &'a Opening,
    score: Option<i32>,
    traditional_name: Option<&'static str>,
}

impl<'a> OpeningRow<'a> {
    fn of(opening: &'a Opening) -> Self {
        Self { opening, score: opening.score(), traditional_name: opening.traditional_name() }
    }
}

fn after_help() -> String {
    let books = BOOKS.iter().map(|book| format!("  {:<16}{}\n", book.name, book.about));
    format!(
        "Books:
{}
Examples:
  saltus openings checkers --book eleven-man
  saltus openings checkers --book examples/checkers/games.pdn
  saltus openings phutball --generate 100 --seed 7 > more.tsv",
        books.collect::<String>()
    )
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let variant = self.game.variant()?;
        let openings = match self.generate {
            Some(count) => generate(&variant, self.seed, count)?,
            None => self.read(&variant)?,
        };
        if json {
            let rows = Vec::from_iter(openings.iter().map(OpeningRow::of));
            return output::json(&json!({ "count": rows.len(), "openings": rows }));
        }
        if !self.positions {
            return output::stream(|out| openings::write_table(&openings, out));
        }
        openings.iter().try_for_each(|opening| {
            output::line(format!("{:#}", opening.board(&variant)?.position()))
        })
    }

    fn read(&self, variant: &Variant) -> Result<Vec<Opening>> {
        let file = self.game.file.as_ref().filter(|_| self.game.kind != GameKind::Pegs);
        let book = match self.book.as_ref().or(file) {
            Some(path) => match path.to_str().and_then(OpeningSet::named) {
                Some(book) => book,
                None => return read_openings(path, variant, self.game.columns),
            },
            None => openings::default_book(variant).ok_or_else(|| {
                UsageError("this game has no built-in book: try --generate 100".into())
            })?,
        };
        book.check(variant).map_err(UsageError)?;
        Ok(book.openings())
    }
}

/// The openings in a user's file.
pub fn read_openings(path: &Path, variant: &Variant, columns: ColumnsFlag) -> Result<Vec<Opening>> {
    input::check_size(path, MAX_MEGABYTES)?;
    let name = input::name(path);
    let file = openings::read(input::open(path)?, variant, columns.skip_i).context(name.clone())?;
    for warning in file.warnings.iter().take(WARNINGS_SHOWN) {
        output::note(format!("warning: {name}: {warning}"));
    }
    if let Some(more @ 1..) = file.warnings.len().checked_sub(WARNINGS_SHOWN) {
        output::note(format!("warning: {name}: and {more} more"));
    }
    Ok(file.openings)
}

fn generate(variant: &Variant, seed: u64, count: u32) -> Result<Vec<Opening>> {
    let count = count as usize;
    let made =
        progress::watch("generating", |control| openings::balanced(variant, seed, count, control))?;
    ensure!(!made.is_empty(), "stopped before the first opening");
    if made.len() < count {
        output::note(format!("stopped after {} of {count} openings", made.len()));
    }
    Ok(made)
}
