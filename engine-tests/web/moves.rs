//! Entering moves, and what the engine says of them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Site, each, game};
use crate::support;

/// Every move that can be entered by going on from `path`.
fn enter_all(site: &Site, game: &Value, path: &[Value], found: &mut BTreeSet<String>) {
    let entry = site.ask("entry", json!({ "game": game, "path": path }));
    let mut texts = each(&entry["shortcuts"], "text").as_array().unwrap().clone();
    texts.push(entry["stop"]["text"].clone());
    for text in texts.iter().filter(|text| text.is_string()) {
        let frame = site.ask("position", json!({ "start": game["start"], "moves": [text] }));
        assert!(frame["last"]["path"].as_array().unwrap().starts_with(path), "{text}");
        found.insert(frame["last"]["text"].as_str().unwrap().to_owned());
    }
    let next = if path.is_empty() { entry["starts"].clone() } else { each(&entry["hops"], "to") };
    for spot in next.as_array().unwrap() {
        enter_all(site, game, &[path, std::slice::from_ref(spot)].concat(), found);
    }
}

#[test]
fn exactly_the_legal_moves_can_be_entered() {
    let site = Site::new();
    for (name, position) in [
        ("phutball", "x1x/1xx/xox/1x1/x2 u"),
        ("phutball", "x1x/1xx/xox/1x1/x2 d"),
        ("phutball", "5/1x1x1/1xox1/1xx2/5 u"),
        ("checkers", "B:W21-32:B1-12"),
        ("checkers", "B:W14,15,22,23,K6:B10"),
        ("checkers", "B:W6,7,14,15,22,23:BK2"),
    ] {
        let mut entered = BTreeSet::new();
        enter_all(&site, &game(name, Some(position), &[]), &[], &mut entered);
        let legal = support::json(&["moves", name, "--position", position])["moves"].take();
        assert_eq!(entered, serde_json::from_value(legal).unwrap(), "{position}");
    }
}

#[test]
fn goals_and_own_goals_are_marked() {
    let site = Site::new();
    for (side, goals) in [("u", ["scores", "own-goal"]), ("d", ["own-goal", "scores"])] {
        let game = game("phutball", Some(&format!("3/1x1/1o1/1x1/3 {side}")), &[]);
        let entry = site.ask("entry", json!({ "game": game, "path": [[2, 3]] }));
        assert_eq!(each(&entry["hops"], "goal"), json!(goals));
        let entry = site.ask("entry", json!({ "game": game, "path": [[2, 3], [2, 1]] }));
        assert_eq!(entry["stop"]["settled"], side == "d");
        assert_eq!(entry["taken"], json!([[2, 2]]));
    }
    let lost = site.ask("position", game("phutball", Some("3/1x1/1o1/1x1/3 u"), &["S"]));
    assert_eq!(lost["ending"], json!({ "winner": 1, "reason": "by an own goal" }));
}

#[test]
fn a_square_on_which_two_captures_end_names_neither() {
    let game = game("checkers", Some("B:W14,15,22,23:B10"), &[]);
    let entry = Site::new().ask("entry", json!({ "game": game, "path": [[5, 3]] }));
    assert_eq!(entry["shortcuts"], json!([{ "to": [5, 7], "text": null }]));
}

#[test]
fn a_path_that_is_no_move_is_refused() {
    let site = Site::new();
    for name in ["phutball", "checkers"] {
        for path in
            [json!([[0, 0]]), json!([[8, 10], [i32::MAX, i32::MIN]]), json!([[8, 10], [8, 10]])]
        {
            let question = json!({ "game": game(name, None, &[]), "path": path }).to_string();
            assert_eq!(
                site.send("POST /page/entry", &site.host(), question.as_bytes()).status,
                400
            );
        }
    }
}

#[test]
fn analysis_is_for_the_first_player_and_shows_the_threat() {
    let site = Site::new();
    let study = |side| {
        let game = game("phutball", Some(&format!("5/5/5/5/2o2/2x2/2x2/2x2/5 {side}")), &[]);
        site.ask("analyse", json!({ "game": game, "lines": 1, "seconds": 1, "threat": true }))
    };
    let (winning, threatened) = (study("d"), study("u"));
    assert_eq!(winning["lines"][0]["winIn"], -1);
    assert_eq!(winning["lines"][0]["shapes"][0]["path"], json!([[3, 5], [3, 1]]));
    assert_eq!(threatened["threat"], winning["lines"][0]);
}

#[test]
fn an_ending_has_the_table_result_of_each_move() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    support::json(&["endgame", "build", "checkers", "--pieces", "2", "--dir", dir]);
    let site = Site::with_endgames(dir);
    let study = |position| {
        let game = game("checkers", Some(position), &[]);
        site.ask("analyse", json!({ "game": game, "lines": 1, "seconds": 0, "threat": false }))
    };
    // From 22 the king takes the other as it leaves its corner.
    let table = study("B:WK29:BK18")["table"].take();
    assert_eq!(table.as_array().unwrap().len(), 4);
    assert_eq!(table[0]["text"], "18-22");
    assert_eq!((&table[0]["result"], &table[0]["plies"]), (&json!("win"), &json!(3)));
    assert!(study("B:WK29,K30:BK18")["table"].is_null());
}

#[test]
fn the_engine_moves_at_every_level() {
    let site = Site::new();
    let turn = |level| {
        let game = game("checkers", None, &["11-15", "22-18"]);
        json!({ "game": game, "level": level, "seed": 1, "clock": [5000, 0] })
    };
    for level in 1..=6 {
        assert_eq!(site.ask("move", turn(level))["text"], "15x22");
    }
    site.assert_refuses("move", turn(7), "from 0 to 6");
}

#[test]
fn ballots_are_listed_with_their_moves_and_names() {
    let site = Site::new();
    let deck = site.ask("ballots", json!({ "book": "three-move" }));
    assert_eq!(deck.as_array().unwrap().len(), 156);
    assert_eq!(deck[0]["moves"], json!(["9-13", "21-17", "5-9"]));
    assert_eq!((&deck[0]["name"], &deck[0]["traditionalName"]), (&json!("1"), &json!("Edinburgh")));
    site.assert_refuses("ballots", json!({ "book": "none" }), "no deck");
}

#[test]
fn the_editor_gives_back_the_position_that_it_was_shown() {
    let site = Site::new();
    for (name, position) in [("phutball", "x2/1ox/3/2x d"), ("checkers", "W:WK1,5,32:B4,K29")] {
        let picture = site.ask("position", game(name, Some(position), &[]));
        let start = site.ask("compose", json!({ "start": { "game": name }, "picture": picture }));
        assert_eq!(start["position"], position);
    }
    let vast = json!({ "rows": 16_000, "columns": 16_000, "turn": 0, "pieces": [] });
    site.assert_refuses(
        "compose",
        json!({ "start": { "game": "phutball" }, "picture": vast }),
        "25",
    );
    let empty = json!({ "rows": 8, "columns": 8, "turn": 0, "pieces": [] });
    let question = json!({ "start": { "game": "checkers" }, "picture": empty });
    site.assert_refuses("compose", question, "would be over");
    let pieces = json!([{ "kind": "black-man", "at": [8, 8] }]);
    let picture = json!({ "rows": 8, "columns": 8, "turn": 0, "pieces": pieces });
    for (name, cause) in [("checkers", "square 29"), ("phutball", "put the ball")] {
        site.assert_refuses(
            "compose",
            json!({ "start": { "game": name }, "picture": picture }),
            cause,
        );
    }
}
