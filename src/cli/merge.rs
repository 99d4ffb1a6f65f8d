//! `saltus merge`: the result of a match, a count or a proof that was split with `--shard`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use saltus::arena::saved::{Error, Shards, Whole};
use saltus::phutball::solver;

use super::flags::memory_default;
use super::matches::report;
use super::solve_phutball::ProverFlags;
use super::{UsageError, input};

/// Put together the shards of a match, a perft count or a Phutball proof
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus match checkers --games 20 --shard 1/2 --out run/1
  saltus match checkers --games 20 --shard 2/2 --out run/2
  saltus merge run --out whole
  saltus perft checkers 10 --shard 1/2 --json > 1.json
  saltus perft checkers 10 --shard 2/2 --json > 2.json
  saltus merge 1.json 2.json
  saltus solve phutball --size 9 --shard 1/2 --checkpoint 1.shard
  saltus solve phutball --size 9 --shard 2/2 --checkpoint 2.shard
  saltus merge 1.shard 2.shard --proof 9x9.proof")]
#[command(mut_arg("hash", memory_default("2048")))]
pub struct Args {
    /// Each shard's --out folder, --json output or --checkpoint, or a folder that holds them all
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Save the games of the whole match in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten, next_help_heading = "For a proof")]
    prover: ProverFlags,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        if self.prover.has_files()
            || self.paths.iter().any(|path| solver::ProofShards::are_at(path))
        {
            ensure!(
                self.out.is_none(),
                UsageError("--out is for a match, and --proof for a proof".into())
            );
            return self.prover.merge(&self.paths, json);
        }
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
