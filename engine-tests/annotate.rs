//! `saltus annotate`. What is expected is proven, so that no test depends on an evaluation.

use std::fs;

use saltus::engine::{Board, Evaluation, GameKind, Report, Variant};
use saltus::study::Severity;
use serde_json::{Value, json};

use crate::support::saltus;

/// Each player takes one or two disks home. Whoever faces a multiple of three loses.
const TAKE_AWAY: &str =
    "[GameType \"Pegs\"] [Pegs \"2\"] [Disks \"4\"] [Rules \"[[-1,1],[-2,2]]\"]";

/// Up can score, and instead gives Down the winning jump.
const OPEN_GOAL: &str = "[GameType \"Phutball\"] [Position \"3/1x1/1o1/3/3 u\"]";

fn run(flags: &[&str], games: &str, status: i32) -> (String, String) {
    let mut command = saltus(&["annotate", "-", "--nodes", "2000", "--hash", "1"]);
    let run = command.args(flags).write_stdin(games).assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

fn annotated(games: &str) -> String {
    run(&[], games, 0).0
}

fn movetext(game: &str) -> String {
    annotated(game).split("\n\n").nth(1).unwrap().replace('\n', " ")
}

fn moves(game: &str) -> Vec<Value> {
    let report: Value = serde_json::from_str(&run(&["--json"], game, 0).0).unwrap();
    report["games"][0]["moves"].as_array().unwrap().clone()
}

#[test]
fn a_win_thrown_away_is_a_blunder_with_the_better_line() {
    assert_eq!(
        movetext(&format!("{OPEN_GOAL} 1. b2 b3-b1 *")),
        "1. b2?? {[saltus Down wins in 1, blunder]} (1. b3-b5 {[saltus Up wins, better]}) \
         b3-b1 {[saltus Down wins]} *"
    );
    let moves = moves(&format!("{TAKE_AWAY} 1. 2 2 *"));
    let better =
        json!({"pv": ["1", "1", "2"], "score": null, "proven": "first", "plies": 2, "chance": 1.0});
    let first = json!({
        "ply": 1, "side": "first", "move": "2", "forced": false, "unchecked": false,
        "mark": "??", "better": better,
        "score": null, "proven": "second", "plies": 1, "chance": 0.0,
    });
    assert_eq!((&moves[0], &moves[1]["mark"]), (&first, &Value::Null));
}

#[test]
fn a_forced_move_or_a_lost_position_gets_no_mark() {
    let forced = moves("[FEN \"B:W14,21:B10\"] 1. 10x17 21x14 *");
    assert_eq!([&forced[0]["forced"], &forced[1]["forced"]], [true, true]);
    assert_eq!((&forced[0]["mark"], &forced[0]["proven"]), (&Value::Null, &json!("white")));
    let lost = moves(&format!("{} 1. 2 1 *", TAKE_AWAY.replace("\"4\"", "\"3\"")));
    assert_eq!((&lost[0]["forced"], &lost[0]["mark"]), (&json!(false), &Value::Null));
}

#[test]
fn an_estimate_is_never_called_a_win_and_counts_for_the_first_side() {
    for (fen, plies, sign) in
        [("B:W29-32:B1-12", "11-15 29-25", 1), ("B:W21-32:B1-4", "1-5 21-17", -1)]
    {
        for ply in moves(&format!("[FEN \"{fen}\"] {plies} *")) {
            assert_eq!(ply["proven"], Value::Null);
            assert!(ply["score"].as_i64().unwrap() * sign > 100, "{ply}");
        }
    }
}

#[test]
fn a_person_s_notes_stay_and_nothing_piles_up() {
    let game = format!(
        "[Event \"Cup\"] {OPEN_GOAL} {{start}} 1. b2!? $14 {{bold}} (1. a1 {{or}}) b3-b1! *"
    );
    assert_eq!(
        movetext(&game),
        "{start} 1. b2!? $14 {bold} {[saltus Down wins in 1, would mark ??]} (1. a1 {or}) \
         (1. b3-b5 {[saltus Up wins, better]}) b3-b1! {[saltus Down wins]} *"
    );
    let own_marks = format!("{OPEN_GOAL} 1. b2?? * {OPEN_GOAL} 1. b2 $4 * {OPEN_GOAL} 1. b2 *");
    let once = annotated(&format!("{game} {own_marks} 1. 11-15 22-18 2. 15x22 *"));
    assert!(once.starts_with("[Event \"Cup\"]"));
    assert_eq!(annotated(&once), once);
}

#[test]
fn an_old_verdict_is_withdrawn_but_not_what_a_person_added_to_it() {
    let old = |variation| {
        format!("{OPEN_GOAL} 1. b3-b5? {{Hm. [saltus -1.00, mistake] Why?}} ({variation}) *")
    };
    let now = "1. b3-b5 {Hm. Why?} {[saltus Up wins]}";
    assert_eq!(movetext(&old("1. a2 {[saltus +1.00, better]} a3")), format!("{now} *"));
    let edited = old("1. a2 {[saltus +1.00, better]} a3 {mine}");
    assert_eq!(movetext(&edited), format!("{now} (1. a2 a3 {{mine}}) *"));
}

#[test]
fn play_past_a_repetition_is_still_judged() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(2);
    let plies = moves(&format!("[FEN \"B:WK32:BK1,K2,K3,K4\"] {shuffle} 1-5 *"));
    assert!(plies[7..].iter().all(|ply| ply["chance"].as_f64().unwrap() > 0.6), "{plies:?}");
    let drawn = moves(&format!("[FEN \"B:WK32:BK1,K2,K3,K4\"] {shuffle} *"));
    assert_eq!(drawn[7]["proven"], "draw");
}

#[test]
fn faulty_games_are_reported_and_kept() {
    let games = format!("1. 11-15 22-18 2. 8-11 *\n[FEN \"nonsense\"] 1. 1-5 *\n{OPEN_GOAL} b2 *");
    let (written, said) = run(&[], &games, 1);
    assert!(said.starts_with("game 1, ply 3") && said.contains("2 of 3"), "{said}");
    assert!(written.contains("2. 8-11 *}") && written.contains("[FEN \"nonsense\"] 1. 1-5 *}"));
    saltus(&["pdn", "check", "-"]).write_stdin(&*written).assert().stdout("3 games, 3 legal\n");
    assert_eq!(annotated(&written).matches("[saltus").count(), written.matches("[saltus").count());
    assert!(written.ends_with(&run(&["--game", "3"], &games, 0).0));
    let report: Value = serde_json::from_str(&run(&["--json"], &games, 1).0).unwrap();
    assert_eq!([&report["annotated"], &report["faulty"], &report["games"][2]["game"]], [3, 2, 3]);
}

#[test]
fn files_are_written_whole_and_never_over_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let [out, svg] = ["out.pdn", "graph.svg"].map(|name| folder.path().join(name));
    let [out, svg] = [&out, &svg].map(|path| path.to_str().unwrap());
    let games = format!("[Up \"<b>&\"] {OPEN_GOAL} 1. b2 * [Event \"no moves\"] *");
    assert_eq!(run(&["--out", out, "--svg", svg], &games, 0).0, "");
    let graph = fs::read_to_string(svg).unwrap();
    assert_eq!(graph.matches("<polyline").count(), 2);
    assert!(
        graph.contains("&lt;b&gt;&amp;") && graph.contains("1. b2??") && !graph.contains("NaN")
    );
    assert!(run(&["--out", out], "9-13 *", 1).1.contains("--overwrite"));
    assert!(run(&["--svg", out], &games, 1).1.contains("--overwrite"));
    assert!(run(&["--out", out, "--overwrite", "--game", "3"], &games, 1).1.contains("has 2"));
    assert!(run(&["--out", out, "--overwrite"], "", 1).1.contains("it is empty"));
    run(&["--out", out, "--svg", out, "--overwrite"], &games, 2);
    saltus(&["annotate", out, "--out", out, "--overwrite"]).assert().code(1);
    assert_eq!(fs::read_to_string(out).unwrap(), annotated(&games));
}

#[cfg(unix)]
#[test]
fn a_stopped_run_leaves_the_finished_files() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    // The first game is proven at once, and the second would take hours.
    let games = format!("{OPEN_GOAL} 1. b3-b5 * [Event \"b\"] 1. 11-15 *");
    let done = [("games.pdn", &*games), ("done.pdn", "9-13 {mine} *"), ("done.svg", "<svg/>")];
    done.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let flags = "annotate games.pdn --out done.pdn --svg done.svg --overwrite --json --time 1h";
    let mut run = Command::new(env!("CARGO_BIN_EXE_saltus"));
    run.args(flags.split(' ')).args(["--endgames", "none"]).current_dir(&folder);
    let mut run = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut printed = BufReader::new(run.stdout.take().unwrap());
    printed.fill_buf().unwrap();
    Command::new("kill").args(["-TERM", &run.id().to_string()]).status().unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(143));
    assert_eq!(done.map(|(name, _)| read(name)), done.map(|(_, text)| text));
    assert!(read("done.partial.pdn").contains("[saltus Up wins]"));
}

#[test]
fn endgame_tables_show_where_a_draw_was_lost() {
    let folder = tempfile::tempdir().unwrap();
    let tables = folder.path().to_str().unwrap();
    saltus(&["endgame", "build", "checkers", "--pieces", "2", "--dir", tables]).assert().success();
    // A search alone cannot prove that one king each is a draw.
    let game = "[FEN \"W:WK1:BK14\"] 1. 1-6 14-10 2. 6x15 *";
    assert!(!annotated(game).contains("draw"));
    let written = run(&["--endgames", tables], game, 0).0;
    assert!(written.contains("1... 1-6 {[saltus draw]} 2. 14-10??"), "{written}");
}

#[test]
fn json_is_closed_when_the_input_fails_after_a_game() {
    let endless = format!("{TAKE_AWAY} 1. 1 *\n{TAKE_AWAY} {}", "{a}".repeat(6 << 20));
    let answer: Value = serde_json::from_str(&run(&["--json"], &endless, 1).0).unwrap();
    assert_eq!(answer["games"][0]["game"], 1);
    assert!(answer["error"].as_str().unwrap().contains("16 MB"), "{}", answer["error"]);
}

#[test]
fn the_same_loss_matters_less_as_the_game_is_decided() {
    let chance = |score| Evaluation::Estimate(score).chance(GameKind::Checkers);
    let judged = |best, played| Severity::of(chance(best), chance(played));
    assert_eq!(judged(0, -20), None);
    assert_eq!(judged(0, -40), Some(Severity::Inaccuracy));
    assert_eq!(judged(0, -70), Some(Severity::Mistake));
    assert_eq!(judged(50, -50), Some(Severity::Blunder));
    assert_eq!(judged(300, 200), None);
    assert_eq!(judged(2000, 130), None);
    assert_eq!(judged(-130, -2000), None);
}

#[test]
fn a_comment_after_a_variation_stays_after_it() {
    let written = movetext(&format!("{OPEN_GOAL} 1. b3-b5 {{before}} (1. a2) {{after}} *"));
    assert_eq!(written, "1. b3-b5 {before} {[saltus Up wins]} (1. a2) {after} *");
}

#[test]
fn the_game_turned_at_the_loser_s_last_chance() {
    let turned = |plies| {
        let game = format!("{} {plies} *", TAKE_AWAY.replace("\"4\"", "\"10\""));
        let (printed, said) = run(&["--json"], &game, 0);
        let mut report: Value = serde_json::from_str(&printed).unwrap();
        (report["games"][0]["turning_point"]["ply"].take(), said.lines().next().unwrap().to_owned())
    };
    // The win changes hands three times.
    let sentence = "game 1: The game turned at 2. 2: 1 was better.".to_owned();
    assert_eq!(turned("2 1 2 2 1 2"), (json!(3), sentence));
    assert_eq!(turned("1 1 2 1 2 1 2").0, Value::Null);
}

/// By the tables of six pieces only 6-2 draws. A search gives all five moves about the same score.
#[test]
fn under_defaults_a_quiet_losing_move_is_named() {
    let mut command = saltus(&["annotate", "-", "--json"]);
    let run = command.write_stdin("[FEN \"W:W6,K23,27:B20,K29,24\"] 1... 6-1 *").assert().success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(report["games"][0]["summary"], "The game turned at 1... 6-1: 6-2 was better");
}

#[test]
fn a_check_for_a_goal_that_was_not_finished_is_reported() {
    let hard = include_str!("cases/phutball-hard-to-check.txt").trim();
    let board = Board::new(&Variant::phutball(), hard).unwrap();
    let game = format!("[Position \"{hard}\"] {} *", board.moves().next().unwrap());
    let (printed, said) = run(&["--json"], &game, 0);
    assert!(said.contains(Report::UNCHECKED), "{said}");
    assert!(printed.contains("\"unchecked\":true") && printed.contains("[saltus unchecked]"));
}
