//! Cuts a proof into goals for shards. Every job makes the same cut, so they need not talk.
//!
//! A short search guesses the winner and the first moves of the strategy. The goals are the
//! positions after each defence to those. A wrong guess costs time, but nothing rests on it.

use super::campaign::{Agenda, Campaign, SubGoal};
use super::deduce::MOST_JUMPS;
use super::estimate::Cost;
use super::graph::lock;
use super::pitch::{Play, ProverPosition, Turn};
use super::question::PosedProblem;
use super::search::Prover;
use super::survey::Survey;
use crate::game::Side;
use crate::runtime::{Budget, Control, Limits, Shard, Stop};

/// The most positions for the first search, and those for each goal that is cut again.
const OPENING: u64 = 200_000;
const LOOK: u64 = 2_000;
const MOST_CUTS: u32 = 2_000;
/// A goal is given up when its proof number is this many times the root's.
const HOPELESS: f32 = 1e4;

/// Goals that one shard takes together, and a guess at their work.
struct Lot<const W: usize> {
    states: Vec<ProverPosition<W>>,
    work: f64,
    may_be_cut: bool,
}

fn work(cost: Cost) -> f64 {
    (0.7 * f64::from(cost.min(100.0))).exp()
}

pub(super) struct Split<const W: usize> {
    attacker: Side,
    hopeless: f32,
    lots: Vec<Lot<W>>,
    /// The moves that were guessed, from the root down.
    trunk: Vec<SubGoal<W>>,
}

impl<const W: usize> Split<W> {
    /// A split with no goals, which leaves all to the merge.
    pub(super) fn none() -> Self {
        Self { attacker: Side::First, hopeless: 0.0, lots: Vec::new(), trunk: Vec::new() }
    }

    pub(super) fn new(
        question: &PosedProblem<W>,
        shards: u32,
        control: &Control,
    ) -> Result<Self, Stop> {
        // A job's own limits must not change the cut.
        let budget = &Budget::new(control, Limits::default());
        let mut campaign = Campaign::new(question, 0);
        let outlook = |it: &Campaign<W>| it.outlooks[it.schedule.favourite as usize];
        while campaign.schedule.round == 0
            || campaign.schedule.nodes < OPENING.min((4.0 * outlook(&campaign)) as u64)
        {
            if campaign.is_over() {
                return Ok(Self::none());
            }
            budget.check().and_then(|()| campaign.advance(LOOK, budget))?;
        }
        let attacker = campaign.schedule.favourite;
        let mut split = Self { attacker, hopeless: HOPELESS * outlook(&campaign), ..Self::none() };
        let prover = &campaign.provers[attacker as usize];
        match prover.theory.pitch.canonical(&prover.theory.root) {
            root if root.turn == Turn::Defender => split.add_defences(prover, &root),
            root => split.lots.push(Lot { states: vec![root], work: 1.0, may_be_cut: true }),
        }
        for _ in 0..shards.saturating_mul(2).min(MOST_CUTS) {
            let fair = split.lots.iter().map(|lot| lot.work).sum::<f64>() / f64::from(shards);
            let large = split.lots.iter_mut().filter(|lot| lot.may_be_cut && lot.work > fair / 2.0);
            let Some(lot) = large.max_by(|a, b| a.work.total_cmp(&b.work)) else { break };
            lot.may_be_cut = false;
            let state = lot.states[0];
            if let Some(play) = likeliest_attack(prover, &state, budget) {
                (lot.states, lot.work) = (Vec::new(), 0.0);
                split.trunk.push(SubGoal { state, play: Some(play) });
                split.add_defences(prover, &prover.theory.pitch.play(&state, play));
            }
        }
        split.lots.sort_by(|a, b| b.work.total_cmp(&a.work));
        budget.check().map(|()| split)
    }

    fn add_defences(&mut self, prover: &Prover<W>, state: &ProverPosition<W>) {
        let pitch = &prover.theory.pitch;
        let Some(survey) = Survey::of(pitch, state) else { return };
        let (estimator, live) = (prover.net.after(pitch, state), survey.live_points(pitch, state));
        let after = |play| pitch.canonical(&pitch.play(state, play));
        // The lemma that answers a pass answers most idle placements, so they go with it.
        let idle = estimator.cost(Play::PASS);
        let work_of_idle = work(idle) * f64::from(1.0 + idle.min(100.0));
        let mut rest =
            Lot { states: vec![after(Play::PASS)], work: work_of_idle, may_be_cut: false };
        let jumps = pitch.jumps(state, MOST_JUMPS).0;
        for play in pitch.distinct(state, pitch.plays(&jumps, pitch.vacant(state))) {
            let cost = estimator.cost(play);
            if play.placement().is_some_and(|cell| !live.contains(cell)) && cost <= idle + 1.0 {
                rest.states.push(after(play));
            } else if cost > 0.0 {
                self.lots.push(Lot {
                    states: vec![after(play)],
                    work: work(cost),
                    may_be_cut: true,
                });
            }
        }
        self.lots.push(rest);
    }

    /// The goals of one shard. The largest lot that is left goes to the shard that has least.
    pub(super) fn share(self, shard: Shard) -> Agenda<W> {
        let (mut loads, mut goals) =
            (vec![0.0f64; self.lots.len().min(shard.count as usize)], vec![]);
        for lot in &self.lots {
            let least =
                (0..loads.len()).min_by(|&a, &b| loads[a].total_cmp(&loads[b])).unwrap_or(0);
            loads[least] += lot.work;
            if least == shard.index as usize {
                goals.extend(lot.states.iter().map(|&state| SubGoal { state, play: None }));
            }
        }
        Agenda { attacker: self.attacker, goals, hopeless: self.hopeless }
    }

    /// The goals that join the shards' to the root.
    pub(super) fn trunk(mut self) -> Agenda<W> {
        self.trunk.reverse();
        Agenda { attacker: self.attacker, goals: self.trunk, hopeless: self.hopeless }
    }
}

/// The move on which the search has spent most, unless a short search settles the position.
fn likeliest_attack<const W: usize>(
    prover: &Prover<W>,
    state: &ProverPosition<W>,
    budget: &Budget,
) -> Option<Play> {
    if prover.search(state, LOOK, budget).0.is_settled() {
        return None;
    }
    let (pitch, graph) = (&prover.theory.pitch, &prover.graph);
    let edges = lock(&*graph.get(state)?).edges.clone();
    let open = edges.iter().filter(|edge| edge.play != Play::PASS && !edge.numbers.is_settled());
    let spent =
        |play| graph.get(&pitch.canonical(&pitch.play(state, play))).map(|it| lock(&it).work);
    open.map(|edge| edge.play).max_by_key(|&play| spent(play))
}
