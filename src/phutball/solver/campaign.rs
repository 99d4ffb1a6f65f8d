//! Rounds of practice and search, each twice as long as the last, for both sides in turn.

use std::sync::Arc;

use super::deduce::Theory;
use super::graph::Numbers;
use super::pitch::{Play, ProverPosition};
use super::practice::Practice;
use super::question::PosedProblem;
use super::record::MOST_LEMMAS;
use super::search::Prover;
use crate::game::Side;
use crate::runtime::{Budget, Stop, hash};

/// The positions of the first round's search.
const FIRST_ROUND: u64 = 256;
/// Tuning the net pays only before a search of millions of positions.
const FIRST_PRACTICE: u64 = 13;
/// The net learns little more from a longer practice.
const LONGEST_PRACTICE: u64 = 1 << 22;
const LEARNING_RATE: f32 = 0.02;
/// With fewer bytes for its positions, a search would forget as fast as it learns.
const LEAST_ROOM: u64 = 1 << 17;

/// How far the rounds have got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rounds {
    pub(super) round: u64,
    /// The side that looks likelier to win, which gets most of the round.
    pub(super) favourite: Side,
    /// The favourite practises and searches in stages 0 and 1, and the other side in 2 and 3.
    pub(super) stage: u64,
    /// The positions visited in this stage, and in all.
    pub(super) done: u64,
    pub(super) nodes: u64,
    /// The goals that have been dealt with, and those that are left.
    pub(super) goals_done: u64,
    pub(super) goals_left: u64,
}

impl Rounds {
    pub(super) const STAGES: u64 = 4;

    pub(super) fn attacker(&self) -> Side {
        if self.stage < 2 { self.favourite } else { self.favourite.opponent() }
    }

    pub(super) fn is_practice(&self) -> bool {
        self.stage.is_multiple_of(2)
    }

    fn quota(&self) -> u64 {
        // The favourite is a guess at first, so the other side's share falls only slowly.
        let handicap = if self.stage < 2 { 0 } else { (self.round * 2 / 3).min(6) };
        let whole = FIRST_ROUND << self.round.min(40);
        match self.is_practice() {
            _ if self.stage >= 2 && self.goals_left > 0 => 0,
            true if self.round < FIRST_PRACTICE => 0,
            true => (whole / 4).min(LONGEST_PRACTICE) >> handicap,
            false => whole >> handicap,
        }
    }
}

/// A position to prove on the way to the root, perhaps by a move that is chosen already.
#[derive(Clone, Copy)]
pub(super) struct SubGoal<const W: usize> {
    pub(super) state: ProverPosition<W>,
    pub(super) play: Option<Play>,
}

/// The goals of one side, which come before the root.
pub(super) struct Agenda<const W: usize> {
    pub(super) attacker: Side,
    pub(super) goals: Vec<SubGoal<W>>,
    /// A goal is only a guess, and is given up once its proof number is above this.
    pub(super) hopeless: f32,
}

pub(super) struct Campaign<const W: usize> {
    /// For Up and for Down.
    pub(super) provers: [Prover<W>; 2],
    practices: [Practice; 2],
    /// The root's last proof number for each side.
    pub(super) outlooks: [f32; 2],
    pub(super) schedule: Rounds,
    agenda: Option<Agenda<W>>,
    seed: u64,
}

impl<const W: usize> Campaign<W> {
    pub(super) fn new(question: &PosedProblem<W>, seed: u64) -> Self {
        let provers =
            [Side::First, Side::Second].map(|side| Prover::new(Theory::new(question, side)));
        let schedule = Rounds {
            round: 0,
            favourite: question.position.side,
            stage: 0,
            done: 0,
            nodes: 0,
            goals_done: 0,
            goals_left: 0,
        };
        let (practices, outlooks) = Default::default();
        Self { provers, practices, outlooks, schedule, agenda: None, seed }
    }

    /// Takes up the goals of `agenda` that the schedule has not dealt with.
    pub(super) fn follow(&mut self, agenda: Agenda<W>) {
        let schedule = &mut self.schedule;
        schedule.goals_left = (agenda.goals.len() as u64).saturating_sub(schedule.goals_done);
        if schedule.goals_left > 0 {
            schedule.favourite = agenda.attacker;
        }
        self.agenda = Some(agenda);
    }

    pub(super) fn lemmas(&self) -> u64 {
        self.provers.iter().map(|prover| u64::from(prover.theory.journal().len())).sum()
    }

    /// The memory that a save would free.
    pub(super) fn unsaved_bytes(&self) -> u64 {
        self.provers.iter().map(|prover| prover.theory.journal().bytes()).sum()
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
        let most = most.min(self.make_room(budget.bytes)?);
        let schedule = &mut self.schedule;
        let (side, left) = (schedule.attacker() as usize, schedule.quota() - schedule.done);
        let prover = &mut self.provers[side];
        let agenda = self.agenda.as_ref().filter(|_| schedule.goals_left > 0);
        let goal = agenda.map(|agenda| (agenda.goals[schedule.goals_done as usize], agenda));
        if prover.is_exhausted && goal.is_none() {
            schedule.done += left;
            return Ok(());
        }
        let (pitch, root) = (&prover.theory.pitch, prover.theory.root);
        let visited = if schedule.is_practice() {
            let rate = LEARNING_RATE * (0.02 + left as f32 / schedule.quota() as f32);
            let games = (most as usize / 256).clamp(1, 32);
            let starts = vec![(pitch, goal.map_or(root, |(goal, _)| goal.state)); games];
            let seed = hash::mix(self.seed) ^ schedule.nodes;
            self.practices[side].take(Arc::make_mut(&mut prover.net), &starts, seed, rate, budget)
        } else if let Some((SubGoal { state, play }, agenda)) = goal {
            let target = play.map_or(state, |play| pitch.play(&state, play));
            let (numbers, visited) = prover.search(&target, left.min(most), budget);
            if numbers.is_settled() || numbers.proof > agenda.hopeless {
                play.and_then(|play| prover.theory.attack(&state, play));
                schedule.goals_done += 1;
                schedule.goals_left -= 1;
            }
            visited
        } else {
            let (numbers, visited) = prover.search(&root, left.min(most), budget);
            self.outlooks[side] = numbers.proof;
            if numbers == Numbers::FAILED {
                prover.widen();
            }
            visited
        };
        schedule.done += visited.max(1);
        schedule.nodes += visited.max(1);
        Ok(())
    }

    fn next_stage(&mut self) {
        let schedule = &mut self.schedule;
        if schedule.is_practice() && schedule.done > 0 {
            // The practice has made these numbers stale. The lemmas stay.
            self.provers[schedule.attacker() as usize].graph.shrink_to(0);
        }
        (schedule.stage, schedule.done) = ((schedule.stage + 1) % Rounds::STAGES, 0);
        if schedule.stage == 0 {
            schedule.round += 1;
            let [up, down] = self.outlooks;
            if schedule.goals_left == 0 && up != down {
                schedule.favourite = if up < down { Side::First } else { Side::Second };
            }
        }
    }

    /// Forgets lemmas and positions if memory is short, and returns how many visits may be made
    /// before it is looked at again.
    pub(super) fn make_room(&mut self, bytes: u64) -> Result<u64, Stop> {
        let total = |it: &Self, part: fn(&Prover<W>) -> u64| it.provers.iter().map(part).sum();
        let library = |it: &Self| -> u64 { total(it, |prover| prover.theory.library.bytes()) };
        if library(self) > bytes / 8 * 3 {
            self.provers.iter_mut().for_each(Prover::forget_lemmas);
        }
        let samples: u64 = self.practices.iter().map(Practice::bytes).sum();
        // A quarter is left for tables that are growing.
        let room = (bytes / 4 * 3).saturating_sub(library(self) + self.unsaved_bytes() + samples);
        if room < LEAST_ROOM.max(bytes / 16) || self.lemmas() > MOST_LEMMAS - (1 << 24) {
            return Err(Stop::Memory);
        }
        if total(self, |prover| prover.graph.bytes()) > room {
            self.provers.iter().for_each(|prover| prover.graph.shrink_to(room / 5 * 2));
        }
        // A visit seldom adds more than a kilobyte.
        Ok((room / 4096).clamp(64, 1 << 16))
    }
}
