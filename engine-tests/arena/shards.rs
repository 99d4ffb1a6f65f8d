//! `--shard` and `merge`.

use super::workspace::{RIVALS, Workspace, untimed};

/// Runs each shard, and keeps its output in `NAME/I.json`. `{}` in the line stands for `NAME/I`.
fn run_shards(here: &Workspace, name: &str, count: u32, line: &str) {
    for shard in 1..=count {
        let line = line.replace("{}", &format!("{name}/{shard}"));
        let run = here.run(&format!("{line} --shard {shard}/{count} --json")).success();
        here.write(&format!("{name}/{shard}.json"), &run.get_output().stdout);
    }
}

#[test]
fn merged_shards_are_the_unsharded_match() {
    let test = "checkers --hash 1 --engine depth=5 --engine depth=1 --sprt 0,150 --games 40";
    for (flags, count) in [
        (format!("{RIVALS} --games 11"), 4),
        (format!("{RIVALS} --games 3 --engine depth=2"), 4),
        (format!("{RIVALS} --games 2"), 3),
        (test.to_owned(), 3),
    ] {
        let here = Workspace::new();
        let whole = untimed(here.json(&format!("match {flags} --out whole")));
        run_shards(&here, "s", count, &format!("match {flags} --out {{}}"));
        assert_eq!(untimed(here.json("merge s --out merged")), whole, "{flags}");
        assert_eq!(here.read("merged/games.pdn"), here.read("whole/games.pdn"));
        assert_eq!(here.read("merged/match.json"), here.read("whole/match.json"));
        let files: String = (1..=count).rev().map(|shard| format!(" s/{shard}.json")).collect();
        assert_eq!(untimed(here.json(&format!("merge{files}"))), whole);
        assert_eq!(untimed(here.json(&format!("match {flags} --out merged --resume"))), whole);
    }
}

#[test]
fn merged_shards_are_the_unsharded_count() {
    for count in
        ["checkers 8", "checkers 7 --divide", "checkers 0", "phutball 3 --size 5 --distinct"]
    {
        let (here, line) = (Workspace::new(), format!("perft {count} --hash 1"));
        run_shards(&here, "s", 3, &line);
        let (whole, merged) = (here.json(&line), here.json("merge s"));
        assert_eq!((&merged["nodes"], &merged["divide"]), (&whole["nodes"], &whole["divide"]));
    }
}

#[test]
fn counts_past_64_bits_add_up_exactly() {
    let here = Workspace::new();
    run_shards(&here, "s", 2, "perft checkers 0 --hash 0");
    let large =
        here.read("s/2.json").replace("\"nodes\":0", &format!("\"nodes\":{}", 1u128 << 100));
    here.write("s/2.json", large);
    let output = here.run("merge s --json").success().get_output().stdout.clone();
    assert!(String::from_utf8(output).unwrap().contains(&((1u128 << 100) + 1).to_string()));
}

#[test]
fn shards_that_make_no_whole_are_refused() {
    let here = Workspace::new();
    let games = format!("match {RIVALS} --games 8 --out {{}}");
    run_shards(&here, "m", 2, &games);
    run_shards(&here, "thirds", 3, &games);
    run_shards(&here, "seeded", 2, &format!("{games} --seed 5"));
    run_shards(&here, "p", 3, "perft checkers 5 --hash 1");
    run_shards(&here, "deeper", 3, "perft checkers 6 --hash 1");
    run_shards(&here, "moved", 3, "perft checkers 5 --hash 1 --moves 11-15");
    here.write(
        "stopped.json",
        here.read("p/3.json").replace("\"nodes\":", "\"nodes\":null,\"at_least\":"),
    );
    here.write("empty.json", "");
    for (paths, cause) in [
        ("m/1", "shard 2/2 is missing (1 missing in all): m/1 is shard 1/2"),
        ("m/1 m/2 m/1.json", "shard 1/2 is repeated: m/1 is shard 1/2, m/1.json is shard 1/2"),
        ("m/1 thirds/2", "different splits: m/1 is shard 1/2, thirds/2 is shard 2/3"),
        ("m/1 seeded/2", "seed is 5, not 1"),
        ("m/1.json m/2.json --out x", "no moves"),
        ("m/1 p/2.json", "m/1 is of a match, and p/2.json of a count"),
        ("p/1.json p/3.json", "shard 2/3 is missing"),
        ("p/1.json p/1.json", "is repeated: p/1.json is shard 1/3"),
        ("p p/2.json", "shard 2/3 is repeated"),
        ("p/1.json p/2.json deeper/3.json", "the depth is 6, not 5"),
        ("p/1.json p/2.json moved/3.json", "the position is"),
        ("p/1.json p/2.json stopped.json", "stopped.json is unfinished"),
        ("empty.json", "empty.json: it is empty"),
        ("m/1/games.pdn", "games.pdn is not"),
        ("absent", "cannot read absent"),
    ] {
        here.refuses(&format!("merge {paths}"), 1, cause);
    }
    here.run("merge thirds --out thirds/whole").success();
    here.refuses("merge thirds", 1, "whole is a whole run");
    let journal = here.read("m/2/journal.jsonl");
    here.write("m/2/journal.jsonl", &journal[..journal.len() - 9]);
    here.refuses("merge m", 1, "game 8 is missing");
}
