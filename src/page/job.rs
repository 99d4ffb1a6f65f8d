//! What a handler that searches has to hand.

use serde::Serialize;

use crate::engine::Settings;
use crate::runtime::Control;

pub(super) struct Job<'a> {
    pub(super) settings: &'a Settings,
    /// Stopped when the page goes away.
    pub(super) control: &'a Control,
    pub(super) on_progress: &'a dyn Fn(String),
}

impl Job<'_> {
    /// Sends what has been found so far.
    pub(super) fn send(&self, message: &impl Serialize) {
        serde_json::to_string(message).into_iter().for_each(self.on_progress);
    }
}
