//! Pictures of a position, in text and in SVG, with square 1 at the top as books have it.

use super::square::{BOARD, squares};
use super::{Piece, Position};
use crate::game::Side;
use crate::svg::Style;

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

/// In print the pieces stand on white and the other squares are hatched, as in books.
pub(super) fn svg(position: &Position, style: &Style) -> String {
    let mut svg = style.root([480, 480], [0, 0, 80, 80]);
    let [light, dark, ink] =
        style.pick(["#eeeed2", "#5b8a52", "#eeeed2"], ["#fff", "#fff", "#000"]);
    let [black, white] = style.pick(["#222", "#fafafa"], ["#000", "#fff"]);
    svg += &format!("<rect width=\"80\" height=\"80\" fill=\"{light}\"/>\n");
    if style.monochrome {
        let hatch = |at: i32| format!("M0 {at}L{at} 0M{at} 80L80 {at}");
        let hatching: String = (0..80).step_by(2).map(hatch).collect();
        svg += &format!("<path d=\"{hatching}\" stroke=\"#000\" stroke-width=\".2\"/>\n");
    }
    let edge = style.pick("", " stroke=\"#000\" stroke-width=\".2\"");
    for square in squares(BOARD) {
        let (row, column) = square.coordinates();
        let [x, y] = [column, row].map(|at| 10 * if style.flipped { 7 - at } else { at });
        svg += &format!(
            "<g transform=\"translate({x} {y})\">\
             <rect width=\"10\" height=\"10\" fill=\"{dark}\"{edge}/><g transform=\"scale(.1)\">\
             <text x=\"4\" y=\"18\" font-size=\"17\" fill=\"{ink}\">{square}</text></g>"
        );
        if let Some(piece) = position.piece_on(square) {
            let (fill, other) =
                if piece.side == Side::First { (black, white) } else { (white, black) };
            svg += &format!(
                "<circle cx=\"5\" cy=\"5\" r=\"3.6\" fill=\"{fill}\" stroke=\"#000\" \
                 stroke-width=\".3\"/>"
            );
            if piece.king {
                let crown = "M3.2 6.4L2.8 3.8L4.1 4.8L5 3.1L5.9 4.8L7.2 3.8L6.8 6.4Z";
                svg += &format!("<path d=\"{crown}\" fill=\"{}\"/>", style.pick("#d9a520", other));
            }
        }
        svg += "</g>\n";
    }
    let frame = "<path d=\"M0 0H80V80H0Z\" fill=\"none\" stroke=\"#000\" stroke-width=\".6\"/>\n";
    svg + style.pick("", frame) + "</svg>\n"
}
