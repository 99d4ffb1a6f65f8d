//! Whether the legs can be put in order without going round in a circle.
//!
//! Before a leg, the ball must be brought to its first place, and perhaps a man cleared from its
//! last. The legs that see to this have needs of their own, and all must lead back to the start.
//! What must come after a leg leads on to the goal in the same way.

use std::collections::VecDeque;

use super::clauses::Literal;
use super::learner::{ClauseLearner, Conflict};
use super::network::{GOAL, LegId, LegNetwork, Place, START};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    Before,
    After,
}

/// Something that another leg must do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// Before: bring the ball here. After: take it on from here.
    Ball(Place),
    /// Before: take this man. After: land where he stood, as a required leg does.
    Man(Place),
}

impl Need {
    fn index(self) -> usize {
        match self {
            Self::Ball(place) => 2 * place as usize,
            Self::Man(place) => 2 * place as usize + 1,
        }
    }
}

/// For each need, the first leg to meet it as legs are lined up from one end of the jump.
pub(super) struct Support<'a> {
    network: &'a LegNetwork,
    learner: &'a ClauseLearner<'a>,
    when: When,
    /// For each man, a required leg that lands on his point.
    visitors: Vec<Option<LegId>>,
    first: Vec<Option<LegId>>,
}

impl<'a> Support<'a> {
    /// Leaves out the legs that are ruled out, and takes the required ones whenever it can.
    pub(super) fn new(network: &'a LegNetwork, learner: &'a ClauseLearner, when: When) -> Self {
        let mut visitors = vec![None; network.places()];
        for leg in learner.required() {
            if let Some(man) = network.obstacle(leg) {
                visitors[man as usize].get_or_insert(leg);
            }
        }
        let first = vec![None; 2 * network.places()];
        let mut support = Self { network, learner, when, visitors, first };
        support.line_up();
        support
    }

    pub(super) fn provider(&self, need: Need) -> Option<LegId> {
        self.first[need.index()]
    }

    pub(super) fn needs(&self, leg: LegId) -> impl Iterator<Item = Need> {
        let (ends, takes) = (self.network.leg(leg), self.network.takes(leg));
        let (ball, obstacle, taken) = match self.when {
            When::Before => (ends.from, self.network.obstacle(leg), &[][..]),
            When::After => (ends.to, None, takes),
        };
        let visited = taken.iter().copied().filter(|&man| self.visitors[man as usize].is_some());
        let ball = (ball != self.end()).then_some(Need::Ball(ball));
        ball.into_iter().chain(obstacle.into_iter().chain(visited).map(Need::Man))
    }

    /// Why the required `leg` has no place in the order, if it has none.
    ///
    /// It gathers unmet needs until each open leg that would meet one of them has one of them. In a
    /// winning jump, the outermost leg to meet any has none, so it is one of those ruled out.
    pub(super) fn objection(&self, leg: LegId) -> Option<Conflict> {
        let mut pending = vec![self.lack(leg)?];
        let mut gathered = vec![false; self.first.len()];
        gathered[pending[0].index()] = true;
        let waits = |leg, gathered: &[bool]| self.needs(leg).any(|need| gathered[need.index()]);
        let (mut assumed, mut ruled_out) = (vec![leg], Vec::new());
        while let Some(need) = pending.pop() {
            if let (When::After, Need::Man(_)) = (self.when, need) {
                assumed.extend(self.providers(need));
            }
            for &provider in self.providers(need) {
                if self.learner.is_ruled_out(provider) {
                    ruled_out.push(provider);
                } else if !waits(provider, &gathered)
                    && let Some(lack) = self.lack(provider)
                {
                    gathered[lack.index()] = true;
                    pending.push(lack);
                }
            }
        }
        let helpers = ruled_out.into_iter().filter(|&provider| !waits(provider, &gathered));
        let mut clause: Conflict =
            helpers.map(Literal::uses).chain(assumed.into_iter().map(Literal::avoids)).collect();
        clause.sort_unstable();
        clause.dedup();
        Some(clause)
    }

    fn line_up(&mut self) {
        let (network, learner) = (self.network, self.learner);
        let mut queued = vec![false; network.leg_ids().len()];
        let mut ready = VecDeque::new();
        let mut met = vec![Need::Ball(self.end())];
        loop {
            for &leg in met.drain(..).flat_map(|need| self.dependants(need)) {
                if queued[leg as usize] || learner.is_ruled_out(leg) || self.lack(leg).is_some() {
                    continue;
                }
                queued[leg as usize] = true;
                if learner.is_required(leg) { ready.push_front(leg) } else { ready.push_back(leg) }
            }
            let Some(leg) = ready.pop_front() else { return };
            met.extend(self.met_by(leg).filter(|&need| self.provider(need).is_none()));
            met.iter().for_each(|need| self.first[need.index()] = Some(leg));
        }
    }

    /// The place where no other leg is needed.
    fn end(&self) -> Place {
        if self.when == When::Before { START } else { GOAL }
    }

    /// A need of `leg` that nothing meets.
    fn lack(&self, leg: LegId) -> Option<Need> {
        self.needs(leg).find(|&need| self.provider(need).is_none())
    }

    fn met_by(&self, leg: LegId) -> impl Iterator<Item = Need> {
        let ends = self.network.leg(leg);
        let (ball, men) = match self.when {
            When::Before => (ends.to, self.network.takes(leg)),
            When::After if self.visitors[ends.to as usize] == Some(leg) => {
                (ends.from, std::slice::from_ref(&ends.to))
            }
            When::After => (ends.from, &[][..]),
        };
        men.iter().copied().map(Need::Man).chain([Need::Ball(ball)])
    }

    fn providers(&self, need: Need) -> &[LegId] {
        match (self.when, need) {
            (When::Before, Need::Ball(place)) => self.network.entering.at(place),
            (When::Before, Need::Man(man)) => self.network.taking.at(man),
            (When::After, Need::Ball(place)) => self.network.leaving.at(place),
            (When::After, Need::Man(man)) => self.visitors[man as usize].as_slice(),
        }
    }

    fn dependants(&self, need: Need) -> &'a [LegId] {
        match (self.when, need) {
            (When::Before, Need::Ball(place)) => self.network.leaving.at(place),
            (When::Before, Need::Man(man)) => self.network.entering.at(man),
            (When::After, Need::Ball(place)) => self.network.entering.at(place),
            (When::After, Need::Man(man)) => self.network.taking.at(man),
        }
    }
}
