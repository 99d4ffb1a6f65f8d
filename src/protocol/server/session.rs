//! What UGI and Hub have in common: the rules, the position, and the engine's queue of work.

use std::error::Error;
use std::ops::ControlFlow;

use super::jobs::Jobs;
use super::worker::Wording;
use crate::engine::{Board, Move, Setting, SettingError, Variant};
use crate::game::NotationError;
use crate::runtime::Limits;
use crate::text::excerpt;

/// Why a command was not obeyed. It is only ever told to the client.
pub(super) type Refusal = Box<dyn Error>;

/// What a protocol does with the lines that it hears.
pub(super) trait Dialect {
    fn wording(&self) -> Wording;

    /// Breaks to quit.
    fn obey(&mut self, line: &str, session: &mut Session) -> Result<ControlFlow<()>, Refusal>;
}

pub(super) fn unknown(what: &str, word: &str) -> Refusal {
    format!("unknown {what} `{}`", excerpt(word)).into()
}

pub(super) struct Session<'a> {
    variant: Variant,
    /// `None` after a position that was refused.
    board: Option<Board>,
    pub jobs: Jobs<'a>,
}

impl<'a> Session<'a> {
    pub fn new(variant: Variant, jobs: Jobs<'a>) -> Result<Self, NotationError> {
        Ok(Self { board: Some(Board::start(&variant)?), variant, jobs })
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn board(&self) -> Result<&Board, Refusal> {
        self.board.as_ref().ok_or("there is no position, since the last was refused".into())
    }

    pub fn forget_position(&mut self) {
        self.board = None;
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
        self.jobs.submit(move |worker| {
            let settings = worker.engine().settings().list(variant.kind());
            settings.into_iter().chain(variant.list()).filter_map(describe).collect()
        });
    }

    /// Changes a rule, which puts the board back to the start, or else one of the engine's settings.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let rules = self.variant.list();
        match self.variant.set(name, value) {
            Err(SettingError::Unknown(_)) => {
                let (game, name, value) = (self.variant.kind(), name.to_owned(), value.to_owned());
                self.jobs.submit(move |worker| worker.set(game, &name, &value));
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
            let control = self.jobs.control();
            self.jobs.submit(move |worker| worker.prepare(&board, &control));
        }
        self.jobs.say(ready);
    }

    /// With no limits, the answer waits for a stop. With no position it is an error and no move.
    pub fn search(&mut self, limits: Option<Limits>) {
        match self.board().cloned() {
            Ok(board) => self.jobs.search(board, limits),
            Err(cause) => self.jobs.refuse_search(cause.to_string()),
        }
    }
}
