//! Chooses the moves of a position that are worth a search, and gives them their first numbers.

use super::deduce::{Gap, MOST_JUMPS, Theory};
use super::estimate::{Cost, Estimator, UNHURRIED};
use super::graph::{Edge, Node, Numbers};
use super::pitch::{Landing, Play, ProverPosition, Turn};
use super::search::{Prover, Width};
use super::survey::Survey;
use crate::phutball::bits::Bits;

/// The attacker tries no more jumps than this in one position.
const MOST_ATTACKING_JUMPS: usize = 500;

/// A slower attack is listed at once if it looks at most this much costlier than the direct ones.
const RIVAL: Cost = 1.0;

/// The attacker's other placements are listed once the first ones look this much costlier.
const AFTERTHOUGHT: Cost = 2.0;

/// The jumps that look at most this much costlier than the best are looked up in the library.
const WORTH_LOOKING_UP: Cost = 3.0;

fn least(costs: &[(Play, Cost)]) -> Cost {
    costs.iter().map(|judged| judged.1).fold(f32::MAX, f32::min)
}

impl<const W: usize> Prover<W> {
    /// A move with its first numbers.
    fn edge(&self, state: &ProverPosition<W>, (play, cost): (Play, Cost)) -> Edge {
        let Theory { pitch, drawn, .. } = &self.theory;
        let is_move = (state.turn, play) != (Turn::Attacker, Play::PASS);
        let repeats = !drawn.is_empty() && is_move && drawn.contains(&pitch.play(state, play));
        Edge { play, numbers: if repeats { Numbers::FAILED } else { Numbers::of(cost) } }
    }

    pub(super) fn edges(
        &self,
        state: &ProverPosition<W>,
        plays: impl Iterator<Item = Play>,
    ) -> Vec<Edge> {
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
        let pitch = &self.theory.pitch;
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
            let moves = self.likely_moves(state, &survey, &jumps);
            moves.into_iter().map(|judged| self.edge(state, judged)).collect()
        };
        edges.retain(|edge| edge.numbers != setback);
        Ok(Node { edges, ..Node::default() })
    }

    fn likely_moves(
        &self,
        state: &ProverPosition<W>,
        survey: &Survey<W>,
        jumps: &[Landing<W>],
    ) -> Vec<(Play, Cost)> {
        let pitch = &self.theory.pitch;
        let estimator = self.net.after(pitch, state);
        let judge = |jumps, points| self.costs(&estimator, state, pitch.plays(jumps, points));
        if self.width == Width::Full {
            return judge(jumps, pitch.vacant(state));
        }
        if state.turn == Turn::Defender {
            let mut costs = judge(jumps, survey.live_points(pitch, state));
            let (after_pass, stand_in) = (estimator.cost(Play::PASS), pitch.stand_in(state));
            let ambushes = estimator.ambushes(after_pass);
            costs.extend(ambushes.filter(|&(play, _)| stand_in(play) == play));
            costs.push((Play::PASS, after_pass));
            return costs;
        }
        let forward = survey.forward_points(pitch, state);
        let mut costs = judge(jumps, forward);
        let direct = least(&costs);
        if direct > UNHURRIED {
            let slower = survey.live_points(pitch, state) | survey.preparing_points(pitch, state);
            let slower = judge(&[], slower & !forward).into_iter();
            costs.extend(slower.filter(|&(_, cost)| cost < direct + RIVAL));
        }
        let best = least(&costs);
        let likely = costs.iter().filter(|(_, cost)| *cost < best + WORTH_LOOKING_UP);
        let jumps = likely.map(|judged| judged.0).filter(|play| play.placement().is_none());
        costs.extend(self.theory.known_attack(state, jumps).map(|play| (play, 0.0)));
        // On the attacker's turn, a pass stands for the live placements that are not listed yet.
        costs.push((Play::PASS, best + AFTERTHOUGHT));
        costs
    }

    /// The edges that take the place of the attacker's pass, if the node still has one.
    pub(super) fn other_attacks(&self, state: &ProverPosition<W>, node: &mut Node) -> Vec<Edge> {
        let pitch = &self.theory.pitch;
        let pass = node.edges.iter_mut().find(|edge| edge.play == Play::PASS);
        let Some((pass, survey)) = pass.zip(Survey::of(pitch, state)) else { return Vec::new() };
        pass.numbers = Numbers::FAILED;
        let others = survey.live_points(pitch, state) & !survey.forward_points(pitch, state);
        let mut others = self.edges(state, others.cells().map(Play::place));
        others.retain(|other| node.edges.iter().all(|edge| edge.play != other.play));
        others
    }
}
