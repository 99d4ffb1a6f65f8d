//! What a solver may spend, and why it gave up.

use std::time::Instant;

use crate::cpu::MAX_THREADS;
use crate::game::{Control, Limits};
use crate::memory::{self, OutOfMemory};

/// Why a solver gave up. Nothing is known about the game then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// Its [`Control`] was stopped.
    #[error("interrupted")]
    Interrupted,
    /// The time ran out.
    #[error("stopped at the time limit")]
    Time,
    /// The game has more positions than it may visit.
    #[error("stopped at the limit on positions")]
    Positions,
    /// It needs more memory than it may take, or than the system would give.
    #[error("stopped at the memory limit")]
    Memory,
    /// A distance does not fit in 32 bits.
    #[error("stopped at the limit of about 4 billion plies")]
    Distance,
}

impl From<OutOfMemory> for Stop {
    fn from(_: OutOfMemory) -> Self {
        Self::Memory
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) control: &'a Control,
    pub(crate) threads: usize,
    pub(crate) positions: u64,
    pub(crate) bytes: u64,
    deadline: Option<Instant>,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub(crate) fn new(control: &'a Control, limits: Limits, bytes: u64, threads: usize) -> Self {
        // Taking the last free byte would have the system kill something.
        let room = memory::available() / 8 * 7;
        Self {
            control,
            threads: threads.clamp(1, MAX_THREADS),
            positions: limits.nodes.unwrap_or(u64::MAX),
            bytes: bytes.min(room),
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.control.is_stopped() {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn afford(&self, bytes: u64) -> Result<(), Stop> {
        if bytes <= self.bytes { Ok(()) } else { Err(Stop::Memory) }
    }
}
