//! A quick first look: depth-first search that lands on no point twice.
//!
//! It finds most wins on open boards, and decides forced chains of any length in linear time.

use bitvec::vec::BitVec;

use super::effort::Effort;
use super::field::{Cell, Field, Heading, Spot};
use crate::runtime::Stop;

/// About what a landing takes on its way to becoming the text of a move.
const BYTES_PER_LANDING: usize = 32;

pub(super) enum Dive {
    /// The landings of a winning jump.
    Win(Vec<Spot>),
    /// Every sequence was tried.
    NoWin,
    /// No win was found, but a second visit to some point was passed over.
    Undecided,
}

/// Tries the `first` heading first. Leaves `field` as it was, unless it finds a win or is cut off.
pub(super) fn dive(field: &mut Field, first: Heading, effort: &mut Effort) -> Result<Dive, Stop> {
    let mut visited: BitVec = BitVec::repeat(false, field.len());
    let mut outcome = Dive::NoWin;
    let mut jumps: Vec<(Spot, Heading)> = Vec::new();
    let mut ball = field.ball;
    let mut next = Some(Heading::AHEAD);
    loop {
        let Some(turn) = next else {
            let Some((from, heading)) = jumps.pop() else { return Ok(outcome) };
            field.fill(from, heading, ball, Cell::Man);
            (ball, next) = (from, heading.reordered(first).next());
            continue;
        };
        next = turn.next();
        let heading = turn.reordered(first);
        let (landing, men) = field.landing(ball, heading);
        effort.work(men)?;
        if men == 0 || field.cell(landing) == Cell::Wall {
            continue;
        }
        if visited.replace(landing as usize, true) {
            outcome = Dive::Undecided;
            continue;
        }
        effort.node()?;
        effort.push(&mut jumps, (ball, heading))?;
        if field.cell(landing) == Cell::Goal {
            effort.afford(jumps.len().saturating_mul(BYTES_PER_LANDING))?;
            let earlier = jumps[1..].iter().map(|&(from, _)| from);
            return Ok(Dive::Win(earlier.chain([landing]).collect()));
        }
        field.fill(ball, heading, landing, Cell::Vacant);
        (ball, next) = (landing, Some(Heading::AHEAD));
    }
}
