//! Whether the mover has a winning jump.

use std::fmt;

use super::dive::{Dive, dive};
use super::effort::Effort;
use super::explore::explore;
use super::field::{Field, Heading, Spot};
use super::search::search_whole;
use super::survey::FieldSurvey;
use crate::phutball::move_text::write_jump;
use crate::phutball::{Options, Point, Setup, Size};
use crate::runtime::{Budget, Control, Limits, Stop};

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
    Unknown(Stop),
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
    decide(setup, options, Budget::new(control, limits))
}

/// Like [`win_in_one`], in at most `memory` bytes beside the board.
pub fn win_in_one_within(
    setup: &Setup,
    options: Options,
    limits: Limits,
    memory: u64,
    control: &Control,
) -> Decision {
    decide(setup, options, Budget::new(control, limits).with_memory(memory))
}

/// Like [`win_in_one`], as a part of other work. It counts its nodes from 0.
pub(crate) fn decide(setup: &Setup, options: Options, budget: Budget) -> Decision {
    let mut effort = Effort::new(budget);
    let verdict = judge(setup, options, &mut effort).unwrap_or_else(Verdict::Unknown);
    Decision { verdict, nodes: effort.nodes }
}

fn judge(setup: &Setup, options: Options, effort: &mut Effort) -> Result<Verdict, Stop> {
    if setup.outcome().is_some() {
        return Ok(Verdict::NoWinningJump);
    }
    let mut field = Field::new(setup, options, effort)?;
    let landings = match effort.stage(|effort| dive(&mut field, Heading::AHEAD, effort))? {
        Dive::Win(landings) => Some(landings),
        Dive::NoWin => None,
        Dive::Undecided => solve(&field, effort)?,
    };
    Ok(landings.map_or(Verdict::NoWinningJump, |landings| {
        let landings = landings.into_iter().map(|spot| field.point(spot)).collect();
        Verdict::Win(WinningJump { size: setup.size(), start: setup.ball(), landings })
    }))
}

fn solve(field: &Field, effort: &mut Effort) -> Result<Option<Vec<Spot>>, Stop> {
    let survey = FieldSurvey::new(field, None, effort)?;
    if !survey.reaches_goal {
        return Ok(None);
    }
    effort.reserve(field.len())?;
    // The network is dear, so first come some cheaper ways that can find a win but not rule one out.
    for first in Heading::all().skip(1) {
        if let Dive::Win(landings) =
            effort.stage(|effort| dive(&mut field.clone(), first, effort))?
        {
            return Ok(Some(landings));
        }
    }
    if survey.is_shattered() { explore(&survey, effort) } else { search_whole(&survey, effort) }
}
