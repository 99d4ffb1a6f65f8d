//! `win-in-one` and `reduce sat` from the command line.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::phutball::saltus_under;
use crate::support::{json, refusal, saltus};

fn example(name: &str) -> String {
    format!("{}/examples/sat/{name}.cnf", env!("CARGO_MANIFEST_DIR"))
}

fn win_in_one(args: &[&str]) -> (Value, Value) {
    let report = json(&[&["win-in-one", "phutball"], args].concat());
    (report["win"].clone(), report["move"].clone())
}

fn printed(args: &[&str], input: &[u8]) -> String {
    let run = saltus(args).write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn reports_a_win_no_win_and_a_limit() {
    let corner = ["--position", "2x/1o1/3 u"];
    assert_eq!(win_in_one(&corner), (json!(true), json!("b2-NE")));
    let with = |flags: &[&str]| win_in_one(&[&corner, flags].concat());
    assert_eq!(with(&["--corner-exit", "no"]), (json!(false), Value::Null));
    assert_eq!(with(&["--nodes", "0"]), (Value::Null, Value::Null));
    let text = printed(&["win-in-one", "phutball"], b"");
    assert!(text.contains("no winning jump") && text.contains("nothing about who wins"), "{text}");
}

#[test]
fn plays_moves_first_on_a_board_of_any_size() {
    assert_eq!(win_in_one(&["--size", "5x99", "--moves", "ax2"]), (json!(true), json!("ax3-ax1")));
    let message = refusal(&["win-in-one", "phutball", "--moves", "h11 h11"]);
    assert!(message.contains("`h11` is illegal: a man is already on that point"), "{message}");
}

#[test]
fn a_game_drawn_by_repetition_has_no_winning_jump() {
    let position = ["--position", "3/x2/o2/3 u"];
    let after =
        |laps| win_in_one(&[&position, &["--moves", &"b2 E b2 W ".repeat(laps)][..]].concat());
    assert_eq!(after(1), (json!(true), json!("a2-a4")));
    assert_eq!(after(2), (json!(false), Value::Null));
}

#[test]
fn the_board_of_a_formula_can_be_piped_to_the_decider() {
    for (name, wins) in [("paper", true), ("all-eight", false), ("pigeons", false)] {
        let board = printed(&["reduce", "sat", &example(name)], b"");
        let report =
            printed(&["win-in-one", "phutball", "--file", "-", "--json"], board.as_bytes());
        assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["win"], wins, "{name}");
    }
}

#[test]
fn solving_reads_back_the_assignment() {
    let solve = |name, flags: &[&str]| {
        let report = json(&[&["reduce", "sat", &example(name), "--solve"], flags].concat());
        (report["satisfiable"].clone(), report["assignment"].clone())
    };
    assert_eq!(solve("odd-clauses", &[]), (json!(true), json!([1, -2, 3, -4, 5])));
    assert_eq!(solve("all-eight", &[]), (json!(false), Value::Null));
    assert_eq!(solve("pigeons", &["--nodes", "10"]), (Value::Null, Value::Null));
    let report = json(&["reduce", "sat", &example("paper")]);
    assert_eq!((&report["rows"], &report["columns"]), (&json!(24), &json!(24)));
    assert!(report.get("satisfiable").is_none());
}

#[test]
fn the_picture_shows_the_jump() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    for (flags, has_jump) in [(&["--solve"][..], true), (&[], false)] {
        let command = ["reduce", "sat", &example("paper"), "--svg", path.to_str().unwrap()];
        json(&[&command, flags].concat());
        assert_eq!(std::fs::read_to_string(&path).unwrap().contains("<polyline"), has_jump);
    }
}

#[test]
fn a_picture_replaces_no_games_and_a_stopped_search_no_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let (formula, name) = (example("paper"), path.to_str().unwrap());
    let solve = ["reduce", "sat", &formula, "--solve"];
    for command in [&["win-in-one", "phutball"][..], &["jump-graph", "checkers"], &solve] {
        std::fs::write(&path, "1. 11-15 *").unwrap();
        assert!(refusal(&[command, &["--svg", name]].concat()).contains("--overwrite"));
        json(&[command, &["--svg", name, "--overwrite"]].concat());
        let picture = std::fs::read_to_string(&path).unwrap();
        assert!(picture.lines().next().unwrap().contains(r#"stroke="none""#), "{command:?}");
    }
    json(&[&solve[..], &["--svg", name, "--nodes", "1"]].concat());
    assert!(std::fs::read_to_string(&path).unwrap().contains("<polyline"));
}

#[test]
fn a_typed_formula_is_solved_in_its_own_names() {
    let text = printed(&["reduce", "sat", "-", "--solve"], b"(rain or sun) and not rain");
    assert!(text.ends_with("Assignment: rain=false sun=true\n"), "{text}");
    let run =
        saltus(&["reduce", "sat", "-"]).write_stdin(*b"\x1f\x8b\x08\x08abcd").assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("gzip"));
}

#[test]
fn refuses_a_formula_too_large_for_any_board() {
    let run = saltus(&["reduce", "sat", "-"]).write_stdin("p cnf 4000000000 0").assert().code(1);
    let message = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(message.contains("needs a board of 24000000006x6"), "{message}");
    saltus(&["reduce", "sat", &example("paper"), "--time", "1s"]).assert().code(2);
}

#[test]
fn a_record_gives_the_position_and_the_rules() {
    let records = ["yes", "no"].map(|corner_exit| {
        format!(
            "[GameType \"Phutball\"] [Size \"3x3\"] [CornerExit \"{corner_exit}\"] 1. c3 c1 *\n"
        )
    });
    let ask = |place: &[&str]| {
        let command = [&["win-in-one", "phutball", "--file", "-", "--json"], place].concat();
        let report = printed(&command, records.concat().as_bytes());
        serde_json::from_str::<Value>(&report).unwrap()["move"].clone()
    };
    assert_eq!(ask(&[]), "b2-NE");
    assert_eq!(ask(&["--ply", "1"]), Value::Null);
    assert_eq!(ask(&["--game", "2"]), Value::Null);
}

#[test]
fn show_draws_a_large_board_and_checks_its_winning_jump() {
    let solved = json(&["reduce", "sat", &example("odd-clauses"), "--solve"]);
    assert!(solved["rows"].as_u64().unwrap() > 25);
    let [position, jump] = ["position", "move"].map(|field| solved[field].as_str().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let show =
        |flags: &[&str]| json(&[&["show", "phutball", "--position", position], flags].concat());
    let shown = show(&["--svg", path.to_str().unwrap()]);
    assert_eq!(shown, json!({"position": position, "outcome": null, "side_to_move": "down"}));
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("<svg"));
    assert_eq!(show(&["--moves", jump])["outcome"], "down");
    let text = printed(&["show", "phutball", "--size", "999x999"], b"");
    assert!(text.len() < 200 && text.ends_with("Up to move\n"), "{text}");
    let message = refusal(&["show", "phutball", "--size", "3x26", "--moves", "a1 a1"]);
    assert!(message.contains("move 2 of --moves"), "{message}");
}

#[test]
fn repetition_counts_alike_on_small_and_large_boards() {
    for (size, lap) in [("9x1", "a6 N a6 S "), ("29x1", "a16 N a16 S ")] {
        let outcome = |moves: String| {
            json(&["show", "phutball", "--size", size, "--moves", &moves])["outcome"].clone()
        };
        assert_eq!(outcome(lap.to_owned()), Value::Null, "{size}");
        assert_eq!(outcome(lap.repeat(2)), "draw", "{size}");
        assert_eq!(outcome(lap.repeat(2) + "a1"), Value::Null, "{size}");
    }
}

#[test]
fn boards_and_formulas_are_read_as_editors_save_them() {
    for (command, text, field, expected) in [
        (
            ["show", "phutball", "--file"].as_slice(),
            "3\n3\n1ox\n3\n3\nu\n",
            "position",
            json!("3/3/1ox/3/3 u"),
        ),
        (
            &["reduce", "sat", "--solve"],
            "c note\np cnf 2 2\n1 2 0\n-1 0\n",
            "assignment",
            json!([-1, 2]),
        ),
    ] {
        let marked = format!("\u{feff}{}", text.to_uppercase().replace('\n', " \r\n\r\n"));
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.replace('\n', "\r").into_bytes(), marked.into_bytes(), utf16] {
            let report = printed(&[command, &["-", "--json"]].concat(), &bytes);
            assert_eq!(serde_json::from_str::<Value>(&report).unwrap()[field], expected);
        }
    }
}

#[test]
fn the_picture_of_a_very_tall_board_names_no_rows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    printed(&["show", "phutball", "--size", "1000000x1", "--svg", path.to_str().unwrap()], b"");
    assert_eq!(std::fs::read_to_string(&path).unwrap().matches("<text").count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn many_moves_on_a_large_board_take_little_memory() {
    let moves: Vec<_> = (1..=12_000).map(|row| format!("a{row}")).collect();
    let args = ["show", "phutball", "--size", "30000x1", "--moves", &moves.join(" ")];
    let run = saltus_under("-d 60000", &args).assert().success();
    assert!(run.get_output().stdout.ends_with(b"Up to move\n"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (path, formula) = (folder.path().join("board.svg"), example("paper"));
    std::fs::write(&path, "old").unwrap();
    for command in [
        ["show", "phutball"].as_slice(),
        &["show", "phutball", "--size", "99"],
        &["win-in-one", "phutball"],
        &["reduce", "sat", &formula],
    ] {
        let args = [command, &["--svg", path.to_str().unwrap()]].concat();
        let run = saltus_under("-f 1", &args).assert().code(1);
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("cannot write"));
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_network_is_cut_off_by_nodes_by_the_memory_cap_or_by_ulimit() {
    let signs = |variable: i32| [variable, -variable];
    let clauses = signs(1).map(|a| signs(2).map(|b| signs(3).map(|c| format!("{a} {b} {c} 0\n"))));
    let formula = format!("p cnf 3 16000\n{}", clauses.concat().concat().concat().repeat(2000));
    let board = printed(&["reduce", "sat", "-"], formula.as_bytes());
    for (ulimit, flags, cutoff) in [
        ("-v 250000", "--nodes 30000", "stopped at the limit on positions"),
        ("-v 250000", "--memory 16", "stopped at the memory limit"),
        ("-v 100000", "", "stopped at the memory limit"),
        ("-d 100000", "", "stopped at the memory limit"),
    ] {
        let mut command =
            saltus_under(ulimit, &["win-in-one", "phutball", "--file", "-", "--json"]);
        command.args(flags.split_whitespace());
        let run = command.write_stdin(&*board).assert().success();
        let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        assert_eq!(report["cutoff"], cutoff, "{ulimit}");
    }
}
