//! Fits Phutball's weights to the engine's own games, starting from none.

mod fit;
mod logistic;
mod self_play;

use std::collections::VecDeque;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::games::Games;
use super::{Checkpoint, Error, Generation, TrainingPlan};
use crate::phutball::Model;
use crate::runtime::Control;
use fit::Net;
use self_play::Sample;

/// Well under the mean, which falls as play improves.
const SAMPLES_A_GAME: usize = 20;

/// Training in progress.
pub struct Trainer {
    plan: TrainingPlan,
    done: u32,
    model: Model,
    net: Net,
    /// The fitted positions of recent generations.
    recent: VecDeque<Vec<Sample>>,
    random: Xoshiro256PlusPlus,
}

impl Trainer {
    /// A trainer that knows only the rules.
    pub fn new(plan: TrainingPlan, checkpoint: &mut Checkpoint) -> Result<Self, Error> {
        plan.check_room(SAMPLES_A_GAME * size_of::<Sample>())?;
        checkpoint.begin(&format!("train phutball {}", plan.flags()))?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
        let net = Net::new(&mut random);
        Ok(Self { plan, done: 0, model: Model::untrained(), net, recent: VecDeque::new(), random })
    }

    /// Plays and fits the next generation, or returns `None` when the plan is complete.
    pub fn advance(
        &mut self,
        checkpoint: &mut Checkpoint,
        control: &Control,
    ) -> Result<Option<Generation<Model>>, Error> {
        let generations = self.plan.generations;
        if self.done == generations {
            return Ok(None);
        }
        let number = self.done + 1;
        let (progress, nodes) = self.plan.stage(number);
        let player = self_play::boards(&self.model);
        let games = Games { player, nodes, plan: self.plan, generation: number };
        let (fitted, held_out) = games.play(checkpoint, control)?;
        let positions = fitted.len() + held_out.len();
        self.recent.push_back(fitted);
        while self.recent.len() > (number as usize).div_ceil(2) {
            self.recent.pop_front();
        }
        let samples: Vec<&Sample> = self.recent.iter().flatten().collect();
        // A fixed amount of fitting for each new position, and more at the end to settle.
        let steps = positions * if number == generations { 24 } else { 6 };
        self.net.fit(&games.player, &samples, steps, 1.0 - 0.7 * progress, &mut self.random);
        (self.done, self.model) = (number, self.net.quantised());
        let held_out = self.net.loss(&games.player, &held_out);
        Ok(Some(Generation { number, positions, held_out, weights: self.model.clone() }))
    }
}
