//! `saltus train` in both games, and the files that it writes.

use std::path::Path;

use saltus::checkers::{Checkers, Network, Position};
use saltus::engine::{Board, Engine, Settings, Variant};
use saltus::game::{Control, Game, Limits};
use saltus::phutball::Weights;
use saltus::train::{BookPlan, Checkpoint, build_book};
use serde_json::Value;
use tempfile::tempdir;

use crate::support::{case_path, json, refusal, saltus};

/// What training with `flags` prints, and the weights that it saves.
pub fn train(game: &str, flags: &str, more: &[&str], cpu: &str) -> (Value, Vec<u8>) {
    let folder = tempdir().unwrap();
    let mut command = saltus(&["train", game, "--json", "--out", "new"]);
    command.args(flags.split(' ')).args(more).env("SALTUS_CPU", cpu).current_dir(folder.path());
    let answer = serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap();
    (answer, std::fs::read(folder.path().join("new")).unwrap())
}

#[test]
fn the_seed_alone_decides_the_weights_on_any_threads_and_processor() {
    let tables = tempdir().unwrap();
    crate::endgame::build(tables.path(), 3);
    for (game, flags) in [
        ("phutball", "--generations 2 --games 4 --nodes 150"),
        ("checkers", "--generations 1 --games 4 --nodes 60"),
    ] {
        let weights = |seed, threads, cpu| {
            let tables = tables.path().to_str().unwrap();
            train(game, flags, &["--seed", seed, "--threads", threads, "--endgames", tables], cpu).1
        };
        let usual = weights("1", "1", "native");
        assert!(usual == weights("1", "3", "portable"), "{game}");
        assert!(usual != weights("2", "1", "native"), "{game}");
    }
}

#[test]
fn fitting_predicts_games_that_it_has_not_seen() {
    let flags = "--generations 1 --games 40 --nodes 150 --threads 2";
    let (answer, _) = train("phutball", flags, &[], "native");
    let [policy, value] = ["policy_loss", "value_loss"].map(|loss| answer[loss].as_f64().unwrap());
    // A guess among the 24 or more points near the ball would cost over 3.1 nats.
    assert!(policy < 2.5 && value < 0.05, "{answer}");
}

#[test]
fn the_built_in_weights_beat_barely_trained_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.weights").display().to_string();
    let train = [
        "train",
        "phutball",
        "--out",
        &path,
        "--generations",
        "1",
        "--games",
        "2",
        "--nodes",
        "50",
    ];
    assert_eq!(json(&train)["generations"], 1);
    assert!(refusal(&[&["train", "checkers"], &train[2..]].concat()).contains("--overwrite"));
    let novice = format!("weights={path}");
    let engines = ["--engine", "name=built-in", "--engine", &novice];
    let played = json(
        &[&["match", "phutball", "--games", "10", "--nodes", "500", "--hash", "1"], &engines[..]]
            .concat(),
    );
    assert!(played["wins"].as_u64().unwrap() >= 9, "{played}");
}

#[test]
fn weights_of_another_kind_or_a_later_version_are_refused_by_name() {
    let refused = |game, path: &Path| refusal(&["best", game, "--weights", path.to_str().unwrap()]);
    let message = refused("phutball", &case_path("pegs.tsv"));
    assert!(message.contains("pegs.tsv") && message.contains("not a file of Phutball weights"));
    let folder = tempdir().unwrap();
    for (game, other, cause) in [
        ("checkers", "phutball", "not a file of Phutball weights"),
        ("phutball", "checkers", "not a file of checkers weights"),
    ] {
        let (sample, later) = (case_path(&format!("{game}-v1.weights")), folder.path().join(game));
        assert!(refused(other, &sample).contains(cause));
        let mut bytes = std::fs::read(sample).unwrap();
        bytes[16] = 3;
        std::fs::write(&later, bytes).unwrap();
        assert!(refused(game, &later).contains("version 3"));
    }
    let pegs = ["best", "pegs", "--file", "examples/pegs/small.toml", "--weights", "any"];
    saltus(&pegs).assert().code(2);
}

#[test]
fn the_library_plays_with_a_file_of_weights_as_the_command_does() {
    for variant in [Variant::Checkers, Variant::phutball()] {
        let (game, mut settings) = (variant.kind().to_string(), Settings::default());
        let path = case_path(&format!("{game}-v1.weights"));
        let file = std::fs::File::open(&path).unwrap();
        match variant {
            Variant::Checkers => settings.network = Some(Network::read(file).unwrap()),
            _ => settings.model = Some(Weights::read(file).unwrap()),
        }
        let (board, control) = (Board::start(&variant).unwrap(), Control::default());
        let report =
            Engine::new(settings).unwrap().search(&board, Limits::depth(6), &control, |_| ());
        let best = json(&["best", &game, "--depth", "6", "--weights", path.to_str().unwrap()]);
        assert_eq!(best["nodes"], report.unwrap().nodes);
    }
}

#[test]
fn flags_that_training_could_only_ignore_are_refused() {
    for (flags, cause) in [
        (["Checkers", "--endgames", "auto"], "name the folder"),
        (["Prover", "--weights", "any"], "not for the prover"),
    ] {
        let run = saltus(&["train", "--out", "unused"]).args(flags).assert().code(2);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(cause));
    }
}

#[test]
fn a_plan_that_no_memory_could_hold_is_not_begun() {
    for game in ["checkers", "phutball"] {
        let size = ["--games", "1000000", "--generations", "10000"];
        let message = refusal(&[&["train", game, "--out", "unused"], &size[..]].concat());
        assert!(message.contains("MB of memory"), "{message}");
    }
}

#[test]
fn the_first_eighth_of_a_book_has_four_times_the_nodes() {
    let plan = BookPlan { positions: 256, nodes: 100, ..BookPlan::default() };
    let book = build_book(plan, &mut Checkpoint::default(), &Control::default()).unwrap();
    let rows_of = |nodes| book.to_string().matches(&format!("\t{nodes}\n")).count();
    assert_eq!((rows_of(400), rows_of(100)), (32, 224));
    assert!(book.probe_in_place_of(&Position::START, 399).is_some());
}

#[test]
fn a_book_is_the_same_on_any_threads_and_agrees_with_itself() {
    let build = |threads| {
        let plan = BookPlan { positions: 60, nodes: 2000, threads, ..BookPlan::default() };
        build_book(plan, &mut Checkpoint::default(), &Control::default()).unwrap()
    };
    let book = build(1);
    assert_eq!((book.positions(), &book), (60, &build(3)));
    let (mv, score) = book.probe(&Position::START).unwrap();
    assert_eq!(book.probe(&Checkers.play(&Position::START, &mv)).unwrap().1, -score);
}
