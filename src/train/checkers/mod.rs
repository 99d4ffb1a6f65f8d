//! Fits the checkers net.

mod fit;
mod sample;
mod self_play;

use std::collections::VecDeque;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::checkpoint::Batch;
use super::games::Games;
use super::{Checkpoint, Error, Generation, Loss, TrainingPlan};
use crate::checkers::endgame::Tables;
use crate::checkers::network::Scratch;
use crate::checkers::{Network, Player};
use crate::runtime::Control;
use crate::search::Searcher;
use fit::Learner;
use sample::{Sample, squash};
use self_play::SelfPlay;

/// How many samples are studied for each new one. The last generation takes longer to settle.
const STUDIES: usize = 10;
const LAST_STUDIES: usize = 80;
const RATE: f32 = 0.002;

/// A little under the mean.
const SAMPLES_A_GAME: usize = 15;

/// Training in progress.
pub struct Trainer {
    plan: TrainingPlan,
    done: u32,
    learner: Learner,
    tables: Option<Tables>,
    /// The fitted positions of the later half of the generations, oldest first.
    recent: Vec<Sample>,
    sizes: VecDeque<usize>,
    random: Xoshiro256PlusPlus,
}

impl Trainer {
    /// A trainer that starts from `network`, or else from a count of the pieces. With `tables` its
    /// games know the true results of endings.
    pub fn new(
        plan: TrainingPlan,
        network: Option<&Network>,
        tables: Option<Tables>,
        checkpoint: &mut Checkpoint,
    ) -> Result<Self, Error> {
        plan.check_room(SAMPLES_A_GAME * size_of::<Sample>())?;
        let mut job = format!("train checkers {}", plan.flags());
        job.extend(network.map(|it| format!(" --weights <checksum {:08x}>", it.checksum())));
        job.extend(tables.as_ref().map(|it| format!(" --endgames <{} pieces>", it.pieces())));
        checkpoint.begin(&job)?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
        let learner = network.map_or_else(|| Learner::untrained(&mut random), Learner::resuming);
        let (recent, sizes) = (Vec::new(), VecDeque::new());
        Ok(Self { plan, done: 0, learner, tables, recent, sizes, random })
    }

    /// Plays and fits the next generation, or returns `None` when the plan is complete.
    pub fn advance(
        &mut self,
        checkpoint: &mut Checkpoint,
        control: &Control,
    ) -> Result<Option<Generation<Network>>, Error> {
        if self.done == self.plan.generations {
            return Ok(None);
        }
        let number = self.done + 1;
        let nodes = self.plan.stage(number).1;
        let player = Player::new(self.learner.quantised()).guided_by(self.tables.clone());
        let games = Games { player, nodes, plan: self.plan, generation: number };
        let (fitted, held_out) = games.play(checkpoint, control)?;
        let positions = fitted.len() + held_out.len();
        self.sizes.push_back(fitted.len());
        self.recent.extend(fitted);
        let stale = self.sizes.len().saturating_sub((number as usize).div_ceil(2));
        self.recent.drain(..self.sizes.drain(..stale).sum::<usize>());
        let studies = if number == self.plan.generations { LAST_STUDIES } else { STUDIES };
        self.learner.fit(&self.recent, positions * studies, RATE, &mut self.random, control);
        if control.is_stopped() {
            return Err(Error::Stopped);
        }
        self.done = number;
        let weights = self.learner.quantised();
        Ok(Some(Generation { number, positions, held_out: loss(&weights, &held_out), weights }))
    }
}

impl Batch for Games<Player> {
    type Found = Vec<Sample>;

    fn work(&self, index: usize, searcher: &mut Searcher, control: &Control) -> Vec<Sample> {
        let random = &mut self.random(index);
        SelfPlay { player: &self.player, nodes: self.nodes, searcher, random, control }.game()
    }

    fn encode(&self, _: usize, samples: &Vec<Sample>) -> Vec<u8> {
        samples.iter().copied().flat_map(Sample::to_words).flat_map(u32::to_le_bytes).collect()
    }

    fn decode(&self, _: usize, record: &[u8]) -> Option<Vec<Sample>> {
        let samples = record.as_chunks().0.as_chunks().0.iter();
        samples.map(|words| Sample::from_words(words.map(u32::from_le_bytes))).collect()
    }
}

/// Measured on the net as it plays, in integers.
fn loss(network: &Network, samples: &[Sample]) -> Loss {
    let mut scratch = Scratch::default();
    let errors = samples.iter().map(|sample| {
        let expected = squash(network.evaluate(&sample.position, &mut scratch) as f32).0;
        f64::from((expected - sample.target) / 2.0).powi(2)
    });
    let value = (!samples.is_empty()).then(|| errors.sum::<f64>() / samples.len() as f64);
    Loss { value, policy: None }
}
