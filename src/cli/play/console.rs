//! Lines from the keyboard or a pipe, in a way that Ctrl-C can interrupt.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anstyle::Style;
use anyhow::{Result, ensure};
use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::cli::{output, progress};
use saltus::text;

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
        std::thread::spawn(move || each_line(io::stdin().lock(), |line| sender.send(line).is_ok()));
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

/// Hands over each line, trimmed, while `visit` returns true. Ends with the input, after a line
/// that is too long, or when the input fails, as it does once a terminal has been closed.
pub fn each_line(mut input: impl BufRead, mut visit: impl FnMut(Result<String>) -> bool) {
    let Ok(start @ [_, ..]) = input.fill_buf() else { return };
    let ending: &[u8] = match text::unicode_encoding(start) {
        Some((encoding, _)) if encoding == UTF_16LE => b"\n\0",
        Some((encoding, _)) if encoding == UTF_16BE => b"\0\n",
        _ => b"\n",
    };
    let mut bytes = input.bytes().map_while(Result::ok).fuse().peekable();
    while bytes.peek().is_some() {
        let text = match take_line(&mut bytes, ending) {
            Ok(line) => text::decode(line),
            Err(error) => {
                visit(Err(error));
                return;
            }
        };
        let mut lines = text.lines().map(|line| line.replace(char::is_control, " "));
        if !lines.all(|line| visit(Ok(line.trim().to_owned()))) {
            return;
        }
    }
}

fn take_line(bytes: impl Iterator<Item = u8>, ending: &[u8]) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    for byte in bytes {
        ensure!(
            line.len() < LONGEST_LINE,
            "a line is longer than the limit of {LONGEST_LINE} bytes"
        );
        line.push(byte);
        if line.len().is_multiple_of(ending.len()) && line.ends_with(ending) {
            break;
        }
    }
    Ok(line)
}
