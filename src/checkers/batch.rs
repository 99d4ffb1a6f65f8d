//! Gathers the positions two plies from the end of a perft, to count them in SIMD lanes.

use super::Position;
use super::generator::{count_plainly, for_each_counted_move};
use super::lanes::{LANES, Lanes};
use super::quartet::{Known, Quartet};
use crate::game::Side;
use crate::perft::Counting;
use crate::runtime::cpu::Cpu;

const QUARTETS: usize = 16;
const STEPS: usize = 0;
const CAPTURES: usize = 1;

/// Positions that all have the same side to move.
#[derive(Clone, Copy, Default)]
struct Queue {
    quartets: [Quartet; QUARTETS],
    len: usize,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, position: Position) {
        let (quartet, lane) = (&mut self.quartets[self.len / LANES % QUARTETS], self.len % LANES);
        quartet.mover.0[lane] = position.mover;
        quartet.opponent.0[lane] = position.opponent;
        quartet.kings.0[lane] = position.kings;
        self.len += 1;
    }
}

pub(super) struct Batch {
    /// Four lanes take as long as the one with most moves, so positions with a capture, which
    /// have few, are kept apart from the rest.
    queues: [Queue; 2],
    side: Side,
    counting: Counting,
    cpu: Cpu,
    nodes: u64,
}

impl Batch {
    /// The lines of `depth` plies, which is at least 3.
    #[inline(always)]
    pub(super) fn count(root: &Position, depth: u32, counting: Counting) -> u64 {
        let side = if depth.is_multiple_of(2) { root.side } else { root.side.opponent() };
        let mut batch =
            Self { queues: Default::default(), side, counting, cpu: Cpu::detect(), nodes: 0 };
        batch.gather(root, depth - 2);
        batch.flush(STEPS);
        batch.flush(CAPTURES);
        batch.nodes
    }

    /// Queues every position `plies` below `position`.
    fn gather(&mut self, position: &Position, plies: u32) {
        self.cpu.run(
            #[inline(always)]
            || match position.side {
                _ if plies > 1 => for_each_counted_move(position, self.counting, |mv| {
                    self.gather(&position.after(mv), plies - 1);
                }),
                // A constant side makes every direction a constant.
                Side::First => self.queue_children(Position { side: Side::First, ..*position }),
                Side::Second => self.queue_children(Position { side: Side::Second, ..*position }),
            },
        );
    }

    #[inline(always)]
    fn queue_children(&mut self, parent: Position) {
        for_each_counted_move(
            &parent,
            self.counting,
            #[inline(always)]
            |mv| {
                let child = parent.after(mv);
                let index = if child.capturers() == 0 { STEPS } else { CAPTURES };
                self.queues[index].push(child);
                if self.queues[index].len == QUARTETS * LANES {
                    self.flush(index);
                }
            },
        );
    }

    #[inline(never)]
    fn flush(&mut self, index: usize) {
        let queue = &mut self.queues[index];
        while !queue.len.is_multiple_of(LANES) {
            queue.push(Position { mover: 0, opponent: 0, kings: 0, side: self.side });
        }
        let filled = std::mem::take(&mut queue.len) / LANES;
        let quartets = &self.queues[index].quartets[..filled];
        self.nodes += self.cpu.run(
            #[inline(always)]
            || match (self.side, index == CAPTURES) {
                (Side::First, true) => count_all(quartets, Side::First, true, self.counting),
                (Side::First, false) => count_all(quartets, Side::First, false, self.counting),
                (Side::Second, true) => count_all(quartets, Side::Second, true, self.counting),
                (Side::Second, false) => count_all(quartets, Side::Second, false, self.counting),
            },
        );
    }
}

/// `side` and `captures` are constants, so each case is compiled by itself.
#[inline(always)]
fn count_all(quartets: &[Quartet], side: Side, captures: bool, counting: Counting) -> u64 {
    let mut nodes = 0;
    for quartet in quartets {
        nodes += match quartet.kings.any() {
            true => count_two_plies(quartet, Known { side, has_kings: true }, captures, counting),
            false => count_two_plies(quartet, Known { side, has_kings: false }, captures, counting),
        };
    }
    nodes
}

#[inline(always)]
fn count_two_plies(quartet: &Quartet, known: Known, captures: bool, counting: Counting) -> u64 {
    let mut hops = quartet.first_hops(known);
    let (mut in_lanes, mut apart) = (Lanes::default(), 0);
    let is_plain = hops.awkward.where_empty();
    if captures && hops.awkward.any() {
        apart += count_apart(quartet, hops.awkward, known.side, 2, counting);
    }
    while hops.any() {
        let children = quartet.next_children(&mut hops, known, captures);
        let replies = children.first_hops(known.after_a_move());
        let (counted, awkward) = (replies.awkward.where_empty(), replies.awkward & is_plain);
        in_lanes = in_lanes.zip(replies.count() & counted, u64::wrapping_add);
        if awkward.any() {
            apart += count_apart(&children, awkward, known.side.opponent(), 1, counting);
        }
    }
    apart + (in_lanes & is_plain).0.iter().sum::<u64>()
}

/// Counts the flagged lanes with the ordinary generator.
#[cold]
#[inline(never)]
fn count_apart(quartet: &Quartet, flags: Lanes, side: Side, depth: u32, counting: Counting) -> u64 {
    let flagged = (0..LANES).filter(|&lane| flags.0[lane] != 0);
    flagged.map(|lane| count_plainly(&quartet.position(lane, side), depth, counting)).sum()
}
