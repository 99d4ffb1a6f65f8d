//! What helps the author of an engine: `--log`, `dir=` and `perft --against`.

use serde_json::{Value, json};

use super::workspace::Workspace;
use crate::support::case_path;

const SALTUS: &str = env!("CARGO_BIN_EXE_saltus");
const SHORT: &str = "match checkers --games 1 --depth 1 --hash 1 --max-plies 6";

#[test]
fn the_log_has_every_line_with_its_time() {
    let here = Workspace::new();
    let script = format!(
        "printf 'loading\\033\\n' >&2; tee heard | '{SALTUS}' ugi checkers --endgames none | tee said"
    );
    here.write("e", script);
    let line = format!("{SHORT} --engine 'name=mine,cmd=sh e' --out m --log m/log");
    here.run(&line).success();
    let log = here.read("m/log");
    let rows = Vec::from_iter(log.lines().skip(1).map(|line| line.split_once(' ').unwrap()));
    assert!(
        rows.is_sorted_by_key(|row| row.0)
            && rows[0].0.len() == "2025-01-01T00:00:00.000000Z".len()
    );
    let marked = |mark: &str| {
        String::from_iter(
            rows.iter().filter_map(|row| Some(row.1.strip_prefix(mark)?.to_owned() + "\n")),
        )
    };
    assert_eq!(marked("mine[1] > "), here.read("heard"));
    assert_eq!(marked("mine[1] < "), here.read("said"));
    assert_eq!(marked("mine[1] ! "), "loading␛\n");
    assert!(log.contains("# game 1 ends: draw") && log.contains("saltus[1] # plays "), "{log}");

    here.run(&format!("{} --resume", line.replace("--games 1", "--games 2"))).success();
    assert!(here.read("m/log").starts_with(&log) && here.read("m/log").contains("game 2 begins"));
}

#[test]
fn a_log_replaces_nothing_else_and_is_never_lost_in_silence() {
    let here = Workspace::new();
    here.write("notes", "mine");
    here.refuses(&format!("{SHORT} --log notes"), 1, "does not hold a log");
    here.refuses(&format!("{SHORT} --engine 'sh notes' --log notes --overwrite"), 1, "an input");
    here.refuses(&format!("{SHORT} --out m --log m/journal.jsonl"), 1, "an input");
    assert_eq!(here.read("notes"), "mine");
    here.refuses_when_full("match checkers --depth 1 --hash 1 --log log", "cannot write the log");
}

#[test]
fn an_engine_runs_in_its_own_folder() {
    let here = Workspace::new();
    here.write("own/net", std::fs::read(case_path("checkers-v1.weights")).unwrap());
    std::os::unix::fs::symlink(SALTUS, here.path("own/inside")).unwrap();
    std::os::unix::fs::symlink(SALTUS, here.path("outside")).unwrap();
    let line = |program: &str, keys: &str| {
        format!("{SHORT} --engine 'cmd={program} ugi checkers --endgames none --weights net{keys}'")
    };
    for program in ["./inside", "./outside"] {
        assert_eq!(here.json(&line(program, ",dir=own"))["endings"], json!({"move-cap": 1}));
    }
    here.refuses(&line("./outside", ""), 1, "cannot use net");
    here.refuses(&line("./outside", ",dir=absent"), 2, "no such folder");
    here.refuses(&format!("{SHORT} --engine dir=own"), 2, "needs `cmd`");
}

/// Compares with saltus itself, whose answers to `go perft` pass through an awk program. That has
/// `at` for the moves played, `depth`, and `$1` and `$2` for a move with its colon and its count.
fn against(game: &str, depth: u32, fault: &str) -> Value {
    let here = Workspace::new();
    here.write("fault", format!("{fault} {{ print }}"));
    let script = format!(
        "while read -r line; do case $line in
            ugi) echo ugiok;; isready) echo readyok;; quit) exit;;
            position*) at=$line;;
            go*) printf '%s\\n' \"$at\" \"$line\" | '{SALTUS}' ugi {game} --hash 1 |
                awk -v at=\"${{at#*startpos}}\" -v depth=\"${{line##* }}\" -f fault;;
        esac; done"
    );
    here.write("e", script);
    let run = here.run(&format!("perft {game} {depth} --hash 1 --against 'sh e' --json"));
    let found: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    run.code(i32::from(found["agree"] == false));
    found["difference"].clone()
}

#[test]
fn perft_goes_down_to_the_move_that_is_missing_or_extra() {
    assert_eq!(against("checkers", 3, ""), Value::Null);
    assert_eq!(against("phutball", 2, "{ sub(/:/, \"\") }"), Value::Null);

    let miscount = |by| {
        format!(
            "at == \"\" && depth == 3 && $1 == \"11-15:\" {{ $2 += {by} }}
             at == \" moves 11-15\" && depth == 2 && $1 == \"22-18:\" {{ $2 += {by} }}
             at == \" moves 11-15 22-18\""
        )
    };
    let found = against("checkers", 5, &(miscount(-1) + " && $1 == \"15x22:\" { next }"));
    assert_eq!(
        (&found["moves"], &found["missing"]),
        (&json!(["11-15", "22-18"]), &json!(["15x22"]))
    );
    let found = against("checkers", 5, &(miscount(1) + " && NR == 1 { print \"9-13: 1\"; print }"));
    assert_eq!((&found["missing"], &found["extra"]), (&json!([]), &json!(["9-13", "15x22"])));

    // The moves are right everywhere, and yet a count is wrong.
    let found = against("checkers", 5, &(miscount(1) + " { }"));
    assert_eq!(
        (&found["moves"], &found["depth"], &found["extra"]),
        (&json!(["11-15"]), &json!(2), &json!([]))
    );
}

#[test]
fn perft_says_when_the_other_program_cannot_count() {
    let here = Workspace::new();
    here.write("e", "while read -r l; do case $l in ugi) echo ugiok;; isready) echo readyok;; go*) echo bestmove 9-13;; esac; done");
    here.refuses(
        "perft checkers 2 --against 'sh e'",
        1,
        "answered `go perft` with `bestmove 9-13`",
    );
    here.refuses("perft checkers 2 --against ./absent", 1, "./absent");
    here.refuses("perft checkers 2 --against 'saltus hub'", 1, "must speak UGI");
}

#[test]
fn divide_is_sorted() {
    let divided = Workspace::new().json("perft phutball 1 --moves 'h11 h9' --divide --hash 1");
    let moves =
        Vec::from_iter(divided["divide"].as_array().unwrap().iter().map(|it| it["move"].as_str()));
    assert!(moves.len() == 284 && moves.is_sorted(), "{moves:?}");
}
