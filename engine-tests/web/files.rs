//! Opening and saving.

use saltus::record::Reader;
use serde_json::json;

use super::{Site, assert_error, each};

const CHECKERS: &str = include_str!("../../examples/checkers/games.pdn");
const PHUTBALL: &str = include_str!("../record/phutball-v1.pdn");

#[test]
fn a_game_is_saved_as_it_was_opened() {
    let site = Site::new();
    for file in [CHECKERS, PHUTBALL, "11-15 {before} (9-13) {after} $14 *"] {
        let opened = site.post("open", file.as_bytes());
        let originals: Vec<_> = Reader::new(file.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(opened.as_array().unwrap().len(), originals.len());
        for (index, original) in originals.iter().enumerate() {
            let text = site.ask("save", opened[index]["document"].clone());
            let saved = Reader::new(text.as_str().unwrap().as_bytes()).next().unwrap().unwrap();
            assert_eq!(saved.main_line, original.main_line);
            assert!(original.tags().all(|(name, value)| saved.tag(name) == Some(value)), "{text}");
        }
    }
}

#[test]
fn encodings_and_line_endings_do_not_matter() {
    let site = Site::new();
    for text in [CHECKERS, PHUTBALL, "3\n1ox\n3\nu\n"] {
        let windows = format!("\u{feff}\r\n  {}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let plain = site.post("open", text.as_bytes());
        assert!(plain.is_array());
        assert_eq!(site.post("open", windows.as_bytes()), plain);
        assert_eq!(site.post("open", &wide), plain);
    }
}

#[test]
fn pasted_text_is_known_by_its_form() {
    let site = Site::new();
    for (text, game, position, moves) in [
        ("3/1ox/3 d", "phutball", Some("3/1ox/3 d"), json!([])),
        ("...\n.ox\n...\nd", "phutball", Some("3/1ox/3 d"), json!([])),
        ("w:wk19:b12.", "checkers", Some("W:WK19:B12"), json!([])),
        ("[FEN \"W:WK19:B12\"]", "checkers", Some("W:WK19:B12"), json!([])),
        ("1. h11 N", "phutball", None, json!(["h11", "h10-h12"])),
        ("h11 h9", "phutball", None, json!(["h11", "h9"])),
        ("11-15 22-18 1/2-1/2", "checkers", None, json!(["11-15", "22-18"])),
    ] {
        let document = &site.post("open", text.as_bytes())[0]["document"];
        assert_eq!(document["start"]["game"], game, "{text}");
        assert_eq!(document["start"]["position"], json!(position), "{text}");
        assert_eq!(each(&document["line"]["plies"], "text"), moves, "{text}");
    }
    for (text, cause) in [("3/1o/3 u", "row 2 from the top"), ("B:W33:B1", "square 33")] {
        let opened = &site.post("open", text.as_bytes())[0];
        assert!(opened["document"].is_null() && opened["fault"].as_str().unwrap().contains(cause));
    }
}

#[test]
fn a_faulty_game_opens_as_far_as_it_is_legal() {
    let opened = Site::new().post("open", b"1. 11-15 22-18 2. 8-11 *");
    assert_eq!(each(&opened[0]["document"]["line"]["plies"], "text"), json!(["11-15", "22-18"]));
    assert!(opened[0]["fault"].as_str().unwrap().contains("ply 3"));
}

#[test]
fn a_finished_game_is_saved_with_its_result() {
    let site = Site::new();
    let opened = site.post("open", b"[GameType \"Phutball\"] [Size \"5x3\"] b4 N *");
    let text = site.ask("save", opened[0]["document"].clone());
    assert!(text.as_str().unwrap().contains("[Result \"1-0\"]"), "{text}");
}

#[test]
fn a_peg_game_is_sent_to_where_it_opens() {
    let site = Site::new();
    let opened = site.post("open", include_bytes!("../record/pegs-v1.pdn"));
    assert!(opened[0]["fault"].as_str().unwrap().contains("`saltus play pegs --file PATH`"));
    let toml = include_bytes!("../../examples/pegs/small.toml");
    assert_error(&site.post("open", toml), "paste it into the k-Peg view");
}

#[test]
fn a_game_is_not_saved_with_more_tags_than_can_be_read() {
    let tags: Vec<_> = (0..1001).map(|number| [format!("T{number}"), String::new()]).collect();
    let line = json!({ "comments": [], "plies": [] });
    let document = json!({ "start": { "game": "checkers" }, "tags": tags, "line": line });
    Site::new().assert_refuses("save", document, "up to 1000 tags");
}

#[test]
fn variations_are_saved_up_to_thirty_deep() {
    let site = Site::new();
    let save = |depth| {
        let line = (0..=depth).fold(json!([]), |variations, _| {
            let ply = json!({ "text": "11-15", "mark": "", "notes": variations });
            json!([{ "comments": [], "plies": [ply] }])
        });
        let document = json!({ "start": { "game": "checkers" }, "tags": [], "line": line[0] });
        site.post("save", document.to_string().as_bytes())
    };
    assert_eq!(save(30).as_str().unwrap().matches('(').count(), 30);
    assert_error(&save(31), "nested up to 30 deep");
}
