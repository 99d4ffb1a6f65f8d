//! Fits Phutball's weights to the engine's own games, starting from none.

mod fit;
mod self_play;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::learner::{Learner, Lesson, SelfPlay, generations};
use super::{Checkpoint, Error, Generation, Loss, TrainingPlan};
use crate::phutball::{Description, Model, Player};
use crate::runtime::Control;
use fit::Net;
use self_play::{Sample, boards};

/// Plays and fits a generation for each item, knowing only the rules. Take no item after an error.
pub fn train_phutball<'a>(
    plan: TrainingPlan,
    checkpoint: &'a mut Checkpoint,
    control: &'a Control,
) -> Result<impl Iterator<Item = Result<Generation<Model>, Error>>, Error> {
    let new_learner = |random: &mut Random| PhutballLearner {
        net: Net::new(random),
        boards: boards(&Model::untrained()),
    };
    generations(plan, format!("train phutball {}", plan.flags()), new_learner, checkpoint, control)
}

struct PhutballLearner {
    net: Net,
    boards: Vec<Player>,
}

impl Learner for PhutballLearner {
    type Player = Player;
    /// With the number of its board.
    type Sample = (usize, Sample);
    type Weights = Model;

    const SAMPLES_A_GAME: u64 = 20;
    const STUDIES: usize = 6;
    const LAST_STUDIES: usize = 24;

    fn player(&self, index: usize) -> &Player {
        &self.boards[index % self.boards.len()]
    }

    fn record(play: SelfPlay<Player>) -> Vec<u8> {
        let rules = &play.player.rules;
        self_play::game(play).iter().flat_map(|sample| sample.line(rules).into_bytes()).collect()
    }

    fn samples(&self, index: usize, record: &[u8]) -> Option<Vec<Self::Sample>> {
        let board = index % self.boards.len();
        let sample = |line| Some((board, Sample::read(line, &self.boards[board].rules)?));
        str::from_utf8(record).ok()?.lines().map(sample).collect()
    }

    /// The rates fall to nothing, from a share of the full ones that shrinks as the plan goes on.
    fn fit(&mut self, mut lesson: Lesson<Self::Sample>) {
        let Lesson { count, progress, control, .. } = lesson;
        let mut seen = Description::default();
        for step in (0..count).take_while(|_| !control.is_stopped()) {
            let (board, sample) = lesson.draw();
            let pace = (1.0 - 0.7 * progress) * (1.0 - step as f32 / count as f32);
            self.net.study(&self.boards[*board], sample, lesson.random.random(), pace, &mut seen);
        }
    }

    fn adopt(&mut self, held_out: &[Self::Sample]) -> (Model, Loss) {
        let (model, mut seen) = (self.net.quantised(), Description::default());
        let (mut values, mut policies) = (Vec::new(), Vec::new());
        for (board, sample) in held_out {
            let (value, policy) =
                self.net.study(&self.boards[*board], sample, false, 0.0, &mut seen);
            values.extend(value.map(f64::from));
            policies.extend(policy.map(f64::from));
        }
        let mean = |losses: Vec<f64>| {
            (!losses.is_empty()).then(|| losses.iter().sum::<f64>() / losses.len() as f64)
        };
        self.boards = boards(&model);
        (model, Loss { value: mean(values), policy: mean(policies) })
    }
}
