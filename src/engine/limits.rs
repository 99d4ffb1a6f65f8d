//! Shares one set of limits among several pieces of work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::game::{Control, Limits};

/// `limits` after so much time and so many nodes have gone.
pub(super) fn less(mut limits: Limits, elapsed: Duration, nodes: u64) -> Limits {
    limits.time = limits.time.map(|time| time.saturating_sub(elapsed));
    limits.nodes = limits.nodes.map(|most| most.saturating_sub(nodes));
    if let Some(clock) = &mut limits.clock {
        clock.remaining = clock.remaining.saturating_sub(elapsed);
    }
    limits
}

/// One of so many `parts` of the time and the nodes.
pub(super) fn share(mut limits: Limits, parts: u32) -> Limits {
    limits.time = limits.time.map(|time| time / parts);
    limits.nodes = limits.nodes.map(|nodes| nodes / u64::from(parts));
    limits
}

/// `limits` with at most so many nodes.
pub(super) fn capped(limits: Limits, nodes: u64) -> Limits {
    Limits { nodes: Some(limits.nodes.map_or(nodes, |most| most.min(nodes))), ..limits }
}

/// Runs `work` with a control that stops after `time`, or when `control` does.
pub(super) fn within<T>(
    time: Option<Duration>,
    control: &Control,
    work: impl FnOnce(&Control) -> T,
) -> T {
    let Some(time) = time else { return work(control) };
    let (timed, started) = (&Control::default(), Instant::now());
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let timer = std::thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(Duration::from_millis(2)) == Err(RecvTimeoutError::Timeout)
            {
                if control.is_stopped() || started.elapsed() >= time {
                    timed.stop();
                }
            }
        });
        if timer.is_err() {
            timed.stop();
        }
        let result = work(timed);
        drop(running);
        result
    })
}
