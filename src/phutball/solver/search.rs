//! Depth-first proof-number search, which turns each position that it wins into a lemma.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::deduce::{Gap, MOST_JUMPS, Theory};
use super::estimate::{Cost, CostNet, Estimator};
use super::graph::{Edge, Node, Numbers, ProofGraph, lock};
use super::pitch::{Landing, Play, ProverPosition, Turn};
use super::survey::Survey;
use crate::phutball::bits::Bits;
use crate::runtime::Budget;

/// A longer line is given up.
const LONGEST_LINE: usize = 300;

/// The attacker tries no more jumps than this in one position.
const MOST_ATTACKING_JUMPS: usize = 500;

/// An attack, or a defence, is searched until it looks this much worse than the next.
const PATIENCE: [f32; 2] = [2.0, 1.7];

/// The attacker's other placements are listed once the forward ones look this much costlier.
const AFTERTHOUGHT: Cost = 2.0;

/// A thread returns to the goal this often, to learn what the others have found.
const DESCENT: u64 = 2_000;

/// Which placements are searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    /// Those that change the jumps. A line that fails against a pass is given up.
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
        let (claimed, visited) = (AtomicU64::new(0), AtomicU64::new(0));
        let unlimited = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
        let longest = visits.div_ceil(budget.threads as u64).min(DESCENT);
        let work = || {
            let mut latest = None::<Numbers>;
            while let share @ 1.. = visits.saturating_sub(claimed.fetch_add(longest, Relaxed))
                && !latest.is_some_and(|numbers| numbers.is_settled() || budget.check().is_err())
            {
                let left = share.min(longest) as u32;
                let mut descent = Descent { prover: self, budget, line: Vec::new(), left };
                latest = Some(descent.visit(goal, unlimited));
                visited.fetch_add((left - descent.left).into(), Relaxed);
            }
            latest
        };
        let found = if budget.threads == 1 { vec![work()] } else { rayon::broadcast(|_| work()) };
        let found = found.into_iter().flatten();
        let numbers = found.min_by_key(|it| (*it != Numbers::PROVED, *it != Numbers::FAILED));
        (numbers.unwrap_or(Numbers::of(1.0)), visited.into_inner())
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

    /// A move with its first numbers.
    fn edge(&self, state: &ProverPosition<W>, (play, cost): (Play, Cost)) -> Edge {
        let Theory { pitch, drawn, .. } = &self.theory;
        let is_move = (state.turn, play) != (Turn::Attacker, Play::PASS);
        let repeats = !drawn.is_empty() && is_move && drawn.contains(&pitch.play(state, play));
        Edge { play, numbers: if repeats { Numbers::FAILED } else { Numbers::of(cost) } }
    }

    fn edges(&self, state: &ProverPosition<W>, plays: impl Iterator<Item = Play>) -> Vec<Edge> {
        let pitch = &self.theory.pitch;
        let costs = self.costs(&self.net.after(pitch, state), state, plays);
        costs.into_iter().map(|judged| self.edge(state, judged)).collect()
    }

    fn costs(
        &self,
        estimator: &Estimator<W>,
        state: &ProverPosition<W>,
        plays: impl Iterator<Item = Play>,
    ) -> Vec<(Play, Cost)> {
        let plays = self.theory.pitch.distinct(state, plays);
        plays.into_iter().map(|play| (play, estimator.cost(play))).collect()
    }

    /// Lists the moves that are worth a search, unless the position is settled at a glance.
    pub(super) fn expand(&self, state: &ProverPosition<W>) -> Result<Node, Numbers> {
        let Theory { pitch, .. } = &self.theory;
        let (success, setback, most_jumps) = match state.turn {
            Turn::Attacker => (Numbers::PROVED, Numbers::FAILED, MOST_ATTACKING_JUMPS),
            Turn::Defender => (Numbers::FAILED, Numbers::PROVED, MOST_JUMPS),
        };
        let survey = Survey::of(pitch, state).ok_or(success)?;
        let is_pass_answered =
            || self.theory.answer(&pitch.play(state, Play::PASS), Bits::EMPTY).is_some();
        let mut edges = if state.turn == Turn::Defender && is_pass_answered() {
            // Only the few moves that no lemma answers need be judged.
            match self.theory.defend(state) {
                Ok(_) => return Err(Numbers::PROVED),
                Err(Gap::Hopeless) => return Err(Numbers::FAILED),
                Err(Gap::Open(plays)) => self.edges(state, plays.into_iter()),
            }
        } else {
            let (jumps, complete) = pitch.jumps(state, most_jumps);
            if !complete && state.turn == Turn::Defender {
                return Err(Numbers::FAILED);
            }
            self.likely_moves(state, &survey, &jumps).map(|it| self.edge(state, it)).collect()
        };
        edges.retain(|edge| edge.numbers != setback);
        Ok(Node { edges, ..Node::default() })
    }

    fn likely_moves(
        &self,
        state: &ProverPosition<W>,
        survey: &Survey<W>,
        jumps: &[Landing<W>],
    ) -> impl Iterator<Item = (Play, Cost)> {
        let pitch = &self.theory.pitch;
        let estimator = self.net.after(pitch, state);
        let points = match (self.width, state.turn) {
            (Width::Full, _) => pitch.vacant(state),
            (_, Turn::Attacker) => survey.forward_points(pitch, state),
            (_, Turn::Defender) => survey.live_points(pitch, state),
        };
        let mut costs = self.costs(&estimator, state, pitch.plays(jumps, points));
        match (self.width, state.turn) {
            (Width::Full, _) => {}
            // On the attacker's turn, a pass stands for the placements that are not listed yet.
            (_, Turn::Attacker) => {
                let least = costs.iter().map(|judged| judged.1).fold(f32::MAX, f32::min);
                costs.push((Play::PASS, least + AFTERTHOUGHT));
            }
            (_, Turn::Defender) => {
                let after_pass = estimator.cost(Play::PASS);
                let ambushes = estimator.ambushes(after_pass).map(|judged| judged.0);
                costs.extend(self.costs(&estimator, state, ambushes));
                costs.push((Play::PASS, after_pass));
            }
        }
        costs.into_iter()
    }

    /// The edges that take the place of the attacker's pass, if the node still has one.
    pub(super) fn other_attacks(&self, state: &ProverPosition<W>, node: &mut Node) -> Vec<Edge> {
        let pitch = &self.theory.pitch;
        let pass = node.edges.iter_mut().find(|edge| edge.play == Play::PASS);
        let Some((pass, survey)) = pass.zip(Survey::of(pitch, state)) else { return Vec::new() };
        pass.numbers = Numbers::FAILED;
        let others = survey.live_points(pitch, state) & !survey.forward_points(pitch, state);
        self.edges(state, others.cells().map(Play::place))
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
    fn new(turn: Turn, node: &Node) -> Self {
        // Every defence must be answered, so threads spread over those and share one attack.
        let crowding = if turn == Turn::Attacker { 1.2 } else { 8.0 };
        let mut total = Numbers::FAILED;
        let (mut best, mut least, mut runner_up) = (0, f32::INFINITY, f32::INFINITY);
        for (index, edge) in node.edges.iter().enumerate() {
            let Numbers { mut proof, disproof } = edge.numbers.seen_by(turn);
            total = Numbers { proof: total.proof.min(proof), disproof: total.disproof + disproof };
            if node.busy.contains(&(index as u32)) {
                proof *= crowding;
            }
            if proof < least {
                (best, runner_up, least) = (index, least, proof);
            } else {
                runner_up = runner_up.min(proof);
            }
        }
        // Transpositions are counted many times, and a sum must not overflow into a verdict.
        if total.proof > 0.0 {
            total.disproof = total.disproof.min(1e30);
        }
        Self { total, best, runner_up }
    }
}

/// One thread's way down from the root.
struct Descent<'a, const W: usize> {
    prover: &'a Prover<W>,
    budget: &'a Budget<'a>,
    line: Vec<ProverPosition<W>>,
    /// The visits still allowed.
    left: u32,
}

impl<const W: usize> Descent<'_, W> {
    /// Searches until one of the numbers reaches its limit.
    fn visit(&mut self, state: &ProverPosition<W>, limits: Numbers) -> Numbers {
        let Prover { theory, graph, .. } = self.prover;
        let (state, left) = (&theory.pitch.canonical(state), self.left);
        self.left = left.saturating_sub(1);
        // This depends on the line, but a failure is never taken for a fact.
        if self.line.len() == LONGEST_LINE || self.line.contains(state) {
            return Numbers::FAILED;
        }
        let known = graph.get(state);
        let mut checked = known.as_ref().map_or(0, |node| lock(node).checked);
        if theory.library.covers(&theory.pitch, state, &mut checked) {
            known.inspect(|node| graph.remove(state, &lock(node)));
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
            let NextEdge { total, best, runner_up } = NextEdge::new(turn, &node);
            if std::mem::take(&mut has_news) || total.seen_by(turn) == Numbers::PROVED {
                if self.prover.conclude(state, &mut node) {
                    graph.remove(state, &node);
                    break Numbers::PROVED;
                }
                continue;
            }
            let is_spent = self.left == 0 || self.budget.check().is_err();
            if total.proof == 0.0
                || total.proof >= limits.proof
                || total.disproof >= limits.disproof
                || is_spent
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
            node.busy.push(best as u32);
            drop(node);
            let found = self.visit(&theory.pitch.play(state, edge.play), limits.seen_by(turn));
            node = lock(&shared);
            node.release(best, found);
            // The lemma that answers a pass answers every placement outside its zone too.
            has_news = edge.play == Play::PASS && found == Numbers::PROVED;
        };
        node.checked = checked;
        node.work = node.work.saturating_add(left - self.left);
        self.line.pop();
        numbers
    }
}
