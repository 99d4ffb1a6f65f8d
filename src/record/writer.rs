//! Writes PDN 3.0.

use std::fmt::{self, Write};

use super::source::WINDOW;
use super::{Line, Note, Record, comment};

/// Lines are broken before this column, though never inside a move or a comment.
const WIDTH: usize = 80;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags() {
            write!(f, "[{name} \"")?;
            for letter in value.chars() {
                match letter {
                    '"' | '\\' => write!(f, "\\{letter}")?,
                    '\u{2028}' | '\u{2029}' => f.write_char(' ')?,
                    _ => f.write_char(if letter.is_control() { ' ' } else { letter })?,
                }
            }
            f.write_str("\"]\n")?;
        }
        let mut words = Vec::new();
        add_line(&mut words, &self.main_line, self.starts_on_half_move().into(), false);
        words.push("*".to_owned());
        let mut column = WIDTH;
        for word in words {
            let fits = column + 1 + word.len() < WIDTH;
            column = if fits { column + 1 + word.len() } else { word.len() };
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
        }
        f.write_str("\n\n")
    }
}

/// A variation with no move to stand in for, or with no moves, as the text of a comment.
pub(super) fn as_prose(line: &Line) -> String {
    let mut words = line.comments.clone();
    for ply in &line.plies {
        words.push(format!("{}{}", ply.text, ply.mark));
        words.extend(ply.notes.iter().map(|note| match note {
            Note::Comment(text) => text.clone(),
            Note::Glyph(number) => format!("${number}"),
            Note::Variation(variation) => format!("({})", as_prose(variation)),
        }));
    }
    words.join(" ")
}

/// Adds the words of a line whose first move comes after `first` half-moves.
fn add_line(words: &mut Vec<String>, line: &Line, first: usize, is_variation: bool) {
    line.comments.iter().for_each(|text| add_comment(words, text, is_variation));
    for (half_moves, ply) in (first..).zip(&line.plies) {
        // A number is not said again after a comment, since that too upsets pydraughts.
        let number = match half_moves % 2 {
            0 => format!("{}. ", half_moves / 2 + 1),
            _ if half_moves == first => format!("{}... ", half_moves / 2 + 1),
            _ => String::new(),
        };
        words.push(format!("{number}{}{}", ply.text, ply.mark));
        for note in &ply.notes {
            match note {
                Note::Comment(text) => add_comment(words, text, is_variation),
                Note::Glyph(number) => words.push(format!("${number}")),
                Note::Variation(variation) => {
                    let start = words.len();
                    add_line(words, variation, half_moves, true);
                    if let Some(last) = words[start..].last_mut() {
                        last.push(')');
                        words[start].insert(0, '(');
                    }
                }
            }
        }
    }
}

/// Adds a comment, or several if one would be too long to read back.
fn add_comment(words: &mut Vec<String>, text: &str, is_variation: bool) {
    let braced = |text| format!("{{{}}}", comment::escape(text, is_variation));
    match braced(text) {
        whole if whole.len() <= WINDOW => words.push(whole),
        _ => words.extend(comment::pieces(text).map(braced)),
    }
}
