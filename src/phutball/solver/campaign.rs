//! Rounds of practice and search, each twice as long as the last, for both sides in turn.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::deduce::Theory;
use super::estimate::Estimator;
use super::graph::{Graph, Numbers};
use super::pitch::State;
use super::practice::{Lesson, Practice, outlook};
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

/// The attempt to prove one side's win.
pub(super) struct Attempt<const W: usize> {
    pub(super) prover: Prover<W>,
    pub(super) root: State<W>,
    /// Even the full-width search has failed.
    pub(super) is_exhausted: bool,
    practice: Practice,
}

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

/// Where a campaign stands.
pub(super) enum Standing {
    Open,
    Won(Side),
    /// Both sides have run out of things to try.
    Exhausted,
}

pub(super) struct Campaign<const W: usize> {
    /// For Up and for Down.
    pub(super) attempts: [Attempt<W>; 2],
    pub(super) schedule: Schedule,
    seed: u64,
}

impl<const W: usize> Campaign<W> {
    pub(super) fn new(question: &Question<W>, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let estimator = Estimator::new::<W>(&mut random);
        let attempts = [Side::First, Side::Second].map(|attacker| {
            let theory = Theory::new(&question.game, attacker, &question.drawn);
            let root = theory.pitch.state(&question.position);
            let (graph, estimator) = (Graph::new(), estimator.clone());
            let prover = Prover { theory, graph, width: Width::Threats, estimator };
            Attempt { prover, root, is_exhausted: false, practice: Practice::default() }
        });
        let favourite = question.position.side;
        Self {
            attempts,
            schedule: Schedule { round: 0, favourite, stage: 0, done: 0, nodes: 0 },
            seed,
        }
    }

    pub(super) fn lemmas(&self) -> u64 {
        self.attempts.iter().map(|attempt| attempt.prover.theory.library.len()).sum()
    }

    pub(super) fn standing(&self) -> Standing {
        let is_proved = |Attempt { prover: Prover { theory, .. }, root, .. }: &&Attempt<W>| {
            theory.library.covers(&theory.pitch, root, &mut 0)
        };
        match self.attempts.iter().find(is_proved) {
            Some(attempt) => Standing::Won(attempt.prover.theory.pitch.attacker),
            None if self.attempts.iter().all(|attempt| attempt.is_exhausted) => Standing::Exhausted,
            None => Standing::Open,
        }
    }

    /// Does a fraction of a second's work, on about `most` positions at most.
    pub(super) fn advance(&mut self, most: u64, budget: &Budget) -> Result<(), Stop> {
        while self.schedule.done >= self.schedule.quota() {
            self.next_stage();
        }
        let room = self.make_room(budget.bytes)?;
        let schedule = &mut self.schedule;
        let attempt = &mut self.attempts[schedule.attacker() as usize];
        let left = schedule.quota() - schedule.done;
        if attempt.is_exhausted {
            schedule.done += left;
            return Ok(());
        }
        let visited = if schedule.is_practice() {
            let rate = LEARNING_RATE * (0.02 + left as f32 / schedule.quota() as f32);
            let games = (schedule.quota().min(most) / 1024).clamp(1, 32) as usize;
            let starts = &vec![attempt.root; games];
            let lesson = Lesson { starts, seed: hash::mix(self.seed) ^ schedule.nodes, rate };
            let Prover { theory, estimator, .. } = &mut attempt.prover;
            attempt.practice.take(lesson, &theory.pitch, estimator, budget)
        } else {
            // A visit seldom adds more than a kilobyte.
            attempt.search(left.min(most).min((room / 4096).clamp(64, 1 << 16)), budget)
        };
        schedule.done += visited.max(1);
        schedule.nodes += visited.max(1);
        Ok(())
    }

    fn next_stage(&mut self) {
        let schedule = &mut self.schedule;
        // The next practice will make these numbers stale. The lemmas stay.
        self.attempts[schedule.attacker() as usize].prover.graph.shrink_to(0);
        (schedule.stage, schedule.done) = ((schedule.stage + 1) % Schedule::STAGES, 0);
        if schedule.stage == 0 {
            schedule.round += 1;
            let [up, down] = self.attempts.each_ref().map(|attempt| match attempt.is_exhausted {
                true => f32::INFINITY,
                false => {
                    outlook(&attempt.prover.theory.pitch, &attempt.prover.estimator, &attempt.root)
                }
            });
            schedule.favourite = if up <= down { Side::First } else { Side::Second };
        }
    }

    /// Forgets searched positions if memory is short, and returns the bytes that they may take.
    fn make_room(&self, bytes: u64) -> Result<u64, Stop> {
        let provers = self.attempts.each_ref().map(|attempt| &attempt.prover);
        let lemmas: u64 = provers.iter().map(|prover| prover.theory.library.bytes()).sum();
        let samples: u64 = self.attempts.iter().map(|attempt| attempt.practice.bytes()).sum();
        // An eighth is left for tables that are growing.
        let room = (bytes - bytes / 8).saturating_sub(lemmas + samples);
        if room < LEAST_ROOM.max(bytes / 16) {
            return Err(Stop::Memory);
        }
        for prover in provers.into_iter().filter(|prover| prover.graph.bytes() > room) {
            prover.graph.shrink_to(room / 2);
        }
        Ok(room)
    }
}

impl<const W: usize> Attempt<W> {
    /// Returns the number of positions visited.
    fn search(&mut self, visits: u64, budget: &Budget) -> u64 {
        let (claimed, visited) = (AtomicU64::new(0), AtomicU64::new(0));
        let has_failed = || loop {
            let share = visits.saturating_sub(claimed.fetch_add(DESCENT, Relaxed)).min(DESCENT);
            if share == 0 || budget.check().is_err() {
                return false;
            }
            let (numbers, count) = self.prover.advance(&self.root, share as u32, budget);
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
            self.is_exhausted = self.prover.width == Width::Full;
            self.prover.width = Width::Full;
            self.prover.graph.shrink_to(0);
        }
        visited.into_inner()
    }
}
