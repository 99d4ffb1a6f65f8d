//! A report claims no more than its games show, and says which engine is which.

use saltus::arena::{EngineSpec, Plan};
use saltus::engine::{GameKind, Variant};
use saltus::game::Limits;
use serde_json::json;

use super::workspace::{RIVALS, Workspace};

/// The text that `merge` prints for wins and losses of the first engine, all in distinct games.
fn report_of(results: &str) -> String {
    let entrants = EngineSpec::entrants(
        &[Default::default(), Default::default()],
        GameKind::Checkers,
        Limits::depth(1),
    );
    let plan = Plan::new(Variant::Checkers, entrants.unwrap(), results.len() as u32);
    let mut shard = plan.blank_standings().unwrap().to_json(true);
    let idle =
        json!({"moves": 0, "micros": 0, "longest_micros": 0, "nodes": 0, "counted_micros": 0});
    let games = (1..).zip(results.chars()).map(|(game, result)| {
        let winner = if (result == 'W') == (game % 2 == 1) { "first" } else { "second" };
        json!({"game": game, "winner": winner, "ending": "won", "plies": 9, "effort": [idle, idle], "fingerprint": game})
    });
    shard["results"] = games.collect();
    let here = Workspace::new();
    here.write("1.json", shard.to_string());
    String::from_utf8(here.run("merge 1.json").success().get_output().stdout.clone()).unwrap()
}

#[test]
fn an_interval_is_shown_by_its_ends() {
    for (results, shown) in [
        ("WLWLWLWWWWWWWWWWWWWW", "+17 -3 =0 (85.0%), Elo +301 (95%: +154 to +838)\n"),
        ("WWWWWWWWWWWWWWWWWWWW", "Elo +645 (95%: at least +183)\n"),
        ("LLLLLLLLLLLLLLLLLLLL", "Elo -645 (95%: at most -183)\n"),
        ("WW", "Elo unknown from so few games\n"),
    ] {
        let report = report_of(results);
        assert!(report.contains(shown), "{report}");
    }
}

#[test]
fn repeated_games_add_no_precision() {
    let here = Workspace::new();
    here.write("book.txt", "11-15 22-18\n9-14\n9-13\n12-16\n10-15\n");
    let line = format!("match {RIVALS} --openings book.txt");
    let [once, thrice] = [10, 30].map(|games| here.json(&format!("{line} --games {games}")));
    for part in [&thrice, &thrice["engines"][1], &thrice["pairings"][0]] {
        assert_eq!((&part["games"], &part["distinct_games"]), (&json!(30), &json!(10)));
    }
    for figure in ["/elo", "/elo_error", "/elo_interval/0"] {
        let [once, thrice] =
            [&once, &thrice].map(|it| it.pointer(figure).unwrap().as_f64().unwrap());
        assert!((once - thrice).abs() < 1e-6, "{figure}: {once} and {thrice}");
    }
}

#[test]
fn two_distinct_games_give_no_bound_and_decide_no_test() {
    let here = Workspace::new();
    let outsider = format!(
        "cmd='{}' ugi checkers --endgames none --hash 1,depth=1",
        env!("CARGO_BIN_EXE_saltus")
    );
    let engines = format!("--engine depth=2 --engine {}", shlex::try_quote(&outsider).unwrap());
    // Black wins at once, so each engine wins one game of a pair, and that would soon accept H0.
    let line =
        format!("match checkers --hash 1 --position B:W18:B14 {engines} --sprt 50,200 --out m");
    let report = here.json(&line);
    assert_eq!((&report["games"], &report["distinct_games"]), (&json!(102), &json!(1)));
    assert_eq!(
        (&report["elo_interval"], &report["sprt"]["accepted"]),
        (&json!([null, null]), &json!(null))
    );
    let text =
        String::from_utf8(here.run("merge m").success().get_output().stdout.clone()).unwrap();
    assert!(
        text.contains("in 1 distinct game, Elo unknown") && text.contains("only repeat"),
        "{text}"
    );
}

#[test]
fn engines_are_named_by_what_differs() {
    for (specs, wanted) in [
        (&["name=a", "level=1", "level=2"][..], &["a", "saltus level=1", "saltus level=2"][..]),
        (&["hash=1,nodes=9", "nodes=5,hash=1"], &["saltus nodes=9", "saltus nodes=5"]),
        (&["depth=2", "depth=2", ""], &["saltus depth=2-1", "saltus depth=2-2", "saltus"]),
        (&["", ""], &["saltus-1", "saltus-2"]),
        (&["cmd=/bin/saltus hub", "", "cmd=scan"], &["saltus hub", "saltus", "scan"]),
        (&["cmd=old/e ugi", "cmd=new/e ugi"], &["e old/e", "e new/e"]),
        (&["cmd=e,option.Net=/a/1.nn", "cmd=e"], &["e option.Net=1.nn", "e"]),
    ] {
        let specs = Vec::from_iter(specs.iter().map(|spec| spec.parse().unwrap()));
        let entrants = EngineSpec::entrants(&specs, GameKind::Checkers, Limits::depth(1)).unwrap();
        assert_eq!(Vec::from_iter(entrants.iter().map(|it| &*it.name)), wanted);
    }
}
