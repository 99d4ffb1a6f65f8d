//! `saltus openings`.

use super::workspace::Workspace;
use crate::support::{json, refusal, saltus};

#[test]
fn the_command_prints_books_and_checks_files() {
    assert_eq!(json(&["openings", "checkers"])["count"], 156);
    let mut command = saltus(&["openings", "checkers", "--book", "-", "--positions"]);
    command.write_stdin("B:W18,32:B15 15x22").assert().success().stdout("W:W32:B22\n");
    assert!(refusal(&["openings", "checkers", "--book", "nowhere"]).contains("nowhere"));
    saltus(&["openings", "checkers", "--book", "phutball"]).assert().code(2);
}

#[test]
fn the_command_generates_the_start_of_the_book() {
    let made = json(&["openings", "phutball", "--generate", "2", "--seed", "1"])["openings"].take();
    let book = json(&["openings", "phutball"])["openings"].take();
    assert_eq!(made.as_array().unwrap()[..], book.as_array().unwrap()[..2]);
}

#[test]
fn the_phutball_book_is_for_its_own_board() {
    // Every opening would be legal on the taller board, but none would be balanced.
    let here = Workspace::new();
    here.refuses("openings phutball --size 25x25 --book phutball", 2, "for the 19x15 board");
    here.refuses("match phutball --size 25x25 --openings phutball", 2, "for the 19x15 board");
}

#[test]
fn a_file_may_be_saved_in_any_way_but_not_at_any_size() {
    let here = Workspace::new();
    let wide = "\u{feff}NAME\tMOVES\r\rmine\t 11-15 \r".encode_utf16().flat_map(u16::to_le_bytes);
    here.write("wide.tsv", wide.collect::<Vec<_>>());
    here.run("openings checkers --book wide.tsv").success().stdout("name\tmoves\nmine\t11-15\n");
    std::fs::File::create(here.path("large")).unwrap().set_len((64 << 20) + 1).unwrap();
    here.refuses("openings checkers --book large", 1, "limit of 64 MB");
    here.refuses("match checkers --openings large", 1, "error: large is larger");
}

#[test]
fn every_phutball_board_has_balanced_openings() {
    let here = Workspace::new();
    for size in ["3x1", "3x3", "5x2", "4x9", "25x25"] {
        here.json(&format!(
            "match phutball --size {size} --games 1 --depth 1 --hash 1 --max-plies 9"
        ));
    }
    // Where the opening decides the game, each engine wins one game of the pair.
    let split = |flags: &str| {
        let engines = "--hash 1 --engine nodes=1500 --engine nodes=100 --games 24";
        let report = here.json(&format!("match phutball --size 9 {engines} {flags}"));
        report["pentanomial"][2].as_u64().unwrap()
    };
    assert!(split("") <= 5 && split("--openings random") >= 8);
}
