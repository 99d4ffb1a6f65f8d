//! Plays a generation's games on several threads, and sets some aside to measure the loss.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::{Error, Plan, pool};
use crate::runtime::{Control, hash};
use crate::search::Searcher;

/// One game in this many is never fitted.
const HELD_OUT_EVERY: usize = 20;

pub(super) struct Played<S> {
    pub(super) fitted: Vec<S>,
    pub(super) held_out: Vec<S>,
}

/// Each game has its own random stream and an empty table, so threads change nothing.
pub(super) fn play<S: Send>(
    plan: &Plan,
    generation: u32,
    control: &Control,
    game: impl Fn(usize, &mut Searcher, &mut Xoshiro256PlusPlus) -> Vec<S> + Sync,
) -> Result<Played<S>, Error> {
    let (seed, games) = (hash::mix(plan.seed) ^ u64::from(generation) << 32, plan.games);
    control.begin(Some(games.into()));
    let play_one = |searcher: &mut Result<Searcher, _>, index: u32| {
        let searcher = searcher.as_mut().map_err(|error| Error::Memory(Clone::clone(error)))?;
        searcher.clear();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ u64::from(index));
        let samples = game(index as usize, searcher, &mut random);
        control.advance(1);
        if control.is_stopped() { Err(Error::Stopped) } else { Ok(samples) }
    };
    let all = || (0..games).into_par_iter().map_init(|| Searcher::new(1), play_one).collect();
    let games: Result<Vec<Vec<S>>, Error> = pool(plan.threads)?.install(all);
    let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
    for (index, game) in games?.into_iter().enumerate() {
        if (index + 1) % HELD_OUT_EVERY == 0 { &mut held_out } else { &mut fitted }.extend(game);
    }
    Ok(Played { fitted, held_out })
}
