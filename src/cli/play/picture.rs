//! The board in the terminal, with whatever the last move changed marked.

mod checkers;
mod pegs;
mod phutball;

use anstyle::{Ansi256Color, Style};

use crate::cli::output;
use saltus::engine::{Board, Position, Variant};
use saltus::game::Side;

// The first 16 colours follow the terminal's theme, and these do not.
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

/// Lines that each end in a line break. `viewer` sits at the bottom of a checkers board.
pub fn draw(board: &Board, viewer: Side) -> String {
    let (now, colour) = (board.position(), output::has_colour());
    let before = board.position_at(board.played().len().saturating_sub(1));
    match (&now, &before, board.variant()) {
        (Position::Checkers(now), Some(Position::Checkers(before)), _) => {
            checkers::draw(now, before, viewer, colour)
        }
        (Position::Phutball(now), Some(Position::Phutball(before)), _) => {
            phutball::draw(now, before, colour)
        }
        (Position::Pegs(now), Some(Position::Pegs(before)), Variant::Pegs(game)) => {
            pegs::draw(game.rules(), now, before) + &pegs::legal_rules(game.rules(), board)
        }
        _ => board.diagram(),
    }
}

fn painted(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

/// A point or square without colour: in brackets if the last move changed it.
fn plain_cell(symbol: char, changed: bool) -> String {
    if changed { format!("[{symbol}]") } else { format!(" {symbol} ") }
}
