//! Moves in order, with what an annotator has added to them.

use serde::{Deserialize, Serialize};

/// The main line of a game, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The moves of both sides.
    pub plies: Vec<Ply>,
}

impl Line {
    /// Adds a move, in its game's notation.
    pub fn push(&mut self, text: impl Into<String>, comment: Option<&str>) {
        self.push_from(0, text.into(), comment);
    }

    pub(super) fn push_from(&mut self, line: u64, text: String, comment: Option<&str>) {
        let notes = comment.map(|text| Note::Comment(text.to_owned())).into_iter().collect();
        self.plies.push(Ply { text, mark: String::new(), notes, line });
    }

    /// Adds a comment after the last move.
    pub fn comment(&mut self, text: impl Into<String>) {
        match self.plies.last_mut() {
            Some(ply) => ply.notes.push(Note::Comment(text.into())),
            None => self.comments.push(text.into()),
        }
    }

    /// The number of moves, with those of every variation.
    pub(super) fn moves_in_all(&self) -> usize {
        let notes = self.plies.iter().flat_map(|ply| &ply.notes);
        notes.fold(self.plies.len(), |moves, note| match note {
            Note::Variation(line) => moves + line.moves_in_all(),
            _ => moves,
        })
    }

    /// Adds a word to the comment that the line ends in, or else starts one.
    pub(super) fn add_word(&mut self, word: &str) {
        let last = match self.plies.last_mut().map(|ply| ply.notes.last_mut()) {
            None => self.comments.last_mut(),
            Some(Some(Note::Comment(text))) => Some(text),
            Some(_) => None,
        };
        match last {
            Some(text) => text.extend([" ", word]),
            None => self.comment(word),
        }
    }
}

/// One side's move.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ply {
    /// The move, such as `10x17x26` or `h10-h12`.
    pub text: String,
    /// Its strength, such as `!` or `?!`, or nothing.
    pub mark: String,
    /// What follows it, in order.
    pub notes: Vec<Note>,
    /// The line of the file that it was read from, which is no part of its meaning.
    #[serde(skip)]
    pub(super) line: u64,
}

impl PartialEq for Ply {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.mark, &self.notes) == (&other.text, &other.mark, &other.notes)
    }
}

/// Something said about a move. In JSON it is a string, a number or a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Note {
    /// Any text. Each run of white space in it is written as one space.
    Comment(String),
    /// A numbered mark, written `$n`.
    Glyph(u16),
    /// Other play, which starts in place of the move.
    Variation(Line),
}
