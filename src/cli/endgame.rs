//! `saltus endgame`: builds, counts and verifies the checkers tables.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use saltus::checkers::endgame::{
    self, BuildPlan, Census, DISTANCE_PIECES, Error, Event, MAX_PIECES, Material, Tables,
};
use saltus::runtime::{Control, Shard};
use serde_json::{Value, json};

use super::flags::{MemoryFlag, thread_count};
use super::output::{self, grouped};
use super::progress;

/// Build, count or verify the checkers endgame tables
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  saltus endgame build checkers --pieces 6 --dir tables")]
pub enum Command {
    /// Make the tables that a folder lacks; a build that was stopped goes on
    #[command(after_help = "Examples:
  saltus endgame build checkers --pieces 6
  saltus endgame build checkers --pieces 5 --dir tables --threads 2
  saltus endgame build checkers --material 0m2k-1m1k --dir tables
  saltus endgame build checkers --pieces 7 --dir tables --shard 3/8")]
    Build {
        /// The most pieces in a position, of both sides together
        #[arg(long, value_name = "N", value_parser = piece_count(), required_unless_present = "material")]
        pieces: Option<u32>,
        /// One table and all that it leads to, by each side's men and kings, such as 1m3k-0m4k
        #[arg(long, value_name = "MATERIAL", value_delimiter = ',')]
        material: Vec<Material>,
        /// Make only part I of N; the parts share one folder, and may run at once or in any order
        #[arg(long, value_name = "I/N")]
        shard: Option<Shard>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Count each material's wins, draws and losses, over positions whose mover has no capture
    #[command(after_help = "Example:
  saltus endgame build checkers --pieces 4 --dir tables
  saltus endgame count checkers --dir tables")]
    Count {
        #[command(flatten)]
        flags: Flags,
    },
    /// Check every entry against the positions one move later, prove every win, and count the results
    #[command(after_help = "Example:
  saltus endgame build checkers --pieces 4 --dir tables
  saltus endgame verify checkers --dir tables")]
    Verify {
        /// Check the tables through this many pieces, which must be there [default: all]
        #[arg(long, value_name = "N", value_parser = piece_count())]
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

fn piece_count() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(2..=MAX_PIECES.into())
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let (Self::Build { flags, .. } | Self::Count { flags } | Self::Verify { flags, .. }) =
            &self;
        let folder = flags.dir.clone().or_else(endgame::cache_folder);
        let folder = &folder.context("this system has no cache folder, so name one with --dir")?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| anyhow!("cannot start the threads: {error}"))?;
        let (memory, started) = (flags.memory.bytes(), Instant::now());
        let (mut answer, text) = match self {
            Self::Build { pieces, material, shard, .. } => {
                let mut plan = BuildPlan::default();
                (plan.pieces, plan.materials, plan.memory) = (pieces, material, memory);
                plan.shard = shard.unwrap_or(Shard::WHOLE);
                let build = |control: &Control| {
                    pool.install(|| plan.run(folder, control, &mut |it| tell(it, started)))
                };
                match (progress::watch_with_time_left("building", build), shard) {
                    (Err(Error::Stopped), _) => {
                        bail!("stopped; the same command goes on from the last finished file")
                    }
                    (Err(error), _) => bail!(error),
                    (Ok(()), Some(shard)) => {
                        (json!({ "shard": shard }), format!("Shard {shard} is done."))
                    }
                    (Ok(()), None) if plan.materials.is_empty() => {
                        summary(folder, &Tables::open_complete(folder, pieces)?)
                    }
                    (Ok(()), None) => summary(folder, &Tables::open(folder)?),
                }
            }
            Self::Count { .. } => {
                let tables = Tables::open(folder)?;
                let counts = progress::watch_with_time_left("counting", |it| {
                    pool.install(|| tables.count(memory, it))
                })?;
                let rows = counts
                    .iter()
                    .map(|it| (it.material.to_string(), [it.wins, it.draws, it.losses]));
                (json!({ "materials": counts }), results_table("material", rows))
            }
            Self::Verify { pieces, .. } => {
                let verified = Tables::open_complete(folder, pieces).and_then(|tables| {
                    let verify =
                        |control: &_| pool.install(|| tables.verify_within(memory, control));
                    progress::watch_with_time_left("verifying", verify)
                        .map(|counts| (tables, counts))
                });
                if let (Err(error), true) = (&verified, json) {
                    output::json(&json!({ "valid": false, "error": error.to_string() }))?;
                }
                let (tables, counts) = verified?;
                let (mut answer, summary) = summary(folder, &tables);
                (answer["valid"], answer["counts"]) = (json!(true), json!(counts));
                let row = |it: &Census| {
                    (format!("{} v {}", it.mover, it.opponent), [it.wins, it.draws, it.losses])
                };
                let table = results_table("mover v opponent", counts.iter().map(row));
                (answer, format!("{table}\n\n{summary}\nEvery entry agrees with its successors."))
            }
        };
        answer["dir"] = json!(folder.display().to_string());
        answer["seconds"] = json!(started.elapsed().as_secs_f64());
        if json { output::json(&answer) } else { output::line(text) }
    }
}

/// What a folder has, as JSON and as a sentence.
fn summary(folder: &Path, tables: &Tables) -> (Value, String) {
    let (pieces, bytes) = (tables.pieces(), tables.bytes());
    let distance_pieces = pieces.min(DISTANCE_PIECES);
    let complete =
        format!("results through {pieces} pieces and distances through {distance_pieces}");
    let contents = match (pieces, tables.materials().filter(|it| it.pieces() > pieces).count()) {
        (_, 0) => complete,
        (0, 1) => "one table".to_owned(),
        (0, count) => format!("{count} tables"),
        (_, count) => format!("{complete}, and {count} of the larger tables"),
    };
    let answer = json!({ "pieces": pieces, "distance_pieces": distance_pieces, "bytes": bytes });
    (answer, format!("{} has {contents}, in {:.1} MB.", folder.display(), bytes as f64 / 1e6))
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

fn results_table(label: &str, rows: impl Iterator<Item = (String, [u64; 3])>) -> String {
    let heading = [label, "wins", "draws", "losses"].map(str::to_owned);
    let rows = rows.map(|(name, [wins, draws, losses])| {
        [name, grouped(wins), grouped(draws), grouped(losses)]
    });
    output::table(1, std::iter::once(heading).chain(rows))
}
