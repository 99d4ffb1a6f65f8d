//! Tags, and the comments that stand in brackets or braces.

use super::kinds::{Context, Token, is_space, span, too_long};
use crate::record::comment;
use crate::record::source::WINDOW;
use crate::text::excerpt;

/// Unquoted text in brackets is a remark, unless it stands among tags or looks like the first.
pub(super) fn bracketed_remark(text: &str, context: Context) -> Option<(Token, usize)> {
    let (inside, rest) = text[1..].split_at(text[1..].find([']', '[', '\n', '"', '“'])?);
    let length = rest.starts_with(']').then_some(inside.len() + 2)?;
    let is_before_tag = rest[1..].trim_start().starts_with('[');
    let is_tag = tag_name(text).is_some_and(|(name, value)| {
        context.in_tags
            || is_before_tag && name.starts_with(char::is_uppercase) && !value.starts_with(']')
            || ["Event", "GameType", "FEN"].iter().any(|first| first.eq_ignore_ascii_case(name))
    });
    (!is_tag).then(|| (Token::Comment(comment::unescape(inside)), length))
}

/// The name of the tag that `text` starts with, and the text after the name.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = inside.split_at(span(inside, |c| c.is_alphanumeric() || "_-".contains(c)));
    name.starts_with(char::is_alphabetic).then(|| (name, rest.trim_start_matches(is_space)))
}

pub(super) fn tag(text: &str) -> (Token, usize) {
    let parsed = tag_name(text).and_then(|(name, rest)| {
        let (value, after) =
            rest.strip_prefix('"').map_or_else(|| bare_value(rest), quoted_value)?;
        Some((Token::Tag(name.to_owned(), value), text.len() - after.len()))
    });
    parsed.unwrap_or_else(|| {
        let line = &text[..span(text, |letter| letter != '\n')];
        let cause = format!("`{}` is not a tag: write it like [Event \"Name\"]", excerpt(line));
        (Token::BadTag(cause), line.len())
    })
}

fn bare_value(text: &str) -> Option<(String, &str)> {
    let (value, rest) = text.split_at(text.find([']', '\n', '"'])?);
    Some((value.trim().trim_matches(['“', '”']).to_owned(), rest.strip_prefix(']')?))
}

/// Few programs escape quotes, so a value only ends at a quote that is followed by `]`.
fn quoted_value(text: &str) -> Option<(String, &str)> {
    fn closed(rest: &str) -> Option<&str> {
        rest.trim_start_matches(is_space).strip_prefix(']')
    }
    let mut value = String::new();
    let mut letters = text.chars();
    loop {
        let letter = letters.next().filter(|&letter| letter != '\n')?;
        let rest = letters.as_str();
        // In `"C:\games\"]` at the end of a line, the backslash is only a backslash.
        let ends_line = || {
            let after = rest.strip_prefix('"').and_then(closed);
            after.is_some_and(|after| after.trim_start_matches(is_space).starts_with('\n'))
        };
        match letter {
            '\\' if rest.starts_with(['"', '\\']) && !ends_line() => value.extend(letters.next()),
            '"' if closed(rest).is_some() => return Some((value, closed(rest)?)),
            _ => value.push(letter),
        }
    }
}

/// A comment that is never closed must not swallow the games after it. So it is cut at the first
/// line that starts with a tag, unless a `}` comes before the next `{`.
pub(super) fn braced_comment(text: &str) -> (Token, usize) {
    let mut next_game = None;
    for (at, letter) in text.char_indices().skip(1) {
        match letter {
            '}' => return (Token::Comment(comment::unescape(&text[1..at])), at + 1),
            '{' if next_game.is_some() => break,
            '\n' if next_game.is_none() => {
                let tag = tag_name(text[at + 1..].trim_start_matches(is_space));
                next_game = tag.filter(|(_, rest)| rest.starts_with('"')).map(|_| at);
            }
            _ => {}
        }
    }
    if next_game.is_none() && text.len() >= WINDOW {
        return (Token::Bad(too_long(text)), text.len());
    }
    let cause = "a comment is opened with `{` but never closed".to_owned();
    (Token::Bad(cause), next_game.unwrap_or(text.len()))
}
