use std::path::Path;

use saltus::checkers::Network;
use saltus::phutball::Weights;
use serde_json::Value;

use crate::support::{case_path, saltus};

#[test]
fn phutball_version_1_opens_and_damage_is_refused() {
    let stored = include_bytes!("../cases/phutball-v1.weights");
    let (weights, mut rewritten) = (Weights::read(&stored[..]).unwrap(), Vec::new());
    assert_eq!(weights.checksum(), 0x6aef_68aa);
    weights.write(&mut rewritten).unwrap();
    assert_eq!(Weights::read(&rewritten[..]).unwrap(), weights);
    assert!(Weights::read(&stored[..stored.len() - 1]).is_err());
    rewritten[200] ^= 1;
    assert!(Weights::read(&rewritten[..]).unwrap_err().to_string().contains("damaged"));
}

/// The sample's weights are random, so that every layer has a part in the search.
#[test]
fn phutball_version_2_opens_and_plays_alike_on_any_processor() {
    let path = case_path("phutball-v2.weights");
    let weights = Weights::read(std::fs::File::open(&path).unwrap()).unwrap();
    assert_eq!(weights.checksum(), 0x9851_80f2);
    for cpu in ["native", "portable"] {
        let mut best = saltus(&["best", "phutball", "--level", "4", "--json", "--weights"]);
        best.arg(&path).args(["--moves", "h11 g12 h9 i9 j10"]).env("SALTUS_CPU", cpu);
        let best: Value = serde_json::from_slice(&best.output().unwrap().stdout).unwrap();
        assert_eq!([&best["score"], &best["nodes"]], [102, 11_942], "{cpu}");
    }
}

#[test]
fn checkers_version_1_opens_and_damage_is_refused() {
    let stored = include_bytes!("../cases/checkers-v1.weights");
    let (weights, mut rewritten) = (Network::read(&stored[..]).unwrap(), Vec::new());
    assert_eq!(weights.checksum(), 0x28f8_5a29);
    weights.write(&mut rewritten).unwrap();
    assert_eq!(Network::read(&rewritten[..]).unwrap(), weights);
    assert!(Network::read(&stored[..stored.len() - 1]).is_err());
    rewritten[200] ^= 1;
    assert!(Network::read(&rewritten[..]).unwrap_err().to_string().contains("damaged"));
}

/// The sample's weights are random, and the position has kings, so that every part is used.
#[test]
fn checkers_version_2_opens_and_plays_alike_on_any_processor() {
    let path = case_path("checkers-v2.weights");
    let weights = Network::read(std::fs::File::open(&path).unwrap()).unwrap();
    assert_eq!(weights.checksum(), 0x52d2_d857);
    for cpu in ["native", "portable"] {
        let mut best = saltus(&["best", "checkers", "--level", "4", "--json", "--weights"]);
        best.arg(&path).args(["--position", "W:WK19,K23,26,27,30:B3,10,12,K28,K14"]);
        let output = best.env("SALTUS_CPU", cpu).output().unwrap();
        let best: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!([&best["score"], &best["nodes"]], [-8, 1870], "{cpu}");
    }
}

#[test]
fn every_command_that_searches_takes_weights() {
    let folder = tempfile::tempdir().unwrap();
    let weights = case_path("checkers-v1.weights");
    let games = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/checkers/games.pdn");
    let run = |line: &str, weights: Option<&Path>| {
        let mut command = saltus(&Vec::from_iter(
            line.split(' ').map(|it| if it == "GAMES" { games } else { it }),
        ));
        command.args(weights.iter().flat_map(|path| ["--weights".as_ref(), path.as_os_str()]));
        command.current_dir(folder.path()).write_stdin("").assert()
    };
    let searching = "best checkers,play checkers,annotate GAMES,solve checkers,match checkers,\
                     ugi checkers,hub,serve,bench,book checkers --out b";
    for line in searching.split(',') {
        let refused = run(line, Some(Path::new("absent"))).code(1);
        let message = String::from_utf8_lossy(&refused.get_output().stderr);
        assert!(message.contains("cannot use absent"), "{line}: {message}");
    }
    for (line, field) in [
        ("bench --depth 4 --json", "nodes"),
        ("best checkers --depth 6 --hash 1 --json", "nodes"),
        ("match checkers --games 2 --depth 2 --hash 1 --json", "mean_plies"),
    ] {
        let [usual, other] = [None, Some(&*weights)].map(|weights| {
            serde_json::from_slice::<Value>(&run(line, weights).success().get_output().stdout)
                .unwrap()
        });
        assert_ne!(usual[field], other[field], "{line}");
    }
}
