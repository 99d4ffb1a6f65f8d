//! Works back from the finished positions, one distance at a time.
//!
//! Each level is taken in the order of its positions' numbers, so that the predecessors of
//! neighbours are neighbours and memory is read in a few rising streams.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::frontier::{CHUNK, Frontier};
use super::table::{Cells, SharedCell, with_cells};
use super::{ValueTable, ones};
use crate::runtime::cpu::Cpu;
use crate::runtime::{Budget, Stop};

/// Predecessors are listed about this many at a time, which the nearest cache holds.
const BATCH: usize = 4096;
/// The fewest positions that repay starting a thread.
const WORTH_A_THREAD: usize = 4096;

/// A game whose positions are numbered from zero.
pub(crate) trait Graph: Sync {
    fn positions(&self) -> usize;

    /// No position has more moves than this, or more predecessors.
    fn most_moves(&self) -> usize;

    /// Counts the moves of the positions from `first` on, into `counts`, which holds zeroes.
    fn count_moves(&self, first: usize, counts: &mut [u32]);

    /// Lists where each move into one of the rising `positions` comes from, and returns how many
    /// there are. `found` has room for the most that there could be. Settled positions are
    /// ignored, so a finished one may be listed as if it could move, and any of `positions` may
    /// stand in for an illegal move.
    fn predecessors(&self, positions: &[usize], found: &mut [usize]) -> usize;
}

/// What the distances measure.
#[derive(Clone, Copy)]
pub(crate) enum Objective {
    /// Two players: the winner hurries and the loser delays.
    Win,
    /// One player heads for `goal`. Positions farther from it than `from` are left open.
    Reach { from: usize, goal: usize },
}

pub(crate) fn analyse(
    graph: &dyn Graph,
    objective: Objective,
    budget: &Budget,
) -> Result<ValueTable, Stop> {
    let positions = graph.positions();
    let mut table = ValueTable::new(positions, graph.most_moves().max(1))?;
    let frontier = &Frontier::new(positions)?;
    let mut workers: Vec<_> = (0..budget.threads).map(|_| LevelWorker::default()).collect();

    budget.control.begin(Some(positions as u64));
    let pass = LevelPass { graph, budget, cells: table.cells(), frontier };
    share(crew(&mut workers, positions / 16), positions.div_ceil(CHUNK), |worker, chunks| {
        with_cells!(pass.cells, |cells| pass.open(cells, objective, chunks, worker))
    })?;

    budget.control.begin(None);
    let mut chunks = Vec::new();
    for plies in 0..=u32::MAX {
        chunks.clear();
        workers.iter_mut().for_each(|worker| chunks.append(&mut worker.chunks));
        if chunks.is_empty() {
            break;
        }
        chunks.sort_unstable();
        let size = workers.iter_mut().map(|worker| std::mem::take(&mut worker.flagged)).sum();
        let crew = crew(&mut workers, size);
        let shared = crew.len() > 1;

        let mark = table.prepare(plies, budget)?;
        let pass = LevelPass { graph, budget, cells: table.cells(), frontier };
        share(crew, chunks.len(), |_, part| {
            with_cells!(pass.cells, |cells| pass.settle(cells, &chunks[part], mark))
        })?;
        let one_move_decides = match objective {
            Objective::Win => plies % 2 == 0,
            Objective::Reach { from, .. } if frontier.is_open()(from) => true,
            Objective::Reach { .. } => break,
        };
        share(crew, chunks.len(), |worker, part| {
            if shared {
                pass.step_back::<true>(&chunks[part], one_move_decides, worker)
            } else {
                pass.step_back::<false>(&chunks[part], one_move_decides, worker)
            }
        })?;
    }
    Ok(table)
}

/// One thread's buffers, aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct LevelWorker {
    positions: Vec<usize>,
    found: Vec<usize>,
    /// The chunks of the next level that this thread was first to touch.
    chunks: Vec<usize>,
    flagged: usize,
}

/// The workers for a job of this many positions.
fn crew(workers: &mut [LevelWorker], positions: usize) -> &mut [LevelWorker] {
    let useful = (positions / WORTH_A_THREAD).clamp(1, workers.len());
    &mut workers[..useful]
}

/// Deals `0..items` out to the workers in runs, each to whoever is free.
fn share(
    workers: &mut [LevelWorker],
    items: usize,
    work: impl Fn(&mut LevelWorker, Range<usize>) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let [first, others @ ..] = workers else { return Ok(()) };
    if others.is_empty() {
        return work(first, 0..items);
    }
    // Long runs keep the threads far apart, and off each other's cache lines.
    let (run, dealt) = (items.div_ceil(32 * (others.len() + 1)), AtomicUsize::new(0));
    let take_runs = &|worker: &mut LevelWorker| loop {
        match dealt.fetch_add(run, Relaxed) {
            start if start < items => work(worker, start..items.min(start + run))?,
            _ => return Ok(()),
        }
    };
    std::thread::scope(|scope| {
        // If the system refuses a thread, the others take its runs.
        let spawn = |worker| std::thread::Builder::new().spawn_scoped(scope, || take_runs(worker));
        let threads: Vec<_> = others.iter_mut().flat_map(spawn).collect();
        threads.into_iter().fold(take_runs(first), |result, thread| {
            result.and(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// What the threads share while they work on one level.
struct LevelPass<'a> {
    graph: &'a dyn Graph,
    budget: &'a Budget<'a>,
    cells: Cells<'a>,
    frontier: &'a Frontier,
}

impl LevelPass<'_> {
    /// Gives each position its count of moves, and flags those that have none.
    fn open(
        &self,
        cells: &[impl SharedCell],
        objective: Objective,
        chunks: Range<usize>,
        worker: &mut LevelWorker,
    ) -> Result<(), Stop> {
        let mut counts = Vec::new();
        for first in chunks.map(|chunk| chunk * CHUNK) {
            self.budget.check()?;
            let chunk = first..cells.len().min(first + CHUNK);
            counts.clear();
            if let Objective::Reach { goal, .. } = objective {
                counts.extend(chunk.clone().map(|position| u32::from(position != goal)));
            } else {
                counts.resize(chunk.len(), 0);
                self.graph.count_moves(first, &mut counts);
            }
            cells[chunk.clone()].iter().zip(&counts).for_each(|(cell, &count)| cell.set(count));
            if counts.contains(&0) {
                let finished: Vec<_> = chunk.filter(|at| counts[at - first] == 0).collect();
                self.frontier.flag::<false>(&finished, &mut worker.chunks);
                worker.flagged += finished.len();
            }
            self.budget.control.advance(counts.len() as u64);
        }
        Ok(())
    }

    /// Writes the distance of the flagged positions in some chunks.
    fn settle(&self, cells: &[impl SharedCell], chunks: &[usize], mark: u32) -> Result<(), Stop> {
        chunks.chunks(256).try_for_each(|chunks| {
            for &chunk in chunks {
                self.frontier.settle(chunk, |position| cells[position].set(mark));
            }
            self.budget.check()
        })
    }

    /// Empties some chunks of the current level, and flags the predecessors that they decide.
    fn step_back<const SHARED: bool>(
        &self,
        mut chunks: &[usize],
        one_move_decides: bool,
        worker: &mut LevelWorker,
    ) -> Result<(), Stop> {
        let most_moves = self.graph.most_moves().max(1);
        let batch = BATCH.div_ceil(most_moves);
        worker.found.resize(batch * most_moves, 0);
        while !chunks.is_empty() {
            worker.positions.clear();
            while worker.positions.len() < CHUNK
                && let Some(&chunk) = chunks.split_off_first()
            {
                self.frontier.drain::<SHARED>(chunk, &mut worker.positions);
            }
            for positions in worker.positions.chunks(batch) {
                let count = self.graph.predecessors(positions, &mut worker.found);
                let found = &mut worker.found[..count];
                let decided = Cpu::detect().run(
                    #[inline(always)]
                    || self.decide::<SHARED>(found, one_move_decides),
                );
                self.frontier.flag::<SHARED>(decided, &mut worker.chunks);
                worker.flagged += decided.len();
            }
            self.budget.control.advance(worker.positions.len() as u64);
            if !chunks.is_empty() {
                self.budget.check()?;
            }
        }
        Ok(())
    }

    /// The predecessors that are now won, or whose last hope of not losing has just gone.
    #[inline(always)]
    fn decide<'a, const SHARED: bool>(
        &self,
        found: &'a mut [usize],
        one_move_decides: bool,
    ) -> &'a [usize] {
        let open = keep(found, self.frontier.is_open());
        if one_move_decides {
            return open;
        }
        with_cells!(self.cells, |cells| keep(open, |at| cells[at].decrement::<SHARED>() == 0))
    }
}

/// Moves the wanted positions to the front, and returns them.
///
/// While the verdicts are gathered, no branch and no address depends on one, so the processor
/// waits for many cache misses at once.
#[inline(always)]
fn keep(positions: &mut [usize], wanted: impl Fn(usize) -> bool) -> &mut [usize] {
    let mut kept = 0;
    for first in (0..positions.len()).step_by(64) {
        let run = positions[first..].iter().take(64);
        let verdicts = run.rfold(0, |bits, &position| bits << 1 | u64::from(wanted(position)));
        for at in ones(verdicts) {
            positions[kept] = positions[first + at];
            kept += 1;
        }
    }
    &mut positions[..kept]
}
