//! Keeps a search within its limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::MAX_DEPTH;
use crate::runtime::{Control, Instant, Limits};

/// Often enough for crowded Phutball boards, where one node can take a tenth of a millisecond.
const NODES_PER_POLL: u64 = 32;

/// Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct NodeCount(AtomicU64);

/// The limits of one search, shared by its threads.
pub(super) struct SharedLimits<'a> {
    limits: Limits,
    started: Instant,
    /// When to stop, whatever the search is doing.
    deadline: Option<Duration>,
    control: &'a Control,
    finished: AtomicBool,
    counts: Vec<NodeCount>,
}

impl<'a> SharedLimits<'a> {
    pub(super) fn new(limits: Limits, threads: usize, control: &'a Control) -> Self {
        Self {
            limits,
            started: Instant::now(),
            deadline: limits.deadline(),
            control,
            finished: AtomicBool::new(false),
            counts: (0..threads).map(|_| NodeCount::default()).collect(),
        }
    }

    pub(super) fn counter(&'a self, thread: usize) -> NodeCounter<'a> {
        NodeCounter {
            shared: self,
            thread,
            nodes: 0,
            next_poll: 0,
            ration_ends: u64::MAX,
            expired: false,
        }
    }

    pub(super) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.counts.iter().map(|count| count.0.load(Relaxed)).sum()
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn max_depth(&self) -> u32 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// Whether time saved on this move can be spent on a later one.
    pub(super) fn is_on_a_clock(&self) -> bool {
        self.limits.clock.is_some()
    }

    pub(super) fn has_time_for_another_depth(&self) -> bool {
        self.limits.has_time_for_another_depth(self.elapsed())
    }
}

/// One thread's count of nodes against the [`SharedLimits`].
pub(super) struct NodeCounter<'a> {
    pub(super) shared: &'a SharedLimits<'a>,
    thread: usize,
    nodes: u64,
    next_poll: u64,
    ration_ends: u64,
    expired: bool,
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

    #[inline(always)]
    pub(super) fn is_expired(&self) -> bool {
        self.expired
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Sets a limit of so many more nodes for a part of the search, or with `None` lifts it.
    pub(super) fn ration(&mut self, nodes: Option<u64>) {
        self.ration_ends = self.nodes.saturating_add(nodes.unwrap_or(u64::MAX));
        self.poll();
    }

    pub(super) fn publish(&self) {
        self.shared.counts[self.thread].0.store(self.nodes, Relaxed);
    }

    #[cold]
    fn poll(&mut self) -> bool {
        let shared = self.shared;
        self.publish();
        let allowed = shared.limits.nodes.map_or(u64::MAX, |n| n.saturating_sub(shared.nodes()));
        self.expired = allowed == 0
            || self.nodes >= self.ration_ends
            || shared.finished.load(Relaxed)
            || shared.control.is_stopped()
            || shared.deadline.is_some_and(|deadline| shared.elapsed() >= deadline);
        self.next_poll = self.nodes;
        if !self.expired {
            // The first nodes are the slowest: each may wait for a fresh page of the table.
            let least = if shared.deadline.is_some() { 1 } else { NODES_PER_POLL };
            let interval = (self.nodes / 1024).clamp(least, NODES_PER_POLL);
            self.next_poll += allowed.min(interval).min(self.ration_ends - self.nodes);
        }
        !self.expired
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.publish();
    }
}
