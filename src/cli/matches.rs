//! `saltus match`: self-play, two engines, a round robin, a gauntlet or a rating.

mod flags;
mod live;
pub mod report;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use saltus::arena::saved::{self, Folder};
use saltus::arena::{self, Design, EngineSpec, Entrant, FinishedGame, Plan, Standings};
use saltus::engine;
use saltus::protocol::Log;
use saltus::runtime::Shard;
use saltus::store::{FileKind, Output};

use super::flags::{OverwriteFlag, PlayerFlags, parse_duration, thread_count};
use super::position::PositionFlags;
use super::{UsageError, output, progress, protocols};
use flags::{AdjudicationFlags, LimitFlags, OpeningFlags, SprtFlags};
use live::LiveScore;

/// Play engines against each other, and measure the difference in strength
#[derive(clap::Args)]
#[command(after_help = "An engine's SPEC is KEY=VALUE pairs with commas between them:
  any engine    name, and limits that replace the match's: clock, time, nodes, depth
  saltus        hash, threads, level, seed, weights, endgames, book
  an outsider   cmd, dir (its working folder), proto (ugi or hub), option.NAME
--threads, --hash, --weights, --endgames and --book (in timed games) are for saltus's engines.

Examples:
  saltus match checkers --games 10
  saltus match checkers --games 200 --engine name=deep,depth=8 --engine depth=6 --out deep
  saltus match checkers --gauntlet --engine depth=3 --engine level=2.8 --engine level=3.2
  saltus match checkers --rate --engine depth=3 --games 200
  saltus match phutball --clock 1+0.01 --sprt 0,10 --concurrency 2 \\
      --engine name=new --engine \"name=old,cmd=OLD_SALTUS ugi phutball,option.Hash=64\"")]
pub struct Args {
    #[command(flatten)]
    position: Box<PositionFlags>,
    /// Games between each two engines [default: 10], or the most in all with --sprt or --rate [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// An engine; saltus fills the empty seats of two, and more make a round robin
    #[arg(long = "engine", value_name = "SPEC")]
    engines: Vec<EngineSpec>,
    /// Play the first engine against each of the others, and no other pairs
    #[arg(long)]
    gauntlet: bool,
    /// Find one engine's rating, by games against the levels near its strength
    #[arg(long, conflicts_with_all = ["gauntlet", "sprt"])]
    rate: bool,
    /// Rate until the 95% interval is this narrow on either side
    #[arg(long, value_name = "ELO", default_value_t = 50.0, requires = "rate")]
    precision: f64,
    /// Record every line to and from each engine in this file, with times
    #[arg(long, value_name = "PATH")]
    log: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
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
    #[command(flatten)]
    own_engines: PlayerFlags,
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
    pub fn run(self, json: bool) -> Result<()> {
        let mut plan = self.plan()?;
        let mut standings = plan.blank_standings().map_err(misuse)?;
        let folder = self.out.as_ref().map(|out| Folder::open(out, self.resume, &mut standings));
        let folder = folder.transpose().map_err(explain)?;
        let log_file = self.claim_log()?;
        if let Some(file) = &log_file {
            plan.log = Some(Log::new(file.open_in_place(self.resume)?).map_err(arena::Error::Log)?);
        }
        if self.resume {
            output::note(format!("Games saved so far: {}.", standings.results().count()));
        }
        warn(&plan);
        play(&plan, &mut standings, folder)?;
        report::print(&standings, json, self.shard.is_some())?;
        match (&self.out, standings.is_complete()) {
            (Some(_), false) => output::note("Stopped. Add --resume to the same command to go on."),
            _ if json => {}
            (Some(folder), true) => output::note(format!("The games are in {}.", folder.display())),
            (None, _) => output::note("Add --out DIR to save the games."),
        }
        Ok(())
    }

    fn plan(&self) -> Result<Plan> {
        let (board, sprt) = (self.position.board()?, self.sprt.test()?);
        let games = self.games.unwrap_or(if sprt.is_some() || self.rate { 100_000 } else { 10 });
        let mut entrants = self.entrants()?;
        let mut plan = if self.rate {
            ensure!(entrants.len() == 1, UsageError("--rate takes one --engine".into()));
            Plan::rate(board.variant(), entrants.remove(0), self.precision, games)
                .map_err(misuse)?
        } else {
            let design = if self.gauntlet { Design::Gauntlet } else { Design::RoundRobin };
            let mut plan = Plan::new(board.variant(), entrants, games);
            plan.design = design;
            plan
        };
        (plan.deck, plan.seed) =
            (self.openings.deck(&board, self.position.game.columns)?, self.openings.seed);
        (plan.sprt, plan.shard) = (sprt, self.shard.unwrap_or(Shard::WHOLE));
        (plan.margin, plan.timeout) = (self.forfeits.margin, self.forfeits.timeout);
        plan.concurrency = self.concurrency;
        self.adjudication.apply(&mut plan.adjudication);
        if let Some(out) = self.out.as_ref().filter(|_| self.resume) {
            Folder::recall(out, &mut plan);
        }
        for name in &self.forfeits.replay_forfeits {
            let Some(entrant) = plan.entrants.iter_mut().find(|it| it.name == *name) else {
                let names = Vec::from_iter(plan.entrants.iter().map(|it| &*it.name)).join("`, `");
                bail!(UsageError(format!("--replay-forfeits: `{name}` is none of `{names}`")));
            };
            entrant.replays = self.forfeits.max_replays;
        }
        if plan.entrants.iter().any(Entrant::is_outside) {
            plan.watchdog = protocols::watchdog()?;
        }
        Ok(plan)
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        let mut specs = self.engines.clone();
        specs.resize_with(specs.len().max(if self.rate { 1 } else { 2 }), EngineSpec::default);
        for (key, value) in self.own_engines.given() {
            let filled = specs.iter_mut().try_for_each(|spec| spec.fill(key, &value));
            filled.map_err(|cause| UsageError(format!("--{cause}")))?;
        }
        let entrants = EngineSpec::entrants(&specs, self.position.game.kind, self.limits.limits());
        entrants.map_err(|error| match error {
            engine::Error::Setting(error) => anyhow!(error),
            error => error.into(),
        })
    }

    fn claim_log(&self) -> Result<Option<Output>> {
        let saved = self.out.iter().flat_map(|out| Folder::files(out));
        let given =
            [self.position.game.file.clone(), self.openings.openings.clone().map(PathBuf::from)];
        let shared = self.own_engines.given().map(|(_, value)| PathBuf::from(value));
        let own = self.engines.iter().flat_map(EngineSpec::inputs);
        let inputs = saved.chain(given.into_iter().flatten()).chain(shared).chain(own);
        Ok(self.overwrite.outputs(inputs).claim_any(self.log.as_deref(), FileKind::Log)?)
    }
}

fn play(plan: &Plan, standings: &mut Standings, mut folder: Option<Folder>) -> Result<()> {
    let unsaved = |error: saved::Error| {
        anyhow!(error).context("the match has stopped, and --resume goes on from its saved games")
    };
    let mut live = LiveScore::new(standings);
    let warner = live.warner();
    let mut on_game = |game: &FinishedGame, so_far: &Standings| -> Result<()> {
        folder.iter_mut().try_for_each(|folder| folder.save(game)).map_err(unsaved)?;
        live.show(&game.result, so_far);
        Ok(())
    };
    let played = plan.resume(standings, &progress::interruptible(), &warner, &mut on_game);
    let tidied = folder.map_or(Ok(()), |folder| folder.rewrite_records(standings));
    played.and(tidied.map_err(unsaved))
}

fn misuse(error: arena::Error) -> anyhow::Error {
    match error {
        arena::Error::Plan(flaw) => anyhow!(UsageError(flaw)),
        error => error.into(),
    }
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

/// Engines that wait for a core are not given the time that the report says.
fn warn(plan: &Plan) {
    let is_timed = plan.entrants.iter().any(Entrant::is_timed);
    let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    if is_timed && plan.concurrency > cores {
        output::note(format!("warning: --concurrency is more than the {cores} cores here"));
    }
}
