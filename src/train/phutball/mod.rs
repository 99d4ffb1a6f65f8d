//! Fits Phutball's weights to the engine's own games.

mod fit;
mod self_play;

use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::learner::{Learner, Lesson, TrainingGame, generations};
use super::{Checkpoint, Error, Generation, Loss, TrainingPlan};
use crate::phutball::{Player, Weights};
use crate::runtime::Control;
use fit::Optimiser;
use self_play::{Sample, boards};

const BATCH: usize = 1024;
const RATE: f32 = 0.002;

/// Plays and fits a generation for each item, starting from `weights` or else from the rules alone.
/// Take no item after an error.
pub fn train_phutball<'a>(
    plan: TrainingPlan,
    weights: Option<Weights>,
    checkpoint: &'a mut Checkpoint,
    control: &'a Control,
) -> Result<impl Iterator<Item = Result<Generation<Weights>, Error>>, Error> {
    let mut job = format!("train phutball {}", plan.flags());
    job.extend(weights.as_ref().map(|it| format!(" --weights <checksum {:08x}>", it.checksum())));
    let new_learner = |random: &mut Random| {
        let (mut optimiser, weights) =
            (Optimiser::untrained(random), weights.unwrap_or_else(Weights::untrained));
        optimiser.resume(&weights);
        PhutballLearner { optimiser, boards: boards(&weights) }
    };
    generations(plan, job, new_learner, checkpoint, control)
}

struct PhutballLearner {
    optimiser: Optimiser,
    boards: Vec<Player>,
}

impl Learner for PhutballLearner {
    type Player = Player;
    /// With the number of its board.
    type Sample = (usize, Sample);
    type Weights = Weights;

    const SAMPLES_A_GAME: u64 = 20;
    const STUDIES: usize = 7;
    const LAST_STUDIES: usize = 50;

    fn player(&self, index: usize) -> &Player {
        &self.boards[index % self.boards.len()]
    }

    fn record(play: TrainingGame<Player>) -> Vec<u8> {
        let rules = &play.player.rules;
        self_play::game(play).iter().flat_map(|sample| sample.line(rules).into_bytes()).collect()
    }

    fn samples(&self, index: usize, record: &[u8]) -> Option<Vec<Self::Sample>> {
        let board = index % self.boards.len();
        let sample = |line| Some((board, Sample::read(line, &self.boards[board].rules)?));
        str::from_utf8(record).ok()?.lines().map(sample).collect()
    }

    /// The peak rate sinks as the plan goes on.
    fn fit(&mut self, lesson: Lesson<Self::Sample>) {
        let peak = RATE * (1.0 - 0.6 * lesson.progress);
        lesson.in_batches(BATCH, |batch, share| {
            for (index, (board, sample)) in batch.iter().enumerate() {
                // The policy takes twice as long as the value, and needs less study.
                let (mirrored, with_move) = (index % 2 == 0, index < BATCH / 2);
                self.optimiser.study(&self.boards[*board], sample, mirrored, with_move, 1.0);
            }
            self.optimiser.step(peak * share);
        });
    }

    fn adopt(&mut self, held_out: &[Self::Sample]) -> (Weights, Loss) {
        let weights = self.optimiser.quantised();
        let (mut values, mut policies) = (Vec::new(), Vec::new());
        for (board, sample) in held_out {
            let (value, policy) =
                self.optimiser.study(&self.boards[*board], sample, false, true, 0.0);
            values.extend(value.map(f64::from));
            policies.extend(policy.map(f64::from));
        }
        let mean = |losses: Vec<f64>| {
            (!losses.is_empty()).then(|| losses.iter().sum::<f64>() / losses.len() as f64)
        };
        self.boards = boards(&weights);
        (weights, Loss { value: mean(values), policy: mean(policies) })
    }
}
