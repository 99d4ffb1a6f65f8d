//! The value of each move of a position.

use super::campaign::Campaign;
use super::deduce::MOST_JUMPS;
use super::graph::Numbers;
use super::pitch::{Pitch, Play, ProverPosition, Turn};
use super::question::PosedProblem;
use super::search::Prover;
use super::tablebase::Tablebase;
use super::{Error, Verdict};
use crate::game::{Outcome, Side};
use crate::retrograde::Value;
use crate::runtime::{Budget, Stop};

/// The positions that each side first spends on a move. Every round doubles it.
const FIRST_TRY: u64 = 64;

/// What a move leads to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move. Of jumps with the same outcome, one stands for all.
    pub text: String,
    /// The result for the side that makes it.
    pub verdict: Verdict,
    /// The plies to the end with best play, this one included, if that is known exactly.
    pub plies: Option<u32>,
    /// `plies`, or else the longest line of a proof.
    pub plies_at_most: Option<u32>,
}

impl MoveValue {
    fn settle(&mut self, wins: bool, plies: u32, is_exact: bool) {
        self.verdict = if wins { Verdict::Win } else { Verdict::Loss };
        (self.plies, self.plies_at_most) = (is_exact.then_some(plies), Some(plies));
    }
}

/// A move whose value is not known yet.
struct Open {
    play: Play,
    /// Its place among the values.
    index: usize,
    /// For each side, the last proof number of its win.
    outlooks: [f32; 2],
}

/// The wins come first, the quickest leading, and the quickest loss comes last.
pub(super) fn every_move<const W: usize>(
    mut question: PosedProblem<W>,
    budget: &Budget,
) -> Result<Vec<MoveValue>, Error> {
    if question.outcome.is_some() {
        return Ok(Vec::new());
    }
    question.drawn.extend(question.has_occurred_twice.then_some(question.position));
    let pitch = Pitch::new(question.game.clone(), question.position.side);
    let root = pitch.state(&question.position);
    let (jumps, true) = pitch.jumps(&root, MOST_JUMPS) else { return Err(Error::TooManyMoves) };
    let placements = pitch.vacant(&root).cells().map(Play::place);
    let (mut values, mut open) = (Vec::new(), Vec::new());
    for (index, play) in jumps.iter().map(|jump| jump.play).chain(placements).enumerate() {
        let text = question.move_text(&pitch.action(play).text(pitch.game.size, false))?;
        let mut value =
            MoveValue { text, verdict: Verdict::Undecided, plies: None, plies_at_most: None };
        let next = pitch.play(&root, play);
        let repeats = question.drawn.iter().any(|drawn| pitch.state(drawn) == next);
        match pitch.scorer(next.ball).map(Outcome::Win).or(repeats.then_some(Outcome::Draw)) {
            Some(Outcome::Win(winner)) => value.settle(winner == pitch.attacker, 1, true),
            Some(Outcome::Draw) => value.verdict = Verdict::Draw,
            None => open.push(Open { play, index, outlooks: [1.0; 2] }),
        }
        values.push(value);
    }
    let worked = match Tablebase::<W>::positions_within(pitch.game.size, budget) {
        Some(_) => Tablebase::complete(&question, budget).map(|table| {
            for Open { play, index, .. } in open.drain(..) {
                let ProverPosition { men, ball, .. } = pitch.play(&root, play);
                match table.value_of(men, ball, pitch.attacker.opponent()) {
                    Value::Win(plies) => values[index].settle(false, plies + 1, true),
                    Value::Loss(plies) => values[index].settle(true, plies + 1, true),
                    Value::Draw => values[index].verdict = Verdict::Draw,
                }
            }
        }),
        None => by_search(&question, &mut open, &mut values, budget),
    };
    if let Err(stop) = worked {
        open.iter().for_each(|open| values[open.index].verdict = Verdict::Stopped(stop));
    }
    values.sort_by_key(|value| match (value.verdict, value.plies_at_most.map_or(0, i64::from)) {
        (Verdict::Win, plies) => (0, plies),
        (Verdict::Loss, plies) => (3, -plies),
        (verdict, _) => (if verdict == Verdict::Draw { 1 } else { 2 }, 0),
    });
    Ok(values)
}

/// Gives each open move a turn, again and again. They share their lemmas, so most idle placements
/// are settled by the first.
fn by_search<const W: usize>(
    question: &PosedProblem<W>,
    open: &mut Vec<Open>,
    values: &mut [MoveValue],
    budget: &Budget,
) -> Result<(), Stop> {
    let (mut campaign, mut left, mut quota) = (Campaign::new(question, 0), budget.nodes, FIRST_TRY);
    budget.control.begin(Some(open.len() as u64));
    while !open.is_empty() && campaign.provers.iter().any(|prover| !prover.is_exhausted) {
        for at in (0..open.len()).rev() {
            for side in [Side::First, Side::Second] {
                let most = campaign.make_room(budget.bytes)?.min(left);
                budget.check().and(if left == 0 { Err(Stop::Nodes) } else { Ok(()) })?;
                let (prover, Open { play, index, outlooks }) =
                    (&campaign.provers[side as usize], &mut open[at]);
                let next = prover.theory.pitch.play(&prover.theory.root, *play);
                let is_likelier = outlooks[side as usize] <= outlooks[side.opponent() as usize];
                let visits = (quota.min(most) / if is_likelier { 1 } else { 16 }).max(1);
                let (numbers, visited) = prover.search(&next, visits, budget);
                left = left.saturating_sub(visited.max(1));
                outlooks[side as usize] = numbers.proof;
                if numbers != Numbers::PROVED {
                    continue;
                }
                let Some(plies) = longest_line(prover, &next) else {
                    outlooks[side as usize] = f32::INFINITY;
                    continue;
                };
                // A move that does not score cannot win or lose sooner than this.
                values[*index].settle(side == question.position.side, plies + 1, plies <= 2);
                open.remove(at);
                budget.control.advance(1);
                break;
            }
        }
        for (side, prover) in campaign.provers.iter_mut().enumerate() {
            let has_failed = |open: &Open| open.outlooks[side] == f32::INFINITY;
            if open.iter().all(has_failed) {
                prover.widen();
            }
        }
        quota = quota.saturating_mul(2);
    }
    Ok(())
}

fn longest_line<const W: usize>(prover: &Prover<W>, state: &ProverPosition<W>) -> Option<u32> {
    let theory = &prover.theory;
    if state.turn == Turn::Attacker && theory.shot(state).is_some() {
        return Some(1);
    }
    theory.library.oldest(&theory.pitch, state).map(|lemma| lemma.plies)
}
