//! Lines of text, each with any of a name, a position and moves.

use std::io;

use super::{Loader, MAX_ENTRIES};
use crate::engine::Variant;
use crate::record::{ListedGame, Reader, prose};

/// How many games are tried to tell whether each line is one.
const SAMPLE: usize = 64;
/// A name is looked for within this many bytes.
const LONGEST_NAME: usize = 200;

/// The games in `text`. There are none if no line has a position or a move.
pub(super) fn entries(text: &str, loader: &Loader) -> Vec<ListedGame> {
    let is_legal = |entries: &[ListedGame]| {
        let sample = entries.iter().take(SAMPLE).cloned().collect();
        Reader::<io::Empty>::of_entries(sample, loader.defaults()).all(|game| game.is_ok())
    };
    let preferred = group(text, loader, loader.is_line_a_game);
    if is_legal(&preferred) {
        return preferred;
    }
    let other = group(text, loader, !loader.is_line_a_game);
    if is_legal(&other) { other } else { preferred }
}

/// Whether a line is blank, a comment or a title.
pub(super) fn is_aside(line: &str) -> bool {
    is_blank(line) || prose::is_title(line) && !line.contains([':', '/'])
}

/// A spreadsheet writes an empty row as its separators, and a chat puts a list between backticks.
fn is_blank(line: &str) -> bool {
    let rest =
        line.trim_start_matches(|letter: char| letter.is_whitespace() || "\",;`".contains(letter));
    rest.is_empty() || rest.starts_with('#')
}

fn group(text: &str, loader: &Loader, is_line_a_game: bool) -> Vec<ListedGame> {
    let (mut entries, mut has_game) = (Vec::<ListedGame>::new(), false);
    let (mut rest, mut number, mut titles) = (text, 1, Vec::new());
    while !rest.is_empty() && entries.len() <= MAX_ENTRIES {
        // Only a first position is looked for over several lines, so that the cost stays linear.
        let start = rest.trim_start_matches([' ', '\t']);
        let may_wrap = entries.is_empty() && !start.starts_with(['\n', '#']);
        let wrapped = may_wrap.then(|| prose::split_position(start)).flatten();
        let from = wrapped.map_or(0, |(_, _, after)| rest.len() - after.len());
        let end = rest[from..].find('\n').map_or(rest.len(), |at| from + at + 1);
        let (line, first) = (&rest[..end], number);
        (rest, number) = (&rest[end..], number + line.matches('\n').count() as u64);

        let found = read_line(line.trim(), first, loader.variant.as_ref());
        match found {
            None if is_blank(line) => continue,
            None if entries.is_empty() && prose::is_title(line) => {
                titles.push(line.trim().to_owned());
                continue;
            }
            _ => has_game = has_game || found.is_some() || prose::has_checkers_move(line),
        }
        let entry = found
            .unwrap_or_else(|| ListedGame { moves: line.trim().into(), ..ListedGame::at(first) });
        let goes_on = |last: &ListedGame| match prose::first_move_number(&entry.moves) {
            _ if is_line_a_game || entry.name.is_some() || entry.position.is_some() => false,
            Some(1) => last.moves.is_empty(),
            _ => true,
        };
        match entries.last_mut() {
            Some(last) if goes_on(last) => last.add_line(first, &entry.moves),
            _ => entries.push(ListedGame { titles: std::mem::take(&mut titles), ..entry }),
        }
    }
    if has_game { entries } else { Vec::new() }
}

/// `None` unless a position or a move starts the line, or follows a name and a separator.
fn read_line(line: &str, number: u64, variant: Option<&Variant>) -> Option<ListedGame> {
    let unnamed = |text: &str| {
        let (position, moves) = split(text, variant)?;
        let moves = moves.trim_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let position = position.map(str::to_owned);
        Some(ListedGame {
            position,
            moves: moves.replace(['"', '\t'], " "),
            ..ListedGame::at(number)
        })
    };
    let named = |(name, rest): (&str, &str)| {
        let name = Some(name.trim().trim_matches('"').to_owned()).filter(|name| !name.is_empty());
        Some(ListedGame { name, ..unnamed(rest.replace(';', " ").trim_start())? })
    };
    // `#1:` is a name, and no comment.
    let numbered = line.strip_prefix('#').and_then(|rest| rest.split_once([':', '\t', ',', ';']));
    if is_blank(line) && numbered.is_none_or(|(number, _)| number.parse::<u32>().is_err()) {
        return None;
    }
    // What stands before a colon is a name even if it looks like a move, as in `9-13 line: 9-13`.
    let colon = line.split_once(": ").filter(|_| prose::split_position(line).is_none());
    let separators =
        line.match_indices([':', '\t', ',', ';']).take_while(|(at, _)| *at < LONGEST_NAME);
    colon
        .and_then(named)
        .or_else(|| unnamed(line))
        .or_else(|| separators.map(|(at, _)| (&line[..at], &line[at + 1..])).find_map(named))
}

/// The position and the moves, without UGI's words for them.
fn split<'a>(text: &'a str, variant: Option<&Variant>) -> Option<(Option<&'a str>, &'a str)> {
    let bare = ["position", "fen", "startpos"]
        .into_iter()
        .fold(text.trim_start_matches('"'), without_word);
    let (position, rest) = match variant {
        Some(Variant::Pegs(game)) => {
            let ends =
                bare.match_indices(char::is_whitespace).map(|(at, _)| at).chain([bare.len()]);
            let ends = ends.take(game.rules().pegs().min(LONGEST_NAME) + 1);
            let is_position = |&end: &usize| game.rules().parse_position(&bare[..end]).is_ok();
            let has_commas = bare.split_whitespace().next().is_some_and(|word| word.contains(','));
            let end = ends.filter(|_| has_commas).filter(is_position).last().unwrap_or(0);
            ((end > 0).then(|| &bare[..end]), &bare[end..])
        }
        _ => prose::split_position(bare).map_or((None, bare), |(_, at, rest)| (Some(at), rest)),
    };
    let moves = without_word(rest.trim_start_matches([' ', '\t', ',', ';']), "moves");
    let is_rule = matches!(variant, Some(Variant::Pegs(_)))
        && moves.starts_with(|c: char| c.is_ascii_digit());
    let is_start = moves.is_empty() && text.to_ascii_lowercase().contains("startpos");
    (position.is_some() || is_rule || is_start || prose::first_move_number(moves).is_some())
        .then_some((position, moves))
}

fn without_word<'a>(text: &'a str, word: &str) -> &'a str {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    if first.trim_end_matches(':').eq_ignore_ascii_case(word) { rest.trim_start() } else { text }
}
