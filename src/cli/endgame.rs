//! `saltus endgame`: builds and verifies the checkers tables.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use saltus::checkers::endgame::{self, Census, DISTANCE_PIECES, Error, Event, MAX_PIECES, Tables};
use serde_json::json;

use super::flags::{MemoryFlag, thread_count};
use super::output::{self, grouped};
use super::progress;

/// Build or verify the checkers endgame tables
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  saltus endgame build checkers --pieces 6 --dir tables")]
pub enum Command {
    /// Make the tables that a folder lacks; a build that was stopped goes on
    #[command(after_help = "Examples:
  saltus endgame build checkers --pieces 6
  saltus endgame build checkers --pieces 5 --dir tables --threads 2")]
    Build {
        /// The most pieces in a position, of both sides together
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=MAX_PIECES.into()))]
        pieces: u32,
        #[command(flatten)]
        flags: Flags,
    },
    /// Check every entry against the positions one move later, and count the results
    #[command(after_help = "Example:
  saltus endgame build checkers --pieces 4 --dir tables
  saltus endgame verify checkers --dir tables")]
    Verify {
        /// Check the tables through this many pieces, which must be there [default: all]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=MAX_PIECES.into()))]
        pieces: Option<u32>,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(clap::Args)]
pub struct Flags {
    /// The game
    #[arg(value_name = "GAME", value_parser = ["checkers"], ignore_case = true, default_value = "checkers")]
    _game: String,
    /// The folder of the tables [default: the cache, which the engine uses unless told otherwise]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    memory: MemoryFlag,
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let (Self::Build { flags, .. } | Self::Verify { flags, .. }) = &self;
        let folder = flags.dir.clone().or_else(endgame::cache_folder);
        let folder = folder.context("this system has no cache folder, so name one with --dir")?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| anyhow!("cannot start the threads: {error}"))?;
        let (memory, started) = (flags.memory.bytes(), Instant::now());
        let (tables, counts) = match self {
            Self::Build { pieces, .. } => {
                let built = progress::watch("building", |control| {
                    pool.install(|| {
                        Tables::build_within(&folder, pieces, memory, control, &mut |it| {
                            tell(it, started)
                        })
                    })
                });
                if let Err(Error::Stopped) = built {
                    bail!("stopped; the same command goes on from the last finished file");
                }
                (built?, None)
            }
            Self::Verify { pieces, .. } => {
                let verified = Tables::open_complete(&folder, pieces).and_then(|tables| {
                    let verify =
                        |control: &_| pool.install(|| tables.verify_within(memory, control));
                    progress::watch("verifying", verify).map(|counts| (tables, counts))
                });
                if let (Err(error), true) = (&verified, json) {
                    output::json(&json!({ "valid": false, "error": error.to_string() }))?;
                }
                let (tables, counts) = verified?;
                (tables, Some(counts))
            }
        };
        let (dir, pieces, bytes) = (folder.display().to_string(), tables.pieces(), tables.bytes());
        let distance_pieces = pieces.min(DISTANCE_PIECES);
        if json {
            let mut answer = json!({
                "dir": dir,
                "pieces": pieces,
                "distance_pieces": distance_pieces,
                "bytes": bytes,
                "seconds": started.elapsed().as_secs_f64(),
            });
            if let Some(counts) = counts {
                (answer["valid"], answer["counts"]) = (json!(true), json!(counts));
            }
            return output::json(&answer);
        }
        let megabytes = bytes as f64 / 1e6;
        let summary = format!(
            "{dir} has results through {pieces} pieces and distances through {distance_pieces}, in {megabytes:.1} MB."
        );
        let Some(table) = counts.as_deref().map(census_table) else { return output::line(summary) };
        output::line(format!("{table}\n\n{summary}\nEvery entry agrees with its successors."))
    }
}

fn tell(event: Event, started: Instant) {
    output::note(match event {
        Event::Waiting => "Waiting for another build in this folder.".to_owned(),
        Event::Replacing(error) => format!("warning: {error}; making it again"),
        Event::Finished(pieces) => {
            format!("{pieces} pieces are done after {:.1} s.", started.elapsed().as_secs_f64())
        }
    });
}

fn census_table(counts: &[Census]) -> String {
    let heading = ["mover v opponent", "wins", "draws", "losses"].map(str::to_owned);
    let rows = counts.iter().map(|&Census { mover, opponent, wins, draws, losses }| {
        [format!("{mover} v {opponent}"), grouped(wins), grouped(draws), grouped(losses)]
    });
    output::table(1, std::iter::once(heading).chain(rows))
}
