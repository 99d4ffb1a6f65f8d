//! The engine on its own thread. Each job gives the lines to say at its end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::output::Output;
use crate::engine::{self, Board, Engine, GameKind, Move, Report, SettingError};
use crate::game::setting::is_same_name;
use crate::perft;
use crate::runtime::{Control, Limits};

/// On a clock, no progress is told for this long: each line wakes the client, which takes our core.
const SILENCE: Duration = Duration::from_millis(250);

/// How a protocol words what the engine has to say.
#[derive(Clone, Copy)]
pub(super) struct Wording {
    /// The lines that tell of a search so far.
    pub progress: fn(&Report) -> Vec<String>,
    /// The line that ends a search. There are no moves if the game is over.
    pub answer: fn(&[Move]) -> String,
    pub error: fn(&str) -> String,
}

/// The part of a line that is shown. A solved peg game can have a line of millions.
pub(super) fn shown(line: &[Move]) -> &[Move] {
    &line[..line.len().min(100)]
}

pub(super) fn nodes_per_second(report: &Report) -> u64 {
    (report.nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64
}

pub(super) struct Search {
    pub board: Board,
    /// With none, the answer waits for a stop.
    pub limits: Option<Limits>,
    pub asked: Instant,
    pub control: Control,
    /// Stopped if no answer is wanted after all.
    pub answer: Control,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum HashState {
    /// The system has yet to supply its pages, which would be slow on the clock.
    Untouched,
    Empty,
    Used,
}

pub(super) struct Worker<'a> {
    engine: Engine,
    hash: HashState,
    wording: Wording,
    output: Arc<Output<'a>>,
}

impl<'a> Worker<'a> {
    pub fn new(engine: Engine, wording: Wording, output: Arc<Output<'a>>) -> Self {
        Self { engine, hash: HashState::Untouched, wording, output }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    fn complaints(&self, done: Result<(), engine::Error>) -> Vec<String> {
        Vec::from_iter(done.err().map(|error| (self.wording.error)(&error.to_string())))
    }

    pub fn set(&mut self, game: GameKind, name: &str, value: &str) -> Vec<String> {
        let mut settings = self.engine.settings().clone();
        let hash_mb = settings.hash_mb;
        let changed = match settings.list(game).iter().any(|it| is_same_name(it.name, name)) {
            true => settings.set_for(game, name, value),
            false => Err(SettingError::Unknown(name.to_owned())),
        };
        let done = changed.map_err(Into::into).and_then(|()| self.engine.configure(settings));
        if self.engine.settings().hash_mb != hash_mb {
            self.hash = HashState::Untouched;
        }
        self.complaints(done)
    }

    pub fn new_game(&mut self) -> Vec<String> {
        if std::mem::replace(&mut self.hash, HashState::Empty) != HashState::Empty {
            self.engine.new_game();
        }
        Vec::new()
    }

    pub fn prepare(&mut self, board: &Board, control: &Control) -> Vec<String> {
        if self.hash == HashState::Untouched {
            self.new_game();
        }
        let done = self.engine.prepare(board, control);
        self.complaints(done)
    }

    /// Counts the lines of `depth` moves, and words the count as Stockfish does.
    pub fn perft(&self, board: &Board, depth: u32, control: &Control) -> Vec<String> {
        self.output.progress(Vec::new());
        let engine::Settings { threads, hash_mb, .. } = *self.engine.settings();
        let options = perft::Options { divide: true, threads, hash_mb, ..Default::default() };
        let cause = match board.perft(depth, options, control) {
            Ok(count) if count.complete => {
                let shares = count.divide.iter().map(|(mv, share)| format!("{mv}: {share}"));
                return shares.chain([format!("Nodes searched: {}", count.nodes)]).collect();
            }
            Ok(_) => "the count was stopped".to_owned(),
            Err(error) => error.to_string(),
        };
        vec![(self.wording.error)(&cause)]
    }

    pub fn search(&mut self, search: Search) -> Vec<String> {
        let (Search { board, control, .. }, wording) = (&search, self.wording);
        self.hash = HashState::Used;
        let tell = |lines| {
            if !self.output.progress(lines) {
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
        let found = self.engine.choose(board, limits, control, |report| {
            if report.elapsed >= silence {
                told = Some(report.nodes);
                tell((wording.progress)(report));
            }
        });
        let (mut lines, moves) = match found {
            Ok(report) => {
                let is_told = told == Some(report.nodes);
                let lines = if is_told { Vec::new() } else { (wording.progress)(&report) };
                (lines, report.best().moves.clone())
            }
            // A peg game that is too large to solve still gets a legal move.
            Err(error) => {
                (vec![(wording.error)(&error.to_string())], board.moves().take(1).collect())
            }
        };
        if search.limits.is_none() {
            tell(std::mem::take(&mut lines));
            self.output.await_stop(control);
        }
        lines.extend((!search.answer.is_stopped()).then(|| (wording.answer)(&moves)));
        lines
    }
}
