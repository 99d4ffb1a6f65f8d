//! Lines from the keyboard or a pipe, in a way that Ctrl-C can interrupt.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use anstyle::Style;
use anyhow::Result;

use crate::cli::{output, progress};

/// More than the longest jump on the largest board.
const LONGEST_LINE: u64 = 1 << 16;
const BOLD: Style = Style::new().bold();

pub struct Console {
    lines: Receiver<String>,
    /// A line that was typed in place of an answer, and is to be obeyed next.
    put_back: Option<String>,
}

impl Console {
    pub fn open() -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || forward_lines(&sender));
        Self { lines, put_back: None }
    }

    pub fn is_keyboard(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// The next line, or `None` at the end of the input and after Ctrl-C.
    pub fn read(&mut self, prompt: impl Display) -> Result<Option<String>> {
        if let Some(line) = self.put_back.take() {
            return Ok(Some(line));
        }
        output::styled(format!("{BOLD}{prompt}{BOLD:#} "))?;
        let control = progress::interruptible();
        while !control.is_stopped() {
            match self.lines.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => {
                    // No terminal has echoed it, and a transcript should still make sense.
                    if !self.is_keyboard() {
                        output::line(&line)?;
                    }
                    return Ok(Some(line));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        output::line("")?;
        Ok(None)
    }

    /// Asks for yes or no. Anything else withdraws the question, and counts as the next command.
    pub fn ask(&mut self, question: impl Display) -> Result<Option<bool>> {
        let Some(line) = self.read(format!("{question} (yes/no)"))? else { return Ok(None) };
        Ok(match &*line.to_lowercase() {
            "y" | "yes" => Some(true),
            "n" | "no" => Some(false),
            _ => {
                self.put_back = Some(line);
                None
            }
        })
    }
}

/// Ends with the input, or when that fails, as it does once a terminal has been closed.
fn forward_lines(sender: &SyncSender<String>) {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        let Ok(1..) = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) else {
            return;
        };
        for line in crate::text::decode(bytes).lines() {
            if sender.send(line.replace(char::is_control, " ").trim().to_owned()).is_err() {
                return;
            }
        }
    }
}
