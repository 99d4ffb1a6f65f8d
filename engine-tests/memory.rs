//! `--hash`, or `--memory`, caps every solver.

use crate::support::{case_path, json, refusal};

#[test]
fn a_peg_game_is_held_to_the_least_cap_however_it_is_written() {
    let game = case_path("pegs/large-20.toml");
    let solve = ["solve", "pegs", "--all", "--file", game.to_str().unwrap()];
    for cap in ["--hash 2", "--memory 2", "--hash 2048kB", "--memory 1.5G --hash 2MiB"] {
        let message = refusal(&[&solve[..], &Vec::from_iter(cap.split(' '))].concat());
        assert!(message.contains("the limit is 2.0 MB"), "{cap}: {message}");
    }
    let pebbles = ["solve", "pebbles", "--file", "examples/pegs/pebbles.toml", "--hash"];
    assert_eq!(json(&[&pebbles[..], &["1"]].concat())["result"], "loss");
    assert_eq!(json(&[&pebbles[..], &["10B"]].concat())["reason"], "stopped at the memory limit");
}

#[test]
fn a_build_of_tables_that_needs_more_is_not_begun() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    let message = refusal(&["endgame", "build", "--pieces", "5", "--dir", dir, "--hash", "20"]);
    assert!(message.contains("only 20 MB"), "{message}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
