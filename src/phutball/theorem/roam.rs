//! Looks for a win where a dive gave up: best-first search, from the least visited point.
//!
//! Some wins need the ball to go round a loop, so as to land where it has just taken a man.

use super::effort::Effort;
use super::field::{Cell, Field, Heading, Spot};
use crate::runtime::{Stop, hash};

/// What taking a hop from a stack costs, in steps.
const HOP_COST: usize = 16;

/// In the tree and in a stack, with room for both to double.
const BYTES_PER_HOP: usize = 48;

/// A node in the tree of sequences. A hop has a higher index than its parent.
#[derive(Clone, Copy)]
struct TreeHop {
    parent: usize,
    heading: Heading,
    landing: Spot,
}

/// The landings of a winning jump, unless `patience` steps pass with no new point reached.
pub(super) fn roam(
    mut field: Field,
    patience: u64,
    effort: &mut Effort,
) -> Result<Option<Vec<Spot>>, Stop> {
    let mut end = effort.steps + patience;
    effort.reserve(field.len().saturating_mul(size_of::<(Cell, u32)>()))?;
    let mut visits = vec![0u32; field.len()];
    let mut hops = vec![TreeHop { parent: 0, heading: Heading::AHEAD, landing: field.ball }];
    // A stack of hops for each square root of the visits to their landings. The latest hop is
    // first, so the search stays in one area for a while, and the board has not far to be wound.
    let (mut stacks, mut least) = (vec![vec![0]], 0);
    let (mut at, mut to_play) = (0, Vec::new());
    while effort.steps < end && least < stacks.len() {
        let Some(next) = stacks[least].pop() else {
            least += 1;
            continue;
        };
        effort.work(HOP_COST)?;
        let ball = hops[next].landing;
        if visits[ball as usize].isqrt() as usize > least {
            stack_for(&mut stacks, visits[ball as usize]).push(next);
            continue;
        }
        if least == 0 {
            end = effort.steps + patience;
        }
        visits[ball as usize] += 1;
        effort.node()?;
        effort.work(wind(&mut field, &hops, at, next, &mut to_play))?;
        at = next;
        let first = Heading::any(hash::mix(effort.steps));
        for heading in Heading::all().map(|turn| turn.reordered(first)) {
            let (landing, men) = field.landing(ball, heading);
            if men == 0 || field.cell(landing) == Cell::Wall {
                continue;
            }
            effort.work(men)?;
            effort.reserve(BYTES_PER_HOP)?;
            hops.push(TreeHop { parent: at, heading, landing });
            if field.cell(landing) == Cell::Goal {
                return Ok(Some(landings(&hops)));
            }
            stack_for(&mut stacks, visits[landing as usize]).push(hops.len() - 1);
            least = least.min(visits[landing as usize].isqrt() as usize);
        }
    }
    Ok(None)
}

fn stack_for(stacks: &mut Vec<Vec<usize>>, visits: u32) -> &mut Vec<usize> {
    let index = visits.isqrt() as usize;
    stacks.resize_with(stacks.len().max(index + 1), Vec::new);
    &mut stacks[index]
}

/// The landings of the sequence that ends in the last hop.
fn landings(hops: &[TreeHop]) -> Vec<Spot> {
    let line = std::iter::successors(Some(hops.len() - 1), |&hop| Some(hops[hop].parent));
    let mut line: Vec<_> = line.take_while(|&hop| hop > 0).map(|hop| hops[hop].landing).collect();
    line.reverse();
    line
}

/// Turns the board after hop `from` into the board after hop `to`, and counts the hops between.
fn wind(
    field: &mut Field,
    hops: &[TreeHop],
    mut from: usize,
    mut to: usize,
    to_play: &mut Vec<TreeHop>,
) -> usize {
    let mut fill =
        |hop: TreeHop, cell| field.fill(hops[hop.parent].landing, hop.heading, hop.landing, cell);
    let mut undone = 0;
    to_play.clear();
    while from != to {
        if from > to {
            fill(hops[from], Cell::Man);
            (from, undone) = (hops[from].parent, undone + 1);
        } else {
            to_play.push(hops[to]);
            to = hops[to].parent;
        }
    }
    to_play.iter().for_each(|&hop| fill(hop, Cell::Vacant));
    undone + to_play.len()
}
