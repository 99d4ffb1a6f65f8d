//! Teaches the estimator by self-play from the position that is being solved.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::estimate::{Cost, Features, Survey, features, squashed, unsquashed};
use super::pitch::{Play, State, Turn};
use super::search::Prover;
use crate::runtime::{Budget, hash};

const LONGEST_GAME: usize = 60;
const MOST_JUMPS: usize = 200;
/// A game stops when the attacker's win looks this costly.
const HOPELESS: Cost = 60.0;
/// What a ply adds to a cost, so that a line which goes round in circles looks ever worse.
const PLY: Cost = 0.1;
/// How far a target rests on what followed in the game, rather than on the next estimate.
const HINDSIGHT: f32 = 0.7;
/// The most samples kept, and how many of them are learnt again for each new one.
const MEMORY: u64 = 50_000;
const REPLAYS: usize = 2;

struct Sample {
    turn: Turn,
    features: Features,
    target: f32,
}

/// The cost of a position, from the costs after its moves: the attacker needs the cheapest, and
/// the defender's must all be paid.
fn backed_up(turn: Turn, costs: &[Cost]) -> Cost {
    if turn == Turn::Attacker {
        return costs.iter().copied().fold(f32::INFINITY, f32::min) + PLY;
    }
    match costs.iter().copied().fold(0.0, f32::max) {
        f32::INFINITY => f32::INFINITY,
        most => most + costs.iter().map(|cost| (cost - most).exp()).sum::<f32>().ln() + PLY,
    }
}

/// The moves of a position and their costs, unless the mover can score.
fn look<const W: usize>(
    prover: &Prover<W>,
    state: &State<W>,
) -> Option<(Survey<W>, Vec<Play>, Vec<Cost>)> {
    let pitch = &prover.theory.pitch;
    let survey = Survey::of(pitch, state)?;
    let plays: Vec<_> =
        survey.live_plays(pitch, state, &pitch.jumps(state, MOST_JUMPS).0).collect();
    let judge = prover.estimator.after(pitch, state);
    let costs = plays.iter().map(|&play| judge.cost(play)).collect();
    Some((survey, plays, costs))
}

/// The cost of the root, looking one ply ahead.
pub(super) fn outlook<const W: usize>(prover: &Prover<W>) -> Cost {
    let root = &prover.theory.root;
    look(prover, root).map_or(f32::INFINITY, |(.., costs)| backed_up(root.turn, &costs))
}

/// Picks a move that leaves the game open, the better ones more often.
fn choose(turn: Turn, costs: &[Cost], random: &mut Xoshiro256PlusPlus) -> Option<usize> {
    // A proof meets every defence but only good attacks, so the defender strays more.
    let (sign, heat) = if turn == Turn::Attacker { (-1.0, 0.04) } else { (1.0, 0.08) };
    let heat = if random.random_ratio(1, 10) { 8.0 * heat } else { heat };
    let open = costs.iter().enumerate().filter(|(_, cost)| cost.is_normal());
    let scored = open.map(|(index, cost)| {
        let gumbel = -(-random.random_range(1e-7..1.0f32).ln()).ln();
        (index, sign * cost.ln() + heat * gumbel)
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Plays one game, and returns its positions from the last to the first.
fn play_game<const W: usize>(prover: &Prover<W>, seed: u64, budget: &Budget) -> Vec<Sample> {
    let (pitch, mut state) = (&prover.theory.pitch, prover.theory.root);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut steps = Vec::new();
    while steps.len() < LONGEST_GAME
        && budget.check().is_ok()
        && let Some((survey, plays, costs)) = look(prover, &state)
    {
        let played = choose(state.turn, &costs, &mut random).filter(|&at| costs[at] < HOPELESS);
        steps.push((state.turn, features(pitch, &state, &survey), costs, played));
        let Some(played) = played else { break };
        state = pitch.play(&state, plays[played]);
    }
    let mut later = None;
    let samples = steps.into_iter().rev().map(|(turn, features, mut costs, played)| {
        if let (Some(later), Some(played)) = (later, played) {
            let blend = HINDSIGHT * later + (1.0 - HINDSIGHT) * squashed(costs[played]);
            costs[played] = unsquashed(blend);
        }
        Sample { turn, features, target: *later.insert(squashed(backed_up(turn, &costs))) }
    });
    samples.collect()
}

/// The samples of recent games.
#[derive(Default)]
pub(super) struct Practice {
    memory: Vec<Sample>,
    seen: usize,
}

impl Practice {
    pub(super) fn bytes(&self) -> u64 {
        (self.memory.len() * size_of::<Sample>()) as u64
    }

    /// Returns the number of positions played. The games are all played before any is learnt from,
    /// so that threads do not change them.
    pub(super) fn take<const W: usize>(
        &mut self,
        prover: &mut Prover<W>,
        games: u64,
        seed: u64,
        rate: f32,
        budget: &Budget,
    ) -> u64 {
        let game = |number: u64| play_game(prover, hash::mix(seed) ^ number, budget);
        let games: Vec<_> = match budget.threads {
            1 => (0..games).map(game).collect(),
            _ => (0..games).into_par_iter().map(game).collect(),
        };
        let (mut random, before) = (Xoshiro256PlusPlus::seed_from_u64(seed), self.seen);
        let kept = (budget.bytes / 16 / size_of::<Sample>() as u64).clamp(1, MEMORY) as usize;
        let mut learn = |sample: &Sample| {
            prover.estimator.0[sample.turn as usize].learn(&sample.features, sample.target, rate);
        };
        for sample in games.into_iter().flatten() {
            learn(&sample);
            match self.memory.get_mut(self.seen % kept) {
                Some(oldest) => *oldest = sample,
                None => self.memory.push(sample),
            }
            self.seen += 1;
            for _ in 0..REPLAYS {
                learn(&self.memory[random.random_range(0..self.memory.len())]);
            }
        }
        (self.seen - before) as u64
    }
}
