//! `saltus merge`: the result of a match or a count that was split with `--shard`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use saltus::arena::saved::{Error, Shards, Whole};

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
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let mut shards = Shards::default();
        for path in &self.paths {
            match path == "-" {
                true => shards.add_json(path, &input::read_text(path)?)?,
                false => shards.add(path)?,
            }
        }
        match shards.merge(self.out.as_deref()) {
            Ok(Whole::Match(standings)) => report::print(&standings, json, false),
            Ok(Whole::Count(answer)) => super::perft::print(&answer, json),
            Err(Error::NoGames) => bail!(UsageError("--out is for the games of a match".into())),
            Err(error) => Err(error.into()),
        }
    }
}
