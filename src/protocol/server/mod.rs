//! The engine's end: what UGI and Hub have in common.

mod hub;
mod options;
mod thinker;
mod ugi;

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use super::lines::{Line, read_line};
use crate::engine::{Board, Engine, Move, Report, Settings, Variant};
use crate::runtime::Limits;
use crate::text::excerpt;
use options::Choices;
use thinker::Thinker;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAX_LINE_BYTES: usize = 1 << 20;
/// A solved peg game can have a line of millions.
const MAX_PV: usize = 100;
/// The time for a move when no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// saltus as an engine for another program.
pub enum Server {
    Ugi(Variant),
    /// With `rotate_moves`, moves are numbered as pydraughts 0.5.7 numbers them.
    Hub {
        rotate_moves: bool,
    },
}

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Engine(#[from] crate::engine::Error),
    #[error("cannot start a thread to search on")]
    Thread(#[source] io::Error),
}

/// When the engine does what it is told.
enum Pace {
    /// On a thread of its own, while further commands are read.
    Live,
    /// After the last command, by which time every search has been stopped.
    #[cfg(any(test, fuzzing))]
    Afterwards,
}

impl Server {
    /// Obeys `input` until `quit` or its end.
    pub fn run(
        self,
        settings: Settings,
        input: impl BufRead,
        output: impl Write + Send,
    ) -> Result<(), Error> {
        self.run_at(Pace::Live, settings, input, output)
    }

    /// What [`Server::run`] says if every search is stopped at once. It starts no thread.
    #[cfg(any(test, fuzzing))]
    pub fn rehearse(self, settings: Settings, input: &[u8]) -> Result<Vec<u8>, Error> {
        let mut output = Vec::new();
        self.run_at(Pace::Afterwards, settings, input, &mut output).map(|()| output)
    }

    fn run_at(
        self,
        pace: Pace,
        settings: Settings,
        input: impl BufRead,
        output: impl Write + Send,
    ) -> Result<(), Error> {
        match self {
            Self::Ugi(variant) => {
                serve(ugi::Ugi, Choices::new(variant, settings), pace, input, output)
            }
            Self::Hub { rotate_moves } => {
                let choices = Choices::new(Variant::Checkers, settings);
                serve(hub::Hub::new(rotate_moves), choices, pace, input, output)
            }
        }
    }
}

/// What a protocol says. A search keeps the voice that it was started with.
trait Voice: Copy + Send {
    /// The lines that tell of a search so far.
    fn progress(self, board: &Board, report: &Report) -> Vec<String>;

    /// The line that ends a search. There are no moves if the game is over.
    fn answer(self, board: &Board, moves: &[Move]) -> String;

    fn complaint(self, cause: &str) -> String;
}

/// What a protocol does with the lines that it hears.
trait Dialect {
    type Voice: Voice;

    fn voice(&self) -> Self::Voice;

    /// Breaks to quit. An error is the cause of a refusal, which has changed nothing.
    fn obey(&mut self, line: &str, session: &mut Session<Self::Voice>) -> Obeyed;
}

type Obeyed = Result<ControlFlow<()>, String>;

struct Session<'a, V> {
    choices: Choices,
    board: Board,
    thinker: Thinker<'a, V>,
}

impl<V: Voice> Session<'_, V> {
    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let choices = self.choices.with(name, value)?;
        let start = Board::start(&choices.variant).map_err(|error| error.to_string())?;
        if choices.settings != self.choices.settings {
            let engine = Engine::new(choices.settings.clone());
            self.thinker.replace_engine(engine.map_err(|error| error.to_string())?);
        }
        if choices.phutball() != self.choices.phutball() {
            self.board = start;
        }
        self.choices = choices;
        Ok(())
    }

    /// Sets up `position`, or the start, and plays the moves that `translate` makes of `moves`.
    fn set_position<'m>(
        &mut self,
        position: Option<&str>,
        moves: impl Iterator<Item = &'m str>,
        translate: impl Fn(&Board, &str) -> String,
    ) -> Result<(), String> {
        let variant = &self.choices.variant;
        let board = position.map_or_else(|| Board::start(variant), |p| Board::new(variant, p));
        let mut board = board.map_err(|error| error.to_string())?;
        for (number, text) in (1..).zip(moves) {
            let text = translate(&board, text);
            board.play(&text).map_err(|error| format!("move {number}: {error}"))?;
        }
        self.board = board;
        Ok(())
    }
}

fn serve<D: Dialect>(
    dialect: D,
    choices: Choices,
    pace: Pace,
    input: impl BufRead,
    output: impl Write + Send,
) -> Result<(), Error> {
    let board = Board::start(&choices.variant).map_err(crate::engine::Error::from)?;
    let (thinker, worker) = Thinker::new(Engine::new(choices.settings.clone())?, output);
    let mut session = Session { choices, board, thinker };
    match pace {
        Pace::Live => thread::scope(move |scope| {
            thread::Builder::new().spawn_scoped(scope, || worker.run()).map_err(Error::Thread)?;
            if listen(dialect, &mut session, input).is_continue() {
                session.thinker.linger();
            }
            // This stops the searches, and the scope then waits for their answers.
            drop(session);
            Ok(())
        }),
        #[cfg(any(test, fuzzing))]
        Pace::Afterwards => {
            let _ = listen(dialect, &mut session, input);
            drop(session);
            worker.run();
            Ok(())
        }
    }
}

/// Breaks at `quit`, and otherwise goes on to the end of the input.
fn listen<D: Dialect>(
    mut dialect: D,
    session: &mut Session<D::Voice>,
    mut input: impl BufRead,
) -> ControlFlow<()> {
    while let Some(line) = read_line(&mut input, MAX_LINE_BYTES) {
        let obeyed = match &line {
            Line::Text(line) if line.is_empty() => continue,
            Line::Text(line) => dialect.obey(line, session),
            Line::TooLong => Err(format!("a line may have at most {MAX_LINE_BYTES} bytes")),
        };
        match obeyed {
            Ok(flow) => flow?,
            Err(cause) => session.thinker.say(dialect.voice().complaint(&cause)),
        }
        // The complaint comes first, since the line may never end.
        if matches!(line, Line::TooLong) {
            let _ = input.skip_until(b'\n');
        }
    }
    ControlFlow::Continue(())
}

fn unknown(what: &str, word: &str) -> String {
    format!("unknown {what} `{}`", excerpt(word))
}

/// Reads the number that a limit is given. Casts from it saturate, so any size is safe.
fn number(name: &str, text: &str) -> Result<f64, String> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| format!("`{name}` takes a number, not `{}`", excerpt(text)))
}

/// A negative time is none at all.
fn duration(seconds: f64) -> Duration {
    const LONGEST: f64 = 1e9;
    Duration::from_secs_f64(seconds.clamp(0.0, LONGEST))
}

fn or_default_time(limits: Limits) -> Limits {
    if limits == Limits::default() { Limits::time(DEFAULT_TIME) } else { limits }
}

fn nodes_per_second(report: &Report) -> u64 {
    (report.nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64
}
