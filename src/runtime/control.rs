//! A handle on long work.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Instant;

/// Stops long work and watches it advance. Clones share one state, and any thread may use one.
#[derive(Clone, Default)]
pub struct Control(Arc<Shared>);

#[derive(Default)]
struct Shared {
    stopped: AtomicBool,
    condition: Option<Box<dyn Fn() -> bool + Send + Sync>>,
    progress: Arc<StepCount>,
}

#[derive(Default)]
struct StepCount {
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// A control that stops when this one does, or once `condition` holds. The work asks many
    /// times a second, so a program with no second thread can stop it this way.
    ///
    /// Stopping the new control leaves this one running. They show the same progress.
    pub fn until(&self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let parent = self.clone();
        Self(Arc::new(Shared {
            stopped: AtomicBool::new(false),
            condition: Some(Box::new(move || parent.is_stopped() || condition())),
            progress: Arc::clone(&self.0.progress),
        }))
    }

    /// A control for a part of the work, which can be stopped without the rest.
    pub fn child(&self) -> Self {
        self.until(|| false)
    }

    /// A [child](Control::child) that stops by itself after `time`.
    pub fn within(&self, time: Duration) -> Self {
        let started = Instant::now();
        self.until(move || started.elapsed() >= time)
    }

    /// Asks the work to return what it has so far. This cannot be taken back.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether the work has been asked to stop.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        if !self.0.stopped.load(Relaxed) && self.0.condition.as_ref().is_some_and(|holds| holds()) {
            self.stop();
        }
        self.0.stopped.load(Relaxed)
    }

    /// The steps done, and how many there are in all if the work knows.
    pub fn progress(&self) -> (u64, Option<u64>) {
        let StepCount { done, total } = &*self.0.progress;
        (done.load(Relaxed), Some(total.load(Relaxed)).filter(|&total| total > 0))
    }

    /// Starts a new count of steps.
    pub(crate) fn begin(&self, total: Option<u64>) {
        self.0.progress.done.store(0, Relaxed);
        self.0.progress.total.store(total.unwrap_or(0), Relaxed);
    }

    /// Adds steps that were not foreseen.
    pub(crate) fn lengthen(&self, steps: u64) {
        self.0.progress.total.fetch_add(steps, Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.0.progress.done.fetch_add(steps, Relaxed);
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("stopped", &self.0.stopped).finish_non_exhaustive()
    }
}
