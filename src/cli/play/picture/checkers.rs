//! A checkers board, with the numbers of its squares.

use anstyle::Ansi256Color;

use super::{BLACK, WHITE, painted, plain_cell};
use saltus::checkers::{Piece, Position, Square};
use saltus::game::Side;

const LIGHT: Ansi256Color = Ansi256Color(187);
const DARK: Ansi256Color = Ansi256Color(65);
const CHANGED: Ansi256Color = Ansi256Color(136);

/// A dark square.
struct Cell {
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
        Some(Cell { number, piece, changed: piece != before.piece_on(square) })
    };
    let rows = (0..8).map(|row| (0..8).map(|column| cell(row, column)).collect::<Vec<_>>());
    rows.map(|row| if colour { coloured_row(&row) } else { plain_row(&row) }).collect()
}

/// Two lines: the numbers, and the pieces under them.
fn coloured_row(row: &[Option<Cell>]) -> String {
    let (mut numbers, mut pieces) = (String::from(" "), String::from(" "));
    for cell in row {
        let Some(Cell { number, piece, changed }) = *cell else {
            let blank = painted("     ", BLACK.on(LIGHT));
            numbers += &blank;
            pieces += &blank;
            continue;
        };
        let ground = if changed { CHANGED } else { DARK };
        numbers += &painted(&format!("{number:<5}"), LIGHT.on(ground));
        pieces += &match piece {
            None => painted("     ", LIGHT.on(ground)),
            Some(Piece { side, king }) => {
                let (body, ink) = if side == Side::First { (BLACK, WHITE) } else { (WHITE, BLACK) };
                let face = painted(if king { "K" } else { " " }, ink.on(body).bold());
                painted(" ▐", body.on(ground)) + &face + &painted("▌ ", body.on(ground))
            }
        };
    }
    format!("{numbers}\n{pieces}\n")
}

/// The pieces, with kings in capitals, beside a key to the numbers.
fn plain_row(row: &[Option<Cell>]) -> String {
    let (mut pieces, mut key) = (String::new(), String::new());
    for cell in row {
        let Some(Cell { number, piece, changed }) = *cell else {
            pieces += "   ";
            key += "   ";
            continue;
        };
        let symbol = piece.map_or('.', |Piece { side, king }| {
            let man = if side == Side::First { 'b' } else { 'w' };
            if king { man.to_ascii_uppercase() } else { man }
        });
        pieces += &plain_cell(symbol, changed);
        key += &format!("{number:>3}");
    }
    format!(" {pieces}    {}\n", key.trim_end())
}
