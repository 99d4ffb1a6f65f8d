//! What a piece of work may spend, and why it gave up.

use std::time::Duration;

use super::clock::Instant;
use super::control::Control;
use super::cpu::MAX_THREADS;
use super::limits::Limits;
use super::memory::{self, OutOfMemory};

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
    /// It has visited as many positions as it may.
    #[error("stopped at the limit on positions")]
    Nodes,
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

/// Limits whose time is running.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) control: &'a Control,
    pub(crate) threads: usize,
    pub(crate) nodes: u64,
    pub(crate) bytes: u64,
    pub(crate) time: Option<Duration>,
    started: Instant,
}

impl<'a> Budget<'a> {
    /// Starts the time, for one thread and any amount of memory.
    pub(crate) fn new(control: &'a Control, limits: Limits) -> Self {
        let (nodes, time) = (limits.nodes.unwrap_or(u64::MAX), limits.time);
        Self { control, threads: 1, nodes, bytes: u64::MAX, time, started: Instant::now() }
    }

    pub(crate) fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// At most `bytes`, and no more than is [usable](memory::usable_memory).
    pub(crate) fn with_memory(self, bytes: u64) -> Self {
        Self { bytes: bytes.min(memory::usable_memory()), ..self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Looks at the control and the time.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.control.is_stopped() {
            Err(Stop::Interrupted)
        } else if self.time.is_some_and(|time| self.elapsed() >= time) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub(crate) fn afford(&self, bytes: u64) -> Result<(), Stop> {
        if bytes <= self.bytes { Ok(()) } else { Err(Stop::Memory) }
    }

    /// A count of nodes that [checks](Budget::check) the budget at every `interval`th.
    pub(crate) fn meter(self, interval: u64) -> Meter<'a> {
        Meter { budget: self, nodes: 0, interval, next_check: 0 }
    }
}

/// One thread's count of nodes against a [`Budget`].
pub(crate) struct Meter<'a> {
    pub(crate) budget: Budget<'a>,
    pub(crate) nodes: u64,
    interval: u64,
    next_check: u64,
}

impl Meter<'_> {
    /// Whether the control or the time says to stop. No node is counted.
    pub(crate) fn is_late(&self) -> bool {
        self.budget.check().is_err()
    }

    /// Counts a node, unless a limit has been reached.
    #[inline]
    pub(crate) fn admit(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.budget.nodes {
            return Err(Stop::Nodes);
        }
        if self.nodes >= self.next_check {
            self.budget.check()?;
            self.next_check = self.nodes + self.interval;
        }
        self.nodes += 1;
        Ok(())
    }
}
