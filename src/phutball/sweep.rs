//! Finds every outcome of a position's jumps, in order of the number of men removed.
//!
//! Only outcomes with as many men can be the same, so one small table serves each number in turn
//! and stays in the cache. An outcome is one word: its landing, and above that the men left.

use super::bits::{Bits, Cell, Step, stepped};
use super::board::CELLS;
use super::direction::Direction;
use super::{JumpCounts, Phutball, Position};
use crate::perft::CountContext;
use crate::runtime::hash;

const LANDING: u64 = CELLS as u64 - 1;
const FIRST_MAN: usize = CELLS.ilog2() as usize;

/// Keeps each round short, so that a stop is seen soon.
const MOST_BYTES: usize = 64 << 20;

/// An outcome, and a number of sequences that have it.
type Arrival = (u64, u64);

/// The counts, unless there are too many men for a word, the memory runs out or work is stopped.
pub(super) fn sweep<const WORDS: usize>(
    game: &Phutball<WORDS>,
    position: &Position<WORDS>,
    context: &CountContext,
) -> Option<JumpCounts> {
    let men = position.men.len() as usize;
    if FIRST_MAN + men > 64 {
        return None;
    }
    let mut cells = [0; 64];
    let (mut man_on, mut men_around) = ([0; CELLS], [0; CELLS]);
    let mut start = u64::from(position.ball);
    for (number, cell) in (FIRST_MAN..).zip(position.men.cells()) {
        (cells[number], man_on[usize::from(cell)], start) =
            (cell, 1 << number, start | 1 << number);
        for ball in Direction::all().map(|direction| stepped(cell, game.step(direction))) {
            men_around[usize::from(ball)] |=
                u64::from(game.terrain(ball).allows_another_hop) << number;
        }
    }

    let mut arrivals = vec![Vec::<Arrival>::new(); men + 1];
    arrivals[0].push((start, 1));
    let (mut counts, mut landings) = (JumpCounts::default(), Bits::<WORDS>::EMPTY);
    let mut places = Vec::new();
    for removed in 0..=men {
        let held: usize = arrivals.iter().map(Vec::capacity).sum();
        let mut outcomes = std::mem::take(&mut arrivals[removed]);
        // Each may lead to eight more, in vectors that double.
        let bytes = (held + 17 * outcomes.len()).saturating_mul(size_of::<Arrival>());
        context.keep_going().ok().filter(|()| bytes <= context.scratch_bytes.min(MOST_BYTES))?;
        merge(&mut outcomes, &mut places)?;
        for (outcome, paths) in outcomes {
            let ball = (outcome & LANDING) as Cell;
            if removed > 0 {
                counts.distinct += 1;
                counts.paths += u128::from(paths);
                landings.insert(ball);
            }
            let mut untried = men_around[usize::from(ball)] & outcome;
            while untried != 0 {
                let mut cell = cells[untried.trailing_zeros() as usize];
                let step = cell.wrapping_sub(ball) as Step;
                let (mut left, mut taken) = (outcome & !LANDING, removed);
                let mut man = untried & untried.wrapping_neg();
                untried ^= man;
                while man != 0 {
                    (left, taken, cell) = (left ^ man, taken + 1, stepped(cell, step));
                    man = man_on[usize::from(cell) % CELLS] & left;
                }
                if game.may_land(cell, step, Some(position.side)) {
                    arrivals[taken].push((left | u64::from(cell), paths));
                }
            }
        }
    }
    Some(JumpCounts { landings: landings.len(), complete: true, ..counts })
}

/// Adds up the arrivals at each outcome. `places` is room for a hash table.
fn merge(arrivals: &mut Vec<Arrival>, places: &mut Vec<u32>) -> Option<()> {
    places.clear();
    places.resize((4 * arrivals.len()).next_power_of_two(), u32::MAX);
    let mut kept = 0;
    for next in 0..arrivals.len() {
        let (outcome, paths) = arrivals[next];
        let mut slot = hash::slot(hash::mix(outcome), places.len());
        while arrivals.get(places[slot] as usize).is_some_and(|other| other.0 != outcome) {
            slot = (slot + 1) & (places.len() - 1);
        }
        match arrivals.get_mut(places[slot] as usize) {
            Some(same) => same.1 = same.1.checked_add(paths)?,
            None => {
                (arrivals[kept], places[slot], kept) = ((outcome, paths), kept as u32, kept + 1)
            }
        }
    }
    arrivals.truncate(kept);
    Some(())
}
