//! The board's requests.

use saltus::page::Page;
use serde_json::Value;

use super::{Target, seeds};

pub(super) const TARGETS: &[Target] =
    &[Target { name: "board-requests", run: request, seeds: || seeds(REQUESTS) }];

/// The first byte chooses the route. Those that search take the same games, and numbers.
const REQUESTS: &[&str] = &[
    r#"1{"start":{"game":"phutball","size":"7x5","goal":"on-landing"},"moves":["c5","N"]}"#,
    r#"2{"book":"three-move"}"#,
    r#"3{"game":{"start":{"game":"phutball","position":"x1x/1xx/xox/1x1/x2 u"},"moves":[]},"path":[[2,3],[2,5]]}"#,
    r#"3{"game":{"start":{"game":"checkers","position":"B:W14,15,22,23:B10"},"moves":[]},"path":[[5,3]]}"#,
    r#"4{"start":{"game":"phutball"},"picture":{"rows":5,"columns":3,"turn":1,"pieces":[{"kind":"ball","at":[2,3]},{"kind":"black-king","at":[1,1]}]}}"#,
    r#"5{"start":{"game":"checkers"},"tags":[["Event","a"]],"line":{"comments":["b"],"plies":[{"text":"11-15","mark":"!","notes":[3,"c",{"comments":[],"plies":[]}]}]}}"#,
    "6[Event \"a\"] 1. 11-15 {b} 22-18 $2 (1... 23-19!?) * [GameType \"Phutball\"] h11 N *",
    "63/1ox/3 d",
    r#"7{"game":{"start":{"game":"checkers"},"moves":[]},"style":{"flipped":true,"caption":"a","monochrome":true}}"#,
    r#"8[["a",["11-15 *",{"start":{"game":"checkers"},"tags":[],"line":{"comments":[],"plies":[]}}]]]"#,
    r#"9{"game":{"start":{"game":"checkers"},"moves":[]},"keys":["a"],"words":"b","eitherColour":true}"#,
];

/// What is opened can be saved, unless it is nested deeper than a request may be.
fn request(data: &[u8]) {
    let Some((choice, body)) = data.split_first() else { return };
    let route = Page::QUICK[usize::from(choice.wrapping_sub(b'1')) % Page::QUICK.len()];
    let page = Page::new(Default::default());
    let answer = |route, body: &[u8]| page.answer(route, body, &Default::default(), |_| ());
    let Ok(json) = answer(route, body) else { return };
    if let ("read", Ok(game)) = (route, serde_json::from_str::<Value>(&json)) {
        answer("save", game["document"].to_string().as_bytes()).unwrap();
    }
}
