//! Trains the built-in cost net, by practice on boards of many sizes.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::estimate::CostNet;
use super::pitch::{Pitch, ProverPosition, Turn};
use super::practice::Practice;
use crate::game::Side;
use crate::phutball::{Options, Phutball, Setup, Size};
use crate::runtime::{Budget, Stop, hash};

/// Most games are on the boards that are just solved, or next to be. The rest are on any.
const FRONTIER: [(u64, u64); 9] =
    [(11, 11), (12, 12), (12, 12), (13, 13), (13, 13), (13, 13), (14, 14), (15, 15), (15, 15)];
const GAMES_AT_ONCE: usize = 16;
const FIRST_RATE: f32 = 0.05;

/// The start of a board, at times with the defender to move or with some men strewn about.
fn opening(random: &mut Xoshiro256PlusPlus) -> Option<(Pitch<5>, ProverPosition<5>)> {
    let (rows, columns) = match random.random_ratio(4, 5) {
        true => *FRONTIER.choose(random)?,
        false => (random.random_range(5..=17), random.random_range(1..=15)),
    };
    let size = Size::new(rows, columns).ok()?;
    let pitch = Pitch::new(Phutball::new(size, Options::default()).ok()?, Side::First);
    let mut state = pitch.state(&pitch.game.position(&Setup::start(size)).ok()?);
    if random.random_ratio(1, 6) {
        for _ in 0..random.random_range(0..rows) {
            state.men.insert(pitch.vacant(&state).cells().choose(random)?);
        }
        state.turn = *[Turn::Attacker, Turn::Defender].choose(random)?;
    }
    Some((pitch, state))
}

/// Teaches a net from random weights, on `budget.nodes` positions.
pub(super) fn train(seed: u64, budget: &Budget) -> Result<CostNet, Stop> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut net, mut practice, mut done) = (CostNet::random(&mut random), Practice::default(), 0);
    budget.control.begin(Some(budget.nodes));
    while done < budget.nodes {
        let openings: Vec<_> = (0..GAMES_AT_ONCE).filter_map(|_| opening(&mut random)).collect();
        let starts: Vec<_> = openings.iter().map(|(pitch, state)| (pitch, *state)).collect();
        let rate = FIRST_RATE * (1.01 - done as f32 / budget.nodes as f32);
        let played = practice.take(&mut net, &starts, hash::mix(seed) ^ done, rate, budget).max(1);
        budget.check()?;
        budget.control.advance(played);
        done += played;
    }
    Ok(net)
}
