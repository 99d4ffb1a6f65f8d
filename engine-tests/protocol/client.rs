//! What `saltus match` says to outside engines, which here are shell scripts.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::json;

const SALTUS: &str = env!("CARGO_BIN_EXE_saltus");

/// The `--engine` that runs `script` in `folder`.
fn scripted(folder: &Path, script: &str, keys: &str) -> String {
    let path = folder.join("engine.sh");
    fs::write(&path, format!("cd '{}'\n{script}", folder.display())).unwrap();
    format!("cmd=sh '{}',{keys}", path.display())
}

/// Plays one game with the script first, and returns the result and what the script was told.
fn play(args: &[&str], opening: &str, script: &str, keys: &str) -> (Value, String) {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("while read -r line; do echo \"$line\" >> heard; {script}; done");
    let engine = scripted(folder.path(), &script, keys);
    let openings = folder.path().join("openings.txt");
    fs::write(&openings, opening).unwrap();
    let rest = ["--games", "1", "--engine", &engine, "--openings", openings.to_str().unwrap()];
    let result = json(&[&["match"], args, &rest].concat());
    (result, fs::read_to_string(folder.path().join("heard")).unwrap())
}

fn hub_engine(mv: &str) -> String {
    format!("case $line in hub) echo wait;; init) echo ready;; go*) echo done move={mv};; esac")
}

#[test]
fn a_hub_engine_hears_a_turned_position_and_its_time_less_the_increment() {
    let opening = "W:W22:B15 moves 22-18";
    let pos = "pos pos=Beeeeeeeeeebeeeeeeweeeeeeeeeeeeee";
    for (keys, before, reply, wins) in
        [("proto=hub", "22-18", "15x22x18", 1), ("proto=hub", "22-18", "15x22x19", 0)]
    {
        let (result, heard) =
            play(&["checkers", "--clock", "60+2"], opening, &hub_engine(reply), keys);
        let asked = format!("{pos} moves=\"{before}\"\nlevel time=58.000 inc=2\ngo think\n");
        assert!(heard.contains(&asked) && !heard.contains("set-param"), "{heard}");
        assert_eq!(result["wins"], wins, "{reply}");
    }
}

#[test]
fn landings_do_not_pass_for_a_hub_capture() {
    for (reply, wins) in [("10x26x22x14", 1), ("10x17x26", 0)] {
        let limit = ["checkers", "--depth", "1"];
        let (result, _) = play(&limit, "B:W14,22:B10", &hub_engine(reply), "proto=hub");
        assert_eq!(result["wins"], wins, "{reply}");
    }
}

#[test]
fn a_ugi_engine_is_told_the_rules_that_it_declares() {
    let (size, corner) = ("option name Size type string", "option name Corner Exit type check");
    for (declared, expected) in [
        (size, ["setoption name Size value 5x3\n", "position startpos moves b4 a2\n"]),
        (corner, ["name Corner Exit value false\n", "position fen 3/3/1o1/3/3 u moves b4 a2\n"]),
    ] {
        let script = format!(
            "case $line in ugi) echo {declared}; echo ugiok;; isready) echo readyok;; \
             go*) echo bestmove b3-b5;; esac"
        );
        let args = ["phutball", "--size", "5x3", "--corner-exit", "no", "--nodes", "7"];
        let (result, heard) = play(&args, "b4 a2", &script, "proto=ugi");
        assert!(expected.iter().all(|line| heard.contains(line)), "{heard}");
        assert!(heard.contains("go nodes 7\n") && !heard.contains("goal"), "{heard}");
        assert_eq!(result["wins"], 1);
    }
}

#[test]
fn saltus_plays_the_same_game_through_either_protocol() {
    let games = |engine: &str| {
        let result =
            json(&["match", "checkers", "--games", "4", "--depth", "3", "--engine", engine]);
        result["pentanomial"].clone()
    };
    for keys in ["ugi checkers", "hub,proto=hub"] {
        // Like players share the points of each pair of games.
        assert_eq!(games(&format!("cmd='{SALTUS}' {keys}")), serde_json::json!([0, 0, 2, 0, 0]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_and_its_offspring_end_when_the_runner_is_killed() {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    fn wait_until(what: &str, holds: impl Fn() -> bool) {
        let started = Instant::now();
        while !holds() {
            assert!(started.elapsed() < Duration::from_secs(30), "{what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    // An orphan, a child in a session of its own, and an engine that never reads.
    let script = "(sleep 99 & echo $! >> new); setsid sleep 99 & echo $! $$ >> new; mv new pids
                  exec sleep 99";
    let engine = scripted(folder.path(), script, "proto=ugi");
    let mut runner = Command::new(SALTUS);
    runner.args(["match", "checkers", "--engine", &engine]).stdout(Stdio::null());
    let mut runner = runner.stderr(Stdio::null()).spawn().unwrap();
    let pids = folder.path().join("pids");
    wait_until("the engine did not start", || pids.exists());
    let pids = fs::read_to_string(pids).unwrap();
    let is_running = |pid: &str| {
        fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    assert_eq!(pids.split_whitespace().filter(|pid| is_running(pid)).count(), 3);
    runner.kill().unwrap();
    runner.wait().unwrap();
    wait_until("a process lives on", || !pids.split_whitespace().any(is_running));
}

#[test]
fn what_an_engine_has_no_option_for_is_warned_of_once() {
    let warnings = |game: &str, protocol, handshake: &str, options: &[&str]| {
        // The engine forfeits every game, and so is started afresh for each.
        let script = format!(
            "while read -r line; do case $line in ugi|hub) {handshake};; init) echo ready;; \
             isready) echo readyok;; go*|quit) exit;; esac; done"
        );
        let options: String = options.iter().map(|name| format!(",option.{name}=1")).collect();
        let folder = tempfile::tempdir().unwrap();
        let engine = scripted(folder.path(), &script, &format!("name=a,proto={protocol}{options}"));
        let flags = format!("match {game} --games 4 --depth 1 --hash 1 --concurrency 2 --engine");
        let mut command = crate::support::saltus(&flags.split(' ').collect::<Vec<_>>());
        let run = command.arg(engine).assert().success();
        let heard = String::from_utf8_lossy(&run.get_output().stderr);
        let of_a = heard.lines().filter(|line| line.starts_with("warning: engine `a`"));
        of_a.map(|warning| warning.split('`').nth(3).unwrap().to_owned()).collect::<Vec<_>>()
    };
    let ugi =
        "echo option name Hash type spin; echo option name Corner Exit type check; echo ugiok";
    let changed = "phutball --goal on-landing --corner-exit no";
    assert_eq!(warnings(changed, "ugi", ugi, &["hash", "Hsah"]), ["Hsah", "goal"]);
    assert_eq!(warnings("phutball", "ugi", ugi, &["Hash"]), [""; 0]);
    let hub = "echo param name=hash value=1; echo wait";
    let options = ["hash", "book"];
    assert_eq!(warnings("checkers", "hub", hub, &options), ["book"]);
}

#[test]
fn a_match_warns_on_standard_error() {
    let engine = format!(
        "name=other,cmd='{SALTUS}' ugi checkers --endgames none,option.Hsah=1,option.Level=9"
    );
    let mut command = crate::support::saltus(&["match", "checkers", "--engine", &engine]);
    let run = command.args(["--games", "2", "--depth", "1"]).assert().success();
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert_eq!(said.matches("warning: engine `other` declares no option `Hsah`").count(), 1);
    assert!(said.contains("engine `other` says: info string error: level cannot be `9`"), "{said}");
}
