//! Fits the checkers net.

mod fit;
mod sample;
mod self_play;

use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::learner::{Learner, Lesson, TrainingGame, generations};
use super::{Checkpoint, Error, Generation, Loss, TrainingPlan};
use crate::checkers::endgame::Tables;
use crate::checkers::network::Scratch;
use crate::checkers::{Network, Player};
use crate::runtime::Control;
use fit::Optimiser;
use sample::{Sample, squash};

/// Plays and fits a generation for each item, starting from `network` or else from a count of the
/// pieces. With `tables` the games know the true results of endings. Take no item after an error.
pub fn train_checkers<'a>(
    plan: TrainingPlan,
    network: Option<Network>,
    tables: Option<Tables>,
    checkpoint: &'a mut Checkpoint,
    control: &'a Control,
) -> Result<impl Iterator<Item = Result<Generation<Network>, Error>>, Error> {
    let mut job = format!("train checkers {}", plan.flags());
    job.extend(network.as_ref().map(|it| format!(" --weights <checksum {:08x}>", it.checksum())));
    job.extend(tables.as_ref().map(|it| format!(" --endgames <{} pieces>", it.pieces())));
    let probed = tables.clone();
    let new_learner = move |random: &mut Random| {
        let optimiser =
            network.as_ref().map_or_else(|| Optimiser::untrained(random), Optimiser::resuming);
        let player = Player { guide: tables, ..Player::steady(optimiser.quantised()) };
        CheckersLearner { optimiser, player }
    };
    let generations = generations(plan, job, new_learner, checkpoint, control)?;
    Ok(generations.map(move |generation| {
        probed.as_ref().map(Tables::check).transpose()?;
        generation
    }))
}

struct CheckersLearner {
    optimiser: Optimiser,
    player: Player,
}

impl Learner for CheckersLearner {
    type Player = Player;
    type Sample = Sample;
    type Weights = Network;

    const SAMPLES_A_GAME: u64 = 15;
    const STUDIES: usize = 10;
    const LAST_STUDIES: usize = 80;

    fn player(&self, _: usize) -> &Player {
        &self.player
    }

    fn record(mut play: TrainingGame<Player>) -> Vec<u8> {
        play.game().into_iter().flat_map(Sample::to_words).flat_map(u32::to_le_bytes).collect()
    }

    fn samples(&self, _: usize, record: &[u8]) -> Option<Vec<Sample>> {
        let samples = record.as_chunks().0.as_chunks().0.iter();
        samples.map(|words| Sample::from_words(words.map(u32::from_le_bytes))).collect()
    }

    fn fit(&mut self, lesson: Lesson<Sample>) {
        self.optimiser.fit(lesson);
    }

    /// The loss is that of the net as it plays, in integers.
    fn adopt(&mut self, samples: &[Sample]) -> (Network, Loss) {
        let network = self.optimiser.quantised();
        self.player.network = network.clone();
        let mut scratch = Scratch::default();
        let errors = samples.iter().map(|sample| {
            let expected = squash(network.evaluate(&sample.position, &mut scratch) as f32).0;
            f64::from((expected - sample.target) / 2.0).powi(2)
        });
        let value = (!samples.is_empty()).then(|| errors.sum::<f64>() / samples.len() as f64);
        (network, Loss { value, policy: None })
    }
}
