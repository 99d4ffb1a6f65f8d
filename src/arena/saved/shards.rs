//! Gathers the shards of a match or of a count, and adds them up.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::error::{Error, damaged, unreadable};
use super::folder::{self, read_text};
use super::merge::{self, ShardGames};
use crate::arena::manifest::{Manifest, check_format};
use crate::arena::result::GameResult;
use crate::arena::standings::Standings;
use crate::perft::{Answer, Question};
use crate::runtime::{Shard, ShardError};

/// Room for the results of about a million games.
const MAX_JSON_MB: u64 = 256;

/// Tells which command printed a JSON object, and in which format.
#[derive(Deserialize)]
struct JsonKind {
    perft: Option<folder::FormatHeader>,
    #[serde(rename = "match")]
    manifest: Option<folder::FormatHeader>,
}

#[derive(Deserialize)]
struct MatchOutput {
    #[serde(rename = "match")]
    manifest: Manifest,
    results: Vec<GameResult>,
}

/// The shards that have been read.
#[derive(Default)]
pub struct Shards {
    matches: Vec<ShardGames>,
    counts: Vec<(String, Answer)>,
}

/// What shards add up to.
pub enum Whole {
    /// A match.
    Match(Box<Standings>),
    /// A perft count.
    Count(Box<Answer>),
}

impl Shards {
    /// Reads a shard's folder or its JSON, or a folder that holds either kind.
    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        let is_saved_match = |path: &Path| path.join(folder::MANIFEST).is_file();
        if is_saved_match(path) {
            return ShardGames::open(path).map(|part| self.matches.push(part));
        } else if !path.is_dir() {
            return self.add_json(path, &read_text(path, MAX_JSON_MB)?);
        }
        let listed = fs::read_dir(path)
            .and_then(|it| it.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>());
        let mut paths: Vec<PathBuf> = listed.map_err(unreadable(path))?;
        if paths.iter().any(|path| is_saved_match(path)) {
            paths.retain(|path| is_saved_match(path));
        } else {
            paths.retain(|it| {
                it.is_file() && it.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
            });
        }
        if paths.is_empty() {
            return Err(damaged(path, "it holds no shards"));
        }
        paths.sort();
        paths.iter().try_for_each(|path| self.add(path))
    }

    /// Takes in the JSON of a shard, which was read from `path`.
    pub fn add_json(&mut self, path: &Path, text: &str) -> Result<(), Error> {
        let foreign = |source| Error::Foreign { path: path.to_owned(), source };
        let check = |found, known| check_format(found, known).map_err(|flaw| damaged(path, flaw));
        let kind: JsonKind = serde_json::from_str(text).map_err(foreign)?;
        if let Some(header) = kind.perft {
            check(header.format, Question::FORMAT)?;
            let answer: Answer = serde_json::from_str(text).map_err(foreign)?;
            self.counts.push((path.display().to_string(), answer));
            return Ok(());
        }
        kind.manifest.map_or(Ok(()), |header| check(header.format, Manifest::FORMAT))?;
        let MatchOutput { manifest, results } = serde_json::from_str(text).map_err(foreign)?;
        ShardGames::new(path, manifest, results).map(|part| self.matches.push(part))
    }

    /// Adds the shards up, and saves a match's games in `out` as though it had been played there.
    /// Every shard must be there once, and finished as far as an SPRT needs it.
    pub fn merge(self, out: Option<&Path>) -> Result<Whole, Error> {
        match (self.matches.first(), self.counts.first()) {
            (Some(part), Some((count, _))) => Err(Error::Mixed(part.source.clone(), count.into())),
            (None, Some(_)) if out.is_some() => Err(Error::NoGames),
            (None, Some(_)) => {
                let counts = self.counts.iter();
                check_complete(
                    counts.map(|(path, it)| (it.shard.unwrap_or(Shard::WHOLE), path.as_ref())),
                )?;
                Ok(Whole::Count(Answer::merge(self.counts)?.into()))
            }
            (_, None) => {
                check_complete(
                    self.matches.iter().map(|it| (it.standings.manifest.shard, &*it.source)),
                )?;
                Ok(Whole::Match(merge::merge(&self.matches, out)?.into()))
            }
        }
    }
}

/// Refuses shards that make no whole, and says where those at fault were found.
fn check_complete<'a>(sources: impl Iterator<Item = (Shard, &'a Path)>) -> Result<(), Error> {
    const LISTED: usize = 8;
    let sources = Vec::from_iter(sources);
    let Err(error) = Shard::check_complete(sources.iter().map(|source| source.0)) else {
        return Ok(());
    };
    let of = |wanted: Shard| sources.iter().filter(move |(shard, _)| *shard == wanted);
    let at_fault: Vec<_> = match error {
        ShardError::Mismatched(one, other) => of(one).take(1).chain(of(other).take(1)).collect(),
        ShardError::Repeated(shard) => of(shard).collect(),
        _ => sources.iter().collect(),
    };
    let listed = at_fault.iter().take(LISTED).map(|(shard, path)| match *shard {
        Shard::WHOLE => format!("{} is a whole run", path.display()),
        _ => format!("{} is shard {shard}", path.display()),
    });
    let more = if at_fault.len() > LISTED { ", ..." } else { "" };
    Err(Error::Shards(error, listed.collect::<Vec<_>>().join(", ") + more))
}
