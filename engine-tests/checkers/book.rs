//! The opening book: its file, its building, and when it is played from.

use std::time::Duration;

use saltus::checkers::{Book, Checkers, Position};
use saltus::engine::{Board, Engine, Level, Settings, Variant};
use saltus::game::{Clock, Control, Game, Limits};

use crate::support::{case_path, json, refusal, saltus};

fn sample() -> String {
    std::fs::read_to_string(case_path("checkers-book-v1.tsv")).unwrap()
}

/// The sample with a first move and a score that neither a search nor the built-in book gives.
fn eccentric() -> String {
    sample().replace("12-16\t-7", "9-13\t-777")
}

#[test]
fn version_1_opens_however_it_is_spaced() {
    let book: Book = sample().parse().unwrap();
    let (mv, score) = book.probe(&Position::START).unwrap();
    assert_eq!((book.to_string().lines().count(), &*mv.to_string(), score), (3, "12-16", -7));
    let untidy = sample().to_uppercase().replace('\t', "  ").replace('\n', " \r\n\r\n# note\n");
    let spaced = format!("\u{feff}{}", sample().replace(',', ", ").replace(':', " : "));
    for text in [book.to_string(), untidy, spaced] {
        assert_eq!(text.parse::<Book>().unwrap(), book);
    }
}

#[test]
fn a_faulty_book_is_refused_with_its_line() {
    for (sound, faulty, cause) in [
        ("book 1", "book 3", "line 1: it has version 3"),
        ("\t9", "\t9\t4.00E+06", "line 3: the nodes"),
        ("saltus", "", "line 1: a book begins with"),
        ("12-16", "12-19", "line 2: "),
        ("\t9", "\t30000", "line 3: the score"),
        ("\t9", "", "line 3: expected"),
    ] {
        let error = sample().replace(sound, faulty).parse::<Book>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    assert!(refusal(&["hub", "--book", "no-such-book"]).contains("no-such-book"));
}

#[test]
fn the_built_in_book_answers_every_opening_of_the_deck() {
    for opening in json(&["openings", "checkers"])["openings"].as_array().unwrap() {
        let mut board = Board::start(&Variant::Checkers).unwrap();
        for mv in opening["moves"].as_array().unwrap() {
            board.play(mv.as_str().unwrap()).unwrap();
        }
        let position = |board: &Board| board.position().checkers().unwrap();
        while let [only] = &board.moves().collect::<Vec<_>>()[..] {
            board.push(only).unwrap();
        }
        assert!(Book::default().probe(&position(&board)).is_some(), "{opening:?}");
    }
}

#[test]
fn every_row_of_the_built_in_book_is_found() {
    let text = include_str!("../../openings/checkers-book.tsv");
    let (read, built_in) = (text.parse::<Book>().unwrap(), Book::default());
    assert!(built_in.positions() >= 20_000);
    for row in text.lines().skip(1) {
        let position: Position = row.split('\t').next().unwrap().parse().unwrap();
        let (mv, score) = read.probe(&position).unwrap();
        assert_eq!(built_in.probe(&position), Some((mv, score)), "{row}");
        let next = Checkers.play(&position, &mv);
        assert_eq!(built_in.probe(&next), read.probe(&next), "{row}");
    }
}

#[test]
fn only_a_timed_game_at_full_strength_is_played_from_it() {
    let (board, control) = (Board::start(&Variant::Checkers).unwrap(), Control::default());
    let timed = Limits::time(Duration::from_millis(20));
    let engine = |adjust: fn(&mut Settings)| {
        let mut settings = Settings::default();
        (settings.hash_mb, settings.book) = (1, eccentric().parse().unwrap());
        adjust(&mut settings);
        Engine::new(settings).unwrap()
    };
    let is_from_book = |adjust, limits| {
        let report = engine(adjust).choose(&board, limits, &control, |_| ()).unwrap();
        (report.best_move(), report.best().evaluation.score(), report.nodes)
            == (Some("9-13"), -777, 0)
    };
    assert!(is_from_book(|_| (), timed));
    assert!(!is_from_book(|_| (), Limits::depth(5)));
    assert!(!is_from_book(|it| it.book = Book::empty(), timed));
    assert!(!is_from_book(|it| it.multipv = 2, timed));
    assert!(!is_from_book(|it| it.level = Level::new(4).unwrap(), timed));
    assert_ne!(
        engine(|_| ()).search(&board, timed, &control, |_| ()).unwrap().best().evaluation.score(),
        -777
    );
}

/// The move, if it comes from the book. A search is stopped at once.
fn book_move(book: &Book, fen: &str, limits: Limits, threads: usize) -> Option<String> {
    let (mut settings, control) = (Settings::default(), Control::default());
    (settings.hash_mb, settings.book, settings.threads) = (1, book.clone(), threads);
    let (mut engine, board) = (Engine::new(settings).unwrap(), Board::new(&Variant::Checkers, fen));
    let report = engine.choose(&board.unwrap(), limits, &control, |_| control.stop()).unwrap();
    report.best_move().filter(|_| report.nodes == 0).map(str::to_owned)
}

#[test]
fn a_book_move_replaces_only_a_smaller_search() {
    let text = std::fs::read_to_string(case_path("checkers-book-v2.tsv")).unwrap();
    let book: Book = text.parse().unwrap();
    assert_eq!(book.to_string().parse::<Book>().unwrap(), book);
    let time = |ms| Limits::time(Duration::from_millis(ms));
    let clock = |s| Limits::clock(Clock::new(Duration::from_secs(s), Duration::ZERO));
    for (limits, threads, is_from_book) in [
        (time(399), 1, true),
        (time(400), 1, false),
        (time(250), 2, false),
        (clock(3), 1, true),
        (clock(60), 1, false),
        (Limits { nodes: Some(3_999_999), ..time(60_000) }, 1, true),
    ] {
        let played = book_move(&book, "B:W21-32:B1-12", limits, threads);
        assert_eq!(played.as_deref(), is_from_book.then_some("12-16"), "{limits:?}");
    }
    let with_no_nodes = book_move(&book, "W:W21-32:B1-11,16", time(60_000), 1);
    assert_eq!(with_no_nodes.as_deref(), Some("24-20"));

    let fen = "B:W13,19,20,25,26,27,28,29,30,31,32:B1,2,3,5,6,7,8,9,11,12,18";
    assert_eq!(book_move(&Book::default(), fen, time(10_000), 1), None);
    assert!(book_move(&Book::default(), "B:W21-32:B1-12", time(50), 1).is_some());
}

#[test]
fn every_ballot_has_a_score_and_the_lost_ones_have_the_worst() {
    let ballots = |deck| json(&["openings", "checkers", "--book", deck])["openings"].take();
    let three_move = ballots("three-move-174");
    for (number, name) in [(1, "Edinburgh"), (68, "White Doctor"), (121, "Cross"), (174, "Skunk")] {
        assert_eq!(three_move[number - 1]["traditional_name"], name);
    }
    // White is to move, and wins a man by force after 9-14 22-18 14-17.
    assert!(three_move[44]["score"].as_i64() > Some(50));
    assert!(three_move[125]["score"].as_i64().unwrap().abs() < 10);
    let mean_size = |deck| {
        let scores = saltus::openings::builtin(deck).unwrap().into_iter().map(|it| it.score());
        f64::from(scores.clone().map(|it| it.unwrap().abs()).sum::<i32>()) / scores.len() as f64
    };
    assert!(mean_size("eleven-man-all") > mean_size("eleven-man"));
    assert!(ballots("eleven-man")[0]["traditional_name"].is_null());
    let table = saltus(&["openings", "checkers"]).output().unwrap().stdout;
    assert!(table.starts_with(b"name\tmoves\tscore\ttraditional_name\n1\t9-13 21-17 5-9\t"));
}

#[test]
fn every_named_line_is_legal_and_found() {
    for row in include_str!("../../openings/names.tsv").lines().skip(1) {
        let (line, name) = row.split_once('\t').unwrap();
        let mut board = Board::start(&Variant::Checkers).unwrap();
        line.split(' ').for_each(|mv| _ = board.play(mv).unwrap());
        assert_eq!(saltus::openings::traditional_name(board.played()), Some(name));
    }
}

#[test]
fn the_protocol_option_turns_it_off_and_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.tsv");
    std::fs::write(&path, eccentric()).unwrap();
    let answers = |options: &str| {
        let start = ["ugi", "checkers", "--endgames", "none", "--book", path.to_str().unwrap()];
        let script = format!("{options}position startpos\ngo movetime 20\n");
        let output = saltus(&start).write_stdin(script).output().unwrap();
        String::from_utf8(output.stdout).unwrap().contains("score cp -777 ")
    };
    let off = "setoption name Book value no\n";
    assert!(answers("") && !answers(off));
    assert!(answers(&format!("{off}setoption name Book value yes\n")));
}

#[test]
fn the_command_saves_a_book_that_a_match_can_use() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.tsv").display().to_string();
    let build = ["book", "checkers", "--out", &path, "--positions", "30", "--nodes", "500"];
    assert_eq!(json(&build)["positions"], 30);
    assert!(refusal(&["train", "checkers", "--out", &path]).contains("--overwrite"));
    let built = std::fs::read_to_string(&path).unwrap();
    for first in ["9-13", "12-16"] {
        std::fs::write(
            &path,
            format!(
                "{built}B:W21-32:B1-12 {first} 0
"
            ),
        )
        .unwrap();
        let out = folder.path().join(first);
        let flags = "--games 2 --openings none --time 2ms --max-plies 4 --endgames none --hash 1";
        let mut play = saltus(&["match", "checkers", "--book", &path]);
        play.args(flags.split(' ')).arg("--out").arg(&out).assert().success();
        let games = std::fs::read_to_string(out.join("games.pdn")).unwrap();
        assert_eq!(games.matches(&format!("1. {first} ")).count(), 2, "{games}");
    }
}
