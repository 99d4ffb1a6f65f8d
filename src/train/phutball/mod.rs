//! Fits Phutball's weights to the engine's own games, starting from none.

mod fit;
mod self_play;

use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::learner::{Learner, generations};
use super::{Checkpoint, Error, Generation, Loss, TrainingPlan};
use crate::phutball::{Model, Player};
use crate::runtime::Control;
use crate::search::Searcher;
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
    /// With the number of its board.
    type Sample = (usize, Sample);
    type Weights = Model;

    const SAMPLES_A_GAME: u64 = 20;
    const STUDIES: usize = 6;
    const LAST_STUDIES: usize = 24;

    fn record(
        &self,
        index: usize,
        nodes: u64,
        random: &mut Random,
        searcher: &mut Searcher,
        control: &Control,
    ) -> Vec<u8> {
        let game = &self.boards[index % self.boards.len()];
        let samples = self_play::play(game, nodes, random, searcher, control);
        samples.iter().flat_map(|sample| sample.line(&game.rules).into_bytes()).collect()
    }

    fn samples(&self, index: usize, record: &[u8]) -> Option<Vec<Self::Sample>> {
        let board = index % self.boards.len();
        let sample = |line| Some((board, Sample::read(line, &self.boards[board].rules)?));
        str::from_utf8(record).ok()?.lines().map(sample).collect()
    }

    fn fit(
        &mut self,
        samples: &[Self::Sample],
        count: usize,
        progress: f32,
        random: &mut Random,
        control: &Control,
    ) {
        self.net.fit(&self.boards, samples, count, 1.0 - 0.7 * progress, random, control);
    }

    fn adopt(&mut self, held_out: &[Self::Sample]) -> (Model, Loss) {
        let (model, loss) = (self.net.quantised(), self.net.loss(&self.boards, held_out));
        self.boards = boards(&model);
        (model, loss)
    }
}
