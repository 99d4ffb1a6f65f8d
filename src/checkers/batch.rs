//! Counts the last plies of a perft in SIMD lanes. Positions wait in a queue for their depth until
//! there are enough to fill the lanes, and those of the last two plies are never stored.

use super::Position;
use super::generator::{count_plainly, for_each_counted_move};
use super::hops::{Known, Sets, if_empty};
use super::replies::count_replies;
use super::square::set_of;
use crate::game::Side;
use crate::perft::{CountContext, CountError};
use crate::runtime::cpu::Cpu;

/// The positions that are worked on together.
const LANES: usize = 8;

/// A queue is emptied when it has so many positions.
const ENOUGH: usize = 128;

/// `SETS` sets for each of `LEN` positions, laid out so that one load fills a register.
#[derive(Clone, Copy)]
struct Columns<const SETS: usize, const LEN: usize = LANES>([[u32; LEN]; SETS]);

impl<const SETS: usize, const LEN: usize> Columns<SETS, LEN> {
    const EMPTY: Self = Self([[0; LEN]; SETS]);

    #[inline(always)]
    fn get(&self, at: usize) -> [u32; SETS] {
        let mut sets = [0; SETS];
        (0..SETS).for_each(|set| sets[set] = self.0[set][at]);
        sets
    }

    #[inline(always)]
    fn set(&mut self, at: usize, sets: [u32; SETS]) {
        (0..SETS).for_each(|set| self.0[set][at] = sets[set]);
    }
}

#[inline(always)]
fn any(lanes: &[u32; LANES]) -> bool {
    lanes.iter().fold(0, |all, set| all | set) != 0
}

/// Positions that all have the same side to move.
#[derive(Clone, Copy)]
struct Queue {
    positions: Columns<3, { ENOUGH + LANES }>,
    len: usize,
}

impl Queue {
    /// One with no mover has no moves, and is left out.
    #[inline(always)]
    fn push(&mut self, sets: Sets) {
        self.positions.set(self.len, sets);
        self.len += usize::from(sets[0] != 0);
    }

    #[inline(always)]
    fn group(&self, number: usize) -> Columns<3> {
        let lanes = |set: usize| self.positions.0[set].as_chunks().0[number];
        Columns([lanes(0), lanes(1), lanes(2)])
    }
}

pub(super) struct PositionBatch<'a> {
    /// For each depth from 2, the positions with steps and those with captures. Lanes take as long
    /// as the one with most moves, and captures are few.
    queues: Vec<[Queue; 2]>,
    /// The side to move at even depths.
    side: Side,
    context: &'a CountContext<'a>,
    cpu: Cpu,
    nodes: u64,
}

impl<'a> PositionBatch<'a> {
    /// The lines of `depth` plies, which is at least 2.
    pub(super) fn count(
        root: &Position,
        depth: u32,
        context: &'a CountContext<'a>,
    ) -> Result<u64, CountError> {
        let side = if depth.is_multiple_of(2) { root.side } else { root.side.opponent() };
        let empty = Queue { positions: Columns::EMPTY, len: 0 };
        let queues = vec![[empty; 2]; depth as usize - 1];
        let mut batch = Self { queues, side, context, cpu: Cpu::detect(), nodes: 0 };
        batch.push(root, depth);
        for depth in (2..=depth).rev() {
            batch.flush(depth, false);
            batch.flush(depth, true);
        }
        context.keep_going().and(Ok(batch.nodes))
    }

    fn push(&mut self, position: &Position, depth: u32) {
        let [mover, opponent, kings, _] = position.to_words();
        let queue = &mut self.queues[depth as usize - 2][usize::from(position.must_capture())];
        queue.push([mover, opponent, kings]);
        self.flush_if_full(depth);
    }

    #[inline(always)]
    fn flush_if_full(&mut self, depth: u32) {
        for captures in [false, true] {
            if self.queues[depth as usize - 2][usize::from(captures)].len >= ENOUGH {
                self.flush(depth, captures);
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self, depth: u32, captures: bool) {
        let queue = &mut self.queues[depth as usize - 2][usize::from(captures)];
        let len = std::mem::take(&mut queue.len);
        if len == 0 || self.context.keep_going().is_err() {
            return;
        }
        queue.positions.0[0][len..len.next_multiple_of(LANES)].fill(0);
        let side = if depth.is_multiple_of(2) { self.side } else { self.side.opponent() };
        // With constants, each case is compiled by itself.
        match (side, captures) {
            (Side::First, true) => self.work::<true, true>(depth, len),
            (Side::First, false) => self.work::<true, false>(depth, len),
            (Side::Second, true) => self.work::<false, true>(depth, len),
            (Side::Second, false) => self.work::<false, false>(depth, len),
        }
    }

    fn work<const IS_FIRST: bool, const CAPTURES: bool>(&mut self, depth: u32, len: usize) {
        self.cpu.run(
            #[inline(always)]
            || {
                let side = if IS_FIRST { Side::First } else { Side::Second };
                let [without, with] = [false, true].map(|has_kings| Known { side, has_kings });
                for number in 0..len.div_ceil(LANES) {
                    let group =
                        self.queues[depth as usize - 2][usize::from(CAPTURES)].group(number);
                    match (depth, any(&group.0[2])) {
                        (2, false) => self.expand(&group, without, CAPTURES, 2, true),
                        (2, true) => self.expand(&group, with, CAPTURES, 2, true),
                        (_, false) => self.expand(&group, without, CAPTURES, depth, false),
                        (_, true) => self.expand(&group, with, CAPTURES, depth, false),
                    }
                }
            },
        );
    }

    /// Makes a move in every lane until none has any left. The children are queued, or if they are
    /// the `last`, their moves are counted.
    #[inline(always)]
    fn expand(&mut self, group: &Columns<3>, known: Known, captures: bool, depth: u32, last: bool) {
        let (mut unmade, mut flags, mut more) = (Columns::<4>::EMPTY, [0; LANES], [0; LANES]);
        let (mut children, mut counts) = (Columns::EMPTY, [0; LANES]);
        for lane in 0..LANES {
            let hops = known.first_hops(group.get(lane));
            flags[lane] = if captures { hops.awkward } else { 0 };
            let ([a, b, c, d], plain) = (hops.neighbours, if_empty(flags[lane]));
            let mut left = [a & plain, b & plain, c & plain, d & plain];
            if last && !captures && !known.has_kings {
                counts[lane] = count_replies(known, group.get(lane), &mut left);
            }
            unmade.set(lane, left);
            more[lane] = left[0] | left[1] | left[2] | left[3];
        }
        if any(&flags) {
            self.go_on_apart(group, &flags, known.side, depth);
        }
        while any(&more) {
            for lane in 0..LANES {
                let mut left = unmade.get(lane);
                let child = known.next_child(group.get(lane), &mut left, captures);
                let replies = known.after_a_move().first_hops(child);
                unmade.set(lane, left);
                children.set(lane, child);
                more[lane] = left[0] | left[1] | left[2] | left[3];
                flags[lane] = if last { replies.awkward } else { replies.victims };
                let is_apart = known.has_kings && replies.awkward != 0;
                counts[lane] += if last && !is_apart { replies.count() } else { 0 };
            }
            if !last {
                let queues = &mut self.queues[depth as usize - 3];
                for (lane, &victims) in flags.iter().enumerate() {
                    queues[usize::from(victims != 0)].push(children.get(lane));
                }
                self.flush_if_full(depth - 1);
            } else if any(&flags) && known.has_kings {
                self.go_on_apart(&children, &flags, known.side.opponent(), 1);
            } else if any(&flags) {
                for (lane, count) in counts.iter_mut().enumerate() {
                    *count += known.after_a_move().count_forks(children.get(lane));
                }
            }
        }
        self.nodes += u64::from(counts.iter().sum::<u32>());
    }

    /// Gives the flagged lanes to the ordinary generator.
    #[cold]
    #[inline(never)]
    fn go_on_apart(&mut self, group: &Columns<3>, flags: &[u32; LANES], side: Side, depth: u32) {
        let counting = self.context.counting;
        for lane in (0..LANES).filter(|&lane| flags[lane] != 0) {
            let [mover, opponent, kings] = group.get(lane).map(set_of);
            let position = Position { mover, opponent, kings, side };
            if depth <= 2 {
                self.nodes += count_plainly(&position, depth, counting);
            } else {
                for_each_counted_move(&position, counting, |mv| {
                    self.push(&position.after(mv), depth - 1);
                });
            }
        }
    }
}
