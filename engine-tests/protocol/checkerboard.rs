//! The engine behind the CheckerBoard DLL. `.ci/checks/checkerboard` tests the DLL itself.

use std::fs;
use std::path::Path;
use std::time::Duration;

use saltus::checkers::endgame::Tables;
use saltus::engine::{Evaluation, Position, Report};
use saltus::protocol::{CheckerBoard, CommandError};
use saltus::runtime::{Control, Limits};

use crate::support::case_path;

const START: &str = "B:W21-32:B1-12";
/// White has lost, but for the history in which 1-5 brings a position about for the third time.
const SHUFFLED: &str = "W:WK1:BK27,K28";
const SHUFFLE: &str = "set gamehist B:WK5:BK27,K28 27-23 5-1 23-27 1-5 27-23 5-1 23-27";

fn engine(commands: &[&str]) -> CheckerBoard {
    let engine = CheckerBoard::new(case_path(""), None);
    for command in ["set enable_wld 0", "set hashsize 1"].iter().chain(commands) {
        engine.command(command).unwrap();
    }
    engine
}

/// The answer and each status line.
fn ask(engine: &CheckerBoard, fen: &str, goes_on: bool, limits: Limits) -> (Report, Vec<String>) {
    let (position, mut lines) = (Position::Checkers(fen.parse().unwrap()), Vec::new());
    let show = |line: &str| lines.push(line.to_owned());
    (engine.choose(position, goes_on, limits, &Control::default(), show).unwrap(), lines)
}

fn score(engine: &CheckerBoard, fen: &str, goes_on: bool) -> i32 {
    ask(engine, fen, goes_on, Limits::depth(4)).0.best().evaluation.score()
}

fn timed() -> Limits {
    Limits { depth: Some(3), ..Limits::time(Duration::from_secs(600)) }
}

#[test]
fn what_checkerboard_asks_at_the_start_is_answered() {
    let engine = CheckerBoard::new(case_path(""), None);
    for (command, reply) in [
        ("get protocolversion", "2"),
        ("get gametype", "21"),
        ("get book", "3"),
        (" Get  HashSize\r\n", "64"),
        ("get dbpath", ""),
        ("get allscores", "0"),
    ] {
        assert_eq!(engine.command(command).unwrap(), reply);
    }
    for unknown in ["", "get", "set", "get movelist B:W1:B", "get solve", "set dbmbytes 64"] {
        assert_eq!(engine.command(unknown).unwrap_err().to_string(), "?");
    }
}

#[test]
fn a_refused_option_changes_nothing_and_is_shown_during_the_next_search() {
    let engine = engine(&[]);
    for (name, value) in [
        ("hashsize", "-1"),
        ("hashsize", ""),
        ("book", "4"),
        ("allscores", "2"),
        ("searchthreads", "0"),
        ("dbpath", "no such folder"),
        ("bookfile", "no such book"),
        ("bookfile", "sprt.tsv"),
    ] {
        let before = engine.command(&format!("get {name}")).unwrap();
        let refusal = engine.command(&format!("set {name} {value}")).unwrap_err();
        assert!(refusal.to_string().starts_with("error: "), "{refusal}");
        assert_eq!(engine.command(&format!("get {name}")).unwrap(), before);
        let (_, lines) = ask(&engine, START, false, Limits::depth(1));
        assert!(lines.iter().all(|line| line.starts_with(&format!("{name} was refused"))));
    }
    assert_eq!(ask(&engine, START, false, Limits::depth(1)).1[0], "thinking");

    engine.command("set book 4").unwrap_err();
    engine.command("set book 2").unwrap();
    assert_eq!(ask(&engine, START, false, Limits::depth(1)).1[0], "thinking");
}

#[test]
fn the_status_line_follows_each_depth_and_can_list_every_move() {
    let (report, lines) = ask(&engine(&["set book 0"]), START, false, timed());
    assert!((1..=3).all(|depth| lines[depth].contains(&format!("depth {depth} "))), "{lines:?}");
    let verdict = format!("{} {} ", report.best_move().unwrap(), report.best().evaluation);
    assert!(lines.last().unwrap().starts_with(&verdict));

    let (_, lines) = ask(&engine(&["set allscores 1"]), START, false, timed());
    assert_eq!(lines.last().unwrap().split(", ").count(), 7);
}

#[test]
fn a_book_beside_the_engine_is_switched_off_and_on() {
    let engine = engine(&["set bookfile checkers-book-v1.tsv"]);
    for (level, is_used) in [(3, true), (0, false), (1, true)] {
        engine.command(&format!("set book {level}")).unwrap();
        let (_, lines) = ask(&engine, START, false, timed());
        assert_eq!(lines.last().unwrap() == "12-16 -0.07   without a search", is_used, "{lines:?}");
    }
}

#[test]
fn the_tables_of_a_folder_are_checked_and_used() {
    let folder = tempfile::Builder::new().prefix("with spaces").tempdir().unwrap();
    let check = format!("set check_wld_dir {}", folder.path().display());
    assert!(matches!(engine(&[]).command(&check), Err(CommandError::Refused(_))));
    Tables::build(&folder, 3, &Control::default()).unwrap();
    let engine = engine(&[&format!("set dbpath {}", folder.path().display())]);
    assert!(engine.command(&check).unwrap().ends_with("through 3 pieces"));
    let worth = || ask(&engine, "W:WK6,K9:BK15", false, timed()).0.best().evaluation;
    assert!(!worth().is_proven());
    engine.command("set enable_wld 1").unwrap();
    assert_eq!(worth(), Evaluation::Win(27));
}

#[test]
fn the_history_counts_for_the_next_search_if_it_leads_there() {
    let engine = engine(&[SHUFFLE]);
    let (report, _) = ask(&engine, SHUFFLED, false, Limits::depth(4));
    assert_eq!((report.best_move(), report.best().evaluation.score()), (Some("1-5"), 0));
    assert!(score(&engine, SHUFFLED, false) < -50);

    engine.command(SHUFFLE).unwrap();
    assert!(score(&engine, "W:WK1:BK27,K32", false) < -50);
    for bad in ["set gamehist", "set gamehist B:W99:B1", "set gamehist B:WK5:BK27 27-20"] {
        engine.command(SHUFFLE).unwrap();
        assert!(matches!(engine.command(bad), Err(CommandError::Refused(_))), "{bad}");
        assert!(score(&engine, SHUFFLED, false) < -50);
    }
}

#[test]
fn with_no_history_the_game_is_followed_until_it_is_reset() {
    // White must play 5-1. After 24-28, its 1-5 gives the first position for the third time.
    let history = "set gamehist B:WK5:BK14,K28 28-24 5-1 24-28 1-5 28-24";
    for goes_on in [true, false] {
        let engine = engine(&[history]);
        assert_eq!(ask(&engine, "W:WK5:BK14,K24", false, timed()).0.best_move(), Some("5-1"));
        assert_eq!(score(&engine, "W:WK1:BK14,K28", goes_on) == 0, goes_on);
    }
}

#[test]
fn a_drawn_game_can_be_played_on() {
    let engine = engine(&[&format!("{SHUFFLE} 1-5")]);
    assert!(score(&engine, "B:WK5:BK27,K28", false) > 50);
}

#[test]
fn options_are_kept_from_one_session_to_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("new").join("saltus.options");
    let open = |path: &Path| CheckerBoard::new(case_path(""), Some(path.to_owned()));
    open(&saved).command("set hashsize 8").unwrap();
    assert_eq!(open(&saved).command("get hashsize").unwrap(), "8");

    // The sample's folder of tables is missing, which must not make the engine forget it.
    fs::copy(case_path("checkerboard-v1.options"), &saved).unwrap();
    open(&saved).command("set enable_wld 0").unwrap();
    let engine = open(&saved);
    for (name, value) in [("book", "0"), ("hashsize", "2"), ("dbpath", r"E:\six pieces")] {
        assert_eq!(engine.command(&format!("get {name}")).unwrap(), value);
    }
    assert!(ask(&engine, START, false, timed()).1[0].starts_with("dbpath was refused"));

    let later = "saltus checkerboard options 2\nhashsize 8\n";
    fs::write(&saved, later).unwrap();
    let engine = open(&saved);
    engine.command("set enable_wld 0").unwrap();
    assert!(ask(&engine, START, false, timed()).1[0].starts_with("cannot read the options"));
    assert_eq!(fs::read_to_string(&saved).unwrap(), later);
}
