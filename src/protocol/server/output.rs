//! The lines that a server says, kept in order between the listener and the engine's thread.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::engine::{Move, Report};
use crate::runtime::Control;

/// How a protocol words what the engine has to say.
pub(super) struct Wording {
    /// The lines that tell of a search so far.
    pub progress: fn(&Report) -> Vec<String>,
    /// The line that ends a search. There are no moves if the game is over.
    pub answer: fn(&[Move]) -> String,
    pub error: fn(&str) -> String,
}

pub(super) struct ClientOutput<'a> {
    pub wording: Wording,
    state: Mutex<OutputState<'a>>,
    changed: Condvar,
}

struct OutputState<'a> {
    writer: Box<dyn Write + Send + 'a>,
    /// For each job that has not ended, the replies that wait for it, so that "ready" is true
    /// when it is said.
    held: VecDeque<Vec<String>>,
    is_searching: bool,
}

impl OutputState<'_> {
    fn write(&mut self, lines: Vec<String>) -> bool {
        let text: String = lines.into_iter().map(|line| line + "\n").collect();
        self.writer.write_all(text.as_bytes()).and_then(|()| self.writer.flush()).is_ok()
    }
}

impl<'a> ClientOutput<'a> {
    pub fn new(writer: impl Write + Send + 'a, wording: Wording) -> Self {
        let state =
            OutputState { writer: Box::new(writer), held: VecDeque::new(), is_searching: false };
        Self { wording, state: Mutex::new(state), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, OutputState<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replies at once during a search, and otherwise when the jobs so far are done.
    pub fn reply(&self, line: String) {
        let state = &mut *self.lock();
        match state.held.back_mut().filter(|_| !state.is_searching) {
            Some(held) => held.push(line),
            None => _ = state.write(vec![line]),
        }
    }

    /// Tells of a search, which no reply waits for. False if nobody is listening.
    pub fn progress(&self, lines: Vec<String>) -> bool {
        let mut state = self.lock();
        state.is_searching = true;
        let held = state.held.iter_mut().flat_map(std::mem::take).chain(lines).collect();
        state.write(held)
    }

    pub fn add_job(&self) {
        self.lock().held.push_back(Vec::new());
    }

    pub fn end_job(&self, mut lines: Vec<String>) {
        let mut state = self.lock();
        state.is_searching = false;
        lines.extend(state.held.pop_front().into_iter().flatten());
        state.write(lines);
        self.changed.notify_all();
    }

    pub fn stop(&self, control: &Control) {
        let _state = self.lock();
        control.stop();
        self.changed.notify_all();
    }

    pub fn await_stop(&self, control: &Control) {
        drop(self.changed.wait_while(self.lock(), |_| !control.is_stopped()));
    }

    pub fn await_idle(&self, longest: Duration) {
        drop(self.changed.wait_timeout_while(self.lock(), longest, |it| !it.held.is_empty()));
    }
}
