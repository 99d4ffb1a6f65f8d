//! The review, the explorer, and the table that analysis keeps.

use std::cell::Cell;

use saltus::page::Page;
use saltus::runtime::Control;
use serde_json::{Value, json};

use super::{Site, each, game};

#[test]
fn a_review_counts_its_plies_and_names_the_turning_move() {
    let site = Site::new();
    let file = br#"[GameType "Phutball"] [Position "3/1x1/1o1/3/3 u"] 1. b2 b3-b1 *"#;
    let document = site.post("read", file)["document"].to_string();
    let mut lines = site.lines("review", document.as_bytes());
    let review = lines.pop().unwrap();
    assert_eq!(lines.last(), Some(&json!({ "done": 2 })));
    assert_eq!(each(&review["points"], "chance"), json!([1.0, 0.0, 0.0]));
    assert_eq!(review["turningPly"], 1);
    assert_eq!(review["points"][1]["mistake"]["shape"]["text"], "b3-b5");
}

#[test]
fn the_explorer_asks_for_the_games_that_it_lacks() {
    let site = Site::new();
    let question = |words| {
        let game = game("checkers", None, &["11-15", "23-19", "9-14"]);
        json!({ "game": game, "keys": ["file", "own"], "words": words, "eitherColour": false })
    };
    let file = ["9-13 9-13 *", r#"[Black "Asa Long"] 9-14 23-19 11-15 27-23 0-1"#];
    site.ask("index", json!([["file", file]]));
    assert_eq!(site.ask("explore", question("")), json!({ "missing": ["own"] }));
    let own = site.post("read", b"11-15 23-19 9-14 22-17 1-0")["document"].take();
    site.ask("index", json!([["own", [own]]]));
    let found = site.ask("explore", question(""));
    assert_eq!(each(&each(&found["next"], "shape"), "text"), json!(["22-17", "27-23"]));
    assert_eq!(each(&each(&found["next"], "results"), "first_wins"), json!([1, 0]));
    let hit = json!({ "key": "file", "place": 1, "ply": 3, "reversed": false });
    assert_eq!(site.ask("explore", question("long asa"))["games"], json!([hit]));
}

#[test]
fn analysis_a_move_on_starts_warm() {
    let page = Page::new(Default::default());
    let nodes_to_depth_ten = |asker: u64, moves: &[&str]| {
        let game = game("checkers", None, moves);
        let study =
            json!({ "asker": asker, "game": game, "lines": 1, "seconds": 600, "threat": false });
        let (control, nodes) = (Control::default(), Cell::new(None));
        let watch = |line: String| {
            let found: Value = serde_json::from_str(&line).unwrap();
            let depth = found["depth"].as_u64().unwrap();
            if depth >= 10 {
                nodes.set(nodes.get().or(found["nodes"].as_u64()));
            }
            if depth >= 12 {
                control.stop();
            }
        };
        page.answer("analyse", study.to_string().as_bytes(), &control, watch).unwrap();
        nodes.get().unwrap()
    };
    // The capture is forced, so the first search has been everywhere that the second goes.
    let line = ["11-15", "22-18", "15x22"];
    nodes_to_depth_ten(1, &line[..2]);
    let (cold, warm) = (nodes_to_depth_ten(2, &line), nodes_to_depth_ten(1, &line));
    assert!(2 * warm < cold, "{warm} nodes warm, and {cold} cold");
}
