//! What the decider may spend.

use std::fmt;

use crate::phutball::room::{NoRoom, Room, UNCHECKED_BYTES, check_free};
use crate::runtime::{Control, Instant, Limits};

/// Small steps of work between two looks at the clock.
const STEPS_PER_CHECK: u64 = 1 << 14;

/// So much network counts as a node, so that a limit on nodes bounds its size too.
const BYTES_PER_NODE: usize = 1 << 10;

/// Steps between two looks at the free memory, for what the search learns and does not count.
const STEPS_PER_MEMORY_CHECK: u64 = 1 << 24;

/// Why the decider stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutoff {
    /// The time ran out.
    Time,
    /// The nodes ran out.
    Nodes,
    /// The search would not fit in memory.
    Memory,
    /// [`Control::stop`] was called.
    Interrupted,
}

impl fmt::Display for Cutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Memory => "the search does not fit in memory",
            Self::Interrupted => "the search was interrupted",
        })
    }
}

impl From<NoRoom> for Cutoff {
    fn from(_: NoRoom) -> Self {
        Self::Memory
    }
}

pub(super) struct Budget<'a> {
    control: &'a Control,
    deadline: Option<Instant>,
    node_limit: u64,
    nodes: u64,
    nodes_reported: u64,
    steps: u64,
    next_check: u64,
    room: Room,
    /// The bytes of network that have not yet made up a node.
    unbilled: usize,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: Limits, control: &'a Control) -> Self {
        control.begin(None);
        Self {
            control,
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0,
            nodes_reported: 0,
            steps: 0,
            next_check: STEPS_PER_CHECK,
            room: Room::new(),
            unbilled: 0,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// All the work so far, in a unit that does not depend on the machine.
    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// Counts a jump tried or a choice made.
    pub(super) fn node(&mut self) -> Result<(), Cutoff> {
        if self.nodes == self.node_limit {
            return Err(Cutoff::Nodes);
        }
        self.nodes += 1;
        self.work(1)
    }

    /// Counts steps that take time but are not nodes.
    #[inline]
    pub(super) fn work(&mut self, steps: usize) -> Result<(), Cutoff> {
        self.steps += steps as u64;
        if self.steps < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Cutoff> {
        let last_check = self.next_check - STEPS_PER_CHECK;
        if last_check / STEPS_PER_MEMORY_CHECK != self.steps / STEPS_PER_MEMORY_CHECK {
            check_free(UNCHECKED_BYTES as usize)?;
        }
        self.next_check = self.steps + STEPS_PER_CHECK;
        self.control.advance(self.nodes - self.nodes_reported);
        self.nodes_reported = self.nodes;
        if self.control.is_stopped() {
            Err(Cutoff::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Cutoff::Time)
        } else {
            Ok(())
        }
    }

    /// Counts memory about to be taken by the network or its clauses, as nodes too.
    pub(super) fn build(&mut self, bytes: usize) -> Result<(), Cutoff> {
        self.unbilled = self.unbilled.saturating_add(bytes);
        while self.unbilled >= BYTES_PER_NODE {
            self.unbilled -= BYTES_PER_NODE;
            self.node()?;
        }
        self.reserve(bytes)
    }

    /// Counts memory about to be taken.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Cutoff> {
        Ok(self.room.take(bytes as u64)?)
    }
}

/// Adds to a list that may be so long that doubling it is refused.
#[inline]
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Cutoff> {
    list.try_reserve(1).map_err(|_| Cutoff::Memory)?;
    list.push(item);
    Ok(())
}
