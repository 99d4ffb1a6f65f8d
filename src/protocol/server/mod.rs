//! The engine's end of a protocol: reads commands, and hands each to UGI or Hub.

mod hub;
mod jobs;
mod limits;
mod output;
mod session;
mod ugi;
mod worker;

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::thread;

use super::lines::{Received, read_line};
use crate::engine::{self, Engine, Settings, Variant};
use jobs::Jobs;
use session::{Dialect, Session};

const MAX_LINE_BYTES: usize = 1 << 20;

/// saltus as an engine for another program.
#[derive(Clone, Debug)]
pub enum Server {
    /// The Universal Game Interface, for this game.
    Ugi(Variant),
    /// Hub, for checkers.
    Hub,
}

/// Why a [`Server`] cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings or the rules were refused.
    #[error(transparent)]
    Engine(#[from] engine::Error),
    /// The system refused a thread.
    #[error("cannot start a thread to search on")]
    Thread(#[source] io::Error),
}

impl Server {
    /// Obeys `input` until `quit` or its end.
    pub fn run(
        self,
        settings: Settings,
        input: impl BufRead,
        output: impl Write + Send,
    ) -> Result<(), Error> {
        let (variant, mut dialect): (_, Box<dyn Dialect>) = match self {
            Self::Ugi(variant) => (variant, Box::new(ugi::Ugi)),
            Self::Hub => (Variant::Checkers, Box::new(hub::Hub::new())),
        };
        let (jobs, work) = Jobs::new(Engine::new(settings)?, dialect.wording(), output);
        let mut session = Session::new(variant, jobs).map_err(engine::Error::from)?;
        // Dropping the session stops the searches, and the scope then waits for their answers.
        thread::scope(move |scope| {
            thread::Builder::new().spawn_scoped(scope, work).map_err(Error::Thread)?;
            if listen(&mut *dialect, &mut session, input).is_continue() {
                session.jobs.linger();
            }
            Ok(())
        })
    }
}

/// Breaks at `quit`, and otherwise goes on to the end of the input.
fn listen(
    dialect: &mut dyn Dialect,
    session: &mut Session,
    mut input: impl BufRead,
) -> ControlFlow<()> {
    while let Some(Received { text, is_cut }) = read_line(&mut input, MAX_LINE_BYTES) {
        // However it goes wrong, a new position must not leave the old one to be searched.
        if matches!(text.split_whitespace().next(), Some("position" | "pos")) {
            session.forget_position();
        }
        if is_cut {
            // The complaint comes first, since the line may never end.
            session.jobs.complain(format!("a line may have at most {MAX_LINE_BYTES} bytes"));
            let _ = input.skip_until(b'\n');
        } else if !text.is_empty() {
            match dialect.obey(&text, session) {
                Ok(flow) => flow?,
                Err(cause) => session.jobs.complain(cause),
            }
        }
    }
    ControlFlow::Continue(())
}
