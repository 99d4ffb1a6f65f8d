//! Negamax alpha-beta for any game that implements [`Game`] and [`Evaluate`].
//! For the games of this crate, use an [`Engine`](crate::engine::Engine).
//!
//! A won or lost [`Score`] is always proven: moves are pruned only at a node that already has a
//! move which is not known to lose.
//!
//! ```
//! use saltus::game::{Control, Game, History, Limits, Outcome, Side};
//! use saltus::search::{Evaluate, Searcher};
//!
//! /// Each side takes one to three stones, and whoever takes the last wins.
//! struct Stones;
//!
//! impl Game for Stones {
//!     type Position = (u8, Side);
//!     type Move = u8;
//!
//!     fn side_to_move(&self, &(_, side): &(u8, Side)) -> Side {
//!         side
//!     }
//!     fn moves(&self, &(left, _): &(u8, Side)) -> impl Iterator<Item = u8> {
//!         1..=left.min(3)
//!     }
//!     fn play(&self, &(left, side): &(u8, Side), taken: &u8) -> (u8, Side) {
//!         (left - taken, side.opponent())
//!     }
//!     fn key(&self, &(left, side): &(u8, Side)) -> u64 {
//!         (2 * u64::from(left) + side as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
//!     }
//!     fn outcome(&self, &(left, side): &(u8, Side)) -> Option<Outcome> {
//!         (left == 0).then_some(Outcome::Win(side.opponent()))
//!     }
//! }
//!
//! impl Evaluate for Stones {
//!     fn evaluate(&self, _: &(u8, Side)) -> i32 {
//!         0
//!     }
//! }
//!
//! let (game, control) = (History::new((21, Side::First)), Control::default());
//! let found = Searcher::new(1)?.search(&Stones, &game, Limits::depth(20), &control, |_| ());
//! assert_eq!((found.lines[0].moves[0], found.lines[0].score.win_in()), (1, Some(11)));
//! # Ok::<(), saltus::OutOfMemory>(())
//! ```

mod busy;
mod deepening;
mod evaluate;
mod findings;
mod limits;
mod negamax;
mod ordering;
mod path;
mod safety;
mod score;
mod searchable;
mod table;
mod values;

pub use evaluate::Evaluate;
pub use findings::{Findings, ScoredLine};
pub(crate) use ordering::{Favourites, MoveKey, Ordering};
pub use score::Score;
pub(crate) use searchable::{Futility, Habits, Picker, Searchable, Selection, Status};
pub(crate) use values::EvaluationCache;

use crate::game::{Game, History};
use crate::runtime::cpu::MAX_THREADS;
use crate::runtime::memory::OutOfMemory;
use crate::runtime::{Control, Limits};
use busy::Busy;
use limits::SharedLimits;
use negamax::Worker;
use table::TranspositionTable;

/// The deepest iteration that a search will start.
pub const MAX_DEPTH: u32 = 100;

/// The longest line that a search will follow, quiescence included.
const MAX_PLY: usize = 128;

/// Search recurses, and a thread's default stack is small.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// Where a search starts.
pub(crate) struct Root<'a, G: Game> {
    pub history: &'a History<G>,
    /// The only moves that may be played there, or all if it is empty. No two have one result.
    pub only: &'a [G::Move],
}

impl<'a, G: Game> From<&'a History<G>> for Root<'a, G> {
    fn from(history: &'a History<G>) -> Self {
        Self { history, only: &[] }
    }
}

/// Searches positions, and remembers what it learns from one to the next.
pub struct Searcher {
    table: TranspositionTable,
    threads: usize,
    lines: usize,
}

impl Searcher {
    /// A searcher on one thread with a transposition table of `hash_mb` megabytes, or none for 0.
    pub fn new(hash_mb: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { table: TranspositionTable::new(hash_mb)?, threads: 1, lines: 1 })
    }

    /// Searches on this many threads, from 1 to 256. Only one thread is reproducible.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Looks for this many best moves.
    pub fn set_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Thinks until a limit or depth 100 is reached, the result is proven or `control` is stopped,
    /// and calls `on_depth` as each depth is finished. Call [`Searcher::clear`] before searching
    /// under other rules or another evaluation.
    pub fn search<G: Evaluate>(
        &mut self,
        game: &G,
        history: &History<G>,
        limits: Limits,
        control: &Control,
        mut on_depth: impl FnMut(&Findings<G::Move>),
    ) -> Findings<G::Move> {
        self.run(game, game, history, limits, control, &mut on_depth)
    }

    /// [`Searcher::search`] for a `player` that tells the search more.
    pub(crate) fn run<'a, G: Game + 'a>(
        &mut self,
        game: &G,
        player: &impl Searchable<G>,
        root: impl Into<Root<'a, G>>,
        limits: Limits,
        control: &Control,
        on_depth: &mut dyn FnMut(&Findings<G::Move>),
    ) -> Findings<G::Move> {
        let root = root.into();
        let history = root.history;
        if let Some(outcome) = history.outcome(game) {
            let score = Score::of_outcome(outcome, game.side_to_move(history.position()), 0);
            return Findings { exact: true, ..Findings::new(score, None) };
        }
        self.table.age();
        // Not a child, since the caller's count of progress is not the search's to reset.
        let caller = control.clone();
        let control = Control::default().until(move || caller.is_stopped());
        let shared = SharedLimits::new(limits, self.threads, &control);
        let (table, busy) = (&self.table, (self.threads > 1).then(Busy::new));
        let scratch = Default::default();
        let worker = |thread, scratch| {
            Worker::new(game, player, &root, table, busy.as_ref(), shared.counter(thread), scratch)
        };
        let mut findings = std::thread::scope(|scope| {
            // The other threads help only by filling the shared table, so one that the system
            // will not start is no loss.
            for thread in 1..self.threads {
                let scratch = player.helper_scratch(&scratch);
                let _ = std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || {
                        worker(thread, scratch).assist(history.position())
                    });
            }
            let findings = worker(0, scratch).deepen(history.position(), self.lines, on_depth);
            control.stop();
            findings
        });
        findings.nodes = shared.nodes();
        findings.elapsed = shared.budget.elapsed();
        findings
    }
}
