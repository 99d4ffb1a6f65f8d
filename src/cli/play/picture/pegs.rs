//! The pegs, and the rules that can be played on them.

use anstyle::{AnsiColor, Style};

use super::painted;
use saltus::engine::Board;
use saltus::pegs::{Pegs, Position};

const TALLEST: u64 = 20;
/// Past this many pegs the empty ones are left out, and past this many rules the rest.
const MOST_LINES: usize = 16;

const DISKS: Style = AnsiColor::Cyan.on_default();
const CHANGED: Style = AnsiColor::Yellow.on_default().bold();

pub fn draw(game: &Pegs, now: &Position, before: &Position) -> String {
    let width = game.pegs().to_string().len();
    let mut picture = String::new();
    for (peg, (&count, &earlier)) in (1..).zip(now.counts().iter().zip(before.counts())) {
        let is_goal = peg == game.pegs();
        if game.pegs() > MOST_LINES && count == 0 && earlier == 0 && !is_goal {
            continue;
        }
        let (style, change) = match i128::from(count) - i128::from(earlier) {
            0 => (DISKS, String::new()),
            change => (CHANGED, format!(" [{change:+}]")),
        };
        let more = if count > TALLEST { "..." } else { "" };
        let pile = format!("{}{more} {count}{change}", "o".repeat(count.min(TALLEST) as usize));
        let goal = if is_goal { " (goal)" } else { "" };
        picture += &format!("peg {peg:>width$} |{}{goal}\n", painted(&pile, style));
    }
    picture
}

pub fn legal_rules(game: &Pegs, board: &Board) -> String {
    let legal = Vec::from_iter(board.moves().filter_map(|mv| Some(mv.rule()?.index())));
    let shown = &legal[..legal.len().min(MOST_LINES)];
    let rules = game.rules().enumerate().filter(|(index, _)| shown.contains(index));
    let mut text: String = rules
        .map(|(index, rule)| {
            format!("rule {}: {}; {}\n", index + 1, disks(&rule, -1, "from"), disks(&rule, 1, "to"))
        })
        .collect();
    if legal.len() > shown.len() {
        text += &format!("and {} more: type `moves`\n", legal.len() - shown.len());
    }
    if text.is_empty() { text } else { format!("\n{text}") }
}

/// As in `2 from peg 1, 1 from peg 3`, for the entries with this sign.
fn disks(rule: &[i64], sign: i64, way: &str) -> String {
    let entries = (1..).zip(rule).filter(|(_, entry)| entry.signum() == sign);
    let parts = entries.map(|(peg, entry): (usize, _)| format!("{} {way} peg {peg}", entry.abs()));
    parts.collect::<Vec<_>>().join(", ")
}
