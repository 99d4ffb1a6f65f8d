//! How an engine thinks.

use super::{Agent, Endgames, Level};
use crate::checkers::{Book, Network};
use crate::phutball::Weights;
use crate::runtime::{Limits, cpu};

/// How an [`Engine`](super::Engine) thinks. Start from the default, and change its fields or
/// [set](Settings::set) them by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many threads search, from 1 to 256. Only the default, 1, is reproducible.
    pub threads: usize,
    /// Megabytes for the transposition table, 64 by default; 0 turns it off.
    pub hash_mb: usize,
    /// The most megabytes for solving a peg game, which is at least 1; by default, what is free.
    /// Setting `hash` by name sets this too.
    pub solver_mb: Option<usize>,
    /// How many of the best moves to find, from 1 to 1,024.
    pub multipv: usize,
    /// How well to play the board games.
    pub level: Level,
    /// Decides the errors of a weak level.
    pub seed: u64,
    /// The checkers opening book, for [`Engine::choose`](super::Engine::choose).
    pub book: Book,
    /// The endgame tables for checkers. Only the full level plays from them.
    pub endgames: Endgames,
    /// The weights for Phutball, unless they are the built-in ones.
    pub model: Option<Weights>,
    /// The same for checkers.
    pub network: Option<Network>,
    /// What chooses the moves, if the search is not to.
    pub agent: Option<Agent>,
    /// The book that `book=yes` brings back.
    pub(crate) shelved_book: Book,
    /// The file that `weights` last named.
    pub(crate) weights_file: Option<String>,
}

impl Settings {
    /// The most threads.
    pub const MAX_THREADS: usize = cpu::MAX_THREADS;
    /// The most lines.
    pub const MAX_MULTIPV: usize = 1024;

    /// For an engine that will search only once, takes no more table than `limits` can fill. The
    /// system can be slower to supply fresh memory than a short search is to end.
    pub fn fit_table_to(&mut self, limits: Limits) {
        let fillable = limits.fillable_megabytes().unwrap_or(u128::MAX);
        let fillable = fillable.saturating_mul(self.threads as u128);
        self.hash_mb = fillable.max(1).min(self.hash_mb as u128) as usize;
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mb: 64,
            solver_mb: None,
            multipv: 1,
            level: Level::FULL,
            seed: 0,
            book: Book::default(),
            endgames: Endgames::None,
            model: None,
            network: None,
            agent: None,
            shelved_book: Book::default(),
            weights_file: None,
        }
    }
}
