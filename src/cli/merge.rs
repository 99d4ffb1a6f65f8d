//! `saltus merge`: the result of a match or a count that was split with `--shard`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::arena::{self, GameResult, Manifest, Part, Shard, ShardError};
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::matches::report;
use super::perft::answer::Answer;
use super::{UsageError, input};

/// Put together the shards of a match or of a perft count
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus merge run/1 run/2 run/3 --out whole
  saltus merge counts/*.json")]
pub struct Args {
    /// Each shard's --out folder or its --json output, or a folder that holds them all
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Save the games of the whole match in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Tells which command printed a JSON object.
#[derive(Deserialize)]
struct Kind {
    perft: Option<IgnoredAny>,
    results: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct MatchOutput {
    #[serde(rename = "match")]
    manifest: Manifest,
    results: Vec<GameResult>,
}

#[derive(Default)]
struct Shards {
    matches: Vec<Part>,
    counts: Vec<(PathBuf, Answer)>,
    /// Where each match was read from.
    match_paths: Vec<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut shards = Shards::default();
        for path in &self.paths {
            let is_parent = path.is_dir() && !Part::is_saved_in(path);
            let paths = if is_parent { shards_in(path)? } else { vec![path.clone()] };
            paths.into_iter().try_for_each(|path| shards.read(path))?;
        }
        let sources = shards.sources();
        let Shards { matches, counts, match_paths } = shards;
        let Some((count, _)) = counts.first() else {
            let whole = arena::merge(&matches, self.out.as_deref()).map_err(|error| match error {
                arena::Error::Shards(error) => with_paths(error, &sources),
                error => error.into(),
            });
            return report::print(&whole?, self.json, false);
        };
        if let Some(path) = match_paths.first() {
            let (games, count) = (input::name(path), input::name(count));
            bail!("mismatched shards: {games} is of a match, and {count} of a count");
        }
        ensure!(self.out.is_none(), UsageError("--out is for the games of a match".into()));
        let whole = Answer::merge(counts).map_err(|error| match error.downcast() {
            Ok(error) => with_paths(error, &sources),
            Err(error) => error,
        });
        whole?.print(self.json)
    }
}

impl Shards {
    /// Each shard, with the name of its file or folder.
    fn sources(&self) -> Vec<(Shard, String)> {
        let matches = self.matches.iter().map(Part::shard).zip(&self.match_paths);
        let counts =
            self.counts.iter().map(|(path, part)| (part.shard.unwrap_or(Shard::WHOLE), path));
        matches.chain(counts).map(|(shard, path)| (shard, input::name(path))).collect()
    }

    fn read(&mut self, path: PathBuf) -> Result<()> {
        if path.is_dir() {
            self.matches.push(Part::open(&path)?);
            self.match_paths.push(path);
            return Ok(());
        }
        let text = input::read_text(&path)?;
        let fault = || format!("{} is not the --json output of a shard", input::name(&path));
        match serde_json::from_str(&text).with_context(fault)? {
            Kind { perft: Some(_), .. } => {
                let answer = serde_json::from_str(&text).with_context(fault)?;
                self.counts.push((path, answer));
            }
            Kind { results: Some(_), .. } => {
                let output: MatchOutput = serde_json::from_str(&text).with_context(fault)?;
                self.matches.push(Part::new(&path, output.manifest, output.results)?);
                self.match_paths.push(path);
            }
            _ => bail!(fault()),
        }
        Ok(())
    }
}

/// Adds where the shards at fault were found.
fn with_paths(error: ShardError, sources: &[(Shard, String)]) -> anyhow::Error {
    const LISTED: usize = 8;
    let of = |wanted: Shard| sources.iter().filter(move |(shard, _)| *shard == wanted);
    let at_fault: Vec<_> = match error {
        ShardError::Mismatched(one, other) => of(one).take(1).chain(of(other).take(1)).collect(),
        ShardError::Repeated(shard) => of(shard).collect(),
        _ => sources.iter().collect(),
    };
    let listed = at_fault.iter().take(LISTED).map(|(shard, name)| match *shard {
        Shard::WHOLE => format!("{name} is a whole run"),
        _ => format!("{name} is shard {shard}"),
    });
    let more = if at_fault.len() > LISTED { ", ..." } else { "" };
    anyhow!("{error}: {}{more}", listed.collect::<Vec<_>>().join(", "))
}

/// The saved matches in `folder`, or else its JSON files.
fn shards_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|e| Ok(e?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.with_context(|| format!("cannot read {}", folder.display()))?;
    if paths.iter().any(|path| Part::is_saved_in(path)) {
        paths.retain(|path| Part::is_saved_in(path));
    } else {
        paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")));
    }
    ensure!(!paths.is_empty(), "{} holds no shards", folder.display());
    paths.sort();
    Ok(paths)
}
