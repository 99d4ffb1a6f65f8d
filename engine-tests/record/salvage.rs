//! A faulty game is kept, in a form that is legal.

use saltus::record::{ReadError, Reader, Record};

use super::movetext;

/// The second of three games, salvaged, written and read again.
fn salvaged(faulty: &str) -> Record {
    let file = format!("1. 9-13 *\n\n{faulty}\n\n[Event \"next\"]\n1. 12-16 *\n");
    let games: Vec<_> = Reader::new(file.as_bytes()).collect();
    let [Ok(_), Err(ReadError::Game(fault)), Ok(_)] = &games[..] else { panic!("{games:?}") };
    let again: Vec<_> = Reader::new(fault.salvaged().to_string().as_bytes()).collect();
    let [record] = again.try_into().unwrap();
    record.unwrap()
}

#[test]
fn the_moves_from_the_line_of_an_illegal_one_become_a_comment() {
    let record = salvaged("[Event \"x\"]\n1. 11-15 22-18\n2. 8-11 {hm}\n18x11 0-1");
    assert_eq!(movetext(&record), "1. 11-15 22-18 {As written: 2. 8-11 ❴hm❵ 18x11 0-1} *");
    assert!(record.tag("Fault").unwrap().starts_with("`8-11` is illegal"));
}

#[test]
fn a_short_capture_that_the_fault_leaves_unsettled_goes_into_the_comment() {
    let game = "[FEN \"B:W14,15,22,23,K6:B10\"]\n1. 10x26\n14-4 *";
    let record = salvaged(game);
    assert!(record.main_line.plies.is_empty());
    assert!(record.main_line.comments[0].contains("1. 10x26"));
    assert!(record.tag("Fault").unwrap().starts_with("`14-4` is illegal"));
}

#[test]
fn a_game_with_bad_tags_or_syntax_is_quoted_whole() {
    let foreign = "[GameType \"25\"] [Event \"Moscow\"] 1. c3-d4 *";
    let record = salvaged(foreign);
    assert_eq!((record.tag("Event"), record.main_line.plies.len()), (Some("Moscow"), 0));
    assert_eq!(record.main_line.comments, [format!("As written: {foreign}")]);
    let record = salvaged("1. 11-15 (1. 9-14 oops *");
    assert_eq!(movetext(&record), "1. 11-15 {As written: 1. 11-15 ❨1. 9-14 oops *} *");
}

#[test]
fn text_longer_than_a_comment_is_all_kept() {
    let record = salvaged(&format!("[FEN \"bad\"] {} *", "{é} ".repeat(30_000)));
    assert_eq!(record.main_line.comments.concat().matches("{é}").count(), 30_000);
}
