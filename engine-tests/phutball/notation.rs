use proptest::prelude::*;
use saltus::engine::{Board, Variant};
use saltus::phutball::{Goal, Options, Setup, Size};

use crate::support::seeded;

fn after(position: &str, options: Options, text: &str) -> Result<(String, String), String> {
    let mut board =
        Board::new(&Variant::Phutball { size: Size::STANDARD, options }, position).unwrap();
    let written = board.play(text).map_err(|error| error.to_string())?.to_string();
    Ok((written, board.position().to_string()))
}

#[test]
fn a_board_may_have_dots_capitals_and_one_row_a_line() {
    for text in [
        "3/.../1OX/..1/3 U",
        "3\r\n. . .\r\n\r\n. o x \r\n3\r\n3\r\nu\r\n",
        "3\r3\r1ox\r3\r3\ru\r",
        "3/\n3/\n1ox/\n3/\n3 up",
    ] {
        assert_eq!(text.parse::<Setup>().unwrap().to_string(), "3/3/1ox/3/3 u");
    }
}

#[test]
fn a_bad_board_names_its_place_and_cause() {
    for (text, place, cause) in [
        ("3/3/1o2/3/3 u", "row 3", "4 points"),
        ("3/1y1/1o1/3/3 u", "row 2", "`y`"),
        ("3/o2/1o1/3/3 u", "row 3", "second ball"),
        ("3//1o1/3/3 u", "row 2", "empty"),
        ("3/3/3 u", "ball", "no row"),
        ("3/3/3 u b2", "ball", "beyond a goal line"),
        ("3/1o1/3", "side to move", "`u` or `d`"),
        ("1o1/3 u", "size 2x3", "at least 3 rows"),
        ("26/o25/26 u", "size 3x26", "25x25"),
        ("99999999999999999999999/o/1 u", "row 1", "at most"),
    ] {
        let message = Board::new(&Variant::phutball(), text).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn jumps_are_read_as_directions_and_written_as_points() {
    for (position, text, written, result) in [
        ("4/2x1/1x2/1o2/4 u", "n-E", "b2-b4-d4", "4/3o/4/4/4 d"),
        ("1x1/1o1/3 u", "B2-N", "b2-N", "3/3/3 d b4"),
        ("x2/1o1/3 u", "nw", "b2-NW", "3/3/3 d <4"),
        ("3/1o1/2x d", "SE", "b2-SE", "3/3/3 u >0"),
    ] {
        let played = after(position, Options::default(), text);
        assert_eq!(played, Ok((written.to_owned(), result.to_owned())));
    }
}

#[test]
fn a_refused_move_names_the_rule() {
    let usual = Options::default();
    for (position, options, text, cause) in [
        ("3/1ox/3 u", usual, "E", "sideline"),
        ("3/1o1/1x1 u", usual, "S", "own goal line"),
        ("x2/1o1/3 u", Options::new(Goal::EndOfMove, false), "NW", "corner"),
        ("1x1/x2/o2/3 u", Options::new(Goal::OnLanding, true), "N-E", "landed on a4"),
        ("3/1ox/3 u", usual, "N", "no man"),
        ("3/1ox/3 u", usual, "c2", "already"),
        ("3/1ox/3 u", usual, "b2", "ball"),
        ("3/1ox/3 u", usual, "d1", "not on the 3x3"),
        ("4/ox2/4 u", usual, "a2-d2", "lands on c2"),
        ("3/1ox/3 u", usual, "b2-", "not a move"),
        ("1o1/3/3 d", usual, "a1", "game is over"),
    ] {
        let message = after(position, options, text).unwrap_err();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_board_is_refused_or_reads_back(text in "([xo.12é]{1,2}/){2,3}[xo.12]{1,2} [ud]( [a-d<>][0-5])?") {
        if let Ok(board) = Board::new(&Variant::phutball(), &text) {
            let reread = Board::new(&Variant::phutball(), &board.position().to_string()).unwrap();
            prop_assert_eq!(reread.position(), board.position());
            prop_assert_eq!(board.position().phutball(), Some(text.parse::<Setup>().unwrap()));
        }
    }
}
