//! An engine's process. Each pipe has a thread, so that nothing the engine does can block us.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use super::guard::Guard;
use super::{Fault, Wire};
use crate::protocol::lines::{Line, read_line};
use crate::runtime::Control;
use crate::text::excerpt;

const MAX_LINE_BYTES: usize = 64 << 10;
/// The most output that may come before an answer.
const MAX_BYTES: usize = 16 << 20;
const MAX_LINES: usize = 100_000;
/// Lines that may wait in either direction.
const QUEUE: usize = 256;
/// How often a wait looks at its [`Control`].
const POLL: Duration = Duration::from_millis(25);
/// How long an engine has to end by itself.
const GRACE: Duration = Duration::from_millis(250);

/// What is left for one exchange.
struct Allowance {
    started: Instant,
    time: Duration,
    bytes: usize,
    lines: usize,
    control: Control,
}

impl Allowance {
    fn new(time: Duration, control: Control) -> Self {
        Self { started: Instant::now(), time, bytes: MAX_BYTES, lines: MAX_LINES, control }
    }
}

pub(super) struct Process {
    child: Child,
    guard: Guard,
    input: SyncSender<String>,
    /// Each line with its time of arrival, so that our own delays are not charged to the engine.
    output: Receiver<(Line, Instant)>,
    last_words: Receiver<String>,
    allowance: Allowance,
    elapsed: Duration,
    has_failed: bool,
}

impl Process {
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (guard, mut child) = Guard::spawn(&mut command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, to_write) = mpsc::sync_channel::<String>(QUEUE);
        let (arrived, output) = mpsc::sync_channel(QUEUE);
        let (ended, last_words) = mpsc::channel();
        let allowance = Allowance::new(Duration::ZERO, Control::default());
        let (elapsed, has_failed) = (Duration::ZERO, false);
        let process =
            Self { child, guard, input, output, last_words, allowance, elapsed, has_failed };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_line(&mut stdout, MAX_LINE_BYTES))
                .try_for_each(|line| arrived.send((line, Instant::now())))
        })?;
        Builder::new().spawn(move || ended.send(last_line(stderr)))?;
        Ok(process)
    }

    fn wait_for_line(&mut self) -> Result<String, Fault> {
        let (line, arrival) = loop {
            if self.allowance.control.is_stopped() {
                return Err(Fault::Stopped);
            }
            let left = self.allowance.time.saturating_sub(self.allowance.started.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(arrived) => break arrived,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A process that the engine started can hold the pipe open after it.
                Err(_) if self.exit_status().is_some() => self.guard.strike(),
                Err(_) => {}
            }
            if left.is_zero() {
                return Err(Fault::Hung);
            }
        };
        let Line::Text(text) = line else { return Err(Fault::Flood) };
        let allowance = &mut self.allowance;
        allowance.bytes = allowance.bytes.checked_sub(text.len()).ok_or(Fault::Flood)?;
        allowance.lines = allowance.lines.checked_sub(1).ok_or(Fault::Flood)?;
        self.elapsed = arrival.saturating_duration_since(allowance.started);
        if self.elapsed > allowance.time { Err(Fault::Hung) } else { Ok(text) }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten().inspect(|_| self.guard.forget_engine())
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        while self.exit_status().is_none() && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        self.exit_status()
    }

    fn crash(&mut self) -> Fault {
        let how = self.await_exit().map_or("it closed its output".to_owned(), |s| s.to_string());
        Fault::Crashed(match self.last_words.recv_timeout(GRACE) {
            Ok(words) if !words.is_empty() => format!("{how}, after saying `{words}`"),
            _ => how,
        })
    }
}

impl Wire for Process {
    fn allow(&mut self, time: Duration, control: &Control) {
        self.allowance = Allowance::new(time, control.clone());
    }

    fn elapsed(&self) -> Duration {
        self.elapsed
    }

    fn send(&mut self, line: &str) -> Result<(), Fault> {
        match self.input.try_send(line.replace(['\n', '\r'], " ") + "\n") {
            Err(TrySendError::Full(_)) => Err(Fault::Hung),
            // If the engine has gone, the next wait finds out why.
            _ => Ok(()),
        }
    }

    fn discard_pending(&mut self) {
        self.output.try_iter().take(MAX_LINES).for_each(drop);
    }

    fn receive(&mut self) -> Result<String, Fault> {
        let line = self.wait_for_line();
        self.has_failed |= line.is_err();
        line
    }
}

/// The last line of standard error, which often says why an engine ended.
fn last_line(stderr: impl Read) -> String {
    let mut stderr = BufReader::new(stderr);
    let lines = std::iter::from_fn(|| read_line(&mut stderr, MAX_LINE_BYTES));
    let said = lines.filter_map(|line| match line {
        Line::Text(text) if !text.is_empty() => Some(text),
        _ => None,
    });
    excerpt(&said.last().unwrap_or_default())
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both protocols have this word, and an engine may have files to save.
        if !self.has_failed && self.send("quit").is_ok() {
            self.await_exit();
        }
        self.guard.strike();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
