//! Counts the lines of play of a given length, to test and time a move generator.
//!
//! [`count`] takes any game with an `impl Countable`, which may be empty.
//! [`Board::perft`](crate::engine::Board::perft) does the same with moves as text.
//!
//! ```
//! use saltus::checkers::{Checkers, Position};
//! use saltus::game::Control;
//! use saltus::perft::{self, Options};
//!
//! let count = perft::count(&Checkers, &Position::START, 7, Options::default(), &Control::default())?;
//! assert_eq!(count.nodes, 179_740);
//! # Ok::<(), perft::CountError>(())
//! ```

mod answer;
mod countable;
mod table;
mod walk;

pub use answer::{Answer, Branch, MergeError, Question};
pub(crate) use countable::CountContext;
pub use countable::{CountError, Countable, Counting, MAX_DEPTH};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::runtime::cpu::{Cpu, MAX_THREADS};
use crate::runtime::{Control, Shard};
use countable::MAX_DIVIDE;
use table::CountTable;
use walk::Walk;

/// Telling moves apart may use this much even when the table is smaller or off.
const LEAST_SCRATCH_MB: usize = 64;

/// The work is split at the first ply with this many lines. It does not depend on the number of
/// threads, so that every machine cuts a count into the same shards.
const ENOUGH_TASKS: u128 = 4096;
const TASKS_PER_BATCH: usize = 1 << 15;

/// How to count. The default counts every path on one thread, with 64 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether moves with the same result count once.
    pub counting: Counting,
    /// Whether to give each first move's share too.
    pub divide: bool,
    /// How many threads count, from 1 to 256.
    pub threads: usize,
    /// Megabytes for the table of counted positions; 0 turns it off.
    pub hash_mb: usize,
    /// The part to count. The counts of all the parts add up to the whole.
    pub shard: Shard,
}

impl Default for Options {
    fn default() -> Self {
        let (counting, shard) = (Counting::Paths, Shard::WHOLE);
        Self { counting, divide: false, threads: 1, hash_mb: 64, shard }
    }
}

/// The result of [`count`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count<M> {
    /// The number of lines, or a lower bound if the count is not `complete`.
    pub nodes: u128,
    /// Each first move's share, if [`Options::divide`] asked for it.
    pub divide: Vec<(M, u128)>,
    /// False if the count was stopped.
    pub complete: bool,
}

/// A position at the ply where the work is split, and the first move on the way to it.
struct Task<P> {
    position: P,
    first_move: usize,
}

/// Counts the sequences of exactly `depth` moves from `root`. Draws by history play no part.
pub fn count<G: Countable>(
    game: &G,
    root: &G::Position,
    depth: u32,
    options: Options,
    control: &Control,
) -> Result<Count<G::Move>, CountError> {
    if depth > MAX_DEPTH {
        return Err(CountError::TooDeep);
    }
    let threads = options.threads.clamp(1, MAX_THREADS);
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
    let pool = pool.transpose().map_err(|error| CountError::Threads(error.to_string()))?;
    let table = CountTable::new(if depth > 2 { options.hash_mb } else { 0 }, G::KEY_WORDS)?;
    let mut context =
        CountContext::new(options.counting, options.hash_mb.max(LEAST_SCRATCH_MB), control);
    context.scratch_bytes /= if depth > 1 { threads } else { 1 };
    let walk = Walk { game, context, table: &table, cpu: Cpu::detect() };
    let mut count = Count { nodes: 0, divide: Vec::new(), complete: true };
    match split_and_count(&walk, pool.as_ref(), root, depth, options, &mut count) {
        Err(CountError::Stopped) => count.complete = false,
        finished => finished?,
    }
    Ok(count)
}

/// Streams the tasks in batches, since a crowded board has more than memory could hold.
fn split_and_count<G: Countable>(
    walk: &Walk<G>,
    pool: Option<&ThreadPool>,
    root: &G::Position,
    depth: u32,
    options: Options,
    count: &mut Count<G::Move>,
) -> Result<(), CountError> {
    if options.divide && walk.count(root, depth.min(1))? > MAX_DIVIDE {
        return Err(CountError::TooManyToDivide);
    }
    let mut split = depth.min(options.divide.into());
    let mut tasks = walk.count(root, split)?;
    while tasks < ENOUGH_TASKS && split + G::SHALLOW_DEPTH < depth {
        split += 1;
        tasks = walk.count(root, split)?;
    }
    let (shard, shards) = (u128::from(options.shard.index), u128::from(options.shard.count));
    walk.context.control.begin(u64::try_from(tasks.div_ceil(shards)).ok());
    let mut batch = Vec::new();
    let mut numbered = 0u128;
    let mut submit = |position: &G::Position, count: &mut Count<G::Move>| {
        if numbered % shards == shard {
            let first_move = count.divide.len().saturating_sub(1);
            batch.push(Task { position: position.clone(), first_move });
        }
        numbered += 1;
        if batch.len() == TASKS_PER_BATCH || numbered == tasks {
            count_batch(walk, pool, std::mem::take(&mut batch), depth - split, count)?;
        }
        Ok(())
    };
    if split == 0 {
        return submit(root, count);
    }
    walk.game.for_each_move(root, &walk.context, |mv| {
        let child = walk.game.play(root, &mv);
        if options.divide {
            count.divide.push((mv, 0));
        }
        walk.for_each_descendant(&child, split - 1, &mut |position| submit(position, count))
    })
}

fn count_batch<G: Countable>(
    walk: &Walk<G>,
    pool: Option<&ThreadPool>,
    batch: Vec<Task<G::Position>>,
    depth: u32,
    count: &mut Count<G::Move>,
) -> Result<(), CountError> {
    let count_task = |task: &Task<_>| {
        walk.count(&task.position, depth).inspect(|_| walk.context.control.advance(1))
    };
    let counted: Vec<_> = match pool {
        // Subtrees differ a hundredfold in size, so the threads take them a few at a time.
        Some(pool) => pool.install(|| batch.par_iter().with_max_len(4).map(count_task).collect()),
        None => batch.iter().map(count_task).collect(),
    };
    for (task, nodes) in batch.iter().zip(&counted) {
        let Ok(nodes) = nodes else { continue };
        count.nodes = count.nodes.checked_add(*nodes).ok_or(CountError::Overflow)?;
        if let Some((_, share)) = count.divide.get_mut(task.first_move) {
            *share += nodes;
        }
    }
    counted.into_iter().find_map(Result::err).map_or(Ok(()), Err)
}
