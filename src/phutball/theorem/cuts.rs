//! What can still reach the goal, and the clauses that say why something cannot.

use super::clauses::Literal;
use super::learner::{ClauseLearner, Conflict};
use super::network::{GOAL, LegId, LegNetwork, Place, START};

const UNREACHABLE: u32 = u32::MAX;

pub(super) struct Cuts<'a> {
    network: &'a LegNetwork,
    /// The fewest legs from each place to the goal, when last measured.
    distances: Vec<u32>,
    /// A set of places, as a list and as flags.
    region: Vec<Place>,
    inside: Vec<bool>,
}

impl<'a> Cuts<'a> {
    pub(super) fn new(network: &'a LegNetwork) -> Self {
        let places = network.places();
        let distances = vec![UNREACHABLE; places];
        Self { network, distances, region: Vec::new(), inside: vec![false; places] }
    }

    pub(super) fn distance(&self, place: Place) -> u32 {
        self.distances[place as usize]
    }

    pub(super) fn reaches_goal(&self, place: Place) -> bool {
        self.distance(place) != UNREACHABLE
    }

    /// Measures every distance over the legs that are open.
    pub(super) fn measure(&mut self, is_open: impl Fn(LegId) -> bool) {
        self.distances.fill(UNREACHABLE);
        self.distances[GOAL as usize] = 0;
        let (mut queue, mut done) = (vec![GOAL], 0);
        while let Some(&place) = queue.get(done) {
            done += 1;
            for &leg in self.network.entering.at(place) {
                let from = self.network.leg(leg).from;
                if !self.reaches_goal(from) && is_open(leg) {
                    self.distances[from as usize] = self.distance(place) + 1;
                    queue.push(from);
                }
            }
        }
    }

    /// For each distance, the ball must come that near to the goal for a first time, by one of a
    /// few legs. These clauses let the learner reason about narrows long before the ball is there.
    pub(super) fn require_progress(&mut self, learner: &mut ClauseLearner) {
        self.measure(|leg| !learner.is_ruled_out(leg));
        if !self.reaches_goal(START) {
            learner.refuted = true;
            return;
        }
        self.start_region(START);
        let mut done = 0;
        for nearest in (1..=self.distance(START)).rev() {
            let mut exits = Vec::new();
            while let Some(&place) = self.region.get(done) {
                done += 1;
                for &leg in self.network.leaving.at(place) {
                    let to = self.network.leg(leg).to;
                    match self.distance(to) {
                        _ if learner.is_ruled_out(leg) => {}
                        distance if distance < nearest => exits.push(leg),
                        _ => self.add(to),
                    }
                }
            }
            learner.require(&exits.iter().copied().map(Literal::uses).collect::<Vec<_>>());
            exits.into_iter().for_each(|leg| self.add(self.network.leg(leg).to));
        }
    }

    /// Why the ball cannot leave `ball`, where every way out is played or ruled out.
    pub(super) fn dead_end(&mut self, ball: Place, played: &[bool]) -> Conflict {
        self.start_region(ball);
        self.trapped(|leg| played[leg as usize])
    }

    /// Why the last measurement found no way from `ball` to the goal.
    pub(super) fn cut_off(
        &mut self,
        ball: Place,
        played: &[bool],
        learner: &ClauseLearner,
    ) -> Conflict {
        // Growing the region over closed legs too leaves only those that would help if open.
        self.start_region(ball);
        let mut done = 0;
        while let Some(&place) = self.region.get(done) {
            done += 1;
            for &leg in self.network.leaving.at(place) {
                let to = self.network.leg(leg).to;
                if !self.reaches_goal(to) && !learner.is_useless(leg) {
                    self.add(to);
                }
            }
        }
        self.trapped(|leg| played[leg as usize])
    }

    /// A shortest way, by unsettled legs, from a place that the required legs enter
    /// too often to one that they leave too often. Its last leg comes first.
    pub(super) fn way_on(
        &mut self,
        from: Place,
        is_target: impl Fn(Place) -> bool,
        learner: &ClauseLearner,
    ) -> Result<Vec<LegId>, Conflict> {
        self.start_region(from);
        // For each place of the region, the leg that led there and the index of the place before.
        let mut links: Vec<Option<(LegId, usize)>> = vec![None];
        let mut done = 0;
        while let Some(&place) = self.region.get(done) {
            for &leg in self.network.leaving.at(place) {
                let to = self.network.leg(leg).to;
                if self.inside[to as usize] || learner.is_settled(leg) {
                    continue;
                }
                if is_target(to) {
                    let way = std::iter::successors(Some((leg, done)), |&(_, at)| links[at]);
                    return Ok(way.map(|(leg, _)| leg).collect());
                }
                self.add(to);
                links.push(Some((leg, done)));
            }
            done += 1;
        }
        Err(self.trapped(|leg| learner.is_required(leg)))
    }

    /// A winning jump leaves a region as often as it enters, if its start counts as an entry and its
    /// goal as an exit. The `counted` legs are short of exits, so whatever jump uses their entries
    /// needs an exit that is not among them.
    fn trapped(&self, counted: impl Fn(LegId) -> bool) -> Conflict {
        let network = self.network;
        let outside = |place: Place| !self.inside[place as usize];
        let is_entry = |leg: &LegId| counted(*leg) && outside(network.leg(*leg).from);
        let is_exit = |leg: &LegId| !counted(*leg) && outside(network.leg(*leg).to);
        let mut clause = Vec::new();
        for &place in &self.region {
            let (entering, leaving) = (network.entering.at(place), network.leaving.at(place));
            clause.extend(entering.iter().copied().filter(is_entry).map(Literal::avoids));
            clause.extend(leaving.iter().copied().filter(is_exit).map(Literal::uses));
        }
        clause
    }

    fn start_region(&mut self, first: Place) {
        self.region.drain(..).for_each(|place| self.inside[place as usize] = false);
        self.add(first);
    }

    fn add(&mut self, place: Place) {
        if !std::mem::replace(&mut self.inside[place as usize], true) {
            self.region.push(place);
        }
    }
}
