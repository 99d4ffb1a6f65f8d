//! The rounds of playing and fitting, which are the same in every game.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::{Checkpoint, Error, Generation, Loss, TrainingPlan};
use crate::runtime::{Control, hash, memory};
use crate::search::Searcher;

/// One game in this many is never fitted, and measures the loss.
const HELD_OUT_EVERY: usize = 20;

/// Nets of this size learn little from more samples in one lesson.
const MOST_STUDIES: usize = 150_000_000;

/// One game's weights in training.
pub(super) trait Learner: Sync {
    type Player;
    type Sample: Send;
    type Weights;

    /// Under the mean, since it serves to refuse a plan.
    const SAMPLES_A_GAME: u64;
    /// How many samples are studied for each new one.
    const STUDIES: usize;
    /// The same in the last generation, which takes longer to settle.
    const LAST_STUDIES: usize;

    /// Who plays game number `index`.
    fn player(&self, index: usize) -> &Self::Player;

    /// Plays a game, and writes its samples as the checkpoint keeps them.
    fn record(play: TrainingGame<Self::Player>) -> Vec<u8>;

    /// Reads the record of game number `index`.
    fn samples(&self, index: usize, record: &[u8]) -> Option<Vec<Self::Sample>>;

    fn fit(&mut self, lesson: Lesson<Self::Sample>);

    /// Takes the fitted weights into play, and measures them on `held_out`.
    fn adopt(&mut self, held_out: &[Self::Sample]) -> (Self::Weights, Loss);
}

/// All that one game of a player against itself needs.
pub(super) struct TrainingGame<'a, P> {
    pub(super) player: &'a P,
    pub(super) nodes: u64,
    pub(super) searcher: &'a mut Searcher,
    pub(super) random: &'a mut Random,
    pub(super) control: &'a Control,
}

/// The study of about `count` random samples.
pub(super) struct Lesson<'a, S> {
    samples: &'a [S],
    count: usize,
    /// The share of the plan that has been played.
    pub(super) progress: f32,
    random: &'a mut Random,
    control: &'a Control,
}

impl<S: Clone> Lesson<'_, S> {
    /// Gives `study` each batch of `size` samples, with a share of the peak rate that rises briefly
    /// and then falls to nothing.
    pub(super) fn in_batches(self, size: usize, mut study: impl FnMut(Vec<S>, f32)) {
        let Self { samples, count, random, control, .. } = self;
        let batches = count.div_ceil(size);
        control.begin(Some(batches as u64));
        for done in (0..batches).take_while(|_| !control.is_stopped()) {
            control.advance(1);
            // Drawn all at once, the samples come from memory together.
            let batch = (0..size).map(|_| samples[random.random_range(0..samples.len())].clone());
            let progress = (done as f32 + 0.5) / batches as f32;
            study(batch.collect(), (20.0 * progress).min(1.0 - progress));
        }
    }
}

/// Carries out `plan`, a generation at a time. `job` names all that the weights depend on.
pub(super) fn generations<'a, L: Learner + 'a, F: FnOnce(&mut Random) -> L>(
    plan: TrainingPlan,
    job: String,
    new_learner: F,
    checkpoint: &'a mut Checkpoint,
    control: &'a Control,
) -> Result<impl Iterator<Item = Result<Generation<L::Weights>, Error>>, Error> {
    check_room::<L>(plan)?;
    checkpoint.begin(&job)?;
    let mut random = Random::seed_from_u64(plan.seed);
    let mut learner = new_learner(&mut random);
    // The fitted samples of the later half of the generations, and how many each of those gave.
    let (mut recent, mut sizes) = (Vec::new(), VecDeque::new());
    Ok((1..=plan.generations).map(move |number| {
        let (mut held_out, earlier) = (Vec::new(), recent.len());
        for (game, samples) in (1..).zip(play(&learner, plan, number, checkpoint, control)?) {
            if game % HELD_OUT_EVERY == 0 { &mut held_out } else { &mut recent }.extend(samples);
        }
        let positions = recent.len() - earlier + held_out.len();
        sizes.push_back(recent.len() - earlier);
        let stale = sizes.len().saturating_sub((number as usize).div_ceil(2));
        recent.drain(..sizes.drain(..stale).sum::<usize>());

        let studies = if number == plan.generations { L::LAST_STUDIES } else { L::STUDIES };
        let count = if recent.is_empty() { 0 } else { MOST_STUDIES.min(positions * studies) };
        let progress = plan.progress(number);
        learner.fit(Lesson { samples: &recent, count, progress, random: &mut random, control });
        if control.is_stopped() {
            return Err(Error::Stopped);
        }
        let (weights, held_out) = learner.adopt(&held_out);
        Ok(Generation { number, positions, held_out, weights })
    }))
}

/// The samples of each game of one generation.
fn play<L: Learner>(
    learner: &L,
    plan: TrainingPlan,
    generation: u32,
    checkpoint: &mut Checkpoint,
    control: &Control,
) -> Result<Vec<Vec<L::Sample>>, Error> {
    // Weak weights learn more from many positions than from deep searches.
    let nodes = (plan.nodes as f32 * (0.3 + 0.7 * plan.progress(generation))) as u64;
    let seed = hash::mix(plan.seed) ^ u64::from(generation) << 32;
    let record = |index, searcher: &mut Searcher| {
        // Each game has its own random stream, so threads change nothing.
        let random = &mut Random::seed_from_u64(seed ^ index as u64);
        L::record(TrainingGame { player: learner.player(index), nodes, searcher, random, control })
    };
    let read = |index, record: &[u8]| learner.samples(index, record);
    control.begin(Some(plan.games.into()));
    checkpoint.run(plan.games as usize, plan.threads, 1, control, record, read)
}

/// Refuses a plan whose last generation could not hold its samples. It keeps those of the later
/// half of the generations, and a second copy of its own.
fn check_room<L: Learner>(plan: TrainingPlan) -> Result<(), Error> {
    let games = u64::from(plan.games) * u64::from(plan.generations.div_ceil(2) + 1);
    let needed_mb = games.saturating_mul(L::SAMPLES_A_GAME * size_of::<L::Sample>() as u64) >> 20;
    let available_mb = memory::available() >> 20;
    (needed_mb <= available_mb).then_some(()).ok_or(Error::TooLarge { needed_mb, available_mb })
}
