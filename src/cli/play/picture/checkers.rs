//! A checkers board, with the numbers of its squares.

use anstyle::Ansi256Color;

use super::{BLACK, WHITE, painted, plain_cell};
use saltus::checkers::{Piece, Position, Square};
use saltus::game::Side;

const LIGHT: Ansi256Color = Ansi256Color(187);
const DARK: Ansi256Color = Ansi256Color(65);
const CHANGED: Ansi256Color = Ansi256Color(136);

/// A dark square.
struct DarkSquare {
    number: u32,
    piece: Option<Piece>,
    changed: bool,
}

pub fn draw(now: &Position, before: &Position, viewer: Side, colour: bool) -> String {
    let cell = |row: u32, column: u32| {
        let number = 4 * row + column / 2 + 1;
        let number = if viewer == Side::First { 33 - number } else { number };
        let square = Square::new(number).filter(|_| (row + column) % 2 == 1)?;
        let piece = now.piece_on(square);
        Some(DarkSquare { number, piece, changed: piece != before.piece_on(square) })
    };
    let draw_cell = if colour { coloured } else { plain };
    let rows = (0..8).map(|row| {
        let (numbers, pieces): (String, String) =
            (0..8).map(|column| draw_cell(cell(row, column))).unzip();
        match colour {
            true => format!(" {numbers}\n {pieces}\n"),
            false => format!(" {pieces}    {}\n", numbers.trim_end()),
        }
    });
    rows.collect()
}

/// A square's two lines: its number, and the piece under that.
fn coloured(cell: Option<DarkSquare>) -> (String, String) {
    let blank = |ground| painted("     ", LIGHT.on(ground));
    let Some(DarkSquare { number, piece, changed }) = cell else {
        return (blank(LIGHT), blank(LIGHT));
    };
    let ground = if changed { CHANGED } else { DARK };
    let piece = piece.map_or(blank(ground), |Piece { side, king }| {
        let (body, ink) = if side == Side::First { (BLACK, WHITE) } else { (WHITE, BLACK) };
        let face = painted(if king { "K" } else { " " }, ink.on(body).bold());
        painted(" ▐", body.on(ground)) + &face + &painted("▌ ", body.on(ground))
    });
    (painted(&format!("{number:<5}"), LIGHT.on(ground)), piece)
}

/// A square's number, for the key beside the board, and its piece, with a king in capitals.
fn plain(cell: Option<DarkSquare>) -> (String, String) {
    let Some(DarkSquare { number, piece, changed }) = cell else {
        return ("   ".into(), "   ".into());
    };
    let symbol = piece.map_or('.', |Piece { side, king }| {
        let man = if side == Side::First { 'b' } else { 'w' };
        if king { man.to_ascii_uppercase() } else { man }
    });
    (format!("{number:>3}"), plain_cell(symbol, changed))
}
