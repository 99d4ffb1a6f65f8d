//! Depth-first proof-number search, which turns each position that it wins into a lemma.

use super::deduce::{Gap, MOST_JUMPS, Theory};
use super::estimate::{Estimator, Survey};
use super::graph::{Edge, Graph, Node, Numbers, lock};
use super::pitch::{Play, State, Turn};
use crate::runtime::Budget;

/// A longer line is given up.
const LONGEST_LINE: usize = 300;

/// The attacker tries no more jumps than this in one position.
const MOST_ATTACKING_JUMPS: usize = 500;

/// A move is searched until it looks this much worse than the next, which saves switching.
const PATIENCE: f32 = 1.5;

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
    pub(super) graph: Graph<W>,
    pub(super) width: Width,
    /// Even the full-width search has failed.
    pub(super) is_exhausted: bool,
    pub(super) estimator: Estimator,
}

impl<const W: usize> Prover<W> {
    pub(super) fn new(theory: Theory<W>, estimator: Estimator) -> Self {
        Self { theory, graph: Graph::new(), width: Width::Threats, is_exhausted: false, estimator }
    }

    /// Visits at most `visits` positions, and returns the root's numbers and the count.
    pub(super) fn advance(&self, visits: u32, budget: &Budget) -> (Numbers, u32) {
        let mut descent = Descent { prover: self, budget, line: Vec::new(), left: visits };
        let unlimited = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
        (descent.visit(&self.theory.root, unlimited), visits - descent.left)
    }

    /// The moves with their first numbers.
    fn edges(&self, state: &State<W>, plays: impl Iterator<Item = Play>) -> Vec<Edge> {
        let Theory { pitch, drawn, .. } = &self.theory;
        let judge = self.estimator.after(pitch, state);
        let edge = |play| {
            let repeats = !drawn.is_empty() && drawn.contains(&pitch.play(state, play));
            let numbers = if repeats { Numbers::FAILED } else { Numbers::of(judge.cost(play)) };
            Edge { play, numbers }
        };
        plays.map(edge).collect()
    }

    /// Lists the moves that are worth a search, unless the position is settled at a glance.
    pub(super) fn expand(&self, state: &State<W>) -> Result<Node, Numbers> {
        let pitch = &self.theory.pitch;
        let (success, setback, most_jumps) = match state.turn {
            Turn::Attacker => (Numbers::PROVED, Numbers::FAILED, MOST_ATTACKING_JUMPS),
            Turn::Defender => (Numbers::FAILED, Numbers::PROVED, MOST_JUMPS),
        };
        let survey = Survey::of(pitch, state).ok_or(success)?;
        let (jumps, complete) = pitch.jumps(state, most_jumps);
        if !complete && state.turn == Turn::Defender {
            return Err(Numbers::FAILED);
        }
        let mut edges = match self.width {
            Width::Threats => self.edges(state, survey.live_plays(pitch, state, &jumps)),
            Width::Full => self.edges(state, pitch.plays(&jumps, pitch.vacant(state))),
        };
        edges.retain(|edge| edge.numbers != setback);
        Ok(Node { edges, ..Node::default() })
    }

    /// Tries to turn what is known of the moves into a lemma. If the defender has moves left that
    /// no lemma answers, they become the node's open edges.
    fn conclude(&self, state: &State<W>, node: &mut Node) -> bool {
        if state.turn == Turn::Attacker {
            let mut won = node.edges.iter_mut().filter(|edge| edge.numbers == Numbers::PROVED);
            return won.any(|edge| {
                edge.numbers = Numbers::FAILED;
                self.theory.attack(state, edge.play).is_some()
            });
        }
        let mut open = match self.theory.defend(state) {
            Ok(_) => return true,
            Err(Gap::Open(plays)) => plays,
            Err(Gap::Hopeless) => Vec::new(),
        };
        open.sort_unstable();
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
struct Choice {
    total: Numbers,
    best: usize,
    runner_up: f32,
}

impl Choice {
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
    line: Vec<State<W>>,
    /// The visits still allowed.
    left: u32,
}

impl<const W: usize> Descent<'_, W> {
    /// Searches until one of the numbers reaches its limit.
    fn visit(&mut self, state: &State<W>, limits: Numbers) -> Numbers {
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
            let Choice { total, best, runner_up } = Choice::new(turn, &node);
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
            // Each limit is above the present number, so that the visit does some work.
            let now = edge.numbers.seen_by(turn);
            let limits = Numbers {
                proof: (runner_up * PATIENCE).min(limits.proof).max(now.proof * 1.01),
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
