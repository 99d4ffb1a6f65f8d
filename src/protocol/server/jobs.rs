//! Queues work for the engine's thread, so that commands are heard while it thinks.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::output::Output;
use super::worker::{Search, Wording, Worker};
use crate::engine::{Board, Engine};
use crate::game::Outcome;
use crate::runtime::{Control, Limits};

/// How long searches may go on after the input has closed, so that a piped script gets answers.
const LINGER: Duration = Duration::from_secs(1);

/// Work for the engine, which gives the lines to say at its end.
type Job = Box<dyn FnOnce(&mut Worker) -> Vec<String> + Send>;

/// Takes jobs in order. Dropping it stops them.
pub(super) struct Jobs<'a> {
    queue: Sender<Job>,
    output: Arc<Output<'a>>,
    wording: Wording,
    /// Shared by every job since the last stop.
    control: Control,
    /// The `answer` of the last search, if only a stop can end it.
    endless: Option<Control>,
}

impl<'a> Jobs<'a> {
    /// The queue, and the work of another thread, which ends when it is dropped and empty.
    pub fn new(
        engine: Engine,
        wording: Wording,
        output: impl Write + Send + 'a,
    ) -> (Self, impl FnOnce() + Send + 'a) {
        let (output, (queue, waiting)) = (Arc::new(Output::new(output)), mpsc::channel::<Job>());
        let mut worker = Worker::new(engine, wording, output.clone());
        let jobs = Self {
            queue,
            output: output.clone(),
            wording,
            control: Control::default(),
            endless: None,
        };
        (jobs, move || waiting.iter().for_each(|job| output.end_job(job(&mut worker))))
    }

    pub fn submit(&self, job: impl FnOnce(&mut Worker) -> Vec<String> + Send + 'static) {
        self.output.add_job();
        let _ = self.queue.send(Box::new(job));
    }

    /// What the next stop will stop.
    pub fn control(&self) -> Control {
        self.control.clone()
    }

    pub fn say(&self, line: impl Into<String>) {
        self.output.reply(line.into());
    }

    pub fn complain(&self, cause: impl Display) {
        self.say((self.wording.error)(&cause.to_string()));
    }

    pub fn search(&mut self, board: Board, limits: Option<Limits>) {
        self.end_endless();
        let (control, answer, asked) = (self.control(), Control::default(), Instant::now());
        self.endless = limits.is_none().then(|| answer.clone());
        // A client that asks for a move in a drawn game has other rules for draws, and gets one.
        let is_drawn = board.outcome() == Some(Outcome::Draw);
        let board = if is_drawn { board.without_history() } else { board };
        self.submit(move |worker| worker.search(Search { board, limits, asked, control, answer }));
    }

    /// Answers in its turn, since the client waits for a move.
    pub fn refuse_search(&mut self, cause: String) {
        self.end_endless();
        let Wording { error, answer, .. } = self.wording;
        self.submit(move |_| vec![error(&cause), answer(&[])]);
    }

    /// Stops a search that has no limit, which the next would wait for without end.
    pub fn end_endless(&mut self) {
        if self.endless.is_some() {
            self.stop();
        }
    }

    /// Ends every search that has been asked for. Each still gives its answer.
    pub fn stop(&mut self) {
        self.endless = None;
        self.output.stop(&std::mem::take(&mut self.control));
    }

    /// Ends a search without limits, and without its answer. False if there is none.
    pub fn abandon(&mut self) -> bool {
        self.endless.take().map(|answer| answer.stop()).inspect(|()| self.stop()).is_some()
    }

    /// Gives the searches that can end by themselves a little time to do so.
    pub fn linger(&self) {
        if self.endless.is_none() {
            self.output.await_idle(LINGER);
        }
    }
}

impl Drop for Jobs<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
