//! A fault is placed and explained, and costs no other game.

use std::io::{self, Read};

use proptest::prelude::*;
use saltus::record::{ReadError, Reader};

use super::{FORK, PHUTBALL_V1, moves, read};
use crate::support::seeded;

/// Puts `faulty` on line 2, between two sound games.
#[track_caller]
fn assert_fault(faulty: &str, ply: Option<usize>, line: u64, message: &str) {
    let games = read(format!("1. 9-13 *\n{faulty}\n\n[Event \"next\"]\n1. 12-16 {{fine}} *\n"));
    let [Ok(before), Err(fault), Ok(after)] = &games[..] else { panic!("{games:?}") };
    assert_eq!([moves(before), moves(after)], ["9-13", "12-16"]);
    assert_eq!((fault.game, fault.ply, fault.line), (2, ply, line), "{fault}");
    assert!(fault.to_string().contains(message), "{fault}");
}

#[test]
fn illegal_moves() {
    assert_fault("1. 11-15 22-18\n2. 8-11 *", Some(3), 3, "a capture must be made");
    assert_fault("1. 11-15 99-18 *", Some(2), 2, "no square 99");
    assert_fault("1. 32-28 *", Some(1), 2, "may be another game");
    assert_fault("[FEN \"B:W14:B10\"] 10x17 14-9", Some(2), 2, "the game is over");
    assert_fault(&format!("{FORK} 1. 10x26 *"), Some(1), 2, "10x17x26 or 10x19x26");
    assert_fault(&format!("{FORK} 1. 10x26 1-5 *"), Some(2), 2, "no piece on 1");
}

#[test]
fn bad_tags() {
    assert_fault("[Event \"\"]\n[FEN \"W:W3:B9\"] *", None, 3, "square 3");
    assert_fault("[GameType \"25\"] 1. c3-d4 *", None, 2, "Russian draughts");
    assert_fault("[GameType \"Pegs\"]\n1. 5 {book} 2 *", None, 2, "a peg game");
    assert_fault("[GameType \"0\"]\n1. Nf3 O-O *", None, 2, "chess");
    assert_fault("[GameType \"20,W,10,10,N2,0\"] *", None, 2, "International draughts");
    assert_fault("[FEN \"W:W9:B1\"]\n[FEN \"W:W8:B1\"] *", None, 3, "twice");
    assert_fault("[Event \"open\nagain\"]\n[Site \"\"]\n1. 11-15 *", None, 2, "not a tag");
}

#[test]
fn bad_phutball_records() {
    let changed = |from, to| PHUTBALL_V1.trim().replace(from, to);
    assert_fault(&changed("Version \"1", "Version \"2"), None, 3, "reads version 1");
    assert_fault(&changed("7x5", "7x50"), None, 4, "at most 25x25");
    assert_fault(&changed("on-landing", "soon"), None, 5, "end-of-move");
    assert_fault(&changed("Result \"1-0", "Position \"1/o/1 u"), None, 7, "3x1");
    assert_fault(&changed("a1", "c5"), Some(4), 9, "already on that point");
}

#[test]
fn broken_syntax() {
    assert_fault("1. 11-15 {never closed *", Some(2), 2, "never closed");
    assert_fault("1. 11-15 (9-13\n22-18 *", Some(1), 2, "never closed");
    assert_fault("1. 11-15 ) 22-18 *", Some(2), 2, "closes no variation");
    assert_fault("1. 11-15 then 22-18 *", Some(2), 2, "`then` is not a move");
    assert_fault("first 1. 11-15 *", Some(1), 2, "`first` is not a move");
    assert_fault("1. 11-15 22-", Some(2), 2, "`22-` is not a move");
    assert_fault("\0\u{1}\u{2}", Some(1), 2, "not a move");
}

#[test]
fn limits() {
    let nested = |depth| format!("11-15 {}{} *", "(9-13 ".repeat(depth), ")".repeat(depth));
    assert!(read(nested(100))[0].is_ok());
    assert_fault(&nested(101), Some(1), 2, "at most 100 deep");
    assert_fault(&nested(200_000), Some(1), 2, "at most 100 deep");
    assert!(read(format!("11-15 {{{}}}", "a".repeat(65_000)))[0].is_ok());
    assert_fault(&format!("11-15 {{{}}}", "a".repeat(200_000)), Some(2), 2, "65536 bytes");
    assert_fault(&format!("[Event \"{}\"] *", "a".repeat(200_000)), None, 2, "65536 bytes");
    assert_fault(&("[A \"\"]".repeat(1001) + "*"), None, 2, "at most 1000 tags");
    assert_fault(&format!("11-15 {}", "$1".repeat(1_000_000)), Some(2), 2, "1000000 tokens");
}

#[test]
fn a_game_without_end_ends_the_reading() {
    for byte in [0, b'\n'] {
        let mut reader = Reader::new(b"11-15 * [Event \"\"] ".chain(io::repeat(byte)));
        assert_eq!(moves(&reader.next().unwrap().unwrap()), "11-15");
        let Some(Err(ReadError::Io(error))) = reader.next() else { panic!() };
        assert!(error.to_string().ends_with("one game goes past the limit of 16 MB"), "{error}");
        assert!(reader.next().is_none());
    }
}

#[test]
fn the_moves_before_a_fault_are_kept() {
    let fault = read("1. 11x15 22-18 2. 8-11 18x11 *").remove(0).unwrap_err();
    assert_eq!(moves(&fault.legal_part.unwrap()), "11-15 22-18");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_read_can_be_written_and_read_again(
        pieces in prop::collection::vec(prop::sample::select(&[
            "11-15 ", "22-18", "9-13", "10x26", "14-9", " ", "\n", "1.", "(", ")", "{", "}", "[", "]",
            "\"", "\\", "*", "1-0", "!", "$", "3", "%", "é", "-", "x", "h11", "[Event \"a\"]", FORK,
            "[GameType \"Phutball\"]",
        ][..]), 0..14)
    ) {
        for record in read(pieces.concat()).into_iter().flatten() {
            let again = super::game(record.to_string());
            prop_assert_eq!(moves(&again), moves(&record));
        }
    }
}
