//! What one way in accepts, all do, and nothing is dropped in silence.

use saltus::engine::load::{Loader, tidy_move};
use saltus::engine::{Board, Variant};
use saltus::record::{Cause, Reader, Record};

use super::{FORK, game, games, moves, movetext, read};
use crate::support::{self, refusal, saltus};

fn load(text: &str) -> Vec<Record> {
    let games = Loader::default().games(text.as_bytes()).unwrap();
    games.map(|game| game.unwrap_or_else(|error| panic!("{text}: {error}"))).collect()
}

fn end(text: &str) -> String {
    let [record] = &load(text)[..] else { panic!("{text} is not one game") };
    Board::after(record).unwrap().position().to_string()
}

fn warnings(text: &str) -> Vec<Cause> {
    let mut reader = Reader::new(text.as_bytes());
    reader.next().unwrap().unwrap();
    reader.warnings().iter().map(|warning| warning.cause.clone()).collect()
}

#[test]
fn moves_are_read_alike_alone_in_a_file_and_in_a_record() {
    let checkers = [
        "1. 11-15 22-18 2. 15x22",
        "11–15, 22—18, 15×22",
        "11-15,22-18,15x22 *",
        "1) 11-15! 22-18?! +- 2) 15x22 = Drawn",
        "1.11-15 {best} 22-18 (23-19) 2.15x22 ± Black wins.",
        "1. 11-15 22-18\n2. 15x22\n",
        "11-15\n22-18\n15x22 # forced",
    ];
    let phutball = ["h11 h9 h10-h12", "1. H11, H9 2. h10–h12!", "h11,h9,h10 - h12 *", "h11 h9\nN"];
    for (variant, texts, expected) in [
        (Variant::Checkers, &checkers[..], "11-15 22-18 15x22"),
        (Variant::phutball(), &phutball[..], "h11 h9 h10-h12"),
    ] {
        for text in texts {
            let mut board = Board::start(&variant).unwrap();
            board.play_all(&Loader::default().moves(text).unwrap()).unwrap();
            assert_eq!(board.played().join(" "), expected, "{text}");
            for file in [text.to_string(), format!("[Event \"e\"]\n{text}")] {
                assert_eq!(load(&file).iter().map(moves).collect::<Vec<_>>(), [expected], "{file}");
            }
        }
    }
    assert_eq!(["1. 11–15!", "11 to 15", "11 15"].map(tidy_move), ["11-15"; 3]);
}

#[test]
fn later_moves_settle_a_short_capture_in_a_list_too() {
    let mut board = Board::new(&Variant::Checkers, FORK).unwrap();
    board.play_all(&["10x26".into(), "14-9".into()]).unwrap();
    assert_eq!(board.played().join(" "), "10x19x26 14-9");
}

#[test]
fn a_list_that_would_lose_moves_is_refused() {
    for text in ["11-15; 22-18", "11-15 * 22-18"] {
        assert_eq!(Loader::default().moves(text).unwrap_err().number, 2, "{text}");
    }
}

#[test]
fn positions_are_read_as_they_are_pasted() {
    for text in [
        "“W:W21–23,K30:B1,2”",
        "W: W 21 22 23 K30 : B 1 2",
        "FEN: W:W21-23,\nK30:B1,2.",
        "Problem 4\n# White wins\nW:W21-23,K30:B1,2",
        "Problem 4: W:W21-23,K30:B1,2\n[Event \"x\"] *",
        "[FEN “W:W21-23,K30:B1,2”]",
        "FEN: W:W21-23,K30:B1,2\n\n[Event \"x\"]\n*",
        "position fen W:W21-23,K30:B1,2 moves",
    ] {
        assert_eq!(end(text), "W:W21,22,23,K30:B1,2", "{text}");
    }
    assert_eq!(end("[FEN \"?:W29:B4\"] 29-25"), "B:W25:B4");
    assert_eq!(end("...\n.o.\n...\nd\nc2"), "3/1ox/3 u");
}

#[test]
fn what_show_prints_is_read_back() {
    for (game, moves) in [("checkers", "11-15"), ("phutball", "h11")] {
        let wanted = support::json(&["show", game, "--moves", moves]);
        for flags in [&[][..], &["--json"]] {
            let shown = saltus(&["show", game, "--moves", moves]).args(flags).output().unwrap();
            let shown = String::from_utf8(shown.stdout).unwrap();
            assert_eq!(end(&shown), wanted["position"]);
            assert_eq!(support::json(&["show", game, "--position", &shown]), wanted);
            if flags.is_empty() {
                let edited = shown.replacen('.', "x", 1);
                assert!(refusal(&["show", game, "--position", &edited]).contains("the diagram"));
            }
        }
    }
}

#[test]
fn a_remark_in_brackets_is_a_comment() {
    let record = game("[Event \"e\"]\n1. 11-15 23-19 [best] 2. 9-14\n[12-16 is better] 22-17 1-0");
    assert_eq!(movetext(&record), "1. 11-15 23-19 {best} 2. 9-14 {12-16 is better} 22-17 *");
}

#[test]
fn prose_between_games_is_no_game() {
    let one = "[Event \"e\"]\n1. 11-15 23-19 1-0\n";
    for prose in [
        "Club night 12-11-2024",
        "12-11-24",
        "2024-11-12 club night",
        "Club notes: White should try 22-18 here.",
        "22-18 was better",
        "Better was 12. 22-18 15x22",
        "1. Openings",
        "Smith won 1-0",
        "B: Walter",
    ] {
        let read = games(format!("{prose}\n\n{one}{prose}\n\n{one}{prose}"));
        assert_eq!(read.iter().map(moves).collect::<Vec<_>>(), ["11-15 23-19"; 2], "{prose}");
        assert_eq!(read[0].main_line.comments, [prose]);
    }
}

#[test]
fn a_line_of_words_in_a_game_is_a_comment() {
    let record = game("[Event e]\nA fine game.\n1. 11-15\nThe usual start\n23-19");
    assert_eq!(movetext(&record), "{A fine game.} 1. 11-15 {The usual start} 23-19 *");
    assert_eq!(movetext(&load("Club night\n11-15")[0]), "{Club night} 1. 11-15 *");
}

#[test]
fn a_game_that_is_cut_in_two_is_not_two_legal_games() {
    for cut in ["[Annotator \"me\"]", "*"] {
        let fault = read(format!("1. 11-15 23-19 {cut} 2. 9-14 22-17")).remove(1).unwrap_err();
        assert!(fault.to_string().contains("starts at move 2"), "{fault}");
    }
}

#[test]
fn moves_in_a_line_comment_and_a_second_result_are_warned_of() {
    let held = Cause::MovesInComment("2. 8-11 22-17; 3. 4-8 *".to_owned());
    assert_eq!(warnings("1. 11-15 23-19; 2. 8-11 22-17; 3. 4-8 *"), [held]);
    let results = Cause::TwoResults("1-0".to_owned(), "0-1".to_owned());
    assert_eq!(warnings("[Result \"1-0\"] 1. 11-15 0-1"), [results]);
    assert_eq!(warnings("[Result \"1-0\"] 1. 11-15 ; 9-13 is as good\n2-0"), []);
}

#[test]
fn columns_may_skip_i() {
    let ours = support::json(&["show", "phutball", "--moves", "i11 h10-j12"]);
    assert_eq!(support::json(&["show", "phutball", "--moves", "J11 H10-K12", "--skip-i"]), ours);
    assert!(refusal(&["show", "phutball", "--moves", "J11 H10-K12"]).contains("--skip-i"));
    assert!(refusal(&["show", "phutball", "--moves", "I11", "--skip-i"]).contains("has an I"));

    let record = game("[Columns \"skip-i\"] J11 (P3) H10-K12");
    assert_eq!(movetext(&record), "1. i11 (1. o3) h10-j12 *");
    let skipping = Loader { skips_i: true, ..Loader::default() };
    let written = record.to_string();
    assert_eq!(skipping.games(written.as_bytes()).unwrap().next().unwrap().unwrap(), record);
    assert!(matches!(read("J11 H10-K12").remove(0).unwrap_err().cause, Cause::MaySkipI(_)));
}

#[test]
fn a_command_says_which_game_of_many_it_took() {
    let said = |file: &str| {
        let run = saltus(&["show", "checkers", "--file", "-"]).write_stdin(file).output().unwrap();
        String::from_utf8(run.stderr).unwrap()
    };
    assert!(said("11-15 22-18 * 9-13 * 9-14 *").starts_with("Took game 1 of 3, after ply 2 of 2"));
    assert!(said("B:W18:B1\nB:W19:B1").starts_with("Took game 1 of 2, after ply 0"));
    assert_eq!(said("11-15 22-18 *"), "");
}

#[test]
fn a_size_with_its_rows_last_is_turned_round() {
    let run = saltus(&["show", "phutball", "--size", "1x9"]).assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("rows come first: try 9x1"));
}
