//! The positions that some thread is searching, so that the others can take those last (ABDADA).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS: usize = 1 << 12;

/// It is only a hint, so a key may be lost to another that shares its slot.
pub(super) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(super) fn new() -> Self {
        Self(bytemuck::zeroed_vec(SLOTS))
    }

    /// Marks a position, and returns whether it was free.
    #[inline(always)]
    pub(super) fn claim(&self, key: u64) -> bool {
        self.0[key as usize % SLOTS].swap(key, Relaxed) != key
    }

    #[inline(always)]
    pub(super) fn release(&self, key: u64) {
        self.0[key as usize % SLOTS].store(0, Relaxed);
    }
}
