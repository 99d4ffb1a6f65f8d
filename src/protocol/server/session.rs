//! What UGI and Hub have in common: the rules, the position, and the engine's queue of work.

use std::fmt::Display;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::output::{ClientOutput, Wording};
use super::worker::{Done, Job, JobRunner, Refusal};
use crate::engine::{Board, Move, Setting, SettingError, Variant};
use crate::game::{NotationError, Outcome};
use crate::runtime::{Control, Limits};
use crate::text::excerpt;

/// How long searches may go on after the input has closed, so that a piped script gets answers.
const LINGER: Duration = Duration::from_secs(1);

pub(super) fn unknown(what: &str, word: &str) -> Refusal {
    format!("unknown {what} `{}`", excerpt(word)).into()
}

/// Dropping it stops the jobs that it has queued.
pub(super) struct Session<'a, 'w> {
    pub variant: Variant,
    /// `None` after a position that was refused.
    pub board: Option<Board>,
    queue: Sender<Job>,
    output: &'a ClientOutput<'w>,
    /// Shared by every job since the last stop.
    control: Control,
    /// The `answer` of the last search, if only a stop can end it.
    endless: Option<Control>,
}

impl<'a, 'w> Session<'a, 'w> {
    pub fn new(
        variant: Variant,
        queue: Sender<Job>,
        output: &'a ClientOutput<'w>,
    ) -> Result<Self, NotationError> {
        let board = Some(Board::start(&variant)?);
        Ok(Self { variant, board, queue, output, control: Control::default(), endless: None })
    }

    pub fn submit(&self, job: impl FnOnce(&mut JobRunner) -> Done + Send + 'static) {
        self.output.add_job();
        let _ = self.queue.send(Box::new(job));
    }

    pub fn say(&self, line: impl Into<String>) {
        self.output.reply(line.into());
    }

    pub fn complain(&self, cause: impl Display) {
        self.say((self.output.wording.error)(&cause.to_string()));
    }

    pub fn board(&self) -> Result<&Board, Refusal> {
        self.board.as_ref().ok_or("there is no position, since the last was refused".into())
    }

    /// Sets up `board` after `moves`, each of which `read` finds in its turn.
    pub fn set_position(
        &mut self,
        mut board: Board,
        moves: &[&str],
        read: fn(&Board, &str) -> Result<Move, NotationError>,
    ) -> Result<(), Refusal> {
        for (number, text) in (1..).zip(moves) {
            let played = read(&board, text).and_then(|mv| board.push(&mv));
            played.map_err(|error| format!("move {number}: {error}"))?;
        }
        self.board = Some(board);
        Ok(())
    }

    /// Says the lines that `describe` makes of the settings and the rule options.
    pub fn declare_options(&self, describe: fn(Setting) -> Option<String>) {
        let variant = self.variant.clone();
        self.submit(move |worker| {
            let settings = worker.engine.settings().list(variant.kind());
            Ok(settings.into_iter().chain(variant.list()).filter_map(describe).collect())
        });
    }

    /// Changes a rule, which puts the board back to the start, or else one of the engine's settings.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let rules = self.variant.list();
        match self.variant.set(name, value) {
            Err(SettingError::Unknown(_)) => {
                let (game, name, value) = (self.variant.kind(), name.to_owned(), value.to_owned());
                self.submit(move |worker| worker.set(game, &name, &value));
            }
            Err(refused) => return Err(refused.into()),
            Ok(()) if self.variant.list() == rules => {}
            Ok(()) => self.board = Some(Board::start(&self.variant)?),
        }
        Ok(())
    }

    /// Does what must not be done on the clock, and then says `ready`.
    pub fn prepare(&self, ready: &str) {
        if let Some(board) = self.board.clone().filter(|board| board.outcome().is_none()) {
            let control = self.control.clone();
            self.submit(move |worker| worker.prepare(&board, &control));
        }
        self.say(ready);
    }

    pub fn perft(&mut self, depth: u32) -> Result<(), Refusal> {
        let (board, control) = (self.board()?.clone(), self.take_turn());
        self.submit(move |worker| worker.perft(&board, depth, &control));
        Ok(())
    }

    /// Searches `only` these moves, or all if none is given. With no limits, the answer waits for a
    /// stop. With no position, or a move that is not legal, it is an error and no move.
    pub fn search(&mut self, limits: Option<Limits>, only: &[&str]) {
        let (control, answer, asked) = (self.take_turn(), Control::default(), Instant::now());
        let question = self.board().and_then(|board| {
            // A client that asks for a move in a drawn game has other rules for draws, and gets one.
            let is_drawn = board.outcome() == Some(Outcome::Draw);
            let board = if is_drawn { board.without_history() } else { board.clone() };
            let only = only.iter().map(|text| board.parse_move(text));
            Ok((only.collect::<Result<Vec<_>, _>>()?, board))
        });
        let (only, board) = match question {
            Ok(question) => question,
            // It is answered in its turn, since the client waits for a move.
            Err(cause) => {
                let Wording { error, answer, .. } = self.output.wording;
                let lines = vec![error(&cause.to_string()), answer(&[])];
                return self.submit(|_| Ok(lines));
            }
        };
        self.endless = limits.is_none().then(|| answer.clone());
        self.submit(move |worker| worker.search(&board, &only, limits, asked, &control, &answer));
    }

    /// The control for a new search. One with no limit is stopped, or this would wait without end.
    fn take_turn(&mut self) -> Control {
        if self.endless.is_some() {
            self.stop();
        }
        self.control.clone()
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

impl Drop for Session<'_, '_> {
    fn drop(&mut self) {
        self.stop();
    }
}
