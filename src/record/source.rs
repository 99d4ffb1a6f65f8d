//! A window that slides over a stream of text.

use std::io::{self, Read};

use crate::text::Decoder;

/// The bytes of text that can be seen ahead, and so the longest tag, comment or move.
pub(super) const WINDOW: usize = 1 << 16;

pub(super) struct Source<R> {
    text: String,
    /// What follows `text`.
    rest: Option<Decoder<R>>,
    at: usize,
    /// The line that the window starts on, from 1.
    pub(super) line: u64,
    /// The bytes of text that the window has passed.
    pub(super) passed: u64,
    /// The text that has been passed and that the parser has not yet taken away.
    pub(super) kept: String,
}

impl<R: Read> Source<R> {
    pub(super) fn new(text: String, rest: Option<Decoder<R>>) -> Self {
        Self { text, rest, at: 0, line: 1, passed: 0, kept: String::new() }
    }

    /// The text ahead. It is empty only at the end of the input.
    pub(super) fn window(&mut self) -> io::Result<&str> {
        while self.text.len() - self.at < WINDOW
            && let Some(piece) = self.rest.as_mut().and_then(Iterator::next)
        {
            if self.at >= WINDOW {
                self.text.drain(..std::mem::take(&mut self.at));
            }
            self.text += &piece?;
        }
        let ahead = &self.text[self.at..];
        Ok(&ahead[..ahead.ceil_char_boundary(WINDOW)])
    }

    pub(super) fn advance(&mut self, length: usize) {
        let passed = &self.text[self.at..self.at + length];
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u64;
        self.kept += passed;
        self.passed += length as u64;
        self.at += length;
    }
}
