//! A record of all that engines are told and say.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::text::printable;

/// Takes each line as it passes, from any thread, and writes it at once with its time.
#[derive(Clone)]
pub struct Log {
    sink: Arc<Mutex<Sink>>,
    /// The engine that this copy speaks for.
    engine: String,
}

struct Sink {
    writer: Box<dyn Write + Send>,
    error: Option<io::Error>,
}

impl Log {
    /// Begins a log.
    pub fn new(mut writer: impl Write + Send + 'static) -> io::Result<Self> {
        writeln!(writer, "# saltus log: > to the engine, < from it, ! its standard error")?;
        let sink = Sink { writer: Box::new(writer), error: None };
        Ok(Self { sink: Arc::new(Mutex::new(sink)), engine: String::new() })
    }

    /// Fails if a line has been lost since it was last asked.
    pub fn check(&self) -> io::Result<()> {
        self.sink().error.take().map_or(Ok(()), Err)
    }

    /// The same log, for the lines of one engine.
    pub(crate) fn of(&self, engine: String) -> Self {
        Self { sink: self.sink.clone(), engine }
    }

    pub(crate) fn write(&self, mark: char, text: &str) {
        let sink = &mut *self.sink();
        let time = humantime::format_rfc3339_micros(SystemTime::now().max(SystemTime::UNIX_EPOCH));
        let line = format!("{time} {} {mark} {}\n", printable(&self.engine), printable(text));
        if let Err(error) = sink.writer.write_all(line.as_bytes()) {
            sink.error = Some(error);
        }
    }

    fn sink(&self) -> MutexGuard<'_, Sink> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Log").finish_non_exhaustive()
    }
}
