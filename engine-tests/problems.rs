//! `saltus solve` on a file of problems.

use serde_json::{Value, json};

use crate::support::saltus;

fn solve(game: &str, flags: &[&str], file: &str, status: i32) -> String {
    let mut command = saltus(&["solve", game, "--file", "-", "--nodes", "20000", "--hash", "8"]);
    let run = command.args(flags).write_stdin(file).assert().code(status);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

const PROBLEMS: &str = r#"
[Event "Right"] [FEN "B:W14:B10"] 1. 10x17 1-0
[Event "Crowned man"] [FEN "B:W1:B10"] 1-0
[Event "Wrong"] [FEN "W:W14:B10"] 1/2-1/2
[Event "Slip"] [FEN "B:W14:B10"] 1. 10-15 *
[Event "Hard"] 1. 11-15 1/2-1/2
[GameType "Phutball"] h11 *
"#;

#[test]
fn each_problem_is_reported_beside_the_result_of_the_file() {
    let printed = solve("checkers", &[], PROBLEMS, 1);
    let mut lines = Vec::from_iter(printed.lines());
    assert!(lines.remove(1).starts_with("game 2: line 3: the FEN tag"), "{printed}");
    let wanted = [
        "game 1, ply 0 (Right): Black wins in 1, starting 10x17, as the file says",
        "game 3, ply 0 (Wrong): White wins in 1, starting 14x7; DIFFERS from the file: drawn",
        "game 4, ply 0 (Slip): Black wins in 1, starting 10x17",
        "game 5, ply 1 (Hard): unknown; the file says: drawn",
        "game 6: it is phutball, not checkers",
        "6 problems: 3 solved (1 as the file says, 1 not), 1 unknown, 2 faulty",
    ];
    assert_eq!(lines, wanted);
    let report: Value = serde_json::from_str(&solve("checkers", &["--json"], PROBLEMS, 1)).unwrap();
    let third = json!({
        "game": 3, "name": "Wrong", "ply": 0, "position": "W:W14:B10", "result": "win", "plies": 1,
        "move": "14x7", "given": "draw", "agrees": false, "error": null,
    });
    assert_eq!(report["problems"][2], third);
}

#[test]
fn one_problem_can_still_be_chosen() {
    let answer = solve("checkers", &["--game", "3", "--json"], PROBLEMS, 0);
    assert_eq!(answer, "{\"result\":\"win\",\"plies\":1,\"move\":\"14x7\"}\n");
}

#[test]
fn phutball_problems_are_solved_too() {
    let file = "[Position \"3/1x1/1o1/3/3 u\"] 1-0 [Position \"3/3/1o1/1x1/3 d\"] 1-0";
    let printed = solve("phutball", &[], file, 0);
    assert!(printed.ends_with("2 solved (1 as the file says, 1 not), 0 unknown, 0 faulty\n"));
}
