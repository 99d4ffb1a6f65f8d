//! The evaluations that a search has made lately.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Score;

/// Small enough to stay in the processor's cache.
const REMEMBERED: usize = 1 << 14;

/// Values in the low 16 bits, under the rest of their positions' keys. Clones share them.
#[derive(Clone)]
pub(crate) struct EvaluationCache(Arc<[AtomicU64; REMEMBERED]>);

impl Default for EvaluationCache {
    fn default() -> Self {
        Self(bytemuck::zeroed_box::<[AtomicU64; REMEMBERED]>().into())
    }
}

impl EvaluationCache {
    #[inline(always)]
    pub(crate) fn recall(&self, key: u64) -> Option<Score> {
        let entry = self.0[key as usize % REMEMBERED].load(Relaxed);
        ((entry ^ key) >> 16 == 0).then(|| Score::estimate((entry as i16).into()))
    }

    #[inline(always)]
    pub(crate) fn remember(&self, key: u64, estimate: Score) {
        let entry = key >> 16 << 16 | u64::from(estimate.value() as u16);
        self.0[key as usize % REMEMBERED].store(entry, Relaxed);
    }
}
