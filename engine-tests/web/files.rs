//! Opening and saving.

use saltus::record::Reader;
use serde_json::{Value, json};

use super::{Site, assert_error, each};

const CHECKERS: &str = include_str!("../../examples/checkers/games.pdn");
const PHUTBALL: &str = include_str!("../record/phutball-v1.pdn");

impl Site {
    /// Each game of a file, by way of the text that the library keeps.
    fn documents(&self, file: &[u8]) -> Vec<Value> {
        let mut lines = self.lines("open", file);
        assert_eq!(lines.pop().unwrap().get("fault"), Some(&Value::Null));
        let games = lines.iter().flat_map(|line| line["games"].as_array().unwrap());
        let read = |game: &Value| self.post("read", game["text"].as_str().unwrap().as_bytes());
        games.map(|game| read(game)["document"].take()).collect()
    }
}

#[test]
fn a_game_is_saved_as_it_was_opened() {
    let site = Site::new();
    for file in [CHECKERS, PHUTBALL, "11-15 {before} (9-13) {after} $14 *"] {
        let opened = site.documents(file.as_bytes());
        let originals: Vec<_> = Reader::new(file.as_bytes()).map(Result::unwrap).collect();
        assert_eq!(opened.len(), originals.len());
        for (index, original) in originals.iter().enumerate() {
            let text = site.ask("save", opened[index].clone());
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
        let plain = site.documents(text.as_bytes());
        assert!(plain[0].is_object());
        assert_eq!(site.documents(windows.as_bytes()), plain);
        assert_eq!(site.documents(&wide), plain);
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
        let document = &site.documents(text.as_bytes())[0];
        assert_eq!(document["start"]["game"], game, "{text}");
        assert_eq!(document["start"]["position"], json!(position), "{text}");
        assert_eq!(each(&document["line"]["plies"], "text"), moves, "{text}");
    }
    for (text, cause) in [("3/1o/3 u", "row 2 from the top"), ("B:W33:B1", "square 33")] {
        assert!(site.post("open", text.as_bytes())["fault"].as_str().unwrap().contains(cause));
        assert_error(&site.post("read", text.as_bytes()), cause);
    }
}

#[test]
fn a_faulty_game_opens_as_far_as_it_is_legal() {
    let opened = Site::new().post("read", b"1. 11-15 22-18 2. 8-11 *");
    assert_eq!(each(&opened["document"]["line"]["plies"], "text"), json!(["11-15", "22-18"]));
    assert!(opened["fault"].as_str().unwrap().contains("ply 3"));
}

#[test]
fn a_finished_game_is_saved_with_its_result() {
    let site = Site::new();
    let opened = site.post("read", b"[GameType \"Phutball\"] [Size \"5x3\"] b4 N *");
    let text = site.ask("save", opened["document"].clone());
    assert!(text.as_str().unwrap().contains("[Result \"1-0\"]"), "{text}");
}

#[test]
fn a_peg_game_or_a_formula_is_sent_to_where_it_opens() {
    let site = Site::new();
    let record = site.post("read", include_bytes!("../record/pegs-v1.pdn"));
    assert_error(&record, "`saltus play pegs --file PATH`");
    for (text, view, has_games) in [
        (include_str!("../../examples/pegs/small.toml"), Some("pegs"), false),
        (include_str!("../../examples/sat/paper.cnf"), Some("sat"), false),
        ("p cnf 15 1\n11 -15 0\n%\n0\n", Some("sat"), false),
        ("(a or b) and not c", Some("sat"), false),
        ("h11\nh9", Some("sat"), true),
        ("p cnf 3 2\n1 2 0\n", None, false),
        ("hello", None, false),
    ] {
        let opened = site.post("open", text.as_bytes());
        assert_eq!((&opened["view"], &opened["text"]), (&json!(view), &json!(text)));
        assert_eq!(opened["fault"].is_null(), has_games, "{text}");
    }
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
