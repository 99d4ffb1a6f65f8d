//! `saltus endgame`, `--endgames` and the cache, as a user meets them.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::tempdir;

use super::{FOUR, contents, four};
use crate::support::{json, refusal, saltus};

const FIRST_POSITION: [&str; 3] = ["checkers", "--position", "W:WK19,K23:B12,K28"];

fn with_cache(cache: &Path, command: &str, flags: &[&str]) -> Value {
    let args = [&[command], &FIRST_POSITION[..], flags, &["--json"]].concat();
    let run = saltus(&args).env("SALTUS_CACHE", cache).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn start_build(folder: &Path) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_saltus"));
    command.args(["endgame", "build", "checkers", "--pieces", "4", "--dir"]).arg(folder);
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn small_endings_are_perfect_with_no_set_up_and_the_cache_mends_itself() {
    let cache = tempdir().unwrap();
    let folder = cache.path().join("endgames");
    for flags in [["--depth", "5"], ["--nodes", "999"], ["--endgames", "none"]] {
        let flags = [&flags[..], &["--time", "50ms"]].concat();
        // The search alone may prove a slow win, but only the tables know the shortest.
        assert_eq!(with_cache(cache.path(), "best", &flags)["exact"], false);
        assert!(!folder.exists());
    }
    let perfect = with_cache(cache.path(), "best", &[]);
    assert_eq!((&perfect["win_in"], &perfect["exact"]), (&61.into(), &true.into()));
    assert_eq!(with_cache(cache.path(), "best", &["--depth", "5"])["win_in"], Value::Null);
    fs::write(folder.join("1m1k-0m2k.wdl"), "not a table").unwrap();
    assert_eq!(with_cache(cache.path(), "solve", &[])["plies"], 61);
    assert!(contents(&folder) == contents(&FOUR.0));
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(with_cache(file.path(), "best", &[])["win_in"], 61);
}

#[test]
fn named_tables_are_used_at_any_limit() {
    let answer =
        json(&[&["best"], &FIRST_POSITION[..], &["--depth", "1", "--endgames", four()]].concat());
    assert_eq!((&answer["win_in"], &answer["exact"]), (&61.into(), &true.into()));
}

#[test]
fn a_folder_without_tables_is_refused_by_every_command() {
    let folder = tempdir().unwrap();
    for folder in [folder.path().to_owned(), folder.path().join("absent")] {
        let folder = folder.to_str().unwrap();
        for command in ["best", "solve", "ugi", "match"] {
            assert!(refusal(&[command, "checkers", "--endgames", folder]).contains(folder));
        }
        assert!(refusal(&["hub", "--endgames", folder]).contains(folder));
        assert!(refusal(&["endgame", "verify", "checkers", "--dir", folder]).contains(folder));
    }
}

#[test]
fn both_protocols_have_the_option() {
    let hear = |args: &[&str], script: String| {
        let run = saltus(args).args(["--endgames", "none"]).write_stdin(script).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    let (folder, fen) = (four(), FIRST_POSITION[2]);
    let script =
        format!("setoption name Endgames value {folder}\nposition fen {fen}\ngo depth 1\n");
    assert!(hear(&["ugi", "checkers"], script).contains("score mate 31"));
    let said = hear(&["hub"], "hub\nset-param name=endgames value=absent\n".to_owned());
    assert!(
        said.contains("param name=endgames value=none") && said.contains("cannot use absent"),
        "{said}"
    );
}

#[test]
fn only_the_engine_with_tables_converts_in_a_match() {
    let with_tables = format!("endgames={}", four());
    let flags = ["--games", "2", "--depth", "2", "--engine", &with_tables];
    let score = json(&[&["match"], &FIRST_POSITION[..], &flags].concat());
    assert_eq!((&score["wins"], &score["draws"]), (&1.into(), &1.into()));
}

#[test]
fn a_killed_build_is_finished_by_two_at_once() {
    let folder = tempdir().unwrap();
    let mut first = start_build(folder.path());
    while !folder.path().join("0m1k-0m3k.wdl").exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    for mut build in [start_build(folder.path()), start_build(folder.path())] {
        assert!(build.wait().unwrap().success());
    }
    assert!(contents(folder.path()) == contents(&FOUR.0));
}

#[test]
fn verify_counts_and_wants_all_that_it_is_asked_for() {
    let answer = json(&["endgame", "verify", "checkers", "--dir", four(), "--pieces", "2"]);
    assert_eq!((&answer["valid"], &answer["counts"][0]["draws"]), (&true.into(), &2370.into()));
    assert!(
        refusal(&["endgame", "verify", "--dir", four(), "--pieces", "5"]).contains("is missing")
    );
    let run = saltus(&["endgame", "verify", "--dir", four(), "--pieces", "5", "--json"]).assert();
    let answer: Value = serde_json::from_slice(&run.code(1).get_output().stdout).unwrap();
    assert!(answer["valid"] == false && answer["error"].to_string().contains("is missing"));
}

#[test]
fn a_damaged_larger_table_in_the_cache_is_named_even_with_no_time_to_build() {
    let cache = tempdir().unwrap();
    let folder = cache.path().join("endgames");
    fs::create_dir(&folder).unwrap();
    for (name, bytes) in contents(&FOUR.0) {
        fs::write(folder.join(name), bytes).unwrap();
    }
    fs::write(folder.join("0m2k-0m3k.wdl"), "not a table").unwrap();
    let args = [&["best"], &FIRST_POSITION[..], &["--time", "200ms"]].concat();
    let run = saltus(&args).env("SALTUS_CACHE", cache.path()).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("0m2k-0m3k.wdl"));
}

#[test]
fn the_portable_code_builds_the_same_files() {
    let folder = tempdir().unwrap();
    let mut build = saltus(&["endgame", "build", "--pieces", "4", "--threads", "1", "--dir"]);
    build.arg(folder.path()).env("SALTUS_CPU", "portable").assert().success();
    assert!(contents(folder.path()) == contents(&FOUR.0));
}

#[test]
fn a_material_comes_with_all_that_it_leads_to_and_serves_the_engine() {
    let folder = tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    json(&["endgame", "build", "checkers", "--material", "0m2k-1m0k", "--dir", dir]);
    let (files, fresh) = (contents(folder.path()), contents(&FOUR.0));
    let names = Vec::from_iter(files.iter().filter_map(|(name, _)| name.strip_suffix(".wdl")));
    assert_eq!(names, ["0m1k-0m1k", "0m1k-0m2k", "0m1k-1m0k", "0m2k-1m0k"]);
    assert!(files.iter().all(|file| fresh.contains(file)));
    assert_eq!(json(&["endgame", "verify", "--dir", dir])["valid"], true);
    let solve =
        |fen| json(&["solve", "checkers", "--position", fen, "--endgames", dir, "--nodes", "9"]);
    assert_eq!(solve("W:WK6,K9:BK15")["plies"], 27);
    assert_eq!(solve("W:W30,31:B1")["result"], "unknown");
    for material in ["", "4k-4k", "0m0k-0m1k", "0m5k-0m4k", "0m1k-0m1k-0m1k", "0m99999999999k-1m0k"]
    {
        saltus(&["endgame", "build", "--material", material, "--dir", dir]).assert().code(2);
    }
}

#[test]
fn shards_make_the_same_files_one_after_another_or_all_at_once() {
    let start = |folder: &Path, shard: u32| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_saltus"));
        command.args([
            "endgame",
            "build",
            "--pieces",
            "3",
            "--shard",
            &format!("{shard}/4"),
            "--dir",
        ]);
        command.arg(folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let (in_turn, at_once, whole) = (tempdir().unwrap(), tempdir().unwrap(), tempdir().unwrap());
    super::build(whole.path(), 3);
    for shard in [3, 2, 4, 1] {
        assert!(contents(in_turn.path()).len() < contents(whole.path()).len());
        assert!(start(in_turn.path(), shard).wait().unwrap().success());
    }
    for mut shard in [1, 2, 3, 4].map(|shard| start(at_once.path(), shard)) {
        assert!(shard.wait().unwrap().success());
    }
    assert!(contents(in_turn.path()) == contents(whole.path()));
    assert!(contents(at_once.path()) == contents(whole.path()));
}
