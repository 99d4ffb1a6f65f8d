//! Which positions are settled, which were settled last, and which are next.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ones;
use crate::runtime::memory::{OutOfMemory, Zeroed};

/// The positions that one word of a summary stands for.
pub(super) const CHUNK: usize = 64 * 64;

/// Two bits a position. A flagged position is in the current level if it is settled, and in the
/// next if it is not.
///
/// Whoever flags a position lists the chunks that it was first to touch, so a level costs in step
/// with its size, and a game with millions of small levels never scans the whole table. The words
/// are atomic, for which `bitvec` would take a lock on one thread too. `SHARED` says whether
/// another thread may be at work.
pub(super) struct Frontier {
    /// Most predecessors are settled already. Asking these bits misses the cache far less often
    /// than asking the table.
    settled: Zeroed<AtomicU64>,
    flagged: Zeroed<AtomicU64>,
    /// A bit for each word that holds some of the current level.
    current: Zeroed<AtomicU64>,
    /// The same for the next level.
    next: Zeroed<AtomicU64>,
}

impl Frontier {
    pub(super) fn new(positions: usize) -> Result<Self, OutOfMemory> {
        let (words, chunks) = (positions.div_ceil(64), positions.div_ceil(CHUNK));
        Ok(Self {
            settled: Zeroed::new(words)?,
            flagged: Zeroed::new(words)?,
            current: Zeroed::new(chunks)?,
            next: Zeroed::new(chunks)?,
        })
    }

    /// A test of whether a position is not yet settled.
    #[inline(always)]
    pub(super) fn is_open(&self) -> impl Fn(usize) -> bool {
        let settled = &*self.settled;
        |position| settled[position / 64].load(Relaxed) >> (position % 64) & 1 == 0
    }

    /// Puts open positions into the next level.
    #[inline(always)]
    pub(super) fn flag<const SHARED: bool>(&self, positions: &[usize], chunks: &mut Vec<usize>) {
        let (flagged, next) = (&*self.flagged, &*self.next);
        for &position in positions {
            let (word, chunk) = (position / 64, position / CHUNK);
            set_bit::<SHARED>(&flagged[word], position % 64);
            if set_bit::<SHARED>(&next[chunk], word % 64) == 0 {
                chunks.push(chunk);
            }
        }
    }

    /// Makes a chunk of the next level current, and visits its positions. The last level must have
    /// been drained, and no other thread may be using this chunk.
    #[inline(always)]
    pub(super) fn settle(&self, chunk: usize, mut visit: impl FnMut(usize)) {
        let words = self.next[chunk].load(Relaxed);
        self.next[chunk].store(0, Relaxed);
        self.current[chunk].store(words, Relaxed);
        for word in ones(words).map(|bit| chunk * 64 + bit) {
            let flagged = self.flagged[word].load(Relaxed);
            self.settled[word].store(self.settled[word].load(Relaxed) | flagged, Relaxed);
            ones(flagged).for_each(|bit| visit(word * 64 + bit));
        }
    }

    /// Moves a chunk of the current level to `positions`, in order.
    #[inline(always)]
    pub(super) fn drain<const SHARED: bool>(&self, chunk: usize, positions: &mut Vec<usize>) {
        for word in ones(self.current[chunk].load(Relaxed)).map(|bit| chunk * 64 + bit) {
            let (flags, settled) = (&self.flagged[word], self.settled[word].load(Relaxed));
            let flagged = flags.load(Relaxed);
            if SHARED {
                flags.fetch_and(!settled, Relaxed);
            } else {
                flags.store(flagged & !settled, Relaxed);
            }
            ones(flagged & settled).for_each(|bit| positions.push(word * 64 + bit));
        }
    }
}

/// Returns the word as it was.
#[inline(always)]
fn set_bit<const SHARED: bool>(word: &AtomicU64, bit: usize) -> u64 {
    let old = word.load(Relaxed);
    if !SHARED {
        word.store(old | 1 << bit, Relaxed);
    } else if old >> bit & 1 == 0 {
        return word.fetch_or(1 << bit, Relaxed);
    }
    old
}
