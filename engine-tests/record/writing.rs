//! What is written is PDN 3.0, and reads back as it was.

use proptest::prelude::*;
use saltus::engine::{Board, Variant};
use saltus::game::{Outcome, Side};
use saltus::record::{Note, Record};

use super::{PHUTBALL_V1, game, movetext};
use crate::support::seeded;

fn from_fen(fen: &str) -> Record {
    Board::new(&Variant::Checkers, fen).unwrap().blank_record()
}

fn from_start() -> Record {
    Board::start(&Variant::Checkers).unwrap().blank_record()
}

#[test]
fn a_checkers_game() {
    let mut record = from_fen("W:W22,K30:B1-2");
    record.set_tag("black player", "A \"B\"\nC");
    record.push("22-18", Some("+0.25"));
    record.push("1-5", None);
    record.push("18-14", None);
    record.set_result(Some(Outcome::Win(Side::Second)));
    assert_eq!(
        record.to_string(),
        "[GameType \"21\"]\n[FEN \"W:W22,K30:B1,2\"]\n[Result \"0-1\"]\n\
         [Black_player \"A \\\"B\\\" C\"]\n\n1... 22-18 {+0.25} 2. 1-5 18-14 *\n\n"
    );
}

#[test]
fn black_carries_the_numbers() {
    assert_eq!(movetext(&game("[FEN \"B:W14,22,32:B10\"] 1... 10x26 *")), "1. 10x17x26 *");
}

#[test]
fn the_usual_start_needs_no_fen() {
    assert_eq!(from_fen("B:W21-32:B1-12"), from_start());
    assert_eq!(from_start().tag("FEN"), None);
}

#[test]
fn a_phutball_game_from_a_position() {
    let position = "3/3/1ox/3/3 d";
    let mut record = Board::new(&Variant::phutball(), position).unwrap().blank_record();
    record.push("b2", None);
    record.push("a1", None);
    assert_eq!(movetext(&record), "1... b2 2. a1 *");
    assert_eq!(game(record.to_string()).tag("Position"), Some(position));
    assert_eq!(game(PHUTBALL_V1).to_string(), PHUTBALL_V1.replace("\r\n", "\n"));
}

#[test]
fn a_comment_too_long_to_read_is_written_as_several() {
    let text = "({ ".repeat(20_000);
    let mut record = from_start();
    record.push("11-15", Some(&text));
    let read = game(record.to_string());
    let pieces = read.main_line.plies[0].notes.iter().map(|note| match note {
        Note::Comment(text) => format!("{text} "),
        other => panic!("{other:?}"),
    });
    assert_eq!(pieces.collect::<String>(), text);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn tags_and_comments_stay_text(
        pieces in prop::collection::vec(prop::sample::select(&[
            "{", "}", "(", ")", "[", "]", "\"", "\\", " ", "\n", "\r", "*", "1-0", "22-18", "%", "é",
            "[Event \"x\"]",
        ][..]), 0..12)
    ) {
        let text = pieces.concat();
        let mut record = from_start();
        record.set_tag("Event", &text);
        record.push("11-15", Some(&text));
        record.push("23-19", None);
        let read = game(record.to_string());
        let event = read.tags().find(|&(name, _)| name == "Event").unwrap().1;
        prop_assert_eq!(event, text.replace(['\n', '\r'], " "));
        prop_assert_eq!(super::moves(&read), "11-15 23-19");
        let comment = Note::Comment(text.split_whitespace().collect::<Vec<_>>().join(" "));
        prop_assert_eq!(&read.main_line.plies[0].notes, &[comment]);
    }
}
