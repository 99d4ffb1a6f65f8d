//! Counts already made, under exact keys: a collision or a race can lose a count but not alter one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::runtime::hash;
use crate::runtime::memory::{OutOfMemory, Zeroed};

// A slot is a header, the low word of the count, and the key. The header holds a lock bit, the
// depth (0 while the slot is empty), and the rest of the count.
const LOCKED: u64 = 1;
const DEPTH_SHIFT: u32 = 1;
const HIGH_COUNT_SHIFT: u32 = 9;
const WORDS_BEFORE_KEY: usize = 2;

pub(super) struct CountTable {
    words: Zeroed<AtomicU64>,
    slot_words: usize,
    buckets: usize,
}

impl CountTable {
    pub(super) fn new(megabytes: usize, key_words: usize) -> Result<Self, OutOfMemory> {
        let slot_words = WORDS_BEFORE_KEY + key_words;
        let words = if key_words == 0 { 0 } else { megabytes.saturating_mul(1 << 17) };
        Ok(Self { words: Zeroed::new(words)?, slot_words, buckets: words / (2 * slot_words) })
    }

    #[inline(always)]
    pub(super) fn is_off(&self) -> bool {
        self.buckets == 0
    }

    #[inline(always)]
    pub(super) fn bucket(&self, key: u64, depth: u32) -> Bucket<'_> {
        let index = hash::slot(key ^ hash::mix(depth.into()), self.buckets);
        let words = &self.words[index * 2 * self.slot_words..][..2 * self.slot_words];
        let (deepest, latest) = words.split_at(self.slot_words);
        Bucket { deepest, latest, depth: depth.into() }
    }
}

/// The two slots where one position's count to one depth may be.
pub(super) struct Bucket<'a> {
    deepest: &'a [AtomicU64],
    latest: &'a [AtomicU64],
    depth: u64,
}

fn depth_of(header: u64) -> u64 {
    header >> DEPTH_SHIFT & 0xff
}

/// The header, if no other thread holds the slot. Storing a header releases it.
#[inline(always)]
fn lock(slot: &[AtomicU64]) -> Option<u64> {
    let header = slot[0].load(Relaxed) & !LOCKED;
    slot[0].compare_exchange(header, header | LOCKED, Acquire, Relaxed).ok()
}

impl Bucket<'_> {
    #[inline(always)]
    pub(super) fn find<K: Iterator<Item = u64>>(&self, key: impl Fn() -> K) -> Option<u128> {
        [self.deepest, self.latest].into_iter().find_map(|slot| {
            let header = lock(slot)?;
            let stored_key = slot[WORDS_BEFORE_KEY..].iter().map(|word| word.load(Relaxed));
            let found = depth_of(header) == self.depth && stored_key.eq(key());
            let low = slot[1].load(Relaxed);
            slot[0].store(header, Release);
            found.then_some(u128::from(header >> HIGH_COUNT_SHIFT) << 64 | u128::from(low))
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: impl Iterator<Item = u64>, count: u128) {
        if count.leading_zeros() < HIGH_COUNT_SHIFT {
            return;
        }
        let is_deepest = self.depth >= depth_of(self.deepest[0].load(Relaxed));
        let slot = if is_deepest { self.deepest } else { self.latest };
        if lock(slot).is_none() {
            return;
        }
        slot[1].store(count as u64, Relaxed);
        for (word, value) in slot[WORDS_BEFORE_KEY..].iter().zip(key) {
            word.store(value, Relaxed);
        }
        let high = (count >> 64) as u64;
        slot[0].store(high << HIGH_COUNT_SHIFT | self.depth << DEPTH_SHIFT, Release);
    }
}
