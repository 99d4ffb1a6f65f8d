//! Saving and resuming.

use super::workspace::{RIVALS, Workspace, untimed};
use crate::support::{case_path, json};

// On Windows a locked journal cannot be watched.
#[cfg(unix)]
#[test]
fn a_killed_match_loses_no_game_and_counts_none_twice() {
    let here = Workspace::new();
    let line = format!("match {RIVALS} --games 60 --concurrency 3");
    let unbroken = here.json(&format!("{line} --out unbroken"));
    let mut finished = String::new();
    for games in [0, 1, 7, 20, 21, 45] {
        let mut runner = here.spawn(&format!("{line} --out m --resume"));
        here.await_lines("m/journal.jsonl", games);
        runner.kill().unwrap();
        runner.wait().unwrap();
        let journal = here.read("m/journal.jsonl");
        assert!(journal.starts_with(&finished));
        finished = journal[..journal.rfind('\n').map_or(0, |end| end + 1)].to_owned();
    }
    assert_eq!(untimed(here.json(&format!("{line} --out m --resume"))), untimed(unbroken));
    assert!(here.read("m/journal.jsonl").starts_with(&finished));
    assert_eq!(here.read("m/games.pdn"), here.read("unbroken/games.pdn"));
}

#[test]
fn a_write_that_was_cut_short_is_made_again() {
    let here = Workspace::new();
    let line = format!("match {RIVALS} --games 3 --out m --resume");
    let report = untimed(here.json(&line));
    let (journal, records) = (here.read("m/journal.jsonl"), here.read("m/games.pdn"));
    let first_line = journal.find('\n').unwrap();
    for cut in [1, first_line, first_line + 1, first_line + 2, journal.len() - 1, journal.len()] {
        here.write("m/journal.jsonl", &journal[..cut]);
        here.write("m/games.pdn", &records[..100]);
        assert_eq!(untimed(here.json(&line)), report, "cut at {cut}");
        assert_eq!(here.read("m/games.pdn"), records);
        assert_eq!(here.read("m/journal.jsonl").lines().count(), 3);
    }
}

#[test]
fn a_match_can_be_extended() {
    let here = Workspace::new();
    let line = format!("match {RIVALS} --engine depth=2");
    here.json(&format!("{line} --games 3 --out m"));
    let extended = here.json(&format!("{line} --games 6 --out m --resume"));
    assert_eq!(untimed(extended), untimed(here.json(&format!("{line} --games 6 --out whole"))));
    assert_eq!(here.read("m/games.pdn"), here.read("whole/games.pdn"));
}

#[test]
fn saved_games_are_never_overwritten() {
    let here = Workspace::new();
    let line = format!("match {RIVALS} --out m");
    here.json(&format!("{line} --games 4"));
    let saved =
        || ["match.json", "journal.jsonl", "games.pdn"].map(|f| here.read(&format!("m/{f}")));
    let before = saved();
    here.refuses(&format!("{line} --games 4"), 1, "--resume");
    here.refuses(&format!("{line} --games 2 --resume"), 1, "games is 4, not 2");
    here.refuses(&format!("{line} --games 4 --resume --seed 7"), 1, "seed is 1, not 7");
    here.refuses(&format!("{line} --games 4 --resume --threads 2"), 1, "engines #1 setup");
    here.refuses("merge m --out m", 1, "already holds games");
    assert_eq!(saved(), before);

    let resume = format!("{line} --games 4 --resume");
    let [_, journal, records] = before;
    here.write("m/journal.jsonl", journal.repeat(2));
    here.refuses(&resume, 1, "line 5: game 1 is there twice");
    here.write("m/journal.jsonl", journal.replacen("winner", "winter", 1));
    here.refuses(&resume, 1, "journal.jsonl: line 1");
    here.write("m/journal.jsonl", "");
    here.refuses(&resume, 1, "missing or empty");
    assert_eq!(here.read("m/games.pdn"), records);

    here.write("mine/games.pdn", "1. 11-15 *");
    here.refuses("match checkers --out mine", 1, "already holds games");
}

#[cfg(unix)]
#[test]
fn two_matches_cannot_share_a_folder() {
    let here = Workspace::new();
    let line = format!("match {RIVALS} --games 1000000 --out m --resume");
    let mut first = here.spawn(&line);
    here.await_lines("m/journal.jsonl", 1);
    let second = here.run(&line);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(String::from_utf8_lossy(&second.code(1).get_output().stderr).contains("in use"));
}

#[test]
fn a_mistyped_engine_does_not_spoil_the_folder() {
    let here = Workspace::new();
    here.refuses("match checkers --engine cmd=./absent --out m", 1, "./absent");
    assert_eq!(here.json(&format!("match {RIVALS} --games 2 --out m"))["games"], 2);
}

#[test]
fn the_first_format_still_opens() {
    let path = |name: &str| case_path("shards-1").join(name).to_str().unwrap().to_owned();
    let report = json(&["merge", &path("match")]);
    assert_eq!((&report["wins"], &report["losses"]), (&1.into(), &1.into()));
    assert_eq!(report["distinct_games"], 1);
    assert_eq!(json(&["merge", &path("fingerprints")])["distinct_games"], 2);
    assert_eq!(json(&["merge", &path("perft")])["nodes"], 302);

    let report = json(&["merge", &path("results")]);
    assert_eq!((&report["wins"], &report["engines"][1]["replayed"]), (&4.into(), &4.into()));
    assert_eq!(format!("{:.4}", report["sprt"]["llr"].as_f64().unwrap()), "0.0797");
    assert!(report["distinct_games"].is_null());
}

#[test]
fn a_saved_match_keeps_the_names_that_it_began_with() {
    let here = Workspace::new();
    let line = "match checkers --hash 1 --out m --resume";
    here.json(&format!(
        "{line} --games 2 --engine name=saltus-1,depth=1 --engine name=saltus-2,depth=2"
    ));
    here.json(&format!("{line} --games 4 --engine depth=1 --engine depth=2"));
    assert_eq!(here.tags("m", "Black")[2..], ["saltus-1", "saltus-2"]);
}

#[test]
fn what_a_user_types_into_the_games_is_kept() {
    let annotate = |games: &str| {
        let games = games.replace("[Round \"2\"]\n", "[Round \"2\"]\n[Site \"Café\"]\n");
        let games = games.replace("[Round \"1\"]\n", "[Round \"1\"]\n[Annotator \"me\"]\n");
        let games = games.replacen("{book}", "{book} {dubious,\n[%clk 0:01]\nI think} $6", 1);
        let mine = "*\n\nRemember this.\n\n[Event \"mine\"]\n1. 11-15 *\n\n";
        format!("My match\n\n{}", games.replacen("*\n\n", mine, 1))
    };
    let here = Workspace::new();
    let line = format!("match {RIVALS} --resume");
    here.json(&format!("{line} --games 4 --out whole"));
    let wanted = annotate(&here.read("whole/games.pdn"));

    here.json(&format!("{line} --games 2 --out m"));
    let typed = format!("\u{feff}{}", annotate(&here.read("m/games.pdn")).replace('\n', "\r\n"));
    here.write("m/games.pdn", Vec::from_iter(typed.encode_utf16().flat_map(u16::to_le_bytes)));
    for _ in 0..2 {
        here.json(&format!("{line} --games 4 --out m"));
        assert_eq!(here.read("m/games.pdn"), wanted);
    }

    (1..=2).for_each(|i| drop(here.json(&format!("{line} --games 4 --shard {i}/2 --out s/{i}"))));
    here.write("s/1/games.pdn", annotate(&here.read("s/1/games.pdn")));
    here.json("merge s --out merged");
    assert_eq!(here.read("merged/games.pdn"), wanted);

    // A game whose moves were changed is the user's own, and the match's comes back before it.
    here.write("m/games.pdn", wanted.replacen("\n1. ", "\n1. 1-32 ", 1));
    here.json(&format!("{line} --games 4 --out m"));
    assert_eq!(here.tags("m", "Round"), ["1", "1", "2", "3", "4"]);
    assert!(here.read("m/games.pdn").contains("1. 1-32 "));
}

#[test]
fn a_journal_that_its_moves_do_not_bear_out_is_refused() {
    let here = Workspace::new();
    let line = "match checkers --position B:W18:B14 --games 1 --depth 1 --hash 1 --out m --resume";
    here.json(line);
    let (journal, winner) = (here.read("m/journal.jsonl"), (r#":"first""#, r#":"second""#));
    let crash = [(r#":"won""#, r#":"crash""#), ("won by the rules", "forfeit by crash")];
    for (edits, cause) in [
        (&[winner][..], "contradicts its result"),
        (&[winner, ("1-0", "0-1")], "contradicts its result"),
        (&[(r#":"first""#, ":null")], "contradicts its result"),
        (&crash, "contradicts its result"),
        (&[("14x23", "14-17")], "`14-17` is illegal"),
        (&[("1. 14x23", "")], "contradicts its length"),
        (&[(r#"Round \"1"#, r#"Round \"2"#)], "contradicts its number"),
    ] {
        let edited = edits.iter().fold(journal.clone(), |text, (from, to)| text.replace(from, to));
        here.write("m/journal.jsonl", edited);
        here.refuses("merge m", 1, cause);
        here.refuses(line, 1, cause);
    }
}

#[test]
fn a_later_format_is_refused_by_its_number() {
    let here = Workspace::new();
    here.write("m/match.json", r#"{"format": 3}"#);
    here.write("games.json", r#"{"match": {"format": 3}}"#);
    here.write("count.json", r#"{"perft": {"format": 2}}"#);
    for (path, format) in [("m", 3), ("games.json", 3), ("count.json", 2)] {
        here.refuses(&format!("merge {path}"), 1, &format!("format {format} needs a newer saltus"));
    }
}

#[test]
fn a_saved_test_is_checked_as_a_new_one_is() {
    let here = Workspace::new();
    let shard = std::fs::read_to_string(case_path("shards-1/results/1.json")).unwrap();
    here.write("1.json", shard.replace(r#""alpha":0.05"#, r#""alpha":-1"#));
    here.refuses("merge 1.json", 1, "alpha and beta must be above 0");
}

#[test]
fn a_journal_that_an_editor_has_saved_is_read_or_left_alone() {
    let here = Workspace::new();
    let line = format!("match {RIVALS} --games 2 --out m --resume");
    let report = here.json(&line);
    let (journal, records) = (here.read("m/journal.jsonl"), here.read("m/games.pdn"));
    here.write("m/journal.jsonl", format!("\u{feff}{}", journal.replace('\n', " \r\n\r\n")));
    assert_eq!((here.json(&line), here.read("m/games.pdn")), (report, records));
    let wide = journal.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (saved, cause) in [(journal.replace('\n', "\r").into_bytes(), "lone CR"), (wide, "line 1")]
    {
        here.write("m/journal.jsonl", &saved);
        here.refuses(&line, 1, cause);
        assert_eq!(std::fs::read(here.path("m/journal.jsonl")).unwrap(), saved);
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_found_out_before_play() {
    let here = Workspace::new();
    here.write("file", "mine");
    here.refuses("match checkers --time 1h --out file/m", 1, "cannot write file/m");
    assert_eq!(here.read("file"), "mine");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games_to_go_on_from() {
    let here = Workspace::new();
    let line = format!("match {RIVALS} --games 12");
    let whole = untimed(here.json(&format!("{line} --out whole")));
    here.refuses_when_full(&format!("{line} --out m"), "cannot write m/journal.jsonl");
    let (journal, records) = (here.read("m/journal.jsonl"), here.read("m/games.pdn"));
    assert!(journal.ends_with('\n') && here.read("whole/games.pdn").starts_with(&records));
    assert_eq!(here.tags("m", "Round").len(), journal.lines().count());
    assert_eq!(untimed(here.json(&format!("{line} --out m --resume"))), whole);

    // Neither a resumed match nor a merge spoils a folder that it cannot fill.
    here.refuses_when_full(&format!("{line} --out m --resume"), "cannot write m/games.pdn");
    assert_eq!(here.read("m/games.pdn"), here.read("whole/games.pdn"));
    here.refuses_when_full("merge m --out copy", "cannot write copy/journal.jsonl");
    assert_eq!(untimed(here.json("merge m --out copy")), whole);
}

/// The checksum is the one in a folder that the first release wrote.
#[test]
fn a_list_that_spells_out_the_start_keeps_its_checksum() {
    let list = "B:W21-32:B1-12 moves 11-15\n".as_bytes();
    let file = saltus::openings::read(list, &saltus::engine::Variant::Checkers, false).unwrap();
    let deck = saltus::arena::Deck::new("list", file.openings);
    assert_eq!(deck.to_string(), "list (1 shuffled, checksum 860f4760)");
}
