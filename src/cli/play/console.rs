//! Lines from the keyboard or a pipe, in a way that Ctrl-C can interrupt.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use anstyle::Style;
use anyhow::{Context, Result, ensure};

use crate::cli::{output, progress};
use saltus::text::Decoder;

/// More than the longest jump on the largest board.
const LONGEST_LINE: usize = 1 << 16;
const BOLD: Style = Style::new().bold();

pub struct Console {
    lines: Receiver<Result<String>>,
    /// A line that was typed in place of an answer, and is to be obeyed next.
    put_back: Option<String>,
}

impl Console {
    pub fn open() -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || send_lines(&sender).or_else(|error| sender.send(Err(error))));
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
                Ok(line) if self.is_keyboard() => return line.map(Some),
                // In a script a blank line is layout, and no reply to a question.
                Ok(Ok(line)) if line.is_empty() => {}
                Ok(line) => {
                    // No terminal has echoed it, and a transcript should still make sense.
                    output::line(line.as_deref().unwrap_or_default())?;
                    return line.map(Some);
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

/// Hands over each line, trimmed, until the input ends, fails or is no longer wanted.
fn send_lines(sender: &SyncSender<Result<String>>) -> Result<()> {
    let mut unfinished = String::new();
    for piece in Decoder::new(io::stdin().lock()) {
        let piece = match piece {
            // A terminal that has been closed fails, which is only the end of the input.
            Err(error) if error.kind() != io::ErrorKind::InvalidData => break,
            piece => piece.context("cannot read standard input")?,
        };
        for part in piece.split_inclusive('\n') {
            unfinished += part;
            let fits = unfinished.len() <= LONGEST_LINE;
            ensure!(fits, "a line is longer than the limit of {LONGEST_LINE} bytes");
            if part.ends_with('\n') {
                sender.send(Ok(std::mem::take(&mut unfinished).trim().to_owned()))?;
            }
        }
    }
    if !unfinished.is_empty() {
        sender.send(Ok(unfinished.trim().to_owned()))?;
    }
    Ok(())
}
