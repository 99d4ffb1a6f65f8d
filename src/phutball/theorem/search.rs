//! The exact search of a network. Three ways of choosing take turns, and share all that they learn.
//!
//! - *Following* plays legs from the ball in order. It is complete, and only it can find a win.
//! - *Probing* settles the most troublesome legs first, wherever they are.
//! - *Drafting* starts from the legs that every win needs, and adds what they need in turn.
//!
//! The last two do not fix the order of the legs, so they refute, or advise which legs to follow.

use super::clauses::Literal;
use super::constraints::require_neighbours;
use super::cuts::Cuts;
use super::draft::mend;
use super::effort::Effort;
use super::field::Spot;
use super::learner::{ClauseLearner, Conflict};
use super::network::{GOAL, LegId, LegNetwork, Place, START};
use super::prefixes::{EMPTY, Prefix, Prefixes};
use super::survey::FieldSurvey;
use crate::runtime::{Stop, hash};

/// The length of the first turn, in steps a leg. Each turn is a sixteenth longer than the last.
const FIRST_TURN: u64 = 16;
const DEAD_ENDS_PER_RESTART: u64 = 256;
/// Measuring distances waits for as much other work as it costs, times at most this.
const MAX_PATIENCE: usize = 16;
/// What looking for a flaw in a draft costs, in steps a leg.
const MENDING_COST: usize = 3;

/// The plans that come between turns of following, each with its length in such turns.
const PLANS: &[(Method, u64)] = &[(Method::Probe, 8)];
/// Landing where a man stood ties knots that drafting undoes best, though no one way undoes them all.
const PLANS_WITH_OBSTACLES: &[(Method, u64)] = &[
    (Method::Draft { narrow: 8 }, 4),
    (Method::Probe, 2),
    (Method::Draft { narrow: 0 }, 4),
    (Method::Draft { narrow: usize::MAX }, 4),
    (Method::Probe, 2),
];

/// The landings of a winning jump, if there is one. The survey must have no frontier.
pub(super) fn search_whole(
    survey: &FieldSurvey,
    effort: &mut Effort,
) -> Result<Option<Vec<Spot>>, Stop> {
    let network = LegNetwork::new(survey, effort)?;
    let legs = Search::new(&network, effort)?.next_win()?;
    Ok(legs.map(|legs| network.play(&legs, &mut survey.field.clone())))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Probe,
    /// See [`mend`] for `narrow`.
    Draft {
        narrow: usize,
    },
}

/// What the last plan made of a leg.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Planned {
    Use,
    None,
    Avoid,
}

struct SearchStep {
    leg: LegId,
    /// The length of `Search::failed` when the leg was played.
    failures: usize,
    /// The path up to here, if an excluded one begins with it.
    prefix: Option<Prefix>,
}

pub(super) struct Search<'a, 'b> {
    network: &'a LegNetwork,
    pub(super) effort: &'a mut Effort<'b>,
    learner: ClauseLearner<'a>,
    cuts: Cuts<'a>,
    /// The legs played, each of which is one choice of the learner.
    path: Vec<SearchStep>,
    played: Vec<bool>,
    gone: Vec<bool>,
    /// For each step of the path in turn, the legs that have been searched in vain from there.
    failed: Vec<LegId>,
    prefixes: Prefixes,
    advice: Vec<Planned>,
    /// Picks half the legs to be tried last, unless it is 0.
    shuffle: u64,
    steps_since_measuring: usize,
    patience: usize,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(network: &'a LegNetwork, effort: &'a mut Effort<'b>) -> Result<Self, Stop> {
        let legs = network.leg_ids().len();
        let (mut learner, mut cuts) = (ClauseLearner::new(network), Cuts::new(network));
        require_neighbours(network, &mut learner, effort)?;
        cuts.require_progress(&mut learner);
        Ok(Self {
            network,
            effort,
            learner,
            cuts,
            path: Vec::new(),
            played: vec![false; legs],
            gone: vec![false; network.places()],
            failed: Vec::new(),
            prefixes: Prefixes::default(),
            shuffle: 0,
            advice: vec![Planned::None; legs],
            steps_since_measuring: 0,
            patience: 1,
        })
    }

    /// The legs of a winning jump that has not been excluded, if there is one.
    pub(super) fn next_win(&mut self) -> Result<Option<Vec<LegId>>, Stop> {
        let network = self.network;
        let has_obstacles = network.leg_ids().any(|leg| network.obstacle(leg).is_some());
        let plans = if has_obstacles { PLANS_WITH_OBSTACLES } else { PLANS };
        let mut steps = FIRST_TURN * (network.leg_ids().len() as u64 + 1);
        for &(method, turns) in plans.iter().cycle() {
            if self.follow(steps)? {
                return Ok(Some(self.path.iter().map(|step| step.leg).collect()));
            }
            self.plan(method, steps.saturating_mul(turns))?;
            if self.learner.refuted {
                break;
            }
            steps = steps.saturating_add(steps / 16);
        }
        Ok(None)
    }

    /// Passes over every jump that begins with `legs`, of which there is at least one.
    pub(super) fn exclude(&mut self, legs: &[LegId]) {
        self.prefixes.exclude(EMPTY, legs);
    }

    /// Changes the order in which legs are tried, so that the next win is unlike the last.
    pub(super) fn shuffle(&mut self) {
        self.advice.fill(Planned::None);
        self.shuffle = hash::mix(self.effort.steps);
    }

    /// Returns whether it has reached the goal within about so many `steps`.
    fn follow(&mut self, steps: u64) -> Result<bool, Stop> {
        let end = self.effort.steps.saturating_add(steps);
        self.backtrack(0);
        self.patience = 0;
        while self.effort.steps < end && !self.learner.refuted {
            if !self.deduce()? {
                continue;
            }
            let ball = self.ball();
            if let Some(leg) = self.best_leg() {
                self.effort.node()?;
                self.play(leg);
                if self.ball() == GOAL {
                    return Ok(true);
                }
            } else if !self.network.leaving.at(ball).iter().any(|&leg| self.is_open(leg)) {
                let conflict = self.cuts.dead_end(ball, &self.played);
                self.learn_new(conflict);
            } else if let Some(&SearchStep { leg, prefix, .. }) = self.path.last() {
                // The same legs might win in another order, so no clause can be learned.
                self.backtrack(self.path.len() - 1);
                self.failed.push(leg);
                if let Some(prefix) = prefix {
                    self.prefixes.exclude(prefix, &[]);
                }
            } else {
                self.learner.refuted = true;
            }
        }
        Ok(false)
    }

    /// Settles legs in any order for about so many `steps`, or until they have no flaw.
    fn plan(&mut self, method: Method, steps: u64) -> Result<(), Stop> {
        let end = self.effort.steps.saturating_add(steps);
        self.backtrack(0);
        self.advice.fill(Planned::None);
        let mut dead_ends = 0;
        let narrow = if let Method::Draft { narrow } = method { narrow } else { 0 };
        let mut repairs = Vec::new();
        while self.effort.steps < end && !self.learner.refuted {
            if self.deduce()? {
                let choice = match repairs.pop().filter(|&leg| !self.learner.is_settled(leg)) {
                    Some(leg) => Some(Literal::uses(leg)),
                    None if method == Method::Probe => self.learner.most_active(),
                    None => None,
                };
                if let Some(literal) = choice {
                    self.effort.node()?;
                    self.learner.choose(literal);
                    continue;
                }
                self.effort.work(MENDING_COST * self.played.len())?;
                self.take_advice();
                match mend(self.network, &self.learner, &mut self.cuts, narrow) {
                    Ok(legs) if legs.is_empty() => break,
                    Ok(legs) => {
                        repairs = legs;
                        continue;
                    }
                    Err(conflict) => self.learn_new(conflict),
                }
            }
            repairs.clear();
            dead_ends += 1;
            if dead_ends % DEAD_ENDS_PER_RESTART == 0 {
                self.backtrack(0);
            }
        }
        Ok(())
    }

    fn take_advice(&mut self) {
        for (leg, advice) in self.network.leg_ids().zip(&mut self.advice) {
            *advice = match leg {
                _ if self.learner.is_required(leg) => Planned::Use,
                _ if self.learner.is_ruled_out(leg) => Planned::Avoid,
                _ => Planned::None,
            };
        }
    }

    fn learn_new(&mut self, conflict: Conflict) {
        self.learner.learn_new(conflict);
        self.retreat();
    }

    /// Draws consequences. At a dead end it learns, jumps back and returns false.
    fn deduce(&mut self) -> Result<bool, Stop> {
        let consistent = self.learner.propagate();
        let steps = std::mem::take(&mut self.learner.steps);
        self.effort.work(steps)?;
        self.steps_since_measuring += steps;
        if let Err(conflict) = consistent {
            self.effort.afford(self.learner.clauses.bytes)?;
            self.learner.learn(&conflict);
            self.retreat();
            return Ok(false);
        }
        if self.steps_since_measuring < self.patience.saturating_mul(self.played.len()) {
            return Ok(true);
        }
        self.check_reach()
    }

    /// Whether open legs lead from the ball to the goal. If not, it learns and jumps back.
    fn check_reach(&mut self) -> Result<bool, Stop> {
        self.effort.work(self.played.len())?;
        self.steps_since_measuring = 0;
        self.cuts.measure(|leg| !self.played[leg as usize] && !self.learner.is_ruled_out(leg));
        let ball = self.ball();
        if self.cuts.reaches_goal(ball) {
            self.patience = (2 * self.patience).clamp(1, MAX_PATIENCE);
            return Ok(true);
        }
        self.patience = 0;
        let conflict = self.cuts.cut_off(ball, &self.played, &self.learner);
        self.learn_new(conflict);
        Ok(false)
    }

    fn ball(&self) -> Place {
        self.path.last().map_or(START, |step| self.network.leg(step.leg).to)
    }

    /// The men of an open leg are all there, since taking one would have ruled it out.
    fn is_open(&self, leg: LegId) -> bool {
        !self.played[leg as usize] && !self.learner.is_ruled_out(leg)
    }

    /// The most promising leg that can be played now and has not been tried.
    fn best_leg(&self) -> Option<LegId> {
        let network = self.network;
        let failed = &self.failed[self.path.last().map_or(0, |step| step.failures)..];
        let legs = network.leaving.at(self.ball()).iter().copied();
        legs.filter(|&leg| self.is_open(leg) && !failed.contains(&leg))
            .filter(|&leg| network.obstacle(leg).is_none_or(|man| self.gone[man as usize]))
            .filter(|&leg| !self.prefixes.is_excluded(self.prefix_with(leg)))
            .min_by_key(|&leg| {
                let is_last = (self.shuffle & hash::mix(leg.into())).count_ones() % 2;
                (self.advice[leg as usize], is_last, self.cuts.distance(network.leg(leg).to))
            })
    }

    fn prefix_with(&self, leg: LegId) -> Option<Prefix> {
        self.prefixes.extended(self.path.last().map_or(Some(EMPTY), |step| step.prefix), leg)
    }

    fn play(&mut self, leg: LegId) {
        self.learner.choose(Literal::uses(leg));
        self.path.push(SearchStep {
            leg,
            failures: self.failed.len(),
            prefix: self.prefix_with(leg),
        });
        self.mark(leg, true);
    }

    /// Takes back the legs whose choices the learner has taken back.
    fn retreat(&mut self) {
        let depth = self.learner.depth();
        while self.path.len() > depth
            && let Some(step) = self.path.pop()
        {
            self.failed.truncate(step.failures);
            self.mark(step.leg, false);
        }
    }

    fn backtrack(&mut self, depth: usize) {
        self.learner.backtrack(depth);
        self.retreat();
    }

    fn mark(&mut self, leg: LegId, played: bool) {
        self.played[leg as usize] = played;
        for &man in self.network.takes(leg) {
            self.gone[man as usize] = played;
        }
    }
}
