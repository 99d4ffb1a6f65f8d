//! The net: its training, its scale, and its two code paths.

use crate::support::{case_path, cases, json, saltus};
use crate::training::train;

/// The first engine's wins less its losses, in 60 games.
fn lead(first: &str, second: &str) -> i64 {
    let limits = ["--games", "60", "--nodes", "300", "--hash", "1"];
    let engines = ["--engine", first, "--engine", second];
    let played = json(&[&["match", "checkers"], &limits[..], &engines[..]].concat());
    played["wins"].as_i64().unwrap() - played["losses"].as_i64().unwrap()
}

#[test]
fn the_loss_is_measured_only_on_games_that_are_held_out() {
    let loss = |more: &[&str]| {
        let flags = "--generations 1 --nodes 60 --threads 2";
        train("checkers", flags, more, "native").0["value_loss"].as_f64()
    };
    assert_eq!(loss(&["--games", "19"]), None);
    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/src/checkers/network/weights.bin");
    let [informed, ignorant] =
        [&["--games", "20", "--weights", built_in][..], &["--games", "20"]].map(loss);
    assert!(informed.is_some_and(|loss| loss > 0.0 && loss < 0.03), "{informed:?}");
    assert_ne!(informed, ignorant);
}

#[test]
fn training_goes_on_from_the_weights_that_it_is_given() {
    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/src/checkers/network/weights.bin");
    let folder = tempfile::tempdir().unwrap();
    let [continued, fresh] = [&["--weights", built_in][..], &[]].map(|start| {
        let path = folder.path().join(start.len().to_string());
        let (_, weights) =
            train("checkers", "--generations 1 --games 1 --nodes 10", start, "native");
        std::fs::write(&path, weights).unwrap();
        format!("weights={}", path.display())
    });
    assert!(lead(&continued, &fresh) >= 30);
}

#[test]
fn best_plays_with_the_weights_that_it_is_given() {
    for (game, built_in) in [("checkers", "checkers/network"), ("phutball", "phutball/model")] {
        let lines = |weights: &[&str]| {
            json(&[&["best", game, "--depth", "5", "--hash", "1"], weights].concat())["lines"]
                .clone()
        };
        let built_in = format!("{}/src/{built_in}/weights.bin", env!("CARGO_MANIFEST_DIR"));
        let other = case_path(&format!("{game}-v1.weights"));
        assert_eq!(lines(&["--weights", &built_in]), lines(&[]));
        assert_ne!(lines(&["--weights", other.to_str().unwrap()]), lines(&[]));
    }
}

#[test]
fn training_gains_strength_and_the_built_in_weights_have_more() {
    let folder = tempfile::tempdir().unwrap();
    let trained = |generations: &str, games: &str| {
        let path = folder.path().join(games).display().to_string();
        let size = ["--generations", generations, "--nodes", "100", "--games", games];
        let answer = json(&[&["train", "checkers", "--out", &path], &size[..]].concat());
        assert_eq!(answer["generations"].to_string(), generations);
        format!("weights={path}")
    };
    let (novice, pupil) = (trained("1", "1"), trained("5", "150"));
    assert!(lead(&pupil, &novice) >= 10);
    assert!(lead("name=built-in", &pupil) >= 30);
}

#[test]
fn a_man_is_worth_about_100_over_a_game() {
    let score = |position| {
        let found = json(&["best", "checkers", "--position", position, "--depth", "6"]);
        found["score"].as_i64().unwrap()
    };
    let a_man_up = [
        "B:W21-24,26-32:B1-12",
        "W:W19,21-23,25-32:B1-5,7,8,10,12,13,16",
        "B:W13,14,20,21,24,25,28,32:B1,2,3,5,11,15,16,19,23",
        "W:W17,19,21,22,25,26,28,30:B3,5,8,10,12,13,16",
    ];
    let mean = a_man_up.map(score).iter().sum::<i64>() / 4;
    assert!((80..=125).contains(&mean), "{mean}");
}

#[test]
fn the_portable_net_agrees_with_the_avx2_one() {
    let endings = cases("checkers-endgames.tsv");
    let positions = endings.iter().step_by(12).map(|case| &*case["fen"]);
    for position in positions.chain(["B:W21-32:B1-12", "W:WK9,17-32:B1-8,K12"]) {
        let [portable, native] = ["portable", "native"].map(|cpu| {
            let search = ["best", "checkers", "--json", "--depth", "9", "--position", position];
            let output = saltus(&search).env("SALTUS_CPU", cpu).output().unwrap();
            let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            (found["nodes"].as_u64().unwrap(), found["lines"].clone())
        });
        assert_eq!(portable, native);
    }
}
