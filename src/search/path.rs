//! The line being searched, and the draws that depend on it.

use super::{MAX_PLY, Score};
use crate::game::{Game, History};
use crate::runtime::hash;

pub(super) struct Path {
    keys: [u64; MAX_PLY + 1],
    /// At each ply, how many plies have passed since an irreversible move.
    reversible: [u32; MAX_PLY + 1],
    /// Positions that the game has seen twice, so that one more visit draws.
    seen_twice: Vec<u64>,
    ply_limit: u32,
}

impl Path {
    pub(super) fn new<G: Game>(game: &G, history: &History<G>) -> Self {
        let mut earlier: Vec<u64> = history.earlier().iter().map(|seen| game.key(seen)).collect();
        earlier.sort_unstable();
        let repeated = earlier.chunk_by(u64::eq).filter(|visits| visits.len() > 1);
        Self {
            keys: [game.key(history.position()); MAX_PLY + 1],
            reversible: [earlier.len() as u32; MAX_PLY + 1],
            seen_twice: repeated.map(|visits| visits[0]).collect(),
            ply_limit: G::REVERSIBLE_PLY_LIMIT.unwrap_or(u32::MAX),
        }
    }

    /// Mixed into table keys. A win that was proven before a position had been seen twice may run
    /// through that position, so it must not be found again.
    pub(super) fn salt(&self) -> u64 {
        self.seen_twice.iter().fold(0, |salt, &key| salt ^ hash::mix(key))
    }

    /// Records the position that a move has reached at `ply`.
    #[inline(always)]
    pub(super) fn enter(&mut self, ply: usize, key: u64, irreversible: bool) {
        self.keys[ply] = key;
        self.reversible[ply] = if irreversible { 0 } else { self.reversible[ply - 1] + 1 };
    }

    #[inline(always)]
    pub(super) fn key(&self, ply: usize) -> u64 {
        self.keys[ply]
    }

    /// Within the search one repeat counts as a draw: a side that could do better would have.
    #[inline(always)]
    pub(super) fn is_repetition(&self, ply: usize) -> bool {
        let key = self.keys[ply];
        let reach = ply.min(self.reversible[ply] as usize);
        (1..reach / 2 + 1).any(|moves| self.keys[ply - 2 * moves] == key) || self.is_seen_twice(key)
    }

    #[inline(always)]
    pub(super) fn is_seen_twice(&self, key: u64) -> bool {
        self.seen_twice.binary_search(&key).is_ok()
    }

    #[inline(always)]
    pub(super) fn has_repeated(&self) -> bool {
        !self.seen_twice.is_empty()
    }

    #[inline(always)]
    pub(super) fn is_stalled(&self, ply: usize) -> bool {
        self.reversible[ply] >= self.ply_limit
    }

    /// Whether a proven or decided `score` from another path surely gets there before this one
    /// runs out of plies.
    #[inline(always)]
    pub(super) fn leaves_time_for(&self, score: Score, ply: usize) -> bool {
        let plies = || score.plies_to_decision().unwrap_or(score.plies_to_end());
        !score.counts_plies() || self.reversible[ply] + plies() - ply as u32 <= self.ply_limit
    }
}
