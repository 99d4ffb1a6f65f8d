//! Decides a board on which diagonal jumps may break up long runs, without its whole network.
//!
//! The network stops at a *frontier* of points whose diagonal jumps it leaves out, and reaching
//! one counts as a win. So if this network has no win, the board has none. A way to the frontier is
//! either played on to the real goal, or ruled out by a survey, or else the frontier moves on.

use ahash::AHashSet;

use super::effort::Effort;
use super::field::{Cell, Field, Spot};
use super::network::{LegId, LegNetwork};
use super::roam::roam;
use super::search::{Search, search_whole};
use super::survey::FieldSurvey;
use crate::runtime::Stop;

/// A round ends when its ways to the frontier have cost this much.
const ROUND: u32 = 1024;
/// A way that its first half already rules out takes many others with it.
const RULED_OUT_EARLY: u32 = 1;
/// After a way that is left open, another may yet be luckier.
const LEFT_OPEN: u32 = 16;
/// A way that fails only near its end has countless variants, which a larger network refutes at once.
const RULED_OUT_LATE: u32 = 64;

/// Roaming goes on for at least so many steps a point of the board without finding a new one.
const PATIENCE: u64 = 10;

const SMALL_NETWORK_BYTES: u64 = 64 << 20;

enum Round {
    Win(Vec<Spot>),
    NoWin,
    /// These points of the frontier were reached, and it is not known what follows.
    Reached(Vec<Spot>),
}

/// The landings of a winning jump, if there is one.
pub(super) fn explore(whole: &FieldSurvey, effort: &mut Effort) -> Result<Option<Vec<Spot>>, Stop> {
    let field = whole.field;
    effort.reserve(field.len())?;
    // A win that keeps to the lines is soon found this way, however near the frontier is.
    let lines_only = |effort: &mut Effort| {
        search_whole(&FieldSurvey::new(&field.without_diagonals(), None, effort)?, effort)
    };
    if let Some(landings) = effort.stage(lines_only)? {
        return Ok(Some(landings));
    }
    let (mut explored, mut may_be_small) = (AHashSet::from([field.ball]), true);
    loop {
        match effort
            .stage(|effort| round(&FieldSurvey::new(field, Some(&explored), effort)?, effort))?
        {
            Round::Win(landings) => return Ok(Some(landings)),
            Round::NoWin => return Ok(None),
            Round::Reached(points) => explored.extend(points),
        }
        // The frontier would take many rounds to cross a dense region that is easy as a whole.
        if std::mem::take(&mut may_be_small) {
            let answer = effort.stage(|effort| {
                effort.cap(SMALL_NETWORK_BYTES);
                search_whole(whole, effort)
            });
            if answer != Err(Stop::Memory) {
                return answer;
            }
        }
    }
}

fn round(survey: &FieldSurvey, effort: &mut Effort) -> Result<Round, Stop> {
    let (field, network) = (survey.field, LegNetwork::new(survey, effort)?);
    let mut search = Search::new(&network, effort)?;
    let (mut reached, mut cost) = (Vec::new(), 0);
    while cost < ROUND {
        let Some(legs) = search.next_win()? else { return Ok(Round::NoWin) };
        let mut after = field.clone();
        let landings = network.play(&legs, &mut after);
        if after.cell(after.ball) == Cell::Goal {
            return Ok(Round::Win(landings));
        }
        reached.push(after.ball);
        let effort = &mut *search.effort;
        if let Some(length) = hopeless_prefix(field, &network, &legs, effort)? {
            search.exclude(&legs[..length]);
            cost += if length < legs.len() { RULED_OUT_EARLY } else { RULED_OUT_LATE };
        } else {
            let patience = (PATIENCE * field.len() as u64).max(effort.steps / 1024);
            if let Some(rest) = effort.stage(|effort| roam(after, patience, effort))? {
                return Ok(Round::Win([landings, rest].concat()));
            }
            cost += LEFT_OPEN;
        }
        search.shuffle();
    }
    Ok(Round::Reached(reached))
}

/// After how many of `legs` a survey finds no way to the goal: at most half of them, or else all.
fn hopeless_prefix(
    field: &Field,
    network: &LegNetwork,
    legs: &[LegId],
    effort: &mut Effort,
) -> Result<Option<usize>, Stop> {
    let mut is_hopeless = |length| {
        let mut after = field.clone();
        network.play(&legs[..length], &mut after);
        effort.stage(|effort| FieldSurvey::new(&after, None, effort)).map(|it| !it.reaches_goal)
    };
    let (mut hopeful, mut hopeless) = (0, legs.len() / 2);
    if !is_hopeless(legs.len())? {
        return Ok(None);
    } else if !is_hopeless(hopeless)? {
        return Ok(Some(legs.len()));
    }
    while hopeless - hopeful > 1 {
        let middle = hopeful.midpoint(hopeless);
        if is_hopeless(middle)? { hopeless = middle } else { hopeful = middle }
    }
    Ok(Some(hopeless))
}
