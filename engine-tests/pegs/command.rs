//! `solve pegs`, `solve pebbles` and `reduce pebbles`.

use saltus::engine::{Board, Engine, PegGame, Settings, Variant};
use saltus::pegs::Pegs;
use saltus::runtime::Control;
use serde_json::{Value, json};

use super::{case, text};
use crate::support::{cases, json, refusal, saltus};

const SMALL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pegs/small.toml");
const PEBBLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pegs/pebbles.toml");

fn solve(flags: &[&str]) -> Value {
    json(&[&["solve", "pegs"], flags].concat())
}

fn verdict(answer: &Value) -> Value {
    json!([answer["result"], answer["plies"], answer["move"]])
}

fn check_counts(wanted: impl Fn(u64) -> bool) {
    for row in cases("pegs.tsv").iter().filter(|row| wanted(row["states"].parse().unwrap())) {
        let answer = solve(&["--file", &case(&row["file"]), "--all"]);
        assert_eq!(answer["result"], row["result"], "{row:?}");
        for field in ["plies", "states", "wins", "losses", "draws", "longest_win"] {
            assert_eq!(answer[field].as_u64(), row[field].parse().ok(), "{field} of {row:?}");
        }
    }
}

#[test]
fn all_gives_the_counts_of_the_table() {
    check_counts(|states| states < 20_000_000);
}

#[test]
#[ignore = "takes minutes and 3 GB"]
fn all_gives_the_counts_of_the_largest_games() {
    check_counts(|states| states >= 20_000_000);
}

#[test]
fn any_position_can_be_solved() {
    let from = |flags: &[&str]| verdict(&solve(&[&["--file", SMALL], flags].concat()));
    assert_eq!(from(&[]), json!(["loss", 4, "1"]));
    assert_eq!(from(&["--position", "0,1,1"]), json!(["win", 1, "2"]));
    assert_eq!(from(&["--position", "1,1,0", "--moves", "1"]), json!(["loss", 2, "2"]));
    assert_eq!(from(&["--moves", "1 1 2 2"]), json!(["loss", 0, null]));
    assert_eq!(from(&["--nodes", "3"]), json!(["unknown", null, null]));
    assert!(refusal(&["solve", "pegs", "--file", SMALL, "--moves", "1 2 2"]).contains("move 3"));
    assert!(refusal(&["solve", "pegs", "--file", SMALL, "--position", "-1,3,0"]).contains("peg 1"));
}

#[test]
fn solo_says_yes_no_or_unknown() {
    let solo = |flags: &[&str]| {
        let answer = solve(&[&["--solo", "--file"], flags].concat());
        json!([answer["reachable"], answer["moves"]])
    };
    assert_eq!(solo(&[SMALL, "--position", "1,0,1"]), json!([true, ["1", "2"]]));
    assert_eq!(solo(&[SMALL, "--position", "0,0,2"]), json!([true, []]));
    assert_eq!(solo(&[SMALL, "--nodes", "2"]), json!([null, null]));
    let folder = tempfile::tempdir().unwrap();
    let stuck = folder.path().join("stuck.toml");
    std::fs::write(&stuck, "pegs = 2\ndisks = 3\nrules = [[-2, 2]]").unwrap();
    assert_eq!(solo(&[text(&stuck)]), json!([false, null]));
}

#[test]
fn a_saved_table_answers_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    let (table, csv) = (folder.path().join("small.table"), folder.path().join("small.csv"));
    let (table, csv) = (text(&table), text(&csv));
    solve(&["--file", SMALL, "--save", table]);
    let answer = solve(&["--load", table, "--position", "1,1,0", "--all", "--csv", csv]);
    assert_eq!((verdict(&answer), &answer["wins"]), (json!(["win", 3, "1"]), &json!(2)));
    assert_eq!(
        std::fs::read_to_string(csv).unwrap(),
        "peg1,peg2,peg3,result,plies,move\n0,0,2,loss,0,\n0,1,1,win,1,2\n1,0,1,loss,2,1\n\
         0,2,0,loss,2,2\n1,1,0,win,3,1\n2,0,0,loss,4,1\n"
    );

    let refused = |flags: &[&str]| refusal(&[&["solve", "pegs", "--load", table], flags].concat());
    assert!(refused(&["--file", &case("pegs/small-01.toml")]).contains("another game"));
    assert!(refused(&["--csv", table]).contains("also an input"));
    solve(&["--file", SMALL, "--moves", "1", "--solver", "reachable", "--save", table]);
    assert!(refused(&[]).contains("2,0,0 is not one"));
    assert!(refused(&["--all"]).contains("only reachable positions"));
}

#[test]
fn a_game_beyond_the_memory_limit_is_refused() {
    let large = case("pegs/large-27.toml");
    let message = refusal(&["solve", "pegs", "--file", &large, "--memory", "100MB"]);
    let figures = "1203322288 positions and would need 2.6 GB of memory, but the limit is 100.0 MB";
    assert!(message.contains(figures), "{message}");
}

/// The table of this game takes 1.3 MB.
#[test]
fn playing_a_game_heeds_a_memory_limit_only_if_one_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    let game = "pegs = 2\ndisks = 600000\nrules = [[-1, 1]]";
    std::fs::write(&path, game).unwrap();
    let file = ["pegs", "--file", path.to_str().unwrap()];
    for command in [&["best"][..], &["play"], &["match", "--games", "1", "--openings", "none"]] {
        let run = saltus(command).args(file).args(["--memory", "1MB"]).write_stdin("1\n").assert();
        let message = String::from_utf8_lossy(&run.code(1).get_output().stderr).into_owned();
        assert!(message.contains("the limit is 1.0 MB"), "{command:?}: {message}");
    }
    // The size of a search's table is no such limit.
    let mut settings = Settings::default();
    settings.hash_mb = 1;
    let board = Board::start(&Variant::Pegs(PegGame::new(Pegs::from_toml(game).unwrap()))).unwrap();
    Engine::new(settings).unwrap().prepare(&board, &Control::default()).unwrap();
}

#[test]
fn flags_that_clash_are_bad_usage() {
    for flags in [["--all", "--solo"], ["--all", "--solver=reachable"], ["--json", "--csv=-"]] {
        saltus(&["solve", "pegs", "--file", SMALL]).args(flags).assert().code(2);
    }
}

#[test]
fn pebbles_are_solved_and_reduced() {
    let from = |flags: &[&str]| {
        verdict(&json(&[&["solve", "pebbles", "--file", PEBBLES], flags].concat()))
    };
    assert_eq!(from(&[]), json!(["loss", 2, "1"]));
    assert_eq!(from(&["--position", "3,2"]), json!(["win", 1, "2"]));
    assert_eq!(from(&["--moves", "1 2"]), json!(["loss", 0, null]));
    assert_eq!(json(&["reduce", "pebbles", PEBBLES])["pegs"], 21);

    let game = saltus(&["reduce", "pebbles", PEBBLES]).unwrap().stdout;
    let solved = saltus(&["solve", "pegs", "--file", "-", "--json"]).write_stdin(game).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&solved.stdout).unwrap()["result"], "loss");
}

#[test]
fn best_gives_the_start_of_a_long_line_and_its_whole_length() {
    let mut command = saltus(&["best", "pegs", "--file", "-", "--json"]);
    let run = command.write_stdin("pegs = 2\ndisks = 5001\nrules = [[-1, 1]]").assert().success();
    let answer: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert!(answer["win_in"] == 5001 && answer["depth"] == 5001);
    assert_eq!(answer["pv"].as_array().unwrap().len(), 1000);
}
