//! Depth-first proof-number search, which turns each position that it wins into a lemma.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::deduce::{Gap, Theory};
use super::estimate::CostNet;
use super::graph::{Claim, Edge, Node, Numbers, ProofGraph, lock};
use super::pitch::{Play, ProverPosition, Turn};
use crate::runtime::Budget;

/// A longer line is given up.
const LONGEST_LINE: usize = 300;

/// An attack, or a defence, is searched until it looks this much worse than the next.
const PATIENCE: [f32; 2] = [1.5, 3.0];

/// For each visit below a position, the most that its disproof number may be. A new position
/// starts as if it had had some visits.
const MOST_PER_VISIT: f32 = 0.03;
const FIRST_VISITS: f32 = 20.0;

/// For each visit below a position, the least that its proof number may be.
const LEAST_PER_VISIT: f32 = 0.04;

/// A thread returns to the goal this often, to learn what the others have found.
const DESCENT: u32 = 500;

/// A defence that another thread is searching looks this much less urgent.
const CROWDING: f32 = 8.0;

/// Which placements are searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    /// Those that change the jumps, or look strong. A line that fails against a pass is given up.
    Threats,
    /// All of them, so that zugzwang is found too.
    Full,
}

/// The search for one side's win, which all threads share.
pub(super) struct Prover<const W: usize> {
    pub(super) theory: Theory<W>,
    pub(super) graph: ProofGraph<W>,
    pub(super) width: Width,
    /// Even the full-width search has failed.
    pub(super) is_exhausted: bool,
    pub(super) net: Arc<CostNet>,
}

impl<const W: usize> Prover<W> {
    pub(super) fn new(theory: Theory<W>) -> Self {
        let (graph, net) = (ProofGraph::new(), CostNet::built_in());
        Self { theory, graph, width: Width::Threats, is_exhausted: false, net }
    }

    /// Visits about `visits` positions at most, and returns the numbers of `goal` and the count.
    pub(super) fn search(
        &self,
        goal: &ProverPosition<W>,
        visits: u64,
        budget: &Budget,
    ) -> (Numbers, u64) {
        let team = &Team::new(visits, budget.threads);
        let unlimited = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
        let work = |thread: usize| {
            let mut latest = None::<Numbers>;
            while team.has_visits_left()
                && !latest.is_some_and(|numbers| numbers.is_settled() || budget.check().is_err())
            {
                team.is_recalled[thread].store(false, Relaxed);
                let mut descent =
                    Descent { prover: self, budget, team, thread, line: Vec::new(), visits: 0 };
                latest = Some(descent.visit(goal, unlimited));
            }
            latest
        };
        let found = match budget.threads {
            1 => vec![work(0)],
            _ => rayon::broadcast(|thread| work(thread.index())),
        };
        let found = found.into_iter().flatten();
        let numbers = found.min_by_key(|it| (*it != Numbers::PROVED, *it != Numbers::FAILED));
        (numbers.unwrap_or(Numbers::of(1.0)), team.visits.load(Relaxed))
    }

    /// After a failure, turns to every move, or else gives up.
    pub(super) fn widen(&mut self) {
        self.is_exhausted = self.width == Width::Full;
        self.width = Width::Full;
        self.graph.shrink_to(0);
    }

    pub(super) fn forget_lemmas(&mut self) {
        let conclusion = self.theory.conclusion();
        self.theory.library.halve(&self.theory.pitch, conclusion);
        self.graph.reopen();
    }

    /// Tries to turn what is known of the moves into a lemma. If the defender has moves left that
    /// no lemma answers, they become the node's open edges.
    fn conclude(&self, state: &ProverPosition<W>, node: &mut Node) -> bool {
        if state.turn == Turn::Attacker {
            let mut won = node.edges.iter_mut().filter(|edge| edge.numbers == Numbers::PROVED);
            return won.any(|edge| {
                edge.numbers = Numbers::FAILED;
                self.theory.attack(state, edge.play).is_some()
            });
        }
        let open = match self.theory.defend(state) {
            Ok(_) => return true,
            Err(Gap::Open(plays)) => self.theory.pitch.distinct(state, plays.into_iter()),
            Err(Gap::Hopeless) => Vec::new(),
        };
        let mut unlisted = vec![true; open.len()];
        for edge in &mut node.edges {
            match open.binary_search(&edge.play) {
                Ok(index) => unlisted[index] = false,
                Err(_) => edge.numbers = Numbers::PROVED,
            }
        }
        let plays = open.into_iter().zip(unlisted).filter_map(|(play, new)| new.then_some(play));
        self.graph.extend(node, &self.edges(state, plays));
        if node.edges.iter().all(|edge| edge.numbers == Numbers::PROVED) {
            self.graph.extend(node, &[Edge { play: Play::PASS, numbers: Numbers::FAILED }]);
        }
        false
    }
}

/// The edge to search next, with the mover's numbers for the node and for the runner-up. The
/// mover's proof number is the least over its moves, and its disproof number the sum.
struct NextEdge {
    total: Numbers,
    best: usize,
    runner_up: f32,
}

impl NextEdge {
    fn new(turn: Turn, node: &Node, work: f32) -> Self {
        let mut total = Numbers::FAILED;
        let (mut best, mut least, mut runner_up) = (0, f32::INFINITY, f32::INFINITY);
        for (index, edge) in node.edges.iter().enumerate() {
            let Numbers { mut proof, disproof } = edge.numbers.seen_by(turn);
            total = Numbers { proof: total.proof.min(proof), disproof: total.disproof + disproof };
            // Every defence must be answered, so threads spread over those and share one attack.
            if turn == Turn::Defender && node.busy.iter().any(|claim| claim.edge == index as u32) {
                proof *= CROWDING;
            }
            if proof < least {
                (best, runner_up, least) = (index, least, proof);
            } else {
                runner_up = runner_up.min(proof);
            }
        }
        if !total.is_settled() {
            total.disproof = match turn {
                // Placements transpose, so the sum counts the same few positions ever more often.
                Turn::Attacker => total.disproof.min(MOST_PER_VISIT * (FIRST_VISITS + work)),
                // An attack with one reply at each step looks cheap however long it has failed.
                Turn::Defender => total.disproof.clamp(LEAST_PER_VISIT * work, 1e30),
            };
        }
        Self { total, best, runner_up }
    }
}

/// The threads of one search. They share a quota of visits, so that none waits for another.
struct Team {
    quota: u64,
    visits: AtomicU64,
    /// For each thread, whether a position on its line has been proved by another.
    is_recalled: Vec<AtomicBool>,
}

impl Team {
    fn new(quota: u64, threads: usize) -> Self {
        let is_recalled = (0..threads).map(|_| AtomicBool::new(false)).collect();
        Self { quota, visits: AtomicU64::new(0), is_recalled }
    }

    fn has_visits_left(&self) -> bool {
        self.visits.load(Relaxed) < self.quota
    }
}

/// One thread's way down from the root.
struct Descent<'a, const W: usize> {
    prover: &'a Prover<W>,
    budget: &'a Budget<'a>,
    team: &'a Team,
    thread: usize,
    line: Vec<ProverPosition<W>>,
    visits: u32,
}

impl<const W: usize> Descent<'_, W> {
    fn must_return(&self) -> bool {
        self.visits >= DESCENT
            || !self.team.has_visits_left()
            || self.team.is_recalled[self.thread].load(Relaxed)
            || self.budget.check().is_err()
    }

    /// Drops a position that is proved, and recalls the threads that are still below it.
    fn retire(&self, state: &ProverPosition<W>, node: &Node) {
        self.prover.graph.remove(state, node);
        for claim in &node.busy {
            self.team.is_recalled[claim.thread as usize].store(true, Relaxed);
        }
    }

    /// Searches until one of the numbers reaches its limit.
    fn visit(&mut self, state: &ProverPosition<W>, limits: Numbers) -> Numbers {
        let Prover { theory, graph, .. } = self.prover;
        let (state, before) = (&theory.pitch.canonical(state), self.visits);
        self.visits += 1;
        self.team.visits.fetch_add(1, Relaxed);
        // This depends on the line, but a failure is never taken for a fact.
        if self.line.len() == LONGEST_LINE || self.line.contains(state) {
            return Numbers::FAILED;
        }
        let known = graph.get(state);
        let mut checked = known.as_ref().map_or(0, |node| lock(node).checked);
        if theory.library.covers(&theory.pitch, state, &mut checked) {
            known.inspect(|node| self.retire(state, &lock(node)));
            return Numbers::PROVED;
        }
        let expanded = || self.prover.expand(state).map(|node| graph.insert(state, node));
        let shared = match known.map_or_else(expanded, Ok) {
            Ok(node) => node,
            Err(settled) => return settled,
        };
        self.line.push(*state);
        let (turn, limits) = (state.turn, limits.seen_by(state.turn));
        let mut node = lock(&shared);
        let mut has_news = false;
        let numbers = loop {
            let work = node.work.saturating_add(self.visits - before) as f32;
            let NextEdge { total, best, runner_up } = NextEdge::new(turn, &node, work);
            if std::mem::take(&mut has_news) || total.seen_by(turn) == Numbers::PROVED {
                if self.prover.conclude(state, &mut node) {
                    self.retire(state, &node);
                    break Numbers::PROVED;
                }
                continue;
            }
            if total.proof == 0.0
                || total.proof >= limits.proof
                || total.disproof >= limits.disproof
                || self.must_return()
            {
                break total.seen_by(turn);
            }
            let edge = node.edges[best];
            if (turn, edge.play) == (Turn::Attacker, Play::PASS) {
                let others = self.prover.other_attacks(state, &mut node);
                graph.extend(&mut node, &others);
                continue;
            }
            // Each limit is above the present number, so that the visit does some work.
            let now = edge.numbers.seen_by(turn);
            let limits = Numbers {
                proof: (runner_up * PATIENCE[turn as usize])
                    .min(limits.proof)
                    .max(now.proof * 1.01),
                disproof: (limits.disproof - total.disproof + now.disproof)
                    .max(now.disproof * 1.01),
            };
            let claim = Claim { edge: best as u32, thread: self.thread as u32 };
            node.busy.push(claim);
            drop(node);
            let found = self.visit(&theory.pitch.play(state, edge.play), limits.seen_by(turn));
            node = lock(&shared);
            node.release(claim, found);
            // The lemma that answers a pass answers every placement outside its zone too.
            has_news = edge.play == Play::PASS && found == Numbers::PROVED;
        };
        node.checked = checked;
        node.work = node.work.saturating_add(self.visits - before);
        self.line.pop();
        numbers
    }
}
