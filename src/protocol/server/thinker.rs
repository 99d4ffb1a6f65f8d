//! Runs the engine on its own thread, so that commands are heard while it thinks.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Voice;
use crate::engine::{Board, Engine};
use crate::game::Outcome;
use crate::runtime::{Control, Limits};

/// How long searches may go on after the input has closed, so that a piped script gets answers.
const LINGER: Duration = Duration::from_secs(1);

/// On a clock, no progress is told for this long: each line wakes the client, which takes our core.
const SILENCE: Duration = Duration::from_millis(250);

enum Job<V> {
    Replace(Engine),
    NewGame,
    Prepare(Board, Control, V),
    Search(Search<V>),
}

struct Search<V> {
    board: Board,
    /// With none, the answer waits for a stop.
    limits: Option<Limits>,
    asked: Instant,
    control: Control,
    /// Stopped if no answer is wanted after all.
    answer: Control,
    voice: V,
}

/// The engine, with what is known of its table.
struct Brain {
    engine: Engine,
    table: Table,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    /// The system has yet to supply its pages, which would be slow on the clock.
    Untouched,
    Empty,
    Used,
}

impl Brain {
    fn new(engine: Engine) -> Self {
        Self { engine, table: Table::Untouched }
    }

    fn clear(&mut self) {
        if std::mem::replace(&mut self.table, Table::Empty) != Table::Empty {
            self.engine.new_game();
        }
    }
}

/// What the two threads share.
struct Desk<'a> {
    state: Mutex<State<'a>>,
    changed: Condvar,
}

struct State<'a> {
    output: Box<dyn Write + Send + 'a>,
    jobs: usize,
    is_searching: bool,
    /// Replies that wait for earlier jobs, so that "ready" is true when it is said.
    held: Vec<String>,
}

impl State<'_> {
    /// Writes the held replies and then `lines`. False if nobody is listening.
    fn write(&mut self, lines: impl IntoIterator<Item = String>) -> bool {
        let text: String = self.held.drain(..).chain(lines).map(|line| line + "\n").collect();
        self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()).is_ok()
    }
}

/// Takes jobs in order. Dropping it stops them.
pub(super) struct Thinker<'a, V> {
    jobs: Sender<Job<V>>,
    desk: Arc<Desk<'a>>,
    /// Shared by every job since the last stop.
    control: Control,
    /// The `answer` of the last search, if only a stop can end it.
    endless: Option<Control>,
}

/// Does the jobs of a [`Thinker`].
pub(super) struct Worker<'a, V> {
    queue: Receiver<Job<V>>,
    desk: Arc<Desk<'a>>,
    brain: Brain,
}

impl<V: Voice> Worker<'_, V> {
    /// Returns once the thinker has been dropped and every job has had its answer.
    pub fn run(mut self) {
        self.queue.iter().for_each(|job| self.desk.work(&mut self.brain, job));
    }
}

impl<'a, V: Voice> Thinker<'a, V> {
    pub fn new(engine: Engine, output: impl Write + Send + 'a) -> (Self, Worker<'a, V>) {
        let state = State { output: Box::new(output), jobs: 0, is_searching: false, held: vec![] };
        let desk = Arc::new(Desk { state: Mutex::new(state), changed: Condvar::new() });
        let (jobs, queue) = mpsc::channel();
        let thinker = Self { jobs, desk: desk.clone(), control: Control::default(), endless: None };
        (thinker, Worker { queue, desk, brain: Brain::new(engine) })
    }

    /// Replies at once during a search, and otherwise when the jobs so far are done.
    pub fn say(&self, line: impl Into<String>) {
        let mut state = self.desk.lock();
        state.held.push(line.into());
        if state.jobs == 0 || state.is_searching {
            state.write(None);
        }
    }

    pub fn replace_engine(&self, engine: Engine) {
        self.submit(Job::Replace(engine));
    }

    pub fn new_game(&self) {
        self.submit(Job::NewGame);
    }

    /// Does what must not be done on the clock.
    pub fn prepare(&self, board: &Board, voice: V) {
        if board.outcome().is_none() {
            self.submit(Job::Prepare(board.clone(), self.control.clone(), voice));
        }
    }

    /// With no limits, the answer waits for [`Thinker::stop`].
    pub fn search(&mut self, board: &Board, limits: Option<Limits>, voice: V) {
        if self.endless.is_some() {
            self.stop();
        }
        let (control, answer, asked) = (self.control.clone(), Control::default(), Instant::now());
        self.endless = limits.is_none().then(|| answer.clone());
        let board = playable(board);
        self.submit(Job::Search(Search { board, limits, asked, control, answer, voice }));
    }

    /// Ends every search that has been asked for. Each still gives its answer.
    pub fn stop(&mut self) {
        self.endless = None;
        let _state = self.desk.lock();
        std::mem::take(&mut self.control).stop();
        self.desk.changed.notify_all();
    }

    /// Ends a search without limits, and without its answer. False if there is none.
    pub fn abandon(&mut self) -> bool {
        self.endless.take().map(|answer| answer.stop()).inspect(|()| self.stop()).is_some()
    }

    /// Gives the searches that can end by themselves a little time to do so.
    pub fn linger(&self) {
        let is_busy = |state: &mut State| state.jobs > 0 && self.endless.is_none();
        drop(self.desk.changed.wait_timeout_while(self.desk.lock(), LINGER, is_busy));
    }

    fn submit(&self, job: Job<V>) {
        self.desk.lock().jobs += 1;
        let _ = self.jobs.send(job);
    }
}

impl<V> Drop for Thinker<'_, V> {
    fn drop(&mut self) {
        let _state = self.desk.lock();
        self.control.stop();
        self.desk.changed.notify_all();
    }
}

/// A client that asks for a move in a drawn game has other rules for draws, and gets one.
fn playable(board: &Board) -> Board {
    if board.outcome() == Some(Outcome::Draw) { board.without_history() } else { board.clone() }
}

impl<'a> Desk<'a> {
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work<V: Voice>(&self, brain: &mut Brain, job: Job<V>) {
        let mut last_words = Vec::new();
        match job {
            Job::Replace(new) => *brain = Brain::new(new),
            Job::NewGame => brain.clear(),
            Job::Prepare(board, control, voice) => {
                if brain.table == Table::Untouched {
                    brain.clear();
                }
                let failure = brain.engine.prepare(&board, &control).err();
                last_words.extend(failure.map(|error| voice.complaint(&error.to_string())));
            }
            Job::Search(search) => {
                brain.table = Table::Used;
                last_words = self.search(brain, search);
            }
        }
        let mut state = self.lock();
        (state.jobs, state.is_searching) = (state.jobs - 1, false);
        if state.jobs == 0 || !last_words.is_empty() {
            state.write(last_words);
        }
        self.changed.notify_all();
    }

    fn search<V: Voice>(&self, brain: &mut Brain, search: Search<V>) -> Vec<String> {
        let Search { ref board, ref control, voice, .. } = search;
        let tell = |lines: Vec<String>| {
            let mut state = self.lock();
            state.is_searching = true;
            if !state.write(lines) {
                control.stop();
            }
        };
        tell(Vec::new());
        let mut limits = search.limits.unwrap_or_default();
        let mut silence = Duration::ZERO;
        if let Some(clock) = &mut limits.clock {
            clock.remaining = clock.remaining.saturating_sub(search.asked.elapsed());
            silence = SILENCE;
        }
        let mut told = None;
        let found = brain.engine.choose(board, limits, control, |report| {
            if report.elapsed >= silence {
                told = Some(report.nodes);
                tell(voice.progress(board, report));
            }
        });
        let (mut lines, moves) = match found {
            Ok(report) if told == Some(report.nodes) => (Vec::new(), report.best().moves.clone()),
            Ok(report) => (voice.progress(board, &report), report.best().moves.clone()),
            // A peg game that is too large to solve still gets a legal move.
            Err(error) => {
                (vec![voice.complaint(&error.to_string())], board.moves().take(1).collect())
            }
        };
        if search.limits.is_none() {
            tell(std::mem::take(&mut lines));
            drop(self.changed.wait_while(self.lock(), |_| !control.is_stopped()));
        }
        lines.extend((!search.answer.is_stopped()).then(|| voice.answer(board, &moves)));
        lines
    }
}
