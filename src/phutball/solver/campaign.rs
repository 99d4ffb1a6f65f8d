//! Rounds of practice and search, each twice as long as the last, for both sides in turn.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::deduce::Theory;
use super::estimate::Estimator;
use super::graph::Numbers;
use super::practice::{Practice, outlook};
use super::question::Question;
use super::search::{Prover, Width};
use crate::game::Side;
use crate::runtime::{Budget, Stop, hash};

/// The positions of the first round's search.
const FIRST_ROUND: u64 = 256;
/// The networks learn little more from a longer practice.
const LONGEST_PRACTICE: u64 = 1 << 23;
const LEARNING_RATE: f32 = 0.02;
/// A thread returns to the root this often, to learn what the others have found.
const DESCENT: u64 = 2_000;
/// With fewer bytes for its positions, a search would forget as fast as it learns.
const LEAST_ROOM: u64 = 1 << 17;

/// How far the rounds have got.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub(super) round: u64,
    /// The side that looks likelier to win, which gets most of the round.
    pub(super) favourite: Side,
    /// The favourite practises and searches in stages 0 and 1, and the other side in 2 and 3.
    pub(super) stage: u64,
    /// The positions visited in this stage, and in all.
    pub(super) done: u64,
    pub(super) nodes: u64,
}

impl Schedule {
    pub(super) const STAGES: u64 = 4;

    pub(super) fn attacker(&self) -> Side {
        if self.stage < 2 { self.favourite } else { self.favourite.opponent() }
    }

    pub(super) fn is_practice(&self) -> bool {
        self.stage.is_multiple_of(2)
    }

    fn quota(&self) -> u64 {
        // The favourite is a guess at first, so the other side's share falls only slowly.
        let handicap = if self.stage < 2 { 0 } else { (self.round / 2).min(5) };
        let whole = FIRST_ROUND << self.round.min(40);
        match self.is_practice() {
            true if self.round == 0 => 0,
            true => whole.min(LONGEST_PRACTICE) >> handicap,
            false => whole >> handicap,
        }
    }
}

pub(super) struct Campaign<const W: usize> {
    /// For Up and for Down.
    pub(super) provers: [Prover<W>; 2],
    practices: [Practice; 2],
    pub(super) schedule: Schedule,
    seed: u64,
}

impl<const W: usize> Campaign<W> {
    pub(super) fn new(question: &Question<W>, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let estimator = Estimator::new::<W>(&mut random);
        let provers = [Side::First, Side::Second]
            .map(|attacker| Prover::new(Theory::new(question, attacker), estimator.clone()));
        let favourite = question.position.side;
        let schedule = Schedule { round: 0, favourite, stage: 0, done: 0, nodes: 0 };
        Self { provers, practices: Default::default(), schedule, seed }
    }

    pub(super) fn lemmas(&self) -> u64 {
        self.provers.iter().map(|prover| prover.theory.library.len()).sum()
    }

    /// Whether a win is proved, or both sides have run out of things to try.
    pub(super) fn is_over(&self) -> bool {
        self.provers.iter().any(|prover| prover.theory.conclusion().is_some())
            || self.provers.iter().all(|prover| prover.is_exhausted)
    }

    /// Does a fraction of a second's work, on about `most` positions at most.
    pub(super) fn advance(&mut self, most: u64, budget: &Budget) -> Result<(), Stop> {
        while self.schedule.done >= self.schedule.quota() {
            self.next_stage();
        }
        let room = self.make_room(budget.bytes)?;
        let schedule = &mut self.schedule;
        let side = schedule.attacker() as usize;
        let prover = &mut self.provers[side];
        let left = schedule.quota() - schedule.done;
        if prover.is_exhausted {
            schedule.done += left;
            return Ok(());
        }
        let visited = if schedule.is_practice() {
            let rate = LEARNING_RATE * (0.02 + left as f32 / schedule.quota() as f32);
            let games = (schedule.quota().min(most) / 1024).clamp(1, 32);
            let seed = hash::mix(self.seed) ^ schedule.nodes;
            self.practices[side].take(prover, games, seed, rate, budget)
        } else {
            // A visit seldom adds more than a kilobyte.
            prover.search(left.min(most).min((room / 4096).clamp(64, 1 << 16)), budget)
        };
        schedule.done += visited.max(1);
        schedule.nodes += visited.max(1);
        Ok(())
    }

    fn next_stage(&mut self) {
        let schedule = &mut self.schedule;
        // The next practice will make these numbers stale. The lemmas stay.
        self.provers[schedule.attacker() as usize].graph.shrink_to(0);
        (schedule.stage, schedule.done) = ((schedule.stage + 1) % Schedule::STAGES, 0);
        if schedule.stage == 0 {
            schedule.round += 1;
            let cost = |it: &Prover<W>| if it.is_exhausted { f32::INFINITY } else { outlook(it) };
            let [up, down] = self.provers.each_ref().map(cost);
            schedule.favourite = if up <= down { Side::First } else { Side::Second };
        }
    }

    /// Forgets searched positions if memory is short, and returns the bytes that they may take.
    fn make_room(&self, bytes: u64) -> Result<u64, Stop> {
        let lemmas: u64 = self.provers.iter().map(|prover| prover.theory.library.bytes()).sum();
        let samples: u64 = self.practices.iter().map(Practice::bytes).sum();
        // An eighth is left for tables that are growing.
        let room = (bytes - bytes / 8).saturating_sub(lemmas + samples);
        if room < LEAST_ROOM.max(bytes / 16) {
            return Err(Stop::Memory);
        }
        for prover in self.provers.iter().filter(|prover| prover.graph.bytes() > room) {
            prover.graph.shrink_to(room / 2);
        }
        Ok(room)
    }
}

impl<const W: usize> Prover<W> {
    /// Returns the number of positions visited.
    fn search(&mut self, visits: u64, budget: &Budget) -> u64 {
        let (claimed, visited) = (AtomicU64::new(0), AtomicU64::new(0));
        let has_failed = || loop {
            let share = visits.saturating_sub(claimed.fetch_add(DESCENT, Relaxed)).min(DESCENT);
            if share == 0 || budget.check().is_err() {
                return false;
            }
            let (numbers, count) = self.advance(share as u32, budget);
            visited.fetch_add(count.into(), Relaxed);
            if numbers.is_settled() {
                return numbers == Numbers::FAILED;
            }
        };
        let failed = match budget.threads {
            1 => has_failed(),
            _ => rayon::broadcast(|_| has_failed()).contains(&true),
        };
        if failed {
            self.is_exhausted = self.width == Width::Full;
            self.width = Width::Full;
            self.graph.shrink_to(0);
        }
        visited.into_inner()
    }
}
