//! Running the command, and reading the tables in `cases/`.

use std::collections::HashMap;
use std::path::PathBuf;

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};
use saltus::perft::{self, Counting};
use serde_json::Value;

pub fn case_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "engine-tests", "cases", name].iter().collect()
}

/// The rows of a tab-separated table, each keyed by the header.
pub fn cases(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(case_path(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines.map(|cells| header.clone().zip(cells).collect()).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn saltus(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_saltus"));
    command.args(args);
    command
}

/// The one JSON object that a successful command prints.
pub fn json(args: &[&str]) -> Value {
    let run = saltus(args).arg("--json").assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

/// The message of a command that must refuse its input with exit status 1.
pub fn refusal(args: &[&str]) -> String {
    let run = saltus(args).assert().code(1);
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

pub fn perft_options(counting: Counting, threads: usize, hash_mb: usize) -> perft::Options {
    let mut options = perft::Options::default();
    (options.counting, options.threads, options.hash_mb) = (counting, threads, hash_mb);
    options
}

/// What `--help` prints for a command.
pub fn help(words: &[String]) -> String {
    let run = saltus(&[]).args(words).arg("--help").assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The words of every command that `--help` leads to, starting with none.
pub fn subcommands() -> Vec<Vec<String>> {
    let (mut waiting, mut found) = (vec![vec![]], Vec::new());
    while let Some(words) = waiting.pop() {
        let text = help(&words);
        let (_, list) = text.split_once("\nCommands:\n").unwrap_or_default();
        let names = list.lines().map_while(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !matches!(*name, "" | "help"));
        waiting.extend(names.map(|name| [&words[..], &[name.to_owned()]].concat()));
        found.push(words);
    }
    found
}

/// Lets the programs that a test starts hear SIGINT and SIGHUP. Under `nohup` or a script's `&`
/// they would inherit both as ignored, which saltus respects.
pub fn hear_signals() {
    #[cfg(unix)]
    for signal in [libc::SIGINT, libc::SIGHUP] {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}
