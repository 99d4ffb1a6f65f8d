//! An engine's process. Each pipe has a thread, so that nothing the engine does can block us.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use super::log::Log;
use super::watchdog::{ProcessTree, Watchdog};
use crate::game::NotationError;
use crate::protocol::lines::{Received, read_line};
use crate::runtime::Control;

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
/// How long its standard error may stay open after it has been killed.
const LAST_WORDS: Duration = Duration::from_secs(2);
/// How much of the end of a stream is kept, to say why an engine failed.
const TAIL_BYTES: usize = 16 << 10;
/// The bytes of standard error that are logged each second, after the first [`MAX_BYTES`].
const LOG_RATE: u64 = 64 << 10;
/// How much of its end goes in the record of a game.
const RECORDED_LETTERS: usize = 400;

/// How an engine failed. It is then of no more use.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineFault {
    #[error("{0}")]
    Crashed(String),
    /// The deadline passed.
    #[error("did not answer in time")]
    Hung,
    #[error("flooded its output")]
    Flood,
    #[error("sent a bad reply: `{0}`")]
    BadReply(String),
    #[error(transparent)]
    Illegal(#[from] NotationError),
    /// The caller's control was stopped, which is no fault of the engine.
    #[error("was stopped")]
    Stopped,
}

/// The last lines of a stream, made safe for a terminal.
#[derive(Default)]
struct Tail {
    lines: VecDeque<String>,
    bytes: usize,
}

impl Tail {
    fn push(&mut self, line: &str) {
        if !line.is_empty() {
            self.bytes += self.lines.push_back_mut(line.replace(char::is_control, " ")).len();
        }
        while self.bytes > TAIL_BYTES && self.lines.len() > 1 {
            self.bytes -= self.lines.pop_front().map_or(0, |line| line.len());
        }
    }

    /// Nothing slows an engine that floods this stream, so the log takes only so much a second.
    fn of(stream: impl Read, log: Option<Log>) -> Self {
        let (mut stream, mut tail) = (BufReader::new(stream), Self::default());
        let (started, mut logged, mut was_taken) = (Instant::now(), 0, true);
        while let Some(line) = read_line(&mut stream, TAIL_BYTES) {
            let is_taken = logged < MAX_BYTES as u64 + started.elapsed().as_secs() * LOG_RATE;
            logged += if is_taken { line.text.len() as u64 + 64 } else { 0 };
            match (&log, std::mem::replace(&mut was_taken, is_taken)) {
                (Some(log), _) if is_taken => log.write('!', &line.text),
                (Some(log), true) => {
                    log.write('#', "standard error is flooding, so some is left out")
                }
                _ => {}
            }
            tail.push(&line.text);
        }
        tail
    }
}

/// What is left for one exchange.
struct Allowance {
    started: Instant,
    time: Duration,
    bytes: usize,
    lines: usize,
}

impl Allowance {
    fn new(time: Duration) -> Self {
        Self { started: Instant::now(), time, bytes: MAX_BYTES, lines: MAX_LINES }
    }
}

pub(crate) struct Process {
    tree: ProcessTree,
    input: SyncSender<String>,
    /// Each line with its time of arrival, so that our own delays are not charged to the engine.
    output: Receiver<(Received, Instant)>,
    heard: Tail,
    /// Arrives when the stream closes.
    errors: Receiver<Tail>,
    /// Its exit status and standard error, once it has failed.
    ending: Option<(Option<ExitStatus>, Tail)>,
    allowance: Allowance,
    control: Control,
    log: Option<Log>,
    /// How long after the start of the exchange the last line arrived.
    pub elapsed: Duration,
}

impl Process {
    /// Every wait for the engine ends when `control` is stopped.
    pub fn spawn(
        mut command: Command,
        watchdog: Option<&Watchdog>,
        log: Option<Log>,
        control: Control,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::spawn(command, watchdog)?;
        let root = &mut tree.root;
        let pipes = (root.stdin().take(), root.stdout().take(), root.stderr().take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (input, to_write) = mpsc::sync_channel::<String>(QUEUE);
        let (arrived, output) = mpsc::sync_channel(QUEUE);
        let (ended, errors) = mpsc::channel();
        Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let (output_log, error_log) = (log.clone(), log.clone());
        Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_line(&mut stdout, MAX_LINE_BYTES)).try_for_each(|line| {
                let arrival = Instant::now();
                output_log.iter().for_each(|log| log.write('<', &line.text));
                arrived.send((line, arrival))
            })
        })?;
        Builder::new().spawn(move || ended.send(Tail::of(stderr, error_log)).is_ok())?;
        let allowance = Allowance::new(Duration::ZERO);
        let (heard, elapsed) = Default::default();
        Ok(Self {
            tree,
            input,
            output,
            heard,
            errors,
            ending: None,
            allowance,
            control,
            log,
            elapsed,
        })
    }

    /// Starts an exchange that must be over in `time`.
    pub fn allow(&mut self, time: Duration) {
        self.allowance = Allowance::new(time);
    }

    pub fn send(&mut self, line: &str) -> Result<(), EngineFault> {
        let line = line.replace(['\n', '\r'], " ");
        self.log.iter().for_each(|log| log.write('>', &line));
        match self.input.try_send(line + "\n") {
            Err(TrySendError::Full(_)) => Err(EngineFault::Hung),
            // If the engine has gone, the next wait finds out why.
            _ => Ok(()),
        }
    }

    /// Sends a line, and waits for one that starts with the word `answer`.
    pub fn ask(&mut self, line: &str, answer: &str) -> Result<(), EngineFault> {
        self.send(line)?;
        while self.receive()?.split_whitespace().next() != Some(answer) {}
        Ok(())
    }

    pub fn discard_pending(&mut self) {
        self.output.try_iter().take(MAX_LINES).for_each(drop);
    }

    pub fn last_lines(&self) -> impl Iterator<Item = &str> {
        self.heard.lines.iter().map(String::as_str)
    }

    /// The next line. A failure ends the engine.
    pub fn receive(&mut self) -> Result<String, EngineFault> {
        self.wait_for_line().inspect_err(|_| _ = self.end())
    }

    fn wait_for_line(&mut self) -> Result<String, EngineFault> {
        let (Received { text, is_cut }, arrival) = loop {
            if self.control.is_stopped() {
                return Err(EngineFault::Stopped);
            }
            let left = self.allowance.time.saturating_sub(self.allowance.started.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok(arrived) => break arrived,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A process that the engine started can hold the pipe open after it.
                Err(_) if self.exit_status().is_some() => self.tree.kill(),
                Err(_) => {}
            }
            if left.is_zero() {
                return Err(EngineFault::Hung);
            }
        };
        let allowance = &mut self.allowance;
        let bytes = allowance.bytes.checked_sub(text.len()).filter(|_| !is_cut);
        allowance.bytes = bytes.ok_or(EngineFault::Flood)?;
        allowance.lines = allowance.lines.checked_sub(1).ok_or(EngineFault::Flood)?;
        self.heard.push(&text);
        self.elapsed = arrival.saturating_duration_since(allowance.started);
        if self.elapsed > allowance.time { Err(EngineFault::Hung) } else { Ok(text) }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.tree.root.try_wait().ok().flatten()
    }

    fn await_exit(&mut self) {
        let started = Instant::now();
        while self.exit_status().is_none() && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Kills the engine, and gives its standard error, with its status if it had ended by itself.
    fn end(&mut self) -> &(Option<ExitStatus>, Tail) {
        let status = self.exit_status();
        self.tree.kill();
        let errors = &self.errors;
        self.ending
            .get_or_insert_with(|| (status, errors.recv_timeout(LAST_WORDS).unwrap_or_default()))
    }

    fn crash(&mut self) -> EngineFault {
        self.await_exit();
        let (status, errors) = self.end();
        let how = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        let said = Vec::from_iter(errors.lines.iter().map(String::as_str)).join(" / ");
        EngineFault::Crashed(match said.char_indices().nth_back(RECORDED_LETTERS) {
            _ if said.is_empty() => how,
            Some((cut, _)) => format!("{how}, after saying `...{}`", &said[cut..]),
            None => format!("{how}, after saying `{said}`"),
        })
    }

    /// Ends an engine that has failed in its handshake, and gives all that is known of why.
    pub fn explain(&mut self, fault: &EngineFault) -> String {
        let quoted =
            |stream, tail: &Tail| match tail.lines.iter().map(|line| format!("\n    {line}")) {
                lines if tail.bytes > 0 => {
                    format!("\n  its standard {stream}:{}", String::from_iter(lines))
                }
                _ => String::new(),
            };
        let output = quoted("output", &self.heard);
        let timeout = self.allowance.time;
        let (status, errors) = self.end();
        let how = match (status, fault) {
            (Some(status), _) => format!("ended ({status})"),
            (None, EngineFault::Crashed(_)) => "closed its output".to_owned(),
            (None, EngineFault::Hung) => {
                format!("had not answered after the timeout of {timeout:?}")
            }
            (None, fault) => fault.to_string(),
        };
        format!("in the handshake, it {how}{}{output}", quoted("error", errors))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both protocols have this word, and an engine may have files to save.
        if self.ending.is_none() && self.send("quit").is_ok() {
            self.await_exit();
        }
    }
}
