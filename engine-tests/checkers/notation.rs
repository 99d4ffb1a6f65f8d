use proptest::prelude::*;
use saltus::checkers::{Checkers, Position};
use saltus::game::Notation;

use crate::support::seeded;

fn read(fen: &str, text: &str) -> Result<String, String> {
    let mv = Checkers.parse_move(&fen.parse().unwrap(), text);
    mv.map(|mv| mv.to_string()).map_err(|error| error.to_string())
}

#[test]
fn every_form_of_fen_loads() {
    for (fen, expected) in [
        ("W:WK19,K23:B12,K28.", "W:WK19,K23:B12,K28"),
        ("W:BK28,12:WK23,K19", "W:WK19,K23:B12,K28"),
        (" w : wk19, k23 : b12,k28 \r\n", "W:WK19,K23:B12,K28"),
        ("[FEN \"B:W21-23,K1-2:B5\"]", "B:WK1,K2,21,22,23:B5"),
        ("\u{feff}'B:W21,\n22:B5'\n\n", "B:W21,22:B5"),
        ("B:W:B5", "B:W:B5"),
        ("W:B5", "W:W:B5"),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap().to_string(), expected);
    }
    assert_eq!("B:W21-32:B1-12".parse(), Ok(Position::START));
}

#[test]
fn a_bad_fen_names_its_place_and_cause() {
    for (fen, place, cause) in [
        ("B:W3:B12", "square 3", "crowning row"),
        ("B:W20:B29", "square 29", "crowning row"),
        ("B:W33:B1", "square 33", "1 to 32"),
        ("B:WK0:B1", "square 0", "1 to 32"),
        ("B:W12:B1-12", "square 12", "two pieces"),
        ("B:W22-21:B1", "22-21", "range"),
        ("B:W2x:B1", "2x", "written like"),
        ("B:W21:W22", "field 3", "twice"),
        ("B:W21:B1\n\nw:W22:B2\n", "line 3", "a second position"),
        ("X:W21:B1", "side to move", "`X`"),
        ("", "side to move", "starts with"),
    ] {
        let message = fen.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn short_and_careless_moves_are_read_when_they_are_clear() {
    assert_eq!(read("B:W21-32:B1-12", "11x15").unwrap(), "11-15");
    assert_eq!(read("B:W14,15,22:B10", "10-26").unwrap(), "10x17x26");
    assert!(read("W:WK14:B10,11,18,19", "14x14").unwrap().starts_with("14x"));
}

#[test]
fn a_refused_move_says_why() {
    let forked = "B:W14,15,18,21,22,23,30:B6,7,8,10,12,13";
    for (fen, text, cause) in [
        (forked, "10x26", "10x17x26 or 10x19x26"),
        (forked, "10x17", "to its end"),
        (forked, "6-9", "a capture must be made"),
        (forked, "21-17", "no piece on 21"),
        (forked, "10-40", "no square 40"),
        (forked, "e2-e4", "not a move"),
        ("W:W29:B22,25", "29-25", "game is over"),
    ] {
        let message = read(fen, text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_fen_is_refused_or_reads_back(text in "[BW]:[BWK:,.é0-9-]{0,14}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}
