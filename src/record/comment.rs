//! Keeps a comment's text from being taken for moves.
//!
//! PDN has no escapes in comments, and some readers look for parentheses and results before they
//! look for braces. So whatever would mislead them is written as a character that looks the same.

use super::is_result;
use super::source::WINDOW;

const LOOK_ALIKES: [(char, char); 4] = [('{', '❴'), ('}', '❵'), ('(', '❨'), (')', '❩')];

/// Invisible. It goes before a result, which then no longer starts a word.
const WORD_JOINER: char = '\u{2060}';

/// The text on one line, safe to put between braces.
pub(super) fn escape(text: &str, in_variation: bool) -> String {
    let text = on_one_line(text);
    let mut letters = Vec::with_capacity(text.len());
    for piece in text.split_inclusive([' ', '|', '[', ']']) {
        let word = piece.trim_end_matches([' ', '|', '[', ']']);
        if is_result(word) && !letters.is_empty() && word != piece {
            letters.push(WORD_JOINER);
        }
        letters.extend(piece.chars());
    }
    let (mut open, mut misleading) = (Vec::new(), Vec::new());
    for (at, letter) in letters.iter().enumerate() {
        match letter {
            '{' | '}' => misleading.push(at),
            '(' => open.push(at),
            ')' if open.pop().is_none() && in_variation => misleading.push(at),
            _ => {}
        }
    }
    for at in misleading.into_iter().chain(open) {
        let pair = LOOK_ALIKES.iter().find(|(plain, _)| *plain == letters[at]);
        letters[at] = pair.map_or(letters[at], |&(_, look_alike)| look_alike);
    }
    letters.into_iter().collect()
}

/// Cuts text into comments that fit the reader's window, even if escaping trebles them.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    super::pieces(text, WINDOW / 4, ' ')
}

/// The text of a comment that was read, on one line.
pub(super) fn unescape(text: &str) -> String {
    let plain = |letter| {
        let pair = LOOK_ALIKES.iter().find(|&&(_, look_alike)| look_alike == letter);
        pair.map_or(letter, |&(plain, _)| plain)
    };
    on_one_line(
        &text.chars().filter(|&letter| letter != WORD_JOINER).map(plain).collect::<String>(),
    )
}

fn on_one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
