//! Pictures of a position, in text and in SVG, with square 1 at the top as books have it.

use super::square::{BOARD, squares};
use super::{Piece, Position};
use crate::game::Side;

/// The board, with kings in capitals, beside a key to the square numbers.
pub(super) fn text(position: &Position) -> String {
    let mut rows = vec![(String::new(), String::new()); 8];
    for square in squares(BOARD) {
        let symbol = match position.piece_on(square) {
            None => '.',
            Some(Piece { side: Side::First, king: false }) => 'b',
            Some(Piece { side: Side::First, king: true }) => 'B',
            Some(Piece { side: Side::Second, king: false }) => 'w',
            Some(Piece { side: Side::Second, king: true }) => 'W',
        };
        let (row, column) = square.coordinates();
        let (pieces, numbers) = &mut rows[row as usize];
        let gap = 2 * (column as usize + 1) - pieces.len();
        *pieces += &format!("{symbol:>gap$}");
        *numbers += &format!("{square:>gap$}");
    }
    rows.iter().map(|(pieces, numbers)| format!("{pieces:<22}{numbers}\n")).collect()
}

pub(super) fn svg(position: &Position) -> String {
    let mut svg = crate::svg::root([480, 480], [0, 0, 80, 80]);
    svg += "<rect width=\"80\" height=\"80\" fill=\"#eeeed2\"/>\n";
    for square in squares(BOARD) {
        let (row, column) = square.coordinates();
        svg += &format!(
            "<g transform=\"translate({} {})\"><rect width=\"10\" height=\"10\" fill=\"#5b8a52\"/>\
             <g transform=\"scale(.1)\">\
             <text x=\"3\" y=\"18\" font-size=\"18\" fill=\"#eeeed2\">{square}</text></g>",
            10 * column,
            10 * row
        );
        if let Some(piece) = position.piece_on(square) {
            let fill = if piece.side == Side::First { "#222" } else { "#fafafa" };
            svg += &format!(
                "<circle cx=\"5\" cy=\"5\" r=\"3.7\" fill=\"{fill}\" stroke=\"#111\" \
                 stroke-width=\".25\"/>"
            );
            if piece.king {
                svg += "<path d=\"M3.2 6.4L2.8 3.8L4.1 4.8L5 3.1L5.9 4.8L7.2 3.8L6.8 6.4Z\" \
                        fill=\"#d9a520\"/>";
            }
        }
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}
