//! Numbers keys in the order in which they are first seen.

use std::hash::{BuildHasher, Hasher};

use ahash::RandomState;

use crate::runtime::memory::Zeroed;
use crate::runtime::{Budget, Stop};

const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);

/// Keys of one length, end to end, with an open-addressed index. A map of its own allocations
/// would take several times the memory, and memory decides which games can be solved.
pub(crate) struct KeySet {
    words: usize,
    keys: Vec<u64>,
    pub(crate) len: usize,
    /// A key's number plus one, or zero. At most half are in use.
    slots: Zeroed<u32>,
}

impl KeySet {
    pub(crate) fn new(words: usize) -> Result<Self, Stop> {
        Ok(Self { words, keys: Vec::new(), len: 0, slots: Zeroed::new(1 << 10)? })
    }

    /// The least that a key of this length costs.
    pub(crate) fn bytes_for_one(words: usize) -> u64 {
        8 * words as u64 + 8
    }

    pub(super) fn bytes(&self) -> u64 {
        8 * self.keys.len() as u64 + 4 * self.slots.len() as u64
    }

    #[inline(always)]
    pub(crate) fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.words..][..self.words]
    }

    #[inline(always)]
    pub(crate) fn number(&self, key: &[u64]) -> Option<usize> {
        self.probe(key).ok()
    }

    /// Adds `key` unless it is there already.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: &[u64], budget: &Budget) -> Result<(), Stop> {
        let Err(slot) = self.probe(key) else { return Ok(()) };
        if self.len as u64 >= budget.nodes.min(u32::MAX.into()) {
            return Err(Stop::Nodes);
        }
        budget.afford(self.bytes())?;
        self.keys.try_reserve(self.words).map_err(|_| Stop::Memory)?;
        self.keys.extend_from_slice(key);
        self.len += 1;
        self.slots[slot] = self.len as u32;
        if self.len > self.slots.len() / 2 { self.grow(budget) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Stop> {
        budget.afford(self.bytes() + 4 * self.slots.len() as u64)?;
        // The old slots are freed before the new ones are touched.
        self.slots = Zeroed::new(2 * self.slots.len())?;
        for number in 0..self.len {
            if number % 4096 == 0 {
                budget.check()?;
            }
            let mut slot = self.home(self.key(number));
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = number as u32 + 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn home(&self, key: &[u64]) -> usize {
        let mut hasher = HASHER.build_hasher();
        key.iter().for_each(|&word| hasher.write_u64(word));
        hasher.finish() as usize & (self.slots.len() - 1)
    }

    /// The number of `key`, or else the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, key: &[u64]) -> Result<usize, usize> {
        let mut slot = self.home(key);
        while let Some(number) = (self.slots[slot] as usize).checked_sub(1) {
            // Most keys are a word or two, for which calling `memcmp` costs more than comparing.
            if self.key(number).iter().zip(key).all(|(stored, sought)| stored == sought) {
                return Ok(number);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        Err(slot)
    }
}
