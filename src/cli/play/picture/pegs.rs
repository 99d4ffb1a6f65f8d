//! The pegs, and the rules that can be played on them.

use anstyle::{AnsiColor, Style};

use super::painted;
use crate::cli::play::advice::every_move;
use crate::engine::Board;
use crate::game::NotationError;
use crate::pegs::Pegs;

const TALLEST: u64 = 20;
/// Past this many pegs the empty ones are left out, and past this many rules the rest.
const MOST_LINES: usize = 16;

const DISKS: Style = AnsiColor::Cyan.on_default();
const CHANGED: Style = AnsiColor::Yellow.on_default().bold();

pub fn draw(game: &Pegs, board: &Board, before: &str) -> Result<String, NotationError> {
    let (now, before) = (game.parse_position(&board.position())?, game.parse_position(before)?);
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
    Ok(picture + &legal_rules(game, board))
}

fn legal_rules(game: &Pegs, board: &Board) -> String {
    let legal = every_move(board);
    let shown = &legal[..legal.len().min(MOST_LINES)];
    let rules = (1..).zip(game.rules()).filter(|(number, _)| shown.contains(&number.to_string()));
    let mut text: String = rules
        .map(|(number, rule): (usize, _)| {
            format!("rule {number}: {}; {}\n", disks(&rule, -1, "from"), disks(&rule, 1, "to"))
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
