//! The opening book: its file, its building, and when it is played from.

use std::time::Duration;

use saltus::checkers::{Book, Position};
use saltus::engine::{Board, Engine, Level, Settings, Variant};
use saltus::game::{Control, Limits};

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
        ("book 1", "book 2", "line 1: it has version 2"),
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
