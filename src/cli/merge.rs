//! `saltus merge`: the result of a match or a count that was split with `--shard`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use saltus::arena::saved::{self, Part};
use saltus::arena::{GameResult, Manifest, Standings, check_format};
use saltus::perft::{Answer, MergeError, Question};
use saltus::runtime::{Shard, ShardError};
use serde::Deserialize;

use super::matches::report;
use super::{UsageError, input};

/// Put together the shards of a match or of a perft count
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus match checkers --games 20 --shard 1/2 --out run/1
  saltus match checkers --games 20 --shard 2/2 --out run/2
  saltus merge run --out whole
  saltus perft checkers 10 --shard 1/2 --json > 1.json
  saltus perft checkers 10 --shard 2/2 --json > 2.json
  saltus merge 1.json 2.json")]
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

/// Room for the results of about a million games.
const MAX_JSON_MB: u64 = 256;

/// Tells which command printed a JSON object, and in which format.
#[derive(Deserialize)]
struct Kind {
    perft: Option<Header>,
    #[serde(rename = "match")]
    manifest: Option<Header>,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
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
    pub matches: Vec<Part>,
    counts: Vec<(PathBuf, Answer)>,
}

/// What shards add up to.
pub enum Whole {
    Match(Box<Standings>),
    Count(Box<Answer>),
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut shards = Shards::default();
        for path in &self.paths {
            let is_parent = path.is_dir() && !Part::is_saved_in(path);
            let paths = if is_parent { shards_in(path)? } else { vec![path.clone()] };
            for path in &paths {
                match path.is_dir() {
                    true => shards.matches.push(Part::open(path)?),
                    false => shards.add_json(path, &input::read_text_within(path, MAX_JSON_MB)?)?,
                }
            }
        }
        match shards.merge(self.out.as_deref())? {
            Whole::Match(standings) => report::print(&standings, self.json, false),
            Whole::Count(answer) => super::perft::print(&answer, self.json),
        }
    }
}

impl Shards {
    /// Takes in the `--json` output of a shard, which was read from `path`.
    pub fn add_json(&mut self, path: &Path, text: &str) -> Result<()> {
        let name = input::name(path);
        let fault = || format!("{name} is not the --json output of a shard");
        let check =
            |found, known| check_format(found, known).map_err(|flaw| anyhow!("{name}: {flaw}"));
        match serde_json::from_str(text).with_context(fault)? {
            Kind { perft: Some(Header { format }), .. } => {
                check(format, Question::FORMAT)?;
                self.counts.push((path.into(), serde_json::from_str(text).with_context(fault)?));
            }
            Kind { manifest: Some(Header { format }), .. } => {
                check(format, Manifest::FORMAT)?;
                let output: MatchOutput = serde_json::from_str(text).with_context(fault)?;
                self.matches.push(Part::new(path, output.manifest, output.results)?);
            }
            _ => bail!(fault()),
        }
        Ok(())
    }

    /// Adds the shards up, and saves a match's games in `out`.
    pub fn merge(self, out: Option<&Path>) -> Result<Whole> {
        let sources = self.sources();
        let Some((count, _)) = self.counts.first() else {
            return match saved::merge(&self.matches, out) {
                Ok(standings) => Ok(Whole::Match(standings.into())),
                Err(saved::Error::Shards(error)) => Err(with_paths(error, &sources)),
                Err(error) => Err(error.into()),
            };
        };
        if let Some(part) = self.matches.first() {
            let (games, count) = (input::name(part.source()), input::name(count));
            bail!("mismatched shards: {games} is of a match, and {count} of a count");
        }
        ensure!(out.is_none(), UsageError("--out is for the games of a match".into()));
        let named = self.counts.into_iter().map(|(path, part)| (input::name(&path), part));
        let whole = Answer::merge(named).map_err(|error| match error {
            MergeError::Shards(error) => with_paths(error, &sources),
            error => error.into(),
        });
        Ok(Whole::Count(whole?.into()))
    }

    /// Each shard, with the name of its file or folder.
    fn sources(&self) -> Vec<(Shard, String)> {
        let matches = self.matches.iter().map(|part| (part.shard(), part.source()));
        let counts =
            self.counts.iter().map(|(path, part)| (part.shard.unwrap_or(Shard::WHOLE), &**path));
        matches.chain(counts).map(|(shard, path)| (shard, input::name(path))).collect()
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
