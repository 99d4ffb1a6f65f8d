//! Grows the required legs, in no particular order, into something that could be a winning jump.

use super::cuts::Cuts;
use super::learner::{ClauseLearner, Conflict};
use super::network::{GOAL, LegId, LegNetwork, START};
use super::support::{Need, Support, When};

/// Unsettled legs that would mend a flaw in the required ones, or none if they have no flaw.
///
/// A gap that at most `narrow` legs can fill is seen to first.
pub(super) fn mend(
    network: &LegNetwork,
    learner: &ClauseLearner,
    cuts: &mut Cuts,
    narrow: usize,
) -> Result<Vec<LegId>, Conflict> {
    let required: Vec<LegId> = learner.required().collect();
    let [before, after] =
        [When::Before, When::After].map(|when| Support::new(network, learner, when));
    let legs = || {
        [&before, &after].into_iter().flat_map(|side| required.iter().map(move |&leg| (side, leg)))
    };
    if let Some(conflict) = legs().find_map(|(side, leg)| side.objection(leg)) {
        return Err(conflict);
    }

    // The ball must leave each place as often as it comes there, and each obstacle must be taken.
    let mut surplus = vec![0; network.places()];
    (surplus[START as usize], surplus[GOAL as usize]) = (1, -1);
    for leg in required.iter().map(|&leg| network.leg(leg)) {
        surplus[leg.to as usize] += 1;
        surplus[leg.from as usize] -= 1;
    }
    let ends = required.iter().map(|&leg| network.leg(leg).to).chain([START]);
    let mut ends = ends.filter(|&place| surplus[place as usize] > 0);
    let starts = required.iter().map(|&leg| network.leg(leg).from).chain([GOAL]);
    let starts = starts.filter(|&place| surplus[place as usize] < 0);
    let mut standing = required
        .iter()
        .filter_map(|&leg| network.obstacle(leg))
        .filter(|&man| !network.taking.at(man).iter().any(|&taker| learner.is_required(taker)));

    // A gap that few legs can fill is where a draft is likeliest to fail, and to teach most.
    let unsettled = |legs: &[LegId]| -> Vec<LegId> {
        legs.iter().copied().filter(|&leg| !learner.is_settled(leg)).collect()
    };
    let gaps = (standing.clone().map(|man| network.taking.at(man)))
        .chain(ends.clone().map(|place| network.leaving.at(place)))
        .chain(starts.map(|place| network.entering.at(place)));
    let narrowest = gaps.map(unsettled).min_by_key(Vec::len).filter(|legs| legs.len() <= narrow);
    if let Some(leg) = narrowest.and_then(|legs| learner.most_active_of(&legs)) {
        return Ok(vec![leg]);
    }
    if let Some(man) = standing.next() {
        return Ok(Vec::from_iter(before.provider(Need::Man(man))));
    }
    if let Some(end) = ends.next() {
        return cuts.way_on(end, |place| surplus[place as usize] < 0, learner);
    }

    // The required legs must meet each other's needs with no help.
    let mut providers =
        legs().flat_map(|(side, leg)| side.needs(leg).filter_map(|need| side.provider(need)));
    Ok(Vec::from_iter(providers.find(|&leg| !learner.is_required(leg))))
}
