//! Keeps a search within its limits.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::MAX_DEPTH;
use crate::runtime::{Budget, Control, Limits};

/// Often enough for crowded Phutball boards, where one node can take a tenth of a millisecond.
const NODES_PER_POLL: u64 = 32;

/// Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct NodeCount(AtomicU64);

/// The limits of one search, shared by its threads.
pub(super) struct SharedLimits<'a> {
    pub(super) limits: Limits,
    /// It runs to the deadline, and its control is the search's own.
    pub(super) budget: Budget<'a>,
    counts: Vec<NodeCount>,
}

impl<'a> SharedLimits<'a> {
    pub(super) fn new(limits: Limits, threads: usize, control: &'a Control) -> Self {
        let budget = Budget::new(control, Limits { time: limits.deadline(), ..limits });
        Self { limits, budget, counts: (0..threads).map(|_| NodeCount::default()).collect() }
    }

    pub(super) fn counter(&'a self, thread: usize) -> NodeCounter<'a> {
        NodeCounter {
            shared: self,
            thread,
            nodes: 0,
            next_poll: 0,
            ration_ends: u64::MAX,
            is_expired: false,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.counts.iter().map(|count| count.0.load(Relaxed)).sum()
    }

    pub(super) fn max_depth(&self) -> u32 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    pub(super) fn has_time_for_another_depth(&self) -> bool {
        self.limits.has_time_for_another_depth(self.budget.elapsed())
    }
}

/// One thread's count of nodes against the [`SharedLimits`].
pub(super) struct NodeCounter<'a> {
    pub(super) shared: &'a SharedLimits<'a>,
    thread: usize,
    pub(super) nodes: u64,
    next_poll: u64,
    ration_ends: u64,
    pub(super) is_expired: bool,
}

impl NodeCounter<'_> {
    /// Counts a node, unless a limit has been reached.
    #[inline(always)]
    pub(super) fn admit(&mut self) -> bool {
        if self.nodes >= self.next_poll && !self.poll() {
            return false;
        }
        self.nodes += 1;
        true
    }

    /// Sets a limit of so many more nodes for a part of the search, or with `None` lifts it.
    pub(super) fn ration(&mut self, nodes: Option<u64>) {
        self.ration_ends = self.nodes.saturating_add(nodes.unwrap_or(u64::MAX));
        self.poll();
    }

    /// Gives a check half of what is left, and counts its nodes.
    pub(super) fn lend<T>(&mut self, check: impl FnOnce(&mut Budget) -> T) -> T {
        self.publish();
        let (shared, mut budget) = (self.shared, self.shared.budget);
        let left = budget.nodes.saturating_sub(shared.nodes());
        let lent = (left / 2).min(shared.limits.most_nodes_to_check());
        budget.nodes = lent;
        budget.time = budget.time.map(|time| time / 2 + budget.elapsed() / 2);
        let result = check(&mut budget);
        self.nodes += lent - budget.nodes;
        result
    }

    /// Ends the search, on every thread.
    pub(super) fn expire(&mut self) {
        self.shared.budget.control.stop();
        self.poll();
    }

    pub(super) fn publish(&self) {
        self.shared.counts[self.thread].0.store(self.nodes, Relaxed);
    }

    #[cold]
    fn poll(&mut self) -> bool {
        let shared = self.shared;
        self.publish();
        let allowed = shared.budget.nodes.saturating_sub(shared.nodes());
        self.is_expired =
            allowed == 0 || self.nodes >= self.ration_ends || shared.budget.check().is_err();
        self.next_poll = self.nodes;
        if !self.is_expired {
            // The first nodes are the slowest: each may wait for a fresh page of the table.
            let least = if shared.budget.time.is_some() { 1 } else { NODES_PER_POLL };
            let interval = (self.nodes / 1024).clamp(least, NODES_PER_POLL);
            self.next_poll += allowed.min(interval).min(self.ration_ends - self.nodes);
        }
        !self.is_expired
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.publish();
    }
}
