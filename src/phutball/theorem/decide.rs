//! Whether the mover has a winning jump.

use std::fmt;

use super::budget::{Budget, Cutoff};
use super::dive::{Dive, dive};
use super::field::{Field, Heading, Spot};
use super::network::Network;
use super::search::search;
use super::survey::Survey;
use crate::phutball::move_text::write_jump;
use crate::phutball::room::check_free;
use crate::phutball::{Options, Point, Setup, Size};
use crate::runtime::{Control, Limits};

/// A sequence of jumps that scores. It displays as a move, such as `h17-h19-NE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinningJump {
    size: Size,
    start: Point,
    landings: Vec<Point>,
}

impl WinningJump {
    /// Each landing in turn. The last is on or over the goal line.
    pub fn landings(&self) -> &[Point] {
        &self.landings
    }
}

impl fmt::Display for WinningJump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_jump(self.size, self.start, self.landings.iter().copied()))
    }
}

/// The answer of [`win_in_one`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The mover wins with this jump, which need not be the shortest.
    Win(WinningJump),
    /// It is proven that no jump wins now. That says nothing about who wins the game.
    NoWinningJump,
    /// The search was cut short.
    Unknown(Cutoff),
}

/// A verdict and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The answer.
    pub verdict: Verdict,
    /// The jumps tried, the choices made and the kilobytes of network built. The same question
    /// always takes the same number.
    pub nodes: u64,
}

/// Decides whether the side to move can score in this move. A finished game has no winning jump.
///
/// Of `limits`, the time and the nodes apply.
pub fn win_in_one(setup: &Setup, options: Options, limits: Limits, control: &Control) -> Decision {
    let mut budget = Budget::new(limits, control);
    let verdict = decide(setup, options, &mut budget).unwrap_or_else(Verdict::Unknown);
    Decision { verdict, nodes: budget.nodes() }
}

fn decide(setup: &Setup, options: Options, budget: &mut Budget) -> Result<Verdict, Cutoff> {
    if setup.outcome().is_some() {
        return Ok(Verdict::NoWinningJump);
    }
    let mut field = Field::new(setup, options, budget)?;
    let landings = match dive(&mut field, Heading::AHEAD, budget)? {
        Dive::Win(landings) => Some(landings),
        Dive::NoWin => None,
        Dive::Undecided => solve(&field, budget)?,
    };
    Ok(landings.map_or(Verdict::NoWinningJump, |landings| {
        let landings = landings.into_iter().map(|spot| field.point(spot)).collect();
        Verdict::Win(WinningJump { size: setup.size(), start: setup.ball(), landings })
    }))
}

fn solve(field: &Field, budget: &mut Budget) -> Result<Option<Vec<Spot>>, Cutoff> {
    let survey = Survey::new(field, budget)?;
    if !survey.reaches_goal() {
        return Ok(None);
    }
    check_free(field.len())?;
    // The network is dear, so first come some cheaper ways that can find a win but not rule one out.
    for first in Heading::all().skip(1) {
        if let Dive::Win(landings) = dive(&mut field.clone(), first, budget)? {
            return Ok(Some(landings));
        }
    }
    if survey.is_shattered()
        && let Some(landings) =
            solve_exactly(&Survey::new(&field.without_diagonals(), budget)?, budget)?
    {
        return Ok(Some(landings));
    }
    solve_exactly(&survey, budget)
}

fn solve_exactly(survey: &Survey, budget: &mut Budget) -> Result<Option<Vec<Spot>>, Cutoff> {
    let network = Network::new(survey, budget)?;
    Ok(search(&network, budget)?.map(|legs| network.play(&legs, survey.field().clone())))
}
