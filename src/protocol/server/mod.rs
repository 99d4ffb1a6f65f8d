//! The engine's end of a protocol: reads commands, and hands each to UGI or Hub.

mod hub;
mod limits;
mod output;
mod session;
mod ugi;
mod worker;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;

use super::lines::{Received, read_line};
use crate::engine::{self, Engine, Settings, Variant};
use output::ClientOutput;
use session::Session;
use worker::JobRunner;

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
        let (variant, wording) = match &self {
            Self::Ugi(variant) => (variant.clone(), ugi::WORDING),
            Self::Hub => (Variant::Checkers, hub::WORDING),
        };
        let (output, (queue, jobs)) = (&ClientOutput::new(output, wording), mpsc::channel());
        let worker = JobRunner::new(Engine::new(settings)?, output);
        let session = Session::new(variant, queue, output).map_err(engine::Error::from)?;
        // Dropping the session stops the searches, and the scope then waits for their answers.
        thread::scope(|scope| {
            let work = || worker.run(jobs);
            thread::Builder::new().spawn_scoped(scope, work).map_err(Error::Thread)?;
            self.listen(session, input);
            Ok(())
        })
    }

    fn listen(&self, mut session: Session, mut input: impl BufRead) {
        let mut hub = hub::HubServer::new();
        while let Some(Received { text, is_cut }) = read_line(&mut input, MAX_LINE_BYTES) {
            let command = text.split_whitespace().next();
            // However it goes wrong, a new position must not leave the old one to be searched.
            if matches!(command, Some("position" | "pos")) {
                session.board = None;
            }
            let obeyed = match (command, self) {
                _ if is_cut => {
                    Err(format!("a line may have at most {MAX_LINE_BYTES} bytes").into())
                }
                (None, _) => continue,
                (Some("quit"), _) => return,
                (_, Self::Ugi(_)) => ugi::obey(&text, &mut session),
                (_, Self::Hub) => hub.obey(&text, &mut session),
            };
            obeyed.unwrap_or_else(|cause| session.complain(cause));
            // The complaint comes first, since the line may never end.
            if is_cut {
                let _ = input.skip_until(b'\n');
            }
        }
        session.linger();
    }
}
