//! The search's transposition table: lossy, and shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use super::{MoveKey, Score};
use crate::runtime::memory::{OutOfMemory, Zeroed};

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Nothing: only the move is worth keeping.
    Unknown = 0,
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub(super) best_move: u32,
    score: i16,
    depth: u8,
    /// The bound in the low two bits, and the search that stored it above them.
    bound_and_age: u8,
}

const AGE_STEP: u8 = 4;

impl Entry {
    /// The stored score, if it settles a search of this depth and window.
    #[inline(always)]
    pub(super) fn cutoff(self, depth: i32, ply: usize, alpha: Score, beta: Score) -> Option<Score> {
        let score = Score::unpack(self.score, ply);
        let holds = |bound: Bound| self.bound_and_age & bound as u8 != 0;
        let settles = holds(Bound::Lower) && score >= beta || holds(Bound::Upper) && score <= alpha;
        (settles && i32::from(self.depth) >= depth).then_some(score)
    }
}

/// `check` is the key XOR the data, so a slot torn by two writers matches no key.
#[derive(Zeroable)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn read(&self) -> (u64, Entry) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, bytemuck::cast(data))
    }
}

/// One cache line.
type Bucket = [Slot; 4];

pub(super) struct TranspositionTable {
    buckets: Zeroed<Bucket>,
    age: u8,
}

impl TranspositionTable {
    pub(super) fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let buckets = megabytes.saturating_mul((1 << 20) / size_of::<Bucket>());
        Ok(Self { buckets: Zeroed::new(buckets)?, age: 0 })
    }

    pub(super) fn clear(&mut self) {
        self.buckets.fill_with(Bucket::zeroed);
        self.age = 0;
    }

    /// Marks the entries of earlier searches as the first to be replaced.
    pub(super) fn age(&mut self) {
        self.age = self.age.wrapping_add(AGE_STEP);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        if let Some(bucket) = self.bucket(key) {
            crate::runtime::cpu::prefetch(bucket);
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        let mut slots = self.bucket(key)?.iter().map(Slot::read);
        slots.find_map(|(stored, entry)| (stored == key).then_some(entry))
    }

    #[inline(always)]
    pub(super) fn store(
        &self,
        key: u64,
        best_move: MoveKey,
        packed_score: i16,
        depth: i32,
        bound: Bound,
    ) {
        let Some(bucket) = self.bucket(key) else { return };
        let mut victim = &bucket[0];
        let mut least_worth = i32::MAX;
        for slot in bucket {
            let (stored, entry) = slot.read();
            let staleness = self.age.wrapping_sub(entry.bound_and_age & !(AGE_STEP - 1));
            let worth = i32::from(entry.depth) - i32::from(staleness);
            let worth = if stored == key { i32::MIN } else { worth };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let data: u64 = bytemuck::cast(Entry {
            best_move: best_move.0,
            score: packed_score,
            depth: depth as u8,
            bound_and_age: self.age | bound as u8,
        });
        victim.check.store(key ^ data, Relaxed);
        victim.data.store(data, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> Option<&Bucket> {
        self.buckets.get(crate::runtime::hash::slot(key, self.buckets.len()))
    }
}
