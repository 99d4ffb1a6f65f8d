//! `saltus train`: fits a game's weights to self-play.

use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use saltus::FileError;
use saltus::checkers::Network;
use saltus::checkers::endgame::Tables;
use saltus::engine::Endgames;
use saltus::phutball::Weights;
use saltus::phutball::solver::CostNet;
use saltus::store::{FileKind, Output};
use saltus::train::{Error, Generation, TrainingPlan, train_checkers, train_phutball};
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
    /// The game, or `prover` for the net that guides `solve phutball`
    #[arg(value_parser = ["phutball", "checkers", "prover"], ignore_case = true)]
    game: String,
    #[command(flatten)]
    destination: Destination,
    /// Rounds of playing and fitting [default: 40 for phutball, 12 for checkers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    generations: Option<u32>,
    /// Games in each generation [default: 6240 for phutball, 100000 for checkers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// Positions searched for each move of the last generation [default: 450 for phutball, 1200 for
    /// checkers], or in all for prover
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Weights to go on from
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
}

#[derive(Clone, Copy, Default, Serialize)]
struct Json {
    generations: u32,
    positions: usize,
    value_loss: Option<f64>,
    policy_loss: Option<f64>,
    seconds: f64,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        if self.game.eq_ignore_ascii_case("prover") {
            return self.train_prover(json);
        }
        let is_phutball = self.game.eq_ignore_ascii_case("phutball");
        let (usual, kind, tables) = match is_phutball {
            true => (TrainingPlan::PHUTBALL, FileKind::PhutballWeights, None),
            false => {
                (TrainingPlan::CHECKERS, FileKind::CheckersWeights, named_tables(&self.endgames)?)
            }
        };
        let plan = TrainingPlan {
            seed: self.seed,
            generations: self.generations.unwrap_or(usual.generations),
            games: self.games.unwrap_or(usual.games),
            nodes: self.nodes.unwrap_or(usual.nodes),
            threads: self.threads,
        };
        let (mut result, mut checkpoint) = self.destination.claim(kind, self.weights.as_deref())?;
        let control = &progress::interruptible();
        let (done, weights) = if is_phutball {
            let start = self.start(Weights::read)?;
            let generations = train_phutball(plan, start, &mut checkpoint, control)?;
            follow(generations, |model, file| model.write(file), &mut result)?
        } else {
            let start = self.start(Network::read)?;
            let generations = train_checkers(plan, start, tables, &mut checkpoint, control)?;
            follow(generations, |network, file| network.write(file), &mut result)?
        };
        let (Json { generations, seconds, .. }, wanted) = (done, plan.generations);
        ensure!(generations > 0, "stopped before the first generation was complete. {RESUME}");
        let out = save(result, checkpoint, generations == wanted, &weights)?;
        if json {
            return output::json(&done);
        }
        let out = out.display();
        output::line(format!(
            "Saved generation {generations} of {wanted} in {out}, after {seconds:.0} s"
        ))
    }

    fn start<W>(&self, read: impl Fn(Box<dyn Read>) -> Result<W, FileError>) -> Result<Option<W>> {
        let Some(path) = &self.weights else { return Ok(None) };
        let weights = read(input::open(path)?);
        weights.map(Some).with_context(|| format!("cannot use {}", input::name(path)))
    }

    fn train_prover(&self, json: bool) -> Result<()> {
        ensure!(
            self.generations.or(self.games).is_none() && self.weights.is_none(),
            UsageError("--generations, --games and --weights are not for the prover's net".into())
        );
        let mut file = self.destination.claim_result(FileKind::CostNet)?;
        let (positions, started) = (self.nodes.unwrap_or(CostNet::POSITIONS), Instant::now());
        let train = |control: &_| CostNet::train(positions, self.seed, self.threads, control);
        let net = progress::watch("training", train)?;
        file.write(|out| net.write(out))?;
        let (out, seconds) = (file.path.display(), started.elapsed().as_secs_f64());
        match json {
            true => {
                output::json(&Json { positions: positions as usize, seconds, ..Json::default() })
            }
            false => output::line(format!("Saved the net in {out}, after {seconds:.0} s")),
        }
    }
}

/// The tables for a job whose result depends on them, and which therefore never takes the cache's.
pub fn named_tables(endgames: &Endgames) -> Result<Option<Tables>> {
    match endgames {
        Endgames::Folder(folder) => Ok(Some(Tables::open(folder)?)),
        Endgames::Automatic => bail!(UsageError(
            "name the folder for --endgames, since the result depends on its tables".into()
        )),
        _ => Ok(None),
    }
}

/// Reports on each generation until the end or a signal, and gives the file of the last one.
fn follow<W>(
    mut generations: impl Iterator<Item = Result<Generation<W>, Error>>,
    write: impl Fn(&W, &mut Vec<u8>) -> io::Result<()>,
    result: &mut Output,
) -> Result<(Json, Vec<u8>)> {
    let (mut done, mut weights, started) = (Json::default(), Vec::new(), Instant::now());
    loop {
        let generation = match progress::watch("training", |_| generations.next()) {
            None | Some(Err(Error::Stopped)) => break,
            Some(generation) => generation?,
        };
        weights.clear();
        write(&generation.weights, &mut weights)?;
        // Weights that were there before give way only to the last generation.
        if !result.was_filled && result.file().is_some() {
            result.write(|file| file.write_all(&weights))?;
        }
        output::note(describe(&generation));
        done.generations = generation.number;
        done.positions += generation.positions;
        (done.value_loss, done.policy_loss) =
            (generation.held_out.value, generation.held_out.policy);
    }
    Ok((Json { seconds: started.elapsed().as_secs_f64(), ..done }, weights))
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
