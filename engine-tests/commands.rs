//! The command line: its JSON fields, its messages and its exit statuses.

use serde_json::{Value, json as value};

use crate::support::{case_path, cases, json, refusal, saltus};

#[test]
fn best_has_its_fields() {
    let best = json(&["best", "phutball", "--size", "5x3", "--depth", "6"]);
    assert_eq!((&best["win_in"], &best["exact"]), (&value!(3), &value!(true)));
    assert_eq!(best["move"], best["pv"][0]);
    assert!(best["score"].is_i64() && best["depth"].is_u64() && best["nodes"].is_u64());
    assert!(best["seconds"].is_f64());
    let over = json(&["best", "checkers", "--position", "W:W:B1"]);
    assert_eq!((&over["move"], &over["pv"]), (&Value::Null, &value!([])));
}

#[test]
fn best_shows_the_board_and_each_depth() {
    let run = saltus(&["best", "checkers", "--depth", "3"]).assert().success();
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    for expected in ["b   b   b   b", "Black to move", "\n    1 ", "\n    3 ", "Best move: "] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn best_answers_peg_games_from_the_solved_table() {
    for case in cases("pegs.tsv").iter().filter(|case| case["file"].contains("small")) {
        let best = json(&["best", "pegs", "--file", case_path(&case["file"]).to_str().unwrap()]);
        let sign = if case["result"] == "win" { 1 } else { -1 };
        let expected = case["plies"].parse::<i64>().ok().map(|plies| sign * plies);
        assert_eq!(
            (best["win_in"].as_i64(), &best["exact"]),
            (expected, &value!(true)),
            "{case:?}"
        );
        if let Some(plies) = expected {
            assert_eq!(best["pv"].as_array().unwrap().len() as i64, plies.abs());
        }
    }
}

#[test]
fn show_names_the_winner_and_draws_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let shown = json(&[
        "show",
        "phutball",
        "--size",
        "3x1",
        "--moves",
        "a1 S",
        "--svg",
        path.to_str().unwrap(),
    ]);
    assert_eq!((&shown["position"], &shown["outcome"]), (&value!("1/1/1 u a0"), &value!("down")));
    assert!(std::fs::read_to_string(path).unwrap().starts_with("<svg"));
    assert_eq!(json(&["show", "checkers"])["outcome"], Value::Null);
    assert_eq!(json(&["show", "checkers", "--position", "B:W5:B"])["outcome"], "white");
}

#[test]
fn a_position_comes_from_standard_input_in_any_encoding() {
    let utf16 = "\u{feff}B:W18:B15\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    saltus(&["moves", "checkers", "--file", "-"])
        .write_stdin(Vec::from_iter(utf16))
        .assert()
        .stdout("15x22\n");
}

#[test]
fn perft_prints_large_counts_whole_and_divides() {
    let run = saltus(&["perft", "checkers", "60", "--position", "B:WK32:BK1", "--json"])
        .assert()
        .success();
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    let digits = text.split_once("\"nodes\":").unwrap().1.split(',').next().unwrap();
    assert!(digits.parse::<u128>().unwrap() > u64::MAX.into());
    let divided = json(&["perft", "checkers", "2", "--divide"]);
    assert_eq!((&divided["nodes"], &divided["divide"][0]["nodes"]), (&value!(49), &value!(7)));
}

#[test]
fn bad_input_exits_with_1_and_names_the_place() {
    for (args, expected) in [
        (&["best", "checkers", "--moves", "11-15 11-15"][..], "move 2 of --moves"),
        (&["show", "checkers", "--position", "B:W1:B2"], "square 1"),
        (&["perft", "phutball", "1", "--size", "30"], "25x25"),
        (&["show", "phutball", "--size", "5", "--position", "1/o/1 u"], "the position is 3x1"),
        (&["moves", "pegs", "--file", "missing.toml"], "missing.toml"),
        (&["best", "checkers", "--hash", "1048576"], "memory"),
    ] {
        let message = refusal(args);
        assert!(message.contains(expected), "{args:?}: {message}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    for args in [
        &["best", "chess"][..],
        &["best", "pegs"],
        &["best", "checkers", "--time", "soon"],
        &["best", "checkers", "--threads", "0"],
        &["best", "checkers", "--goal", "on-landing"],
        &["perft", "checkers"],
        &["jumps", "checkers"],
    ] {
        saltus(args).assert().code(2);
    }
}

#[test]
fn the_portable_code_counts_the_same_nodes() {
    for args in [&["bench", "--depth", "5"][..], &["perft", "checkers", "10"]] {
        let portable = saltus(args).arg("--json").env("SALTUS_CPU", "portable").assert().success();
        let portable: Value = serde_json::from_slice(&portable.get_output().stdout).unwrap();
        assert!(portable["nodes"].as_u64().unwrap() > 1000);
        assert_eq!(portable["nodes"], json(args)["nodes"]);
    }
}

#[test]
fn solve_checkers_proves_or_says_that_it_cannot() {
    let solved = json(&["solve", "checkers", "--position", "B:W21,27:BK3,9"]);
    assert_eq!((&solved["result"], &solved["plies"]), (&value!("win"), &value!(11)));
    assert!(solved["move"] == "9-13" || solved["move"] == "9-14");
    let open = json(&["solve", "checkers", "--nodes", "1000"]);
    assert_eq!(open, value!({"result": "unknown", "plies": null, "move": null}));
}

#[test]
fn a_picture_never_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    for (command, input) in [
        (&["show", "checkers", "--file"][..], "1. 11-15 *"),
        (&["jump-graph", "checkers", "--file"], "B:W18:B15"),
        (&["win-in-one", "phutball", "--file"], "1/o/1 u"),
        (&["reduce", "sat"], "p cnf 1 1\n1 0"),
    ] {
        std::fs::write(folder.path().join("input"), input).unwrap();
        for (svg, status, cause) in [
            ("./input", 1, "also an input"),
            ("absent/board.svg", 1, "folder does not exist"),
            ("-", 2, "name a file"),
        ] {
            let mut run = saltus(command);
            let run = run.args(["input", "--svg", svg]).current_dir(folder.path()).assert();
            let run = run.code(status).stdout("");
            let message = String::from_utf8_lossy(&run.get_output().stderr);
            assert!(message.contains(cause), "{command:?}: {message}");
        }
        assert_eq!(std::fs::read_to_string(folder.path().join("input")).unwrap(), input);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn every_command_takes_the_shared_flags() {
    let shared = ["--threads", "1", "--hash", "1", "--seed", "7", "--endgames", "none"];
    for (args, field, expected) in [
        (&["perft", "checkers", "2"][..], "nodes", value!(49)),
        (&["jumps", "phutball"], "paths", value!(0)),
        (&["win-in-one", "phutball"], "win", value!(false)),
        (&["solve", "checkers", "--depth", "1"], "result", value!("unknown")),
    ] {
        assert_eq!(json(&[args, &shared].concat())[field], expected);
    }
}

#[test]
fn an_empty_file_is_called_empty() {
    for command in [
        &["show", "checkers", "--file"][..],
        &["show", "checkers", "--ply", "0", "--file"],
        &["win-in-one", "phutball", "--file"],
        &["jump-graph", "checkers", "--file"],
        &["moves", "pegs", "--file"],
        &["solve", "pegs", "--file"],
        &["reduce", "sat"],
    ] {
        for text in ["", "\u{feff} \r\n"] {
            let run = saltus(command).arg("-").write_stdin(text).assert().code(1);
            let message = String::from_utf8_lossy(&run.get_output().stderr);
            assert!(message.contains("is empty"), "{command:?}: {message}");
        }
    }
}

#[test]
fn best_respects_repetition_in_a_peg_game() {
    let best = |game: &str, moves: &str| {
        let mut command = saltus(&["best", "pegs", "--file", "-", "--json", "--moves", moves]);
        let run = command.write_stdin(game).assert().success();
        serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()
    };
    let lost = "pegs = 3\ndisks = 2\nrules = [[0,-1,1], [1,-1,0], [-1,1,0], [-2,1,1]]";
    assert_eq!(best(lost, "4 2")["win_in"], -2);
    let saved = best(lost, "4 2 3 2");
    assert_eq!((&saved["pv"], &saved["score"]), (&value!(["3"]), &value!(0)));
    let won = "pegs = 3\ndisks = 3\nrules = [[0,-2,2], [-1,0,1], [0,1,-1], [-1,1,0]]";
    assert_eq!(best(won, "2 2 4 3 3 1 3 3 1 3 3 1 3 3")["win_in"], Value::Null);
}
