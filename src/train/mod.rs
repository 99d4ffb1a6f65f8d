//! Fits each game's weights to the engine's own games, and builds the checkers opening book.
//!
//! Each generation plays games with the last one's weights, and then fits new weights to the most
//! recent games. The same plan gives the same weights on any number of threads.

mod book;
pub mod checkers;
mod games;
pub mod phutball;

use crate::OutOfMemory;
use crate::runtime::memory;
pub use book::{BookPlan, build_book};

/// How much to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Decides every random choice.
    pub seed: u64,
    /// Rounds of playing and fitting.
    pub generations: u32,
    /// Games in each generation.
    pub games: u32,
    /// The search for each move, in the last generation. Earlier ones search less.
    pub nodes: u64,
    /// How many games are played at once.
    pub threads: usize,
}

impl Plan {
    /// The plan that made Phutball's built-in weights.
    pub const PHUTBALL: Self =
        Self { seed: 1, generations: 14, games: 1600, nodes: 1200, threads: 1 };

    /// About as much as went into the built-in weights for checkers.
    pub const CHECKERS: Self =
        Self { seed: 1, generations: 12, games: 100_000, nodes: 1200, threads: 1 };

    /// Refuses a plan whose last generation could not hold its samples, at so many bytes a game.
    /// It keeps those of the later half of the generations, and a second copy of its own.
    fn check_room(&self, bytes_a_game: usize) -> Result<(), Error> {
        let games = u64::from(self.games) * u64::from(self.generations.div_ceil(2) + 1);
        let needed_mb = games.saturating_mul(bytes_a_game as u64) >> 20;
        let available_mb = memory::available() >> 20;
        (needed_mb <= available_mb).then_some(()).ok_or(Error::TooLarge { needed_mb, available_mb })
    }

    /// The share of the plan that is done with generation `number`, and that one's search. Weak
    /// weights learn more from many positions than from deep searches.
    fn stage(&self, number: u32) -> (f32, u64) {
        let progress = number as f32 / self.generations as f32;
        (progress, (self.nodes as f32 * (0.3 + 0.7 * progress)) as u64)
    }
}

/// The result of one round.
#[derive(Clone, Debug)]
pub struct Generation<W> {
    /// From 1.
    pub number: u32,
    /// The positions that its games added.
    pub positions: usize,
    /// On games that were not fitted.
    pub held_out: Loss,
    /// The weights so far.
    pub weights: W,
}

/// How well the weights predict a set of positions, if it had any.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// The mean squared error in the chance of winning, a draw being half a win.
    pub value: Option<f64>,
    /// The mean cross-entropy of the search's move, in nats, where moves are learnt.
    pub policy: Option<f64>,
}

/// Why training ended early.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A search's table could not be allocated.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// It was not begun, since it would run out of memory.
    #[error(
        "so many games and generations take at least {needed_mb} MB of memory, and \
         {available_mb} MB are free"
    )]
    TooLarge { needed_mb: u64, available_mb: u64 },
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The [`Control`](crate::runtime::Control) was stopped.
    #[error("training was stopped")]
    Stopped,
}

fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
    pool.map_err(|error| Error::Threads(error.to_string()))
}
