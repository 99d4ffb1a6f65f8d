//! What the decider has spent of its budget.

use crate::runtime::{Budget, Stop};

/// Small steps of work between two looks at the clock.
const STEPS_PER_CHECK: u64 = 1 << 14;

/// So much network counts as a node, so that a limit on nodes bounds its size too.
const BYTES_PER_NODE: usize = 1 << 10;

/// Asking the system for its free memory takes longer than a job that needs less.
const SMALL_JOB_BYTES: u64 = 32 << 20;

pub(super) struct Effort<'a> {
    budget: Budget<'a>,
    knows_free_memory: bool,
    pub(super) nodes: u64,
    nodes_reported: u64,
    /// All the work so far, in a unit that does not depend on the machine.
    pub(super) steps: u64,
    next_check: u64,
    bytes: u64,
    /// A cap on `bytes` for the present stage alone.
    ceiling: u64,
    /// The bytes of network that have not yet made up a node.
    unbilled: usize,
}

impl<'a> Effort<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Self {
        budget.control.begin(None);
        Self {
            budget,
            knows_free_memory: false,
            nodes: 0,
            nodes_reported: 0,
            steps: 0,
            next_check: STEPS_PER_CHECK,
            bytes: 0,
            ceiling: u64::MAX,
            unbilled: 0,
        }
    }

    /// Counts a jump tried or a choice made.
    pub(super) fn node(&mut self) -> Result<(), Stop> {
        if self.nodes == self.budget.nodes {
            return Err(Stop::Nodes);
        }
        self.nodes += 1;
        self.work(1)
    }

    /// Counts steps that take time but are not nodes.
    #[inline]
    pub(super) fn work(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps as u64;
        if self.steps < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        self.next_check = self.steps + STEPS_PER_CHECK;
        self.budget.control.advance(self.nodes - self.nodes_reported);
        self.nodes_reported = self.nodes;
        self.budget.check()
    }

    /// Counts memory about to be taken by the network or its clauses, as nodes too.
    pub(super) fn build(&mut self, bytes: usize) -> Result<(), Stop> {
        self.unbilled = self.unbilled.saturating_add(bytes);
        while self.unbilled >= BYTES_PER_NODE {
            self.unbilled -= BYTES_PER_NODE;
            self.node()?;
        }
        self.reserve(bytes)
    }

    /// Counts memory about to be taken.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes as u64;
        self.afford(0)
    }

    /// Checks that there is room for `extra` bytes beside those counted.
    pub(super) fn afford(&mut self, extra: usize) -> Result<(), Stop> {
        let total = self.bytes + extra as u64;
        if total > SMALL_JOB_BYTES && !std::mem::replace(&mut self.knows_free_memory, true) {
            self.budget = self.budget.with_memory(self.budget.bytes);
        }
        if total > self.ceiling { Err(Stop::Memory) } else { self.budget.afford(total) }
    }

    /// Runs a stage that gives back all the memory that it takes.
    pub(super) fn stage<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.bytes, self.ceiling);
        let result = run(self);
        (self.bytes, self.ceiling) = before;
        result
    }

    /// Lets the rest of this stage take at most `bytes`.
    pub(super) fn cap(&mut self, bytes: u64) {
        self.ceiling = self.bytes + bytes;
    }

    /// Adds to a list that may be so long that doubling it is refused.
    #[inline]
    pub(super) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        if list.len() == list.capacity() {
            self.reserve(size_of_val(&list[..]))?;
            list.try_reserve(1).map_err(|_| Stop::Memory)?;
        }
        list.push(item);
        Ok(())
    }
}
