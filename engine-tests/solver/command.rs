//! `solve phutball` and `verify`, as scripts use them.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{json, refusal, saltus};

fn solve(args: &[&str]) -> Value {
    json(&[&["solve", "phutball"], args].concat())
}

fn answer(args: &[&str]) -> Value {
    let report = solve(args);
    json!([report["result"], report["plies"], report["move"]])
}

#[test]
fn a_proof_is_written_and_verified() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("7x7.proof");
    let path = path.to_str().unwrap();
    let solved = solve(&["--size", "7", "--corner-exit", "no", "--proof", path]);
    assert_eq!((&solved["result"], &solved["valid"]), (&json!("win"), &json!(true)));

    let proved = json(&["verify", path, "--full"]);
    let claim = json!([proved["valid"], proved["position"], proved["corner_exit"], proved["move"]]);
    assert_eq!(claim, json!([true, "7/7/7/3o3/7/7/7 u", false, solved["move"]]));

    std::fs::write(path, &std::fs::read(path).unwrap()[..100]).unwrap();
    let run = saltus(&["verify", path, "--json"]).assert().code(1);
    assert_eq!(serde_json::from_slice::<Value>(&run.get_output().stdout).unwrap()["valid"], false);
}

#[test]
fn limits_and_finished_games_are_answers() {
    assert_eq!(answer(&["--nodes", "50"]), json!(["unknown", null, null]));
    assert_eq!(answer(&["--time", "50ms"]), json!(["unknown", null, null]));
    assert_eq!(answer(&["--size", "5", "--moves", "c4"])[0], "loss");
    assert_eq!(answer(&["--size", "5", "--moves", "c4 a1"]), json!(["win", 1, "c3-c5"]));
    assert_eq!(answer(&["--size", "5", "--moves", "c4 a1 N"]), json!(["loss", 0, null]));
    assert_eq!(answer(&["--size", "5", "--moves", "c4 N"]), json!(["win", 0, null]));
}

#[test]
fn bad_paths_are_refused_before_the_work() {
    for flag in ["--proof", "--checkpoint"] {
        assert!(
            refusal(&["solve", "phutball", flag, "no/such/file"])
                .contains("cannot write no/such/file")
        );
    }
    assert!(refusal(&["verify", "Cargo.toml"]).contains("not a Phutball proof"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_proof_and_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, problem, says) in
        [("--proof", ["--size", "9"], "Up wins within"), ("--checkpoint", ["--nodes", "200"], "")]
    {
        let path = folder.path().join(&flag[2..]);
        let args = [&["solve", "phutball", flag, path.to_str().unwrap()], &problem[..]].concat();
        json(&args);
        let old = std::fs::read(&path).unwrap();
        let run = crate::phutball::saltus_under("-f 0", &args).assert().code(1);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("cannot write"));
        assert!(String::from_utf8_lossy(&run.get_output().stdout).contains(says));
        assert_eq!(std::fs::read(&path).unwrap(), old);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_running_solve_keeps_its_checkpoint_to_itself_and_resumes_when_killed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let args = ["--size", "15", "--checkpoint", path.to_str().unwrap()];
    let mut child = Command::new(env!("CARGO_BIN_EXE_saltus"))
        .args(["solve", "phutball", "--checkpoint-every", "0s"])
        .args(args)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    let progress = notes.nth(1);
    let second = saltus(&["solve", "phutball", "--nodes", "1"]).args(args).output().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another run is writing it"));
    assert!(progress.unwrap().unwrap().contains("lemmas"));
    assert!(solve(&[&args[..], &["--nodes", "1"]].concat())["nodes"].as_u64() > Some(100));
}

#[test]
fn the_proof_cannot_replace_a_checkpoint_that_is_yet_to_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut run =
        saltus(&["solve", "phutball", "--size", "5", "--checkpoint", "./q", "--proof", "q"]);
    run.current_dir(folder.path()).assert().code(2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn games_are_replaced_only_on_request_and_a_proof_never_by_less() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine");
    let name = path.to_str().unwrap();
    for flag in ["--checkpoint", "--proof"] {
        std::fs::write(&path, "1. 11-15 *").unwrap();
        assert!(refusal(&["solve", "phutball", "--size", "7", flag, name]).contains("--overwrite"));
        assert_eq!(std::fs::read(&path).unwrap(), b"1. 11-15 *");
        assert_eq!(solve(&["--size", "7", flag, name, "--overwrite"])["result"], "win");
    }
    assert_eq!(solve(&["--size", "7", "--proof", name, "--nodes", "5"])["result"], "unknown");
    assert_eq!(json(&["verify", name])["valid"], true);
    assert!(refusal(&["verify", name, "--memory", "1kB"]).contains("does not fit in memory"));
}
