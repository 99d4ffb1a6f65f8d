//! Cuts PDN into tokens. Each function sees the text ahead and says how many bytes it took.

mod brackets;
mod kinds;

use brackets::{braced_comment, bracketed_remark, tag};
pub(super) use kinds::{Context, Token};
use kinds::{is_space, span, too_long};

use super::source::WINDOW;
use super::{comment, is_result};
use crate::text::{self, DASHES};

/// The signs for who stands better, with their glyphs.
const ASSESSMENTS: [(&str, u16); 14] = [
    ("+/=", 14),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+=", 14),
    ("=+", 15),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
    ("∞", 13),
    ("⩲", 14),
    ("⩱", 15),
    ("±", 16),
    ("∓", 17),
];

/// How books end a game.
const ENDINGS: [(&[&str], &str); 3] = [
    (&["draw", "drawn"], "1/2-1/2"),
    (&["black wins", "red wins", "up wins", "white resigns", "down resigns"], "1-0"),
    (&["white wins", "down wins", "black resigns", "red resigns", "up resigns"], "0-1"),
];

/// What old books mean by a star after a move.
const ONLY_MOVE: u16 = 7;

/// Byte-order marks are left inside files that were pasted together.
pub(super) fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '.' | ',' | '…' | '\u{feff}' | '\u{200b}')
}

/// The first token of `text`, which does not start with filler.
pub(super) fn token(text: &str, context: Context) -> (Token, usize) {
    let Some(first) = text.chars().next() else { return (Token::End, 0) };
    let is_mark = |letter| matches!(letter, '!' | '?');
    let (token, length) = match first {
        '[' => bracketed_remark(text, context).unwrap_or_else(|| tag(text)),
        '{' => return braced_comment(text),
        '%' | ';' | '#' => {
            let length = span(text, |letter| letter != '\n');
            (Token::Aside(comment::unescape(&text[1..length])), length)
        }
        '(' => match span(&text[1..], is_mark) {
            marks if marks > 0 && text[1 + marks..].starts_with(')') => {
                (Token::Mark(text[1..=marks].to_owned()), marks + 2)
            }
            _ => (Token::Open, 1),
        },
        ')' => (Token::Close, 1),
        '!' | '?' => {
            let length = span(text, is_mark);
            (Token::Mark(text[..length].to_owned()), length)
        }
        '$' => {
            let length = 1 + digits(&text[1..]);
            text[1..length].parse().map_or_else(|_| word(text), |n| (Token::Glyph(n), length))
        }
        '*' if context.is_glued_to_move && !starts_game(text[1..].trim_start()) => {
            (Token::Glyph(ONLY_MOVE), 1)
        }
        '*' => (Token::Result("*".to_owned()), 1),
        _ => draw(text)
            .or_else(|| numeric(text, context))
            .or_else(|| assessment(text))
            .or_else(|| ending(text).filter(|_| !context.in_variation))
            .or_else(|| hops(text, context))
            .unwrap_or_else(|| word(text)),
    };
    match first {
        _ if length < WINDOW => (token, length),
        '[' => (Token::BadTag(too_long(text)), length),
        _ => (Token::Bad(too_long(text)), length),
    }
}

/// Whether the text starts with a point of a Phutball board, such as `h11`.
pub(super) fn starts_with_point(text: &str) -> bool {
    let name = &text.as_bytes()[..span(text, char::is_alphanumeric)];
    matches!(name, [b'a'..=b'z' | b'A'..=b'Z', row @ ..] if matches!(row, [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']))
}

/// A move of Phutball or pegs, with any dash between its points, and any spaces round that.
fn hops(text: &str, context: Context) -> Option<(Token, usize)> {
    let point =
        |text: &str| span(text, |letter| letter.is_ascii_alphanumeric() || "<>".contains(letter));
    let mut length = point(text);
    if length == 0 || !context.is_own_format && !starts_with_point(text) {
        return None;
    }
    while let Some(next) = text[length..].trim_start_matches(is_space).strip_prefix(DASHES)
        && let next = next.trim_start()
        && point(next) > 0
    {
        length = text.len() - next.len() + point(next);
    }
    let is_whole =
        word_length(&text[length..]) == 0 || text[length..].starts_with([',', '.', ';', '+', '=']);
    let written = text::plain(&text[..length]).split_whitespace().collect();
    is_whole.then_some((Token::Word(written), length))
}

fn assessment(text: &str) -> Option<(Token, usize)> {
    let length = span(text, |letter| "+/=∞⩲⩱±∓".contains(letter) || DASHES.contains(&letter));
    let sign = text::plain(&text[..length]);
    ASSESSMENTS.iter().find(|known| known.0 == sign).map(|known| (Token::Glyph(known.1), length))
}

/// A result in words, which nothing but another result or a comment follows on its line.
fn ending(text: &str) -> Option<(Token, usize)> {
    let length = span(text, |letter| letter.is_alphabetic() || letter == ' ');
    let rest = text[length..].trim_start_matches(['.', '!', ',', ' ']);
    let is_last = rest.is_empty()
        || rest.starts_with(['\n', '{', '[', '*', '½'])
        || rest.starts_with("1/2")
        || rest.get(..3).is_some_and(is_result);
    let is_said = |words: &&str| words.eq_ignore_ascii_case(text[..length].trim_end());
    let (_, result) = ENDINGS.iter().find(|(sayings, _)| is_last && sayings.iter().any(is_said))?;
    Some((Token::Result((*result).to_owned()), text.len() - rest.len()))
}

/// Whether the word is like `a3b4` or `c3:e5:c7`.
pub(super) fn is_algebraic(word: &str) -> bool {
    let plain: Vec<u8> = word.bytes().filter(|byte| !b"-x:".contains(byte)).collect();
    plain.len() >= 4 && plain.chunks(2).all(|square| matches!(square, [b'a'..=b'h', b'1'..=b'8']))
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn starts_game(text: &str) -> bool {
    text.is_empty() || text.starts_with('[') || text.starts_with("1.")
}

fn word_length(text: &str) -> usize {
    span(text, |letter| !letter.is_whitespace() && !"[{()!?*$".contains(letter))
}

fn word(text: &str) -> (Token, usize) {
    let first = text.ceil_char_boundary(1);
    let length = first + word_length(&text[first..]);
    (Token::Word(text[..length].to_owned()), length)
}

fn draw(text: &str) -> Option<(Token, usize)> {
    let spelling = ["1/2-1/2", "1/2 - 1/2", "1/2–1/2", "½-½", "½–½", "1/2"]
        .into_iter()
        .find(|spelling| text.starts_with(spelling))?;
    Some((Token::Result("1/2-1/2".to_owned()), spelling.len()))
}

/// A move number, a move or a result. Moves are often padded, as in `1- 7`.
fn numeric(text: &str, context: Context) -> Option<(Token, usize)> {
    let (first, mut rest) = text.split_at(digits(text));
    if first.is_empty() {
        return None;
    }
    let has_bracket = rest.starts_with(')') && !context.in_variation;
    if has_bracket || rest.trim_start_matches(is_space).starts_with(['.', '…']) {
        let number = first.parse().unwrap_or(u32::MAX);
        return Some((Token::MoveNumber(number), first.len() + usize::from(has_bracket)));
    }
    let mut written = first.to_owned();
    loop {
        let mut letters = rest.trim_start_matches(is_space).chars();
        let separator = match letters.next() {
            Some(dash) if DASHES.contains(&dash) => '-',
            Some('x' | 'X' | '×' | ':') => 'x',
            _ => break,
        };
        let next = letters.as_str().trim_start();
        let (square, after) = next.split_at(digits(next));
        if square.is_empty() {
            break;
        }
        written.push(separator);
        written += square;
        rest = after;
    }
    let length = text.len() - rest.len();
    if length == first.len() {
        return None;
    }
    if is_result(&written) {
        return Some((Token::Result(written), length));
    }
    let prose = &rest[..glued_prose(rest)];
    // A capture that was cut off after its `x` is no whole move.
    let prose = Some(prose).filter(|prose| !prose.is_empty() && !prose.eq_ignore_ascii_case("x"));
    Some((Token::Move(written, prose.map(comment::unescape)), length + prose.map_or(0, str::len)))
}

/// The length of the words that start with letters, if the first has no space before it.
fn glued_prose(text: &str) -> usize {
    let (mut length, mut rest) = (0, text);
    while rest.starts_with(char::is_alphabetic) {
        length = text.len() - rest.len() + word_length(rest);
        rest = text[length..].trim_start_matches(is_space);
    }
    length
}
