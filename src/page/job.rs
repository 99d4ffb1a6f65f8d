//! What a handler that searches has to hand.

use crate::engine::Settings;
use crate::runtime::Control;

pub(super) struct Job<'a> {
    pub(super) settings: &'a Settings,
    /// Stopped when the page goes away.
    pub(super) control: &'a Control,
    /// Takes the JSON of what has been found so far.
    pub(super) on_progress: &'a dyn Fn(String),
}
