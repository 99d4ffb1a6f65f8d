//! What real files have, and what each must mean.

use saltus::engine::Board;
use saltus::game::{Outcome, Side};
use saltus::record::{Cause, Reader};

use super::{FORK, PHUTBALL_V1, game, games, moves, movetext};

#[test]
fn careless_moves_are_written_out_properly() {
    for text in [
        "1. 11x15 22x18 2. 15-22 25-18 *",
        "1.11-15 22-18 15x22 25x18",
        "1. 11 - 15 1... 22-18, 2. 15X22 2. ... 25:18 1-0",
        "1 . 11–15\n\n\t22-\n18 2. 15×22 25x18 1-0 *\u{1a}",
    ] {
        assert_eq!(moves(&game(text)), "11-15 22-18 15x22 25x18", "{text}");
    }
    assert_eq!(moves(&game("1. 09-13 24-20 2. 5- 9")), "9-13 24-20 5-9");
}

#[test]
fn later_moves_settle_a_short_capture() {
    assert_eq!(moves(&game(format!("{FORK} 1. 10x26 14-9"))), "10x19x26 14-9");
    assert_eq!(moves(&game(format!("{FORK} 1. 10x26 15-11"))), "10x17x26 15-11");
    let late = "[FEN \"B:W14,15,22,23,12:B10,1\"] 10-26 12-8 1-5 8-4 26-31 14-10";
    assert!(moves(&game(late)).starts_with("10x19x26 12-8"));
}

#[test]
fn readings_that_meet_are_legal_with_a_warning() {
    // The man goes to be crowned by either side, and comes back by the other.
    let mut reader = Reader::new(&b"[FEN \"B:W18,19,26,27,K4:B15\"] 15x31 4-8 31x15"[..]);
    assert_eq!(moves(&reader.next().unwrap().unwrap()), "15x22x31 4-8 31x24x15");
    let warning = &reader.warnings()[0];
    assert_eq!((&warning.cause, warning.ply), (&Cause::ReadingsMeet, Some(3)));
}

#[test]
fn a_circle_of_captures_needs_no_direction() {
    let record = game("[FEN \"B:W14,15,22,23:BK10\"] 1. 10x10 1-0");
    assert_eq!(moves(&record), "10x17x26x19x10");
}

#[test]
fn notes_are_kept_in_order() {
    let record = game(
        "{first} 1. 11-15!? $14 {a\r\n b} (9-13 (10-14(?) {deep}) 22-18) {after} 22-18Red erred. \
         2. 15x22* (a remark, 1-0) % to the end\n 25x18 1/2-1/2 {agreed}",
    );
    assert_eq!(
        movetext(&record),
        "{first} 1. 11-15!? $14 {a b} (1. 9-13 (1. 10-14? {deep}) 22-18) {after} 22-18 \
         {Red erred.} 2. 15x22 $7 {a remark, 1-0} {to the end} 25x18 {agreed} *"
    );
    assert_eq!(record.result(), Some(Outcome::Draw));
}

#[test]
fn a_bad_variation_is_only_a_warning() {
    let mut reader = Reader::new(&b"1. 11-15 22-18\n(22-17 1-5) * 1. 11-15 *"[..]);
    assert_eq!(moves(&reader.next().unwrap().unwrap()), "11-15 22-18");
    let warning = &reader.warnings()[0];
    assert!(matches!(warning.cause, Cause::Variation(_)));
    assert_eq!((warning.game, warning.ply, warning.line), (1, Some(2), 2));
    reader.next().unwrap().unwrap();
    assert_eq!(reader.warnings(), []);
}

#[test]
fn fens_are_put_in_standard_form() {
    for (fen, standard) in [
        ("W:WK27,K23:BK28,12.", "W:WK23,K27:B12,K28"),
        ("b:b1-3:w30-32", "B:W30,31,32:B1,2,3"),
        ("W:W:BK5", "W:W:BK5"),
        ("?:W29:B4", "B:W29:B4"),
    ] {
        assert_eq!(game(format!("[FEN \"{fen}\"]")).tag("FEN"), Some(standard));
    }
    assert_eq!(game("[FEN \"?:W29:B4\"] 29-25").tag("FEN"), Some("W:W29:B4"));
    assert_eq!(game("[FEN \"\"] 11-15").tag("FEN"), None);
    assert_eq!(game("[Setup \"1\"] [FEN \"B:B1-12:W21-32\"] 11-15"), game("11-15"));
}

#[test]
fn tags_may_be_empty_repeated_or_badly_quoted() {
    let record = game(
        "[Event \"a\"]\n[Date \"\"]\n[event \"b\"] [Event \"\"]\n[ Black \"J \"Kid\" Doe\" ]\n\
         [Site \"C:\\games\\\"]\n[White \"say \\\"]\\\\\"]\n[Round 3]\n[GameType \"21,B,8,8,N1,0\"]",
    );
    let values = ["Event", "Date", "Black", "Site", "White", "Round"].map(|name| record.tag(name));
    let expected = ["b", "", "J \"Kid\" Doe", "C:\\games\\", "say \"]\\", "3"];
    assert_eq!(values.map(Option::unwrap_or_default), expected);
}

#[test]
fn games_are_told_apart_without_results_or_line_breaks() {
    let [a, b] = ["[Event \"a\"]\n[FEN \"W:W20:B1\"]\n", "[Event \"b\"]\n[FEN \"W:W21:B1\"]\n"];
    for file in [
        format!("{a}\n{b}"),
        format!("{a}\n{b}").replace('\n', "\n\n"),
        format!("First: {a}\n{b}").replace(' ', "\u{a0}"),
        format!("{a}{{White wins}}\n{b}"),
        format!("{a}1. 20-16\n{b}"),
        format!("{a}1. 20-16 0-1{b}"),
        format!("{a}1. 20-16*\u{feff}\n{b}"),
        format!("Problems, 1946-1950\n\n{a}0-1 White wins\n----\n{b}*\n{{the end}}"),
    ] {
        let starts: Vec<_> =
            games(&file).iter().map(|g| g.tag("FEN").unwrap().to_owned()).collect();
        assert_eq!(starts, ["W:W20:B1", "W:W21:B1"], "{file}");
    }
}

#[test]
fn every_encoding_gives_the_same_games_across_buffer_ends() {
    // An odd length, so that characters and line ends fall on every side of a buffer's end.
    let text = "[Black \"Zoë “é”\"]\n1. 11-15 {ü} *\n".repeat(9000) + "1. 1-5";
    let crlf = text.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 5] = [
        format!("\u{feff}{crlf}").into(),
        text.replace('\n', "\r").into(),
        encoding_rs::WINDOWS_1252.encode(&crlf).0.into(),
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ];
    let expected = super::read(&text);
    assert_eq!(expected[8999].as_ref().unwrap().tag("Black"), Some("Zoë “é”"));
    assert_eq!(expected[9000].as_ref().unwrap_err().line, 18001);
    for (index, file) in files.iter().enumerate() {
        assert!(super::read(file) == expected, "encoding {index}");
    }
}

#[test]
fn an_endless_stream_is_read_a_game_at_a_time() {
    struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            buffer[0] = self.0.next().unwrap();
            Ok(1)
        }
    }
    let mut reader = Reader::new(Endless("1. 11-15 22-18 * ".bytes().cycle()));
    assert_eq!(moves(&reader.nth(99_999).unwrap().unwrap()), "11-15 22-18");
    assert_eq!(reader.games(), 100_000);
}

#[test]
fn play_may_go_on_past_a_draw() {
    let record = game(format!("[FEN \"B:WK32:BK1\"] {}", "1-5 32-28 5-1 28-32 ".repeat(30)));
    assert_eq!(record.main_line.plies.len(), 120);
}

#[test]
fn version_1_of_the_phutball_record_opens() {
    let record = game(PHUTBALL_V1);
    let rules = Board::before(&record).unwrap().blank_record();
    let rules = ["Size", "Goal", "CornerExit"].map(|name| rules.tag(name).unwrap());
    assert_eq!(rules, ["7x5", "on-landing", "no"]);
    assert_eq!(moves(&record), "c5 d4 c6 a1 c4-c7");
    assert_eq!(record.result(), Some(Outcome::Win(Side::First)));
    assert_eq!(moves(&game(PHUTBALL_V1.replace("c4-c7", "N").to_uppercase())), moves(&record));
}
