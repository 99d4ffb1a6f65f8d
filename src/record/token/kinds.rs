//! What the text of a record is cut into.

use crate::record::source::WINDOW;
use crate::text::excerpt;

#[derive(Debug, PartialEq, Eq)]
pub(in crate::record) enum Token {
    Tag(String, String),
    Comment(String),
    /// A comment that runs to the end of its line.
    Aside(String),
    /// A move in square numbers, and any prose that is glued to it.
    Move(String, Option<String>),
    /// A Phutball move, a move in algebraic notation, or prose.
    Word(String),
    MoveNumber(u32),
    Mark(String),
    Glyph(u16),
    Open,
    Close,
    Result(String),
    /// Why text that starts with `[` is no tag.
    BadTag(String),
    /// Why other text is no token.
    Bad(String),
    End,
}

/// What the text before says about the next token.
#[derive(Clone, Copy, Default)]
pub(in crate::record) struct Context {
    pub(in crate::record) is_glued_to_move: bool,
    pub(in crate::record) in_variation: bool,
    pub(in crate::record) in_tags: bool,
    /// Whether the game is Phutball or pegs.
    pub(in crate::record) is_own_format: bool,
}

pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() && letter != '\n'
}

pub(super) fn span(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !wanted(letter)).unwrap_or(text.len())
}

pub(super) fn too_long(text: &str) -> String {
    format!("`{}` is longer than the limit of {WINDOW} bytes", excerpt(text))
}
