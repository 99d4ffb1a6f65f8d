//! The engine on its own thread, so that commands are heard while it thinks.

use std::error::Error;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::output::ClientOutput;
use crate::engine::{self, Board, Engine, GameKind, Move, Report, SettingError};
use crate::game::setting::is_same_name;
use crate::perft;
use crate::runtime::{Control, Limits};

/// On a clock, no progress is told for this long: each line wakes the client, which takes our core.
const SILENCE: Duration = Duration::from_millis(250);

/// Why a command was not obeyed. It is only ever told to the client.
pub(super) type Refusal = Box<dyn Error>;

/// The lines to say at the end of a job.
pub(super) type Done = Result<Vec<String>, Refusal>;

pub(super) type Job = Box<dyn FnOnce(&mut JobRunner) -> Done + Send>;

/// The part of a line that is shown. A solved peg game can have a line of millions.
pub(super) fn shown(line: &[Move]) -> &[Move] {
    &line[..line.len().min(100)]
}

pub(super) fn nodes_per_second(report: &Report) -> u64 {
    (report.nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum HashState {
    /// The system has yet to supply its pages, which would be slow on the clock.
    Untouched,
    Empty,
    Used,
}

pub(super) struct JobRunner<'a, 'w> {
    pub engine: Engine,
    hash: HashState,
    output: &'a ClientOutput<'w>,
}

impl<'a, 'w> JobRunner<'a, 'w> {
    pub fn new(engine: Engine, output: &'a ClientOutput<'w>) -> Self {
        Self { engine, hash: HashState::Untouched, output }
    }

    /// Takes jobs in order, until the session has ended and none is left.
    pub fn run(mut self, jobs: Receiver<Job>) {
        for job in jobs {
            let done = job(&mut self);
            let complaint = |cause: Refusal| vec![(self.output.wording.error)(&cause.to_string())];
            self.output.end_job(done.unwrap_or_else(complaint));
        }
    }

    pub fn set(&mut self, game: GameKind, name: &str, value: &str) -> Done {
        let mut settings = self.engine.settings().clone();
        let hash_mb = settings.hash_mb;
        if !settings.list(game).iter().any(|it| is_same_name(it.name, name)) {
            return Err(SettingError::Unknown(name.to_owned()).into());
        }
        settings.set_for(game, name, value)?;
        self.engine.configure(settings)?;
        if self.engine.settings().hash_mb != hash_mb {
            self.hash = HashState::Untouched;
        }
        Ok(Vec::new())
    }

    pub fn new_game(&mut self) -> Done {
        if std::mem::replace(&mut self.hash, HashState::Empty) != HashState::Empty {
            self.engine.new_game();
        }
        Ok(Vec::new())
    }

    pub fn prepare(&mut self, board: &Board, control: &Control) -> Done {
        if self.hash == HashState::Untouched {
            self.new_game()?;
        }
        self.engine.prepare(board, control)?;
        Ok(Vec::new())
    }

    /// Counts the lines of `depth` moves, and words the count as Stockfish does.
    pub fn perft(&self, board: &Board, depth: u32, control: &Control) -> Done {
        self.output.progress(Vec::new());
        let engine::Settings { threads, hash_mb, .. } = *self.engine.settings();
        let options = perft::Options { divide: true, threads, hash_mb, ..Default::default() };
        let count = board.perft(depth, options, control)?;
        if !count.complete {
            return Err("the count was stopped".into());
        }
        let shares = count.divide.iter().map(|(mv, share)| format!("{mv}: {share}"));
        Ok(shares.chain([format!("Nodes searched: {}", count.nodes)]).collect())
    }

    /// With no limits, the answer waits for a stop. None is given if `answer` has been stopped.
    pub fn search(
        &mut self,
        board: &Board,
        only: &[Move],
        limits: Option<Limits>,
        asked: Instant,
        control: &Control,
        answer: &Control,
    ) -> Done {
        let (wording, is_endless) = (&self.output.wording, limits.is_none());
        self.hash = HashState::Used;
        let tell = |lines| {
            if !self.output.progress(lines) {
                control.stop();
            }
        };
        tell(Vec::new());
        let level = self.engine.settings().level;
        let mut limits = limits.map(|given| level.limits_or_usual(given)).unwrap_or_default();
        let mut silence = Duration::ZERO;
        if let Some(clock) = &mut limits.clock {
            clock.remaining = clock.remaining.saturating_sub(asked.elapsed());
            silence = SILENCE;
        }
        let mut told = None;
        let on_depth = |report: &Report| {
            if report.elapsed >= silence {
                told = Some(report.nodes);
                tell((wording.progress)(report));
            }
        };
        let found = match only {
            [] => self.engine.choose(board, limits, control, on_depth),
            _ => self.engine.search_among(board, only, limits, control, on_depth),
        };
        let (mut lines, moves) = match found {
            Ok(report) => {
                let is_told = told == Some(report.nodes);
                let lines = if is_told { Vec::new() } else { (wording.progress)(&report) };
                (lines, report.best().moves.clone())
            }
            // A peg game that is too large to solve still gets a legal move.
            Err(error) => {
                let any = only.iter().cloned().chain(board.moves()).take(1);
                (vec![(wording.error)(&error.to_string())], any.collect())
            }
        };
        if is_endless {
            tell(std::mem::take(&mut lines));
            self.output.await_stop(control);
        }
        lines.extend((!answer.is_stopped()).then(|| (wording.answer)(&moves)));
        Ok(lines)
    }
}
