//! Tells moves and positions from the words round them, by their look alone.

use super::comment;
use super::token::{self, Context, Token};
use crate::text;

/// Enough of a line to tell what it is.
const TOKENS_SEEN: usize = 10_000;

fn tokens(mut text: &str) -> impl Iterator<Item = Token> {
    let all = std::iter::from_fn(move || {
        text = text.trim_start_matches(token::is_filler);
        let (token, length) = token::token(text, Context::default());
        text = &text[length..];
        (token != Token::End).then_some(token)
    });
    all.take(TOKENS_SEEN)
}

/// Dates and years, such as `12-11-24` and `1946-1950`, are not.
fn is_move(token: &Token) -> bool {
    match token {
        Token::Move(text, _) => {
            text.matches('-').count() < 2 && text.split(['-', 'x']).all(|square| square.len() < 3)
        }
        Token::Word(word) => token::starts_with_point(word) || token::is_algebraic(word),
        _ => false,
    }
}

fn is_prose(token: &Token) -> bool {
    matches!(token, Token::Word(_) | Token::Move(..)) && !is_move(token)
}

/// The number that `text` gives its first move, or 0 for none, if it starts with a move at all.
pub(crate) fn first_move_number(text: &str) -> Option<u32> {
    match &Vec::from_iter(tokens(text).take(2))[..] {
        [Token::MoveNumber(number), next] if is_move(next) => Some(*number),
        [first, ..] if is_move(first) => Some(0),
        _ => None,
    }
}

/// Whether a line has a checkers move anywhere. A Phutball move looks like too many other things.
pub(crate) fn has_checkers_move(line: &str) -> bool {
    tokens(line).any(|token| matches!(token, Token::Move(..)) && is_move(&token))
}

/// Whether a line has words, and no checkers move.
pub(crate) fn is_title(line: &str) -> bool {
    line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().count() > 2)
        && !has_checkers_move(line)
}

/// Whether a line has what only a record has: a tag other than `FEN`, a comment or a result.
pub(crate) fn shows_record(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    let rest = split_position(line).map_or(line, |(_, _, rest)| rest);
    rest.starts_with(['[', '%'])
        || rest.contains('{')
        || rest.contains('[') && rest.contains(['"', '“'])
        || rest.split_whitespace().any(super::is_result)
}

/// Whether a comment reads as the game going on.
pub(super) fn goes_on_with_moves(comment: &str) -> bool {
    first_move_number(comment)
        .is_some_and(|number| number > 0 || !tokens(comment).any(|token| is_prose(&token)))
}

/// Where a line stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LinePlace {
    InGame,
    AfterGame,
    /// Before the first game, or after a blank line that follows one.
    Apart,
}

/// The start of a line as one token, if it is a position, the name of a game, or prose.
pub(super) fn read_line(text: &str, place: LinePlace) -> Option<(Token, usize)> {
    let line = &text[..text.find(['\n', '[', '{']).unwrap_or(text.len())];
    let position = |text| split_position(text).filter(|(_, position, _)| !is_title(position));
    let as_comment = |text: &str| Some((Token::Comment(comment::unescape(text)), text.len()));
    if let Some((tag, position, rest)) = position(line) {
        return Some((Token::Tag(tag.to_owned(), position.to_owned()), line.len() - rest.len()));
    }
    if place == LinePlace::InGame {
        let is_words = |token| matches!(token, Token::Word(_)) && !is_move(&token);
        return as_comment(line).filter(|_| is_title(line) && tokens(line).all(is_words));
    }
    let tokens = Vec::from_iter(tokens(line));
    let ending = tokens.rsplit(is_prose).next().unwrap_or_default();
    let ends_as_game = ending.windows(2).any(|pair| match pair {
        [Token::MoveNumber(1), mv] | [mv, Token::Result(_)] => is_move(mv),
        _ => false,
    });
    let starts_as_game = match &tokens[..] {
        [first, second, ..] => is_move(second) && !is_prose(first),
        _ => false,
    };
    let is_garbage = line.contains(|letter| ('␀'..='␟').contains(&letter));
    match line.split_once(": ") {
        Some((name, rest)) if place == LinePlace::Apart && position(rest).is_some() => {
            as_comment(&line[..=name.len()])
        }
        Some((name, moves)) if ends_as_game && first_move_number(moves).is_some() => {
            Some((Token::Tag("Event".to_owned(), name.to_owned()), name.len() + 1))
        }
        _ if ending.len() == tokens.len() || starts_as_game || ends_as_game || is_garbage => None,
        _ => as_comment(line),
    }
}

/// The tag for the position that `text` starts with, that position, and the text after it.
pub(crate) fn split_position(mut text: &str) -> Option<(&'static str, &str, &str)> {
    for label in ["position", "setup", "fen"] {
        if text.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label)) {
            text = text[label.len()..].trim_start_matches([':', '=', ' ', '\t']);
        }
    }
    if text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[FEN")) {
        let (value, rest) = text[4..].split_once(']').unwrap_or((&text[4..], ""));
        return Some(("FEN", value.trim().trim_matches(['"', '“', '”']), rest));
    }
    let (tag, end) = match split_fen(text) {
        Some(end) => ("FEN", end),
        None => ("Position", split_rows(text)?),
    };
    Some((tag, &text[..end], &text[end..]))
}

/// Each word with the place where it ends.
fn words(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let ends = text.split_inclusive(char::is_whitespace).scan(0, |end, piece| {
        *end += piece.len();
        Some((piece.trim_end(), *end - piece.len() + piece.trim_end().len()))
    });
    ends.filter(|(word, _)| !word.is_empty())
}

/// Where the FEN that starts `text` ends. It may have spaces in it, and be wrapped.
fn split_fen(text: &str) -> Option<usize> {
    let start = text::plain(&text[..text.ceil_char_boundary(16)]).to_ascii_uppercase();
    let start = start.replace(['"', '\'', ' '], "");
    let pieces = start
        .strip_prefix(['B', 'R', 'W', '?'])?
        .strip_prefix(':')?
        .strip_prefix(['B', 'R', 'W'])?;
    if pieces.starts_with(|letter: char| letter.is_alphabetic() && letter != 'K') {
        return None;
    }
    let (mut end, mut is_open) = (0, true);
    for (word, word_end) in words(text) {
        let is_on_new_line = text[end..word_end].contains('\n');
        let is_listed = word.starts_with([':', ',']) || word.contains(':');
        let goes_on = match text::plain(word).as_bytes() {
            _ if is_on_new_line => {
                text[..end].ends_with([':', ',']) || word.starts_with([':', ','])
            }
            [b'#' | b'(' | b'*' | b'm' | b'M', ..] => false,
            [b'K' | b'k', ..] => true,
            _ if is_open || is_listed => true,
            _ => first_move_number(&text[end..]).is_none(),
        };
        if !goes_on {
            break;
        }
        (end, is_open) = (word_end, word.ends_with([':', ',', 'B', 'W', 'K', '-']));
    }
    Some(end)
}

/// Where the Phutball position that starts `text` ends.
fn split_rows(text: &str) -> Option<usize> {
    let is_of_row = |byte| matches!(byte, b'.'..=b'9' | b'x' | b'X' | b'o' | b'O' | 0..=b' ');
    let (rows, rest) = text.split_at(text.bytes().position(|byte| !is_of_row(byte))?);
    let mut after = words(rest);
    let (side, side_end) = after.next()?;
    let is_side = ["u", "up", "d", "down"].iter().any(|name| name.eq_ignore_ascii_case(side));
    if !is_side || !rows.ends_with(char::is_whitespace) || !rows.contains(['/', '\n']) {
        return None;
    }
    // A ball that has left the board is named after the side.
    let exit = after.next().filter(|_| !rows.contains(['o', 'O']));
    Some(rows.len() + exit.map_or(side_end, |(_, end)| end))
}
