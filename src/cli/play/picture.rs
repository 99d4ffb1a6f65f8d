//! The board in the terminal, with whatever the last move changed marked.

mod checkers;
mod pegs;
mod phutball;

use anstyle::{Ansi256Color, Style};

use crate::cli::output;
use crate::engine::{Board, Variant};
use crate::game::Side;

// The first 16 colours follow the terminal's theme, and these do not.
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

/// Lines that each end in a line break. `viewer` sits at the bottom of a checkers board.
pub fn draw(board: &Board, viewer: Side) -> String {
    let before = board.rewound(board.played().len().saturating_sub(1));
    let (now, before, colour) = (board.position(), before.position(), output::has_colour());
    let drawn = match board.variant() {
        Variant::Checkers => checkers::draw(&now, &before, viewer, colour),
        Variant::Phutball { .. } => phutball::draw(&now, &before, colour),
        Variant::Pegs(game) => pegs::draw(game.rules(), board, &before),
    };
    drawn.unwrap_or_else(|_| board.diagram())
}

fn painted(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

/// A point or square without colour: in brackets if the last move changed it.
fn plain_cell(symbol: char, changed: bool) -> String {
    if changed { format!("[{symbol}]") } else { format!(" {symbol} ") }
}
