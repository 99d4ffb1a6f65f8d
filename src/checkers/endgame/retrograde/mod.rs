//! Solves one material by retrograde analysis, 32 positions at a time.
//!
//! Men never step back, so the placements of the men are solved one by one, the most advanced
//! first. Within a placement only kings step. That space is small enough to stay in the cache
//! while passes over it carry the values of its exits inwards; what they never reach is drawn.

mod exits;
mod row;
mod solved;

use rayon::prelude::*;

pub(super) use exits::quiet_lanes;
pub(super) use row::{Distances, Results, Row};
pub(super) use solved::{Shelf, Solved};

use super::index::{king_rank, king_sets};
use super::material::{Material, Pieces};
use crate::OutOfMemory;
use crate::checkers::Position;
use crate::checkers::generator::MoveList;
use crate::checkers::square::{BOARD, Direction, squares};
use crate::game::Side;
use crate::runtime::Control;
use crate::runtime::cpu::Cpu;
use crate::runtime::memory::Zeroed;
use exits::{Exits, Seed, with_rover};
use solved::Layout;

/// The rows that a thread takes at a time.
const BATCH: usize = 4096;

/// The most memory, in bytes, that a table takes when solved, and besides while it is solved.
pub(super) fn memory<R: Row>(material: Material) -> (u64, u64) {
    let layout = Layout::new(material);
    let (placements, rows) = (layout.index.placement_count(), 2 * layout.space as u64);
    let at_once = placements.min(rayon::current_num_threads() as u64);
    let working = at_once * rows * size_of::<Seed<R>>() as u64 + placements * 16;
    (placements * (rows * size_of::<R>() as u64 + 4), working)
}

/// What moving into a quiet position is worth, by an earlier build, which left out the captures.
type Known<'a> = &'a (dyn Fn(&Position) -> u8 + Sync);

/// Solves `material`, given the tables that it leads to. If stopped, it returns `None`.
pub(super) fn solve<R: Row>(
    material: Material,
    known: Option<Known>,
    shelf: &Shelf<R>,
    control: &Control,
) -> Result<Option<Solved<R>>, OutOfMemory> {
    let mut layout = Layout::new(material);
    let waves = waves(&layout);
    layout.turns = vec![0; layout.index.placement_count() as usize];
    for (turn, &men) in waves.iter().flatten().enumerate() {
        layout.turns[layout.index.placement(men) as usize] = turn as u32;
    }
    let block = 2 * layout.space;
    let mut rows = Zeroed::<R>::new(waves.iter().map(Vec::len).sum::<usize>() * block)?;
    let kings = [material.kings[0].saturating_sub(1), material.kings[1]].map(KingSets::new);
    let solver = Solver { known, shelf, layout: &layout, kings, control, cpu: Cpu::detect() };
    let (mut done, together) = (0, BATCH.div_ceil(block));
    for wave in &waves {
        let (earlier, rest) = rows.split_at_mut(done * block);
        let batches = rest.par_chunks_mut(together * block).zip(wave.par_chunks(together));
        batches.for_each_init(Vec::new, |seeds, (rows, placements)| {
            for (rows, &men) in rows.chunks_mut(block).zip(placements) {
                solver.solve_placement(men, earlier, rows, seeds);
            }
        });
        done += wave.len();
        control.advance(wave.len() as u64 * layout.index.per_placement());
    }
    control.advance(layout.index.len() - done as u64 * layout.index.per_placement());
    Ok((!control.is_stopped()).then_some(Solved { layout, rows }))
}

/// The placements of the men, grouped by the steps that they have left. None depends on another
/// of its group.
fn waves(layout: &Layout) -> Vec<Vec<[u64; 2]>> {
    let mut waves = vec![Vec::new(); 7 * layout.index.material.pieces() as usize + 1];
    let rows = |men| squares(men).map(|square| square.coordinates().0);
    for men in layout.index.placements().filter(|men| men[0] & men[1] == 0) {
        let steps: u32 = rows(men[0]).map(|row| 7 - row).chain(rows(men[1])).sum();
        waves[steps as usize].push(men);
    }
    waves
}

/// The sets of one side's kings, and the steps between them.
struct KingSets {
    sets: Vec<u64>,
    /// For each set, `width` ranks that a step reaches. Repeats fill it up, to spare a branch.
    steps: Vec<u32>,
    width: usize,
}

impl KingSets {
    fn new(kings: u32) -> Self {
        let (sets, width) = (Vec::from_iter(king_sets(kings)), 4 * kings as usize);
        let mut steps = Vec::with_capacity(sets.len() * width);
        for &set in &sets {
            let reached = Direction::ALL.into_iter().flat_map(|direction| {
                let free = squares(set & direction.behind(BOARD & !set));
                free.map(move |from| {
                    king_rank(set ^ from.bit() ^ from.step(direction).bit()) as u32
                })
            });
            steps.extend(Vec::from_iter(reached).iter().cycle().take(width));
        }
        Self { sets, steps, width }
    }

    #[inline(always)]
    fn steps_from(&self, rank: usize) -> &[u32] {
        &self.steps[rank * self.width..][..self.width]
    }
}

struct Solver<'a, R> {
    known: Option<Known<'a>>,
    shelf: &'a Shelf<R>,
    layout: &'a Layout,
    kings: [KingSets; 2],
    control: &'a Control,
    cpu: Cpu,
}

impl<R: Row> Solver<'_, R> {
    fn solve_placement(
        &self,
        men: [u64; 2],
        earlier: &[R],
        rows: &mut [R],
        seeds: &mut Vec<Seed<R>>,
    ) {
        let space = self.layout.space;
        seeds.resize(2 * space, Seed { exit: R::zeroed(), legal: 0, quiet: 0 });
        let (black, white) = rows.split_at_mut(space);
        let (black_seeds, white_seeds) = seeds.split_at_mut(space);
        self.sow(men, Side::First, earlier, black, black_seeds);
        self.sow(men, Side::Second, earlier, white, white_seeds);
        if !self.layout.has_rover() || self.known.is_some() {
            return;
        }
        self.pass(Side::First, black, black_seeds, white);
        while self.pass(Side::Second, white, white_seeds, black)
            && self.pass(Side::First, black, black_seeds, white)
        {}
    }

    /// Finds the exits, and takes every quiet position for a draw until a pass shows better.
    fn sow(&self, men: [u64; 2], side: Side, earlier: &[R], rows: &mut [R], seeds: &mut [Seed<R>]) {
        let undecided = R::splat(if self.layout.has_rover() { R::DRAWN } else { 0 });
        self.in_batches(
            rows,
            seeds,
            #[inline(always)]
            |first, rows, seeds| {
                let mut exits = Exits::captures(self.shelf, self.layout, men, side);
                if self.known.is_none() {
                    exits.add_steps(self.layout, earlier);
                }
                let mut moves = MoveList::new();
                let mut ranks = self.ranks(first);
                for (number, (row, seed)) in (first..).zip(rows.iter_mut().zip(seeds)) {
                    let [black, white] = ranks();
                    let kings = [self.kings[0].sets[black], self.kings[1].sets[white]];
                    *seed = exits.seed(number, kings, &mut moves);
                    *row = seed.exit.best(undecided.only(seed.quiet)).backed_up().only(seed.legal);
                    if let Some(worth) = self.known {
                        let base = Pieces { men, kings }.position(side);
                        *row = row.only(!seed.quiet);
                        for lane in row::each(seed.quiet) {
                            let position = if self.layout.has_rover() {
                                with_rover(&base, lane)
                            } else {
                                base
                            };
                            row.fill(lane, worth(&position));
                        }
                    }
                }
                false
            },
        );
    }

    /// Gives each of `rows` its best move into `replies`, and says whether any has changed.
    fn pass(&self, side: Side, rows: &mut [R], seeds: &mut [Seed<R>], replies: &[R]) -> bool {
        let black_sets = self.layout.black_sets;
        self.in_batches(
            rows,
            seeds,
            #[inline(always)]
            |first, rows, seeds| {
                let mut changed = false;
                let mut ranks = self.ranks(first);
                for (row, seed) in rows.iter_mut().zip(seeds) {
                    let [black, white] = ranks();
                    if seed.quiet & !row.settled() == 0 {
                        continue;
                    }
                    let mut best = R::zeroed();
                    if side == Side::First {
                        let replies = &replies[white * black_sets..];
                        best = replies[black].stepped();
                        for &black in self.kings[0].steps_from(black) {
                            best = best.best(replies[black as usize]);
                        }
                    } else {
                        for &white in self.kings[1].steps_from(white) {
                            best = best.best(replies[white as usize * black_sets + black]);
                        }
                    }
                    let new = best.only(seed.quiet).best(seed.exit).backed_up().only(seed.legal);
                    changed |= new != *row;
                    *row = new;
                }
                changed
            },
        )
    }

    /// Counts through the ranks of Black's and White's kings, from row `first` on.
    #[inline(always)]
    fn ranks(&self, first: usize) -> impl FnMut() -> [usize; 2] {
        let black_sets = self.layout.black_sets;
        let mut next = if first == 0 { [0, 0] } else { [first % black_sets, first / black_sets] };
        move || {
            let [black, white] = next;
            next = if black + 1 == black_sets { [0, white + 1] } else { [black + 1, white] };
            [black, white]
        }
    }

    /// Shares a large space among the threads. `work` is told its first row; any may say `true`.
    #[inline(always)]
    fn in_batches(
        &self,
        rows: &mut [R],
        seeds: &mut [Seed<R>],
        work: impl Fn(usize, &mut [R], &mut [Seed<R>]) -> bool + Sync,
    ) -> bool {
        let run = |first, rows: &mut [R], seeds: &mut [Seed<R>]| {
            !self.control.is_stopped()
                && self.cpu.run(
                    #[inline(always)]
                    || work(first, rows, seeds),
                )
        };
        if rows.len() <= BATCH {
            return run(0, rows, seeds);
        }
        let batches = rows.par_chunks_mut(BATCH).zip(seeds.par_chunks_mut(BATCH)).enumerate();
        batches
            .map(|(batch, (rows, seeds))| run(batch * BATCH, rows, seeds))
            .reduce(|| false, |a, b| a | b)
    }
}
