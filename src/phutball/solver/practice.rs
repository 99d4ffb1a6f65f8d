//! Teaches the cost net by self-play.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::estimate::{Cost, CostNet, CostSample, UNHURRIED, squashed, unsquashed};
use super::pitch::{Pitch, Play, ProverPosition, Turn};
use super::survey::Survey;
use crate::runtime::{Budget, hash};

const LONGEST_GAME: usize = 80;
const MOST_JUMPS: usize = 200;
/// A game stops when the attacker's win looks this costly.
const HOPELESS: Cost = 80.0;
/// What a ply adds to a cost, so that a line which goes round in circles looks ever worse.
const PLY: Cost = 0.1;
/// How far a target rests on what followed in the game, rather than on the next estimate.
const HINDSIGHT: f32 = 0.7;
/// The most samples kept, and how many of them are learnt again for each new one.
const MEMORY: u64 = 50_000;
const REPLAYS: usize = 2;

/// A position's moves, and the cost after each.
struct Outlook {
    turn: Turn,
    plays: Vec<Play>,
    costs: Vec<Cost>,
}

impl Outlook {
    fn new<const W: usize>(
        net: &CostNet,
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        survey: &Survey<W>,
    ) -> Self {
        let jumps = pitch.jumps(state, MOST_JUMPS).0;
        let mut plays: Vec<_> = survey.live_plays(pitch, state, &jumps).collect();
        let estimator = net.after(pitch, state);
        let mut costs: Vec<_> = plays.iter().map(|&play| estimator.cost(play)).collect();
        if let (Some(&Play::PASS), Some(&after_pass)) = (plays.last(), costs.last()) {
            for (play, cost) in estimator.ambushes(after_pass) {
                plays.push(play);
                costs.push(cost);
            }
        } else if costs.iter().all(|&cost| cost > UNHURRIED) {
            for play in survey.preparing_points(pitch, state).cells().map(Play::place) {
                plays.push(play);
                costs.push(estimator.cost(play));
            }
        }
        Self { turn: state.turn, plays, costs }
    }

    /// The attacker needs the cheapest move, and the defender's must all be paid.
    fn cost(&self) -> Cost {
        let costs = self.costs.iter().copied();
        if self.turn == Turn::Attacker {
            return costs.fold(f32::INFINITY, f32::min) + PLY;
        }
        let most = costs.clone().fold(0.0, f32::max);
        // The pass stands for the placements in its lemma's zone, which grows with its cost.
        let copies = |play, cost| if play == Play::PASS { 1.0 + cost } else { 1.0 };
        let sizes = costs.zip(&self.plays).map(|(it, &play)| copies(play, it) * (it - most).exp());
        if most.is_finite() { most + sizes.sum::<f32>().ln() + PLY } else { most }
    }

    /// Picks a move that leaves the game open, the better ones more often.
    fn choose(&self, random: &mut Xoshiro256PlusPlus) -> Option<usize> {
        // A proof meets every defence but only good attacks, so the defender strays more.
        let (sign, heat) = if self.turn == Turn::Attacker { (-1.0, 0.04) } else { (1.0, 0.08) };
        let heat = if random.random_ratio(1, 10) { 8.0 * heat } else { heat };
        let open = self.costs.iter().enumerate().filter(|(_, cost)| cost.is_normal());
        let scored = open.map(|(index, cost)| {
            let gumbel = -(-random.random_range(1e-7..1.0f32).ln()).ln();
            (index, sign * cost.ln() + heat * gumbel)
        });
        let best = scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
        best.filter(|&index| self.costs[index] < HOPELESS)
    }
}

/// Plays one game, and returns its positions from the last to the first.
fn play_game<const W: usize>(
    net: &CostNet,
    (pitch, mut state): (&Pitch<W>, ProverPosition<W>),
    seed: u64,
    budget: &Budget,
) -> Vec<CostSample> {
    let (mut random, mut steps) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
    while steps.len() < LONGEST_GAME
        && budget.check().is_ok()
        && let Some(survey) = Survey::of(pitch, &state)
    {
        let outlook = Outlook::new(net, pitch, &state, &survey);
        let played = outlook.choose(&mut random);
        let play = played.map(|played| outlook.plays[played]);
        // A proof meets men that change no jump as yet, so the net must know them too.
        let is_stray = state.turn == Turn::Defender && random.random_ratio(1, 12);
        steps.push((
            CostSample::new(pitch, &state, &survey),
            outlook,
            played.filter(|_| !is_stray),
        ));
        let Some(mut play) = play else { break };
        if is_stray {
            let quiet = survey.quiet_points(pitch, &state);
            play = quiet.cells().choose(&mut random).map_or(play, Play::place);
        }
        state = pitch.play(&state, play);
    }
    let mut later = None;
    let samples = steps.into_iter().rev().map(|(mut sample, mut outlook, played)| {
        if let (Some(later), Some(played)) = (later, played) {
            let cost = &mut outlook.costs[played];
            *cost = unsquashed(HINDSIGHT * later + (1.0 - HINDSIGHT) * squashed(*cost));
        }
        sample.target = *later.insert(squashed(outlook.cost()));
        sample
    });
    samples.collect()
}

/// The samples of recent games.
#[derive(Default)]
pub(super) struct Practice {
    memory: Vec<CostSample>,
    seen: usize,
}

impl Practice {
    pub(super) fn bytes(&self) -> u64 {
        (self.memory.len() * size_of::<CostSample>()) as u64
    }

    /// Plays a game from each of `starts`, and returns the number of positions played. The games
    /// are all played before any is learnt from, so that threads do not change them.
    pub(super) fn take<const W: usize>(
        &mut self,
        net: &mut CostNet,
        starts: &[(&Pitch<W>, ProverPosition<W>)],
        seed: u64,
        rate: f32,
        budget: &Budget,
    ) -> u64 {
        let game =
            |(number, &start)| play_game(net, start, hash::mix(seed) ^ number as u64, budget);
        let games: Vec<_> = match budget.threads {
            1 => starts.iter().enumerate().map(game).collect(),
            _ => starts.par_iter().enumerate().map(game).collect(),
        };
        let (mut random, before) = (Xoshiro256PlusPlus::seed_from_u64(seed), self.seen);
        let kept = (budget.bytes / 16 / size_of::<CostSample>() as u64).clamp(1, MEMORY) as usize;
        for sample in games.into_iter().flatten() {
            net.learn(&sample, rate);
            match self.memory.get_mut(self.seen % kept) {
                Some(oldest) => *oldest = sample,
                None => self.memory.push(sample),
            }
            self.seen += 1;
            for _ in 0..REPLAYS {
                net.learn(&self.memory[random.random_range(0..self.memory.len())], rate);
            }
        }
        (self.seen - before) as u64
    }
}
