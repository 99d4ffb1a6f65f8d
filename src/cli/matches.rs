//! `saltus match`: self-play, two engines, or a round robin.

pub(crate) mod flags;
mod live;
pub(crate) mod report;
pub(crate) mod spec;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use saltus::arena::saved::{self, Folder};
use saltus::arena::{self, Entrant, Finished, Plan, Standings};
use saltus::runtime::Shard;

use super::flags::{parse_duration, thread_count};
use super::position::PositionFlags;
use super::{UsageError, output, progress};
use flags::{AdjudicationFlags, LimitFlags, OpeningFlags, SprtFlags};
use live::Live;
use spec::Spec;

/// Play engines against each other, and measure the difference in strength
#[derive(clap::Args)]
#[command(after_help = "An engine's SPEC is KEY=VALUE pairs with commas between them:
  any engine    name, and limits that replace the match's: clock, time, nodes, depth
  saltus        hash, threads, level, weights, endgames, book
  an outsider   cmd, proto (ugi or hub), option.NAME

Examples:
  saltus match checkers --games 10
  saltus match checkers --games 200 --engine name=deep,depth=8 --engine depth=6 --out deep
  saltus match phutball --clock 1+0.01 --sprt 0,10 --concurrency 2 \\
      --engine name=new --engine \"name=old,cmd=OLD_SALTUS ugi phutball,option.Hash=64\"")]
pub struct Args {
    #[command(flatten)]
    position: Box<PositionFlags>,
    /// Games between each two engines [default: 10, or at most 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// An engine; saltus fills the empty seats of two, and more make a round robin
    #[arg(long = "engine", value_name = "SPEC")]
    engines: Vec<Spec>,
    /// Save each game in this folder as it ends
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Carry on with the match in --out; a larger --games extends it
    #[arg(long, requires = "out")]
    resume: bool,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    concurrency: usize,
    /// Play only part I of N; `saltus merge` puts the parts together
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Search threads for each of saltus's engines [default: 1]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Megabytes of table for each of saltus's engines [default: 64]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Checkers tables for each of saltus's engines [default: auto, small ones that are built and
    /// cached, unless a depth or node limit is given]
    #[arg(long, value_name = "DIR|auto|none")]
    endgames: Option<String>,
    /// The checkers opening book for each of saltus's engines, in timed games [default: built-in]
    #[arg(long, value_name = "PATH|none")]
    book: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Box<LimitFlags>,
    #[command(flatten)]
    openings: OpeningFlags,
    #[command(flatten)]
    sprt: SprtFlags,
    #[command(flatten)]
    adjudication: AdjudicationFlags,
    #[command(flatten)]
    forfeits: ForfeitFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Forfeits")]
struct ForfeitFlags {
    /// How far an engine may overstep its time [default: 0 on a clock, 1s with --time]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    margin: Option<Duration>,
    /// How long an outside engine may stay silent [default: 10s to start, 60s for an untimed move]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    /// Play a game again when the engine with this name forfeits it
    #[arg(long, value_name = "NAME")]
    replay_forfeits: Vec<String>,
    /// How often one game is played again before the forfeit is scored
    #[arg(long, value_name = "N", default_value_t = 3, requires = "replay_forfeits")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100))]
    max_replays: u32,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let plan = self.plan()?;
        let mut standings = plan.blank_standings().map_err(|error| match error {
            arena::Error::Plan(flaw) => anyhow!(UsageError(flaw)),
            error => error.into(),
        })?;
        let folder = self.out.as_ref().map(|out| Folder::open(out, self.resume, &mut standings));
        let folder = folder.transpose().map_err(explain)?;
        if self.resume {
            output::note(format!("Games saved so far: {}.", standings.results().count()));
        }
        warn(&plan);
        play(&plan, &mut standings, folder)?;
        report::print(&standings, self.json, self.shard.is_some())?;
        match (&self.out, standings.is_complete()) {
            (Some(_), false) => output::note("Stopped. Add --resume to the same command to go on."),
            _ if self.json => {}
            (Some(folder), true) => output::note(format!("The games are in {}.", folder.display())),
            (None, _) => output::note("Add --out DIR to save the games."),
        }
        Ok(())
    }

    fn plan(&self) -> Result<Plan> {
        let (board, sprt) = (self.position.board()?, self.sprt.test()?);
        let games = self.games.unwrap_or(if sprt.is_some() { 100_000 } else { 10 });
        let mut plan = Plan::new(board.variant(), self.entrants()?, games);
        (plan.deck, plan.seed) =
            (self.openings.deck(&board, self.position.game.columns)?, self.openings.seed);
        (plan.sprt, plan.shard) = (sprt, self.shard.unwrap_or(Shard::WHOLE));
        (plan.margin, plan.timeout) = (self.forfeits.margin, self.forfeits.timeout);
        plan.concurrency = self.concurrency;
        self.adjudication.apply(&mut plan.adjudication);
        Ok(plan)
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        let mut specs = self.engines.clone();
        specs.resize_with(specs.len().max(2), Spec::default);
        let [threads, hash] = [self.threads, self.hash].map(|it| it.map(|it| it.to_string()));
        for (key, value) in [
            ("threads", threads),
            ("hash", hash),
            ("endgames", self.endgames.clone()),
            ("book", self.book.clone()),
        ] {
            let Some(value) = value else { continue };
            let filled = specs.iter_mut().try_for_each(|spec| spec.fill(key, &value));
            filled.map_err(|cause| UsageError(format!("--{key}: {cause}")))?;
        }
        specs.iter_mut().try_for_each(|spec| spec.open_files(self.position.game.kind))?;
        let limits = self.limits.limits(specs.iter().any(Spec::is_outside));
        let mut entrants = spec::entrants(&specs, limits);
        for name in &self.forfeits.replay_forfeits {
            let Some(entrant) = entrants.iter_mut().find(|entrant| entrant.name == *name) else {
                bail!(UsageError(format!("--replay-forfeits: no engine is named `{name}`")));
            };
            entrant.replays = self.forfeits.max_replays;
        }
        Ok(entrants)
    }
}

fn play(plan: &Plan, standings: &mut Standings, mut folder: Option<Folder>) -> Result<()> {
    let unsaved = |error: saved::Error| {
        anyhow!(error).context("the match has stopped, and --resume goes on from its saved games")
    };
    let mut live = Live::new(standings);
    let warner = live.warner();
    let mut on_game = |game: &Finished, so_far: &Standings| -> Result<()> {
        folder.iter_mut().try_for_each(|folder| folder.save(game)).map_err(unsaved)?;
        live.show(&game.result, so_far);
        Ok(())
    };
    let played = arena::run(plan, standings, &progress::interruptible(), &warner, &mut on_game);
    let tidied = folder.map_or(Ok(()), |folder| folder.rewrite_records(standings));
    played.and(tidied.map_err(unsaved))
}

/// Puts a refusal in terms of the command line.
fn explain(error: saved::Error) -> anyhow::Error {
    match error {
        saved::Error::Occupied(_) => {
            anyhow!("{error}; add --resume to carry on, or choose another --out")
        }
        saved::Error::Mismatch { .. } => anyhow!("{error}; resume with the flags that began it"),
        _ => error.into(),
    }
}

/// Points out what would make the error bars misleading.
fn warn(plan: &Plan) {
    let is_timed = plan.entrants.iter().any(Entrant::is_timed);
    if let Some(size) =
        plan.deck.size().filter(|&size| !is_timed && 2 * (size as u64) < plan.games.into())
    {
        output::note(format!(
            "warning: the openings run out after {} games, and engines with no time limit then \
             repeat themselves, which makes the error bars too narrow; see --openings",
            2 * size
        ));
    }
    let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    if is_timed && plan.concurrency > cores {
        output::note(format!("warning: --concurrency is more than the {cores} cores here"));
    }
}
