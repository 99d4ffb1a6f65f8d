//! Fits the checkers net.

mod fit;
mod self_play;

use std::collections::VecDeque;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::games::{self, Played};
use super::{Error, Generation, Loss, Plan};
use crate::checkers::endgame::Tables;
use crate::checkers::network::Scratch;
use crate::checkers::{Network, Player};
use crate::runtime::Control;
use fit::{Learner, squash};
use self_play::{Sample, SelfPlay};

/// How many samples are studied for each new one. The last generation takes longer to settle.
const STUDIES: usize = 10;
const LAST_STUDIES: usize = 80;
const RATE: f32 = 0.002;

/// A little under the mean.
const SAMPLES_A_GAME: usize = 15;

/// Training in progress.
pub struct Trainer {
    plan: Plan,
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
        plan: Plan,
        network: Option<&Network>,
        tables: Option<Tables>,
    ) -> Result<Self, Error> {
        plan.check_room(SAMPLES_A_GAME * size_of::<Sample>())?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(plan.seed);
        let learner = network.map_or_else(|| Learner::untrained(&mut random), Learner::resuming);
        let (recent, sizes) = (Vec::new(), VecDeque::new());
        Ok(Self { plan, done: 0, learner, tables, recent, sizes, random })
    }

    /// Plays and fits the next generation, or returns `None` when the plan is complete.
    pub fn advance(&mut self, control: &Control) -> Result<Option<Generation<Network>>, Error> {
        if self.done == self.plan.generations {
            return Ok(None);
        }
        let number = self.done + 1;
        let nodes = self.plan.stage(number).1;
        let player = &Player::new(self.learner.quantised()).guided_by(self.tables.clone());
        let Played { fitted, held_out } =
            games::play(&self.plan, number, control, |_, searcher, random| {
                SelfPlay { player, nodes, searcher, random, control }.game()
            })?;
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
