//! Plays a generation's games, and sets some aside to measure the loss.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::checkpoint::{Batch, Checkpoint};
use super::error::{Error, pool};
use super::plan::TrainingPlan;
use crate::runtime::{Control, hash};

/// One game in this many is never fitted.
const HELD_OUT_EVERY: usize = 20;

/// The games of one generation.
pub(super) struct Games<P> {
    pub(super) player: P,
    pub(super) nodes: u64,
    pub(super) plan: TrainingPlan,
    pub(super) generation: u32,
}

impl<P> Games<P> {
    /// Each game has its own random stream, so threads change nothing.
    pub(super) fn random(&self, index: usize) -> Xoshiro256PlusPlus {
        let seed = hash::mix(self.plan.seed) ^ u64::from(self.generation) << 32;
        Xoshiro256PlusPlus::seed_from_u64(seed ^ index as u64)
    }

    /// The samples to be fitted, and those held out.
    pub(super) fn play<S>(
        &self,
        checkpoint: &mut Checkpoint,
        control: &Control,
    ) -> Result<(Vec<S>, Vec<S>), Error>
    where
        Self: Batch<Found = Vec<S>>,
    {
        control.begin(Some(self.plan.games.into()));
        let (games, threads) = (self.plan.games as usize, pool(self.plan.threads)?);
        let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
        for (number, game) in (1..).zip(checkpoint.run(self, games, &threads, control)?) {
            if number % HELD_OUT_EVERY == 0 { &mut held_out } else { &mut fitted }.extend(game);
        }
        Ok((fitted, held_out))
    }
}
