//! `saltus train`: fits a game's weights to self-play.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use saltus::checkers::Network;
use saltus::checkers::endgame::Tables;
use saltus::engine::Endgames;
use saltus::runtime::Control;
use saltus::store::{FileKind, Output};
use saltus::train::{Checkpoint, Error, Generation, TrainingPlan, checkers, phutball};
use serde::Serialize;

use super::destination::{Destination, RESUME, save};
use super::flags::thread_count;
use super::output::{self, grouped};
use super::{UsageError, input, progress};

/// Learn a game's weights from self-play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus train phutball --out phutball.weights --threads 2
  saltus endgame build checkers --pieces 6 --dir tables
  saltus train checkers --out checkers.weights --endgames tables --threads 2
  saltus match checkers --games 100 --engine weights=checkers.weights")]
pub struct Args {
    /// The game
    #[arg(value_parser = ["phutball", "checkers"], ignore_case = true)]
    game: String,
    #[command(flatten)]
    destination: Destination,
    /// Rounds of playing and fitting [default: 14 for phutball, 12 for checkers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    generations: Option<u32>,
    /// Games in each generation [default: 1600 for phutball, 100000 for checkers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// Positions searched for each move of the last generation [default: 1200]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Checkers weights to go on from
    #[arg(long, value_name = "PATH")]
    weights: Option<PathBuf>,
    /// Checkers tables from `saltus endgame build`, to give the true results of endings
    #[arg(long, value_name = "DIR|none", default_value_t = Endgames::None)]
    endgames: Endgames,
    /// Decides every random choice
    #[arg(long, value_name = "N", default_value_t = TrainingPlan::PHUTBALL.seed)]
    seed: u64,
    /// Games to play at once; the weights do not depend on it
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
    threads: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Json {
    generations: u32,
    positions: usize,
    value_loss: Option<f64>,
    policy_loss: Option<f64>,
    seconds: f64,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if self.game.eq_ignore_ascii_case("phutball") {
            if self.weights.is_some() {
                bail!(UsageError("Phutball's training starts from no weights".into()));
            }
            let mut files = self.destination.claim(FileKind::PhutballWeights, None)?;
            let plan = self.plan(TrainingPlan::PHUTBALL);
            let mut trainer = phutball::Trainer::new(plan, &mut files.1)?;
            let advance = |checkpoint: &mut _, control: &_| trainer.advance(checkpoint, control);
            return self.train(plan, files, advance, |it, file| it.write(file));
        }
        let tables = match &self.endgames {
            Endgames::Folder(folder) => Some(Tables::open(folder)?),
            Endgames::Automatic => bail!(UsageError(
                "name the folder for --endgames, since the weights depend on its tables".into()
            )),
            _ => None,
        };
        let (plan, weights) = (self.plan(TrainingPlan::CHECKERS), self.weights.as_deref());
        let mut files = self.destination.claim(FileKind::CheckersWeights, weights)?;
        let start = weights.map(read_network).transpose()?;
        let mut trainer = checkers::Trainer::new(plan, start.as_ref(), tables, &mut files.1)?;
        let advance = |checkpoint: &mut _, control: &_| trainer.advance(checkpoint, control);
        self.train(plan, files, advance, |it, file| it.write(file))
    }

    fn plan(&self, mut plan: TrainingPlan) -> TrainingPlan {
        plan.generations = self.generations.unwrap_or(plan.generations);
        plan.games = self.games.unwrap_or(plan.games);
        plan.nodes = self.nodes.unwrap_or(plan.nodes);
        (plan.seed, plan.threads) = (self.seed, self.threads);
        plan
    }

    fn train<W>(
        &self,
        plan: TrainingPlan,
        (mut result, mut checkpoint): (Output, Checkpoint),
        mut advance: impl FnMut(&mut Checkpoint, &Control) -> Result<Option<Generation<W>>, Error>,
        write: impl Fn(&W, &mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let (mut done, mut latest, started) = (Json::default(), None, Instant::now());
        loop {
            let generation = match progress::watch("training", |it| advance(&mut checkpoint, it)) {
                Ok(None) | Err(Error::Stopped) => break,
                Ok(Some(generation)) => generation,
                Err(error) => return Err(error.into()),
            };
            // Weights that were there before give way only to the last generation.
            if !result.was_filled() && result.file().is_some() {
                result.write(|file| write(&generation.weights, file))?;
            }
            output::note(describe(&generation));
            done.generations = generation.number;
            done.positions += generation.positions;
            (done.value_loss, done.policy_loss) =
                (generation.held_out.value, generation.held_out.policy);
            latest = Some(generation.weights);
        }
        let Some(weights) = latest else {
            bail!("stopped before the first generation was complete. {RESUME}");
        };
        let is_finished = done.generations == plan.generations;
        let out = save(result, checkpoint, is_finished, |file| write(&weights, file))?;
        done.seconds = started.elapsed().as_secs_f64();
        if self.json {
            return output::json(&done);
        }
        let (generations, wanted, seconds) = (done.generations, plan.generations, done.seconds);
        let out = out.display();
        output::line(format!(
            "Saved generation {generations} of {wanted} in {out}, after {seconds:.0} s"
        ))
    }
}

fn describe<W>(generation: &Generation<W>) -> String {
    let losses = [(generation.held_out.value, "value"), (generation.held_out.policy, "policy")];
    let losses =
        losses.into_iter().filter_map(|(loss, part)| Some(format!("{:.4} in {part}", loss?)));
    let losses = losses.reduce(|value, policy| format!("{value}, {policy}"));
    format!(
        "generation {}: {} positions; held-out loss {}",
        generation.number,
        grouped(generation.positions as u64),
        losses.as_deref().unwrap_or("unmeasured"),
    )
}

fn read_network(path: &Path) -> Result<Network> {
    Network::read(input::open(path)?).with_context(|| format!("cannot use {}", input::name(path)))
}
