//! The board boiled down to its choices: places, and legs that lead from one to another.
//!
//! A leg is one jump, or several with no choice between them. It can be played from its first place
//! if the men that it takes are still there and its last place is then vacant.

use std::ops::Range;

use ahash::AHashMap;

use super::effort::Effort;
use super::field::{Cell, Field, Heading, Spot};
use super::survey::{FieldSurvey, ManRole};
use crate::runtime::Stop;

/// The number of a point that matters: the end of a leg, a man that a leg takes, or both.
pub(super) type Place = u32;

/// The number of a leg.
pub(super) type LegId = u32;

/// All the winning points together.
pub(super) const GOAL: Place = 0;
pub(super) const START: Place = 1;

/// About what a leg takes in the network and the search, apart from its lists.
const BYTES_PER_LEG: usize = 320;

/// About what a place takes, with the room for its tables to double.
const BYTES_PER_PLACE: usize = 64;

/// Leaves room to number two literals and four clauses a leg in 32 bits.
const MAX_ENTRIES: usize = 1 << 29;

pub(super) struct Leg {
    pub(super) from: Place,
    pub(super) to: Place,
    heading: Heading,
    /// A range of `LegNetwork::men`, which legs that begin alike share.
    takes: Range<u32>,
}

/// For each place, a list of legs.
#[derive(Default)]
pub(super) struct LegsByPlace {
    starts: Vec<usize>,
    legs: Vec<LegId>,
}

impl LegsByPlace {
    fn new<'a>(
        network: &'a LegNetwork,
        places_of: impl Fn(LegId) -> &'a [Place],
        effort: &mut Effort,
    ) -> Result<Self, Stop> {
        let mut starts = vec![0usize; network.places() + 1];
        for places in network.leg_ids().map(&places_of) {
            effort.work(places.len())?;
            places.iter().for_each(|&place| starts[place as usize] += 1);
        }
        for place in 1..starts.len() {
            starts[place] += starts[place - 1];
        }
        effort.build(starts[network.places()].saturating_mul(size_of::<LegId>()))?;
        let mut legs = vec![0; starts[network.places()]];
        for leg in network.leg_ids().rev() {
            effort.work(places_of(leg).len())?;
            for &place in places_of(leg) {
                starts[place as usize] -= 1;
                legs[starts[place as usize]] = leg;
            }
        }
        Ok(Self { starts, legs })
    }

    pub(super) fn at(&self, place: Place) -> &[LegId] {
        &self.legs[self.starts[place as usize]..self.starts[place as usize + 1]]
    }
}

#[derive(Default)]
pub(super) struct LegNetwork {
    spots: Vec<Spot>,
    is_man: Vec<bool>,
    legs: Vec<Leg>,
    men: Vec<Place>,
    pub(super) leaving: LegsByPlace,
    pub(super) entering: LegsByPlace,
    pub(super) taking: LegsByPlace,
}

impl LegNetwork {
    pub(super) fn new(survey: &FieldSurvey, effort: &mut Effort) -> Result<Self, Stop> {
        let mut network = Builder::build(survey, effort)?;
        let one = std::slice::from_ref;
        network.leaving = LegsByPlace::new(&network, |leg| one(&network.leg(leg).from), effort)?;
        network.entering = LegsByPlace::new(&network, |leg| one(&network.leg(leg).to), effort)?;
        network.taking = LegsByPlace::new(&network, |leg| network.takes(leg), effort)?;
        Ok(network)
    }

    pub(super) fn places(&self) -> usize {
        self.spots.len()
    }

    pub(super) fn leg_ids(&self) -> Range<LegId> {
        0..self.legs.len() as LegId
    }

    pub(super) fn leg(&self, leg: LegId) -> &Leg {
        &self.legs[leg as usize]
    }

    /// The men that `leg` needs and removes. Only a leg from the frontier to the goal has none.
    pub(super) fn takes(&self, leg: LegId) -> &[Place] {
        let Range { start, end } = self.leg(leg).takes;
        &self.men[start as usize..end as usize]
    }

    /// Whether a man stands on `place` before the move.
    pub(super) fn is_man(&self, place: Place) -> bool {
        self.is_man[place as usize]
    }

    /// The man that an earlier leg must have taken for `leg` to land, if there is one.
    pub(super) fn obstacle(&self, leg: LegId) -> Option<Place> {
        Some(self.leg(leg).to).filter(|to| self.is_man(*to) && !self.takes(leg).contains(to))
    }

    /// Plays a sequence of legs on the board, and returns every landing.
    pub(super) fn play(&self, legs: &[LegId], field: &mut Field) -> Vec<Spot> {
        let mut landings = Vec::new();
        for leg in legs.iter().map(|&leg| self.leg(leg)).filter(|leg| !leg.takes.is_empty()) {
            let mut next = Some(leg.heading);
            while let Some(heading) = next {
                let ball = field.jump(heading);
                landings.push(ball);
                let ends = field.cell(ball) == Cell::Goal || ball == self.spots[leg.to as usize];
                next = if ends { None } else { field.ways_out(ball).next() };
            }
        }
        landings
    }
}

struct Builder<'a> {
    survey: &'a FieldSurvey<'a>,
    network: LegNetwork,
    places: AHashMap<Spot, Place>,
    /// The places where legs end, in the order found.
    ends: Vec<Place>,
    is_end: Vec<bool>,
    /// For each place, the index in `LegNetwork::men` just past its latest entry.
    last_taken: Vec<u32>,
}

impl<'a> Builder<'a> {
    fn build(survey: &'a FieldSurvey<'a>, effort: &mut Effort) -> Result<LegNetwork, Stop> {
        let mut builder = Self {
            survey,
            network: LegNetwork::default(),
            places: AHashMap::new(),
            ends: vec![START],
            is_end: Vec::new(),
            last_taken: Vec::new(),
        };
        // A corner of the border stands for the goal.
        for spot in [0, survey.field.ball] {
            builder.place(spot, effort)?;
        }
        builder.is_end.fill(true);
        let mut done = 0;
        while let Some(&from) = builder.ends.get(done) {
            let spot = builder.network.spots[from as usize];
            done += 1;
            if survey.is_frontier(spot) {
                let leg = Leg { from, to: GOAL, heading: Heading::AHEAD, takes: 0..0 };
                builder.add_leg(leg, effort)?;
                continue;
            }
            for heading in Heading::all().filter(|&heading| survey.may_jump(spot, heading)) {
                builder.trace(from, heading, effort)?;
            }
        }
        Ok(builder.network)
    }

    fn place(&mut self, spot: Spot, effort: &mut Effort) -> Result<Place, Stop> {
        if let Some(&place) = self.places.get(&spot) {
            return Ok(place);
        }
        effort.build(BYTES_PER_PLACE)?;
        let place = self.network.spots.len() as Place;
        self.places.insert(spot, place);
        self.network.spots.push(spot);
        self.network.is_man.push(self.survey.field.has_man(spot));
        self.is_end.push(false);
        self.last_taken.push(0);
        Ok(place)
    }

    /// Adds the legs that leave `from` in one heading: one for each point where the ball may stop.
    fn trace(&mut self, from: Place, first: Heading, effort: &mut Effort) -> Result<(), Stop> {
        let field = self.survey.field;
        let origin = self.network.spots[from as usize];
        let (first_man, first_leg) = (self.network.men.len() as u32, self.network.legs.len());
        let leg_to =
            |to, men: usize| Leg { from, to, heading: first, takes: first_man..men as u32 };
        let (mut spot, mut heading) = (origin, first);
        let mut in_flight = false;
        loop {
            effort.work(1)?;
            spot = field.step(spot, heading);
            let to = match field.cell(spot) {
                Cell::Wall => return Ok(()),
                Cell::Goal => GOAL,
                Cell::Vacant if self.survey.is_frontier(spot) => self.place(spot, effort)?,
                Cell::Vacant => {
                    // Legs that share their start do not turn, lest a long chain be traced afresh
                    // from every place along it.
                    let may_turn = spot != origin
                        && !field.has_man(origin)
                        && self.network.legs.len() == first_leg;
                    let mut ways = field.ways_out(spot).filter(|&way| way != heading.reverse());
                    match (ways.next(), ways.next()) {
                        (None, _) => return Ok(()),
                        (Some(way), None) if may_turn => {
                            (heading, in_flight) = (way, false);
                            continue;
                        }
                        _ => self.place(spot, effort)?,
                    }
                }
                Cell::Man => {
                    let may_land = std::mem::replace(&mut in_flight, true);
                    let role = self.survey.role(spot);
                    if role != ManRole::Contested && !self.stands_for_stretch(spot, role, heading) {
                        continue;
                    }
                    let man = self.place(spot, effort)?;
                    if role == ManRole::Contested && may_land {
                        self.add_leg(leg_to(man, self.network.men.len()), effort)?;
                    }
                    if self.last_taken[man as usize] > first_man {
                        return Ok(());
                    }
                    effort.build(size_of::<Place>())?;
                    effort.push(&mut self.network.men, man)?;
                    self.last_taken[man as usize] = self.network.men.len() as u32;
                    continue;
                }
            };
            return self.add_leg(leg_to(to, self.network.men.len()), effort);
        }
    }

    /// A stretch of plain men and crossings is always jumped whole, so its lowest man will do for it.
    fn stands_for_stretch(&self, man: Spot, role: ManRole, heading: Heading) -> bool {
        let field = self.survey.field;
        let below = field.step(man, heading).min(field.step(man, heading.reverse()));
        role == ManRole::Plain
            && (!field.has_man(below) || self.survey.role(below) == ManRole::Contested)
    }

    fn add_leg(&mut self, leg: Leg, effort: &mut Effort) -> Result<(), Stop> {
        if self.network.legs.len().max(self.network.men.len()) >= MAX_ENTRIES {
            return Err(Stop::Memory);
        }
        if !std::mem::replace(&mut self.is_end[leg.to as usize], true) {
            self.ends.push(leg.to);
        }
        effort.build(BYTES_PER_LEG)?;
        effort.push(&mut self.network.legs, leg)
    }
}
