//! Checkers: the rules, the notation, the counts, the net and the book.

mod book;
#[cfg(unix)]
mod full_disk;
mod learning;
mod notation;
mod perft;
mod reference;
mod rules;

use proptest::prelude::*;
use saltus::checkers::Position;

/// Any legal set-up, from nearly empty to packed, with many kings and long captures.
fn positions() -> impl Strategy<Value = Position> {
    (5..24u32, any::<bool>()).prop_flat_map(|(kinds, black_moves)| {
        prop::collection::vec(0..kinds, 32).prop_map(move |squares| {
            let (mut black, mut white) = (Vec::new(), Vec::new());
            for (number, kind) in (1..).zip(squares) {
                match kind {
                    0 if number <= 28 => black.push(format!("{number}")),
                    1 if number > 4 => white.push(format!("{number}")),
                    2 => black.push(format!("K{number}")),
                    3 => white.push(format!("K{number}")),
                    _ => {}
                }
            }
            let turn = if black_moves { 'B' } else { 'W' };
            format!("{turn}:W{}:B{}", white.join(","), black.join(",")).parse().unwrap()
        })
    })
}

/// Tours for kings on 1 and 32, Black first, that come round together only after 48 plies.
pub fn king_moves() -> impl Iterator<Item = &'static str> {
    let black = ["1-6", "6-2", "2-7", "7-10", "10-14", "14-9", "9-5", "5-1"].into_iter().cycle();
    let white = ["32-28", "28-24", "24-19", "19-23", "23-27", "27-32"].into_iter().cycle();
    black.zip(white).flat_map(|(black, white)| [black, white])
}
