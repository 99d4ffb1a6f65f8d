//! Forfeits, clocks and adjudication, against mock engines.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use serde_json::json;

use super::workspace::Workspace;

/// Two kings, and a mock's way with each to step out and back until the game is drawn.
const KINGS: &str = "match checkers --position B:WK32:BK1 --games 1 --hash 1 --endgames none";
const BLACK: &str = "[ $((n % 2)) = 1 ] && echo bestmove 1-5 || echo bestmove 5-1";
const WHITE: &str = "[ $((n % 2)) = 1 ] && echo bestmove 32-28 || echo bestmove 28-32";

/// Writes a UGI engine that runs `on_go` for its move `$n`, and returns the flag that enters it.
fn mock(here: &Workspace, name: &str, on_go: &str, keys: &str) -> String {
    let script = format!(
        "while read -r line; do echo \"$line\" >> {name}.log; case $line in
            ugi) echo id name Mock 1.0; echo ugiok;;
            isready) echo readyok;;
            go*) n=$((n + 1)); {on_go};;
            quit) exit;;
        esac; done"
    );
    here.write(name, script);
    format!("--engine 'name={name},cmd=sh {name},{keys}'")
}

#[test]
fn a_fault_forfeits_its_game_and_the_match_goes_on() {
    for (on_go, limit, ending, reason) in [
        ("echo bestmove 1-32", "depth=1", "illegal-move", "1-32"),
        ("echo 'bestmove \"]{'", "depth=1", "illegal-move", "illegal move"),
        ("echo bestmove", "depth=1", "illegal-move", "bad reply"),
        ("echo out of cheese >&2; exit 3", "depth=1", "crash", "out of cheese"),
        ("yes info depth 1", "depth=1", "flood", "flood"),
        ("yes | tr -d '\\n'", "depth=1", "flood", "flood"),
        ("sleep 100", "clock=0.05+0", "time", "on time"),
        ("sleep 100", "time=10ms", "time", "on time"),
    ] {
        let here = Workspace::new();
        let engine = mock(&here, "bad", on_go, limit);
        let flags = "--games 3 --depth 1 --hash 1 --margin 10ms --out m";
        let report = here.json(&format!("match checkers {engine} {flags}"));
        assert_eq!(report["endings"], json!({ending: 3}), "{on_go}");
        assert_eq!((&report["losses"], &report["engines"][0]["forfeits"]), (&json!(3), &json!(3)));
        assert_eq!(here.tags("m", "Result"), ["0-1", "1-0", "0-1"]);
        assert!(here.tags("m", "Termination")[2].contains(reason), "{on_go}");
        assert_eq!(here.tags("m", "BlackProgram"), ["Mock 1.0"; 2]);
        assert_eq!(here.json("merge m")["losses"], 3);
    }
}

#[test]
fn an_engine_that_falls_silent_forfeits() {
    let here = Workspace::new();
    let engine = mock(&here, "silent", "sleep 100", "");
    let report = here.json(&format!("{KINGS} {engine} --depth 1 --timeout 1s"));
    assert_eq!((&report["endings"], &report["losses"]), (&json!({"hang": 1}), &json!(1)));
}

#[test]
fn an_engine_that_never_starts_stops_the_match_with_the_whole_cause() {
    let cause = format!("cannot open {}weights", "a/long/path/".repeat(9));
    let says = format!("echo '{cause}' >&2; echo for more, try --help >&2; echo Mock 1.0");
    for (then, flags, how) in [
        ("exit 3", "", "exit status: 3"),
        ("exit 3", "--concurrency 2 --engine depth=1 --engine depth=2", "exit status: 3"),
        ("read l; echo ugiok; read l; echo readyok", "", "exit status: 0"),
        ("sleep 100", "--timeout 1s", "had not answered after the timeout of 1s"),
        ("head -c 99999 /dev/zero; sleep 100", "", "flooded"),
    ] {
        let here = Workspace::new();
        here.write("bad", format!("{says}; {then}"));
        let line =
            format!("match checkers --depth 1 --hash 1 --out m {flags} --engine 'cmd=sh bad'");
        let run = here.run(&line).code(1).stdout("");
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        let parts = ["engine `sh` did not start", how, &cause, "try --help", "Mock 1.0"];
        assert!(parts.iter().all(|part| said.contains(part)), "{said}");
        assert_eq!(here.read("m/journal.jsonl"), "");
    }
}

#[test]
fn an_engine_that_has_once_started_forfeits_if_it_cannot_again() {
    let here = Workspace::new();
    let engine = mock(&here, "once", "echo exit > once; exit", "depth=1");
    let report =
        here.json(&format!("match checkers --games 2 --hash 1 --depth 1 {engine} --out m"));
    assert_eq!(report["endings"], json!({"crash": 2}));
    assert_eq!(here.json("merge m")["losses"], 2);
}

#[test]
fn a_hub_engine_plays_and_is_refereed() {
    let here = Workspace::new();
    let script = "while read -r line; do case $line in
        hub) echo wait;; init) echo ready;; go*) echo done move=$1;; quit) exit;; esac; done";
    here.write("hub.sh", script);
    for (reply, ending) in [("14x23x18", "won"), ("14-17", "illegal-move")] {
        let engine = format!("--engine 'cmd=sh hub.sh {reply},proto=hub'");
        let line = format!("match checkers --position B:W18:B14 --games 1 --depth 1 {engine}");
        assert_eq!(here.json(&line)["endings"], json!({ending: 1}));
    }
}

#[test]
fn a_clock_runs_down_and_gains_its_increment() {
    let here = Workspace::new();
    let black =
        mock(&here, "black", &format!("sleep 0.05; {BLACK}"), "clock=100+50,option.A b=1,2");
    let white = mock(&here, "white", WHITE, "tc=7min");
    let report = here.json(&format!("{KINGS} {black} {white}"));
    assert_eq!(report["endings"], json!({"repetition": 1}));
    assert!(report["engines"][0]["seconds_per_move"].as_f64().unwrap() >= 0.05);
    let log = here.read("black.log");
    assert!(log.contains("setoption name A b value 1,2\n"));
    let mut clocks = log.lines().filter_map(|line| line.strip_prefix("go p1time "));
    assert_eq!(clocks.next(), Some("100000 p2time 420000 p1inc 50000 p2inc 0"));
    let next: u32 = clocks.next().unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((100_001..=149_950).contains(&next), "{next}");

    // No one move is too long, but the four together are.
    let slow = mock(&here, "slow", &format!("sleep 0.1; {BLACK}"), "clock=0.35");
    let report = here.json(&format!("{KINGS} {slow} {white}"));
    assert_eq!((&report["endings"], &report["losses"]), (&json!({"time": 1}), &json!(1)));
}

#[test]
fn adjudication_needs_both_engines_to_agree() {
    let flags = "--win-score 300 --win-plies 4 --draw-score 10 --draw-plies 2 --draw-after 5";
    for (scores, more, result, termination, plies) in [
        ([300, -400], "", "1-0", "win adjudicated by score: at least 300 for 4 plies", 4.0),
        ([-300, 400], "", "0-1", "win adjudicated by score: at least 300 for 4 plies", 4.0),
        ([10, -5], "", "1/2-1/2", "draw adjudicated by score: at most 10 for 2 plies", 5.0),
        ([900, 900], "", "1/2-1/2", "repetition", 8.0),
        ([900, 0], "--max-plies 8", "1/2-1/2", "repetition", 8.0),
        ([900, 0], "--max-plies 7", "1/2-1/2", "draw adjudicated by move cap: 7 plies", 7.0),
    ] {
        let here = Workspace::new();
        let [black, white] = [("black", 0, BLACK), ("white", 1, WHITE)].map(|(name, side, mv)| {
            mock(&here, name, &format!("echo info score cp {}; {mv}", scores[side]), "depth=1")
        });
        let report = here.json(&format!("{KINGS} {black} {white} {flags} {more} --out m"));
        assert_eq!(
            [here.tags("m", "Result"), here.tags("m", "Termination")],
            [[result], [termination]]
        );
        assert_eq!(report["mean_plies"], plies);
        assert_eq!(here.json("merge m")["endings"], report["endings"]);
    }
}

#[test]
fn replays_are_for_the_named_engine_and_are_bounded_and_recorded() {
    // The mock crashes twice, and then draws.
    let on_go = format!("[ $(grep -c '^ugi$' flaky.log) -gt 2 ] || exit; {BLACK}");
    for (flags, ending, replayed) in [
        ("--replay-forfeits flaky", "repetition", 2),
        ("--replay-forfeits flaky --max-replays 1", "crash", 1),
        ("--replay-forfeits white", "crash", 0),
    ] {
        let here = Workspace::new();
        let engines = [mock(&here, "flaky", &on_go, ""), mock(&here, "white", WHITE, "")].join(" ");
        here.json(&format!("{KINGS} {engines} --depth 1 {flags} --out m"));
        let report = here.json("merge m");
        assert_eq!(report["endings"], json!({ending: 1}));
        assert_eq!(report["engines"][0]["replayed"], replayed);
        assert_eq!(here.read("m/games.pdn").matches("\"flaky: forfeit by crash").count(), replayed);
    }
}

#[test]
fn no_process_outlives_the_runner() {
    for (last_words, signal) in [
        ("echo bestmove 1-32", None),
        ("exit", None),
        ("wait", Some("INT")),
        ("wait", Some("TERM")),
        ("wait", Some("KILL")),
    ] {
        // The engine and its offspring hold a pipe open, so its end shows that all have gone.
        let here = Workspace::new();
        let pipe = here.path("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let (news, heard) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(File::open(pipe).unwrap()).lines().try_for_each(|_| news.send(()))
        });
        let daemon = if cfg!(target_os = "linux") { "(setsid sleep 100 &);" } else { "" };
        let on_go = format!(
            "trap '' HUP INT TERM; exec 3> pipe; {daemon} sleep 100 & echo >&3; {last_words}"
        );
        let engine = mock(&here, "parent", &on_go, "depth=1");
        let runner = here.spawn(&format!("{KINGS} {engine} --out m --json"));
        let patience = Duration::from_secs(30);
        heard.recv_timeout(patience).unwrap();
        if let Some(signal) = signal {
            let kill = format!("kill -s {signal} {}", runner.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        let output = runner.wait_with_output().unwrap();
        assert_eq!(heard.recv_timeout(patience), Err(mpsc::RecvTimeoutError::Disconnected));
        assert_eq!(output.status.code() == Some(143), signal == Some("TERM"));
        // An interrupted game is nobody's forfeit.
        assert_eq!(here.read("m/journal.jsonl").is_empty(), signal.is_some());
        let says_unfinished =
            String::from_utf8_lossy(&output.stdout).contains("\"complete\":false");
        assert_eq!(says_unfinished, matches!(signal, Some("INT" | "TERM")));
    }
}
