//! The clauses that a winning jump obeys because each of its legs has neighbours.

use super::clauses::Literal;
use super::effort::Effort;
use super::learner::ClauseLearner;
use super::network::{GOAL, LegId, LegNetwork, Place, START};
use crate::runtime::Stop;

/// Tells `learner` what must come before and after each leg.
pub(super) fn require_neighbours(
    network: &LegNetwork,
    learner: &mut ClauseLearner,
    effort: &mut Effort,
) -> Result<(), Stop> {
    let mut taken_by = vec![LegId::MAX; network.places()];
    let mut clause = Vec::new();
    for leg in network.leg_ids() {
        for &man in network.takes(leg) {
            taken_by[man as usize] = leg;
        }
        let (from, to) = (network.leg(leg).from, network.leg(leg).to);
        let takes = |place: Place| taken_by[place as usize] == leg;
        // Besides sharing no man, a later leg cannot jump a point where the ball has stood.
        let may_follow =
            |later: LegId| network.takes(later).iter().all(|&man| !takes(man) && man != from);
        let may_precede = |earlier: LegId| {
            let ends = network.leg(earlier);
            ends.to != GOAL
                && !takes(ends.from)
                && !takes(ends.to)
                && !network.takes(earlier).iter().any(|&man| takes(man))
        };
        let mut needs_one_of = |others: &[LegId], fits: &dyn Fn(LegId) -> bool| {
            clause.clear();
            clause.push(Literal::avoids(leg));
            clause.extend(others.iter().copied().filter(|&other| fits(other)).map(Literal::uses));
            learner.require(&clause);
            effort
                .work(1 + others.iter().map(|&other| network.takes(other).len()).sum::<usize>())?;
            effort.build(size_of_val(&clause[..]))
        };
        if to != GOAL {
            needs_one_of(network.leaving.at(to), &may_follow)?;
        }
        if from != START {
            needs_one_of(network.entering.at(from), &may_precede)?;
        }
        for man in network.obstacle(leg).into_iter().chain(network.is_man(from).then_some(from)) {
            needs_one_of(network.taking.at(man), &may_precede)?;
        }
    }
    Ok(())
}
