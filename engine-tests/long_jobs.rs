//! Signals, `nohup`, and going on after `kill -9`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::tempdir;

use crate::outputs::names_in;
use crate::support::{case_path, saltus};

const ENDLESS_BOOK: &str = "book checkers --out out --positions 1000000 --nodes 100";

/// Starts saltus through a shell, which first runs `prelude`.
fn start(prelude: &str, line: &str, folder: &Path) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{prelude} exec \"$0\" {line}"), env!("CARGO_BIN_EXE_saltus")]);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    crate::support::hear_signals();
    shell.current_dir(folder).spawn().unwrap()
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success());
}

/// Waits until the checkpoint has grown by two waves of a book, which a stopped job cannot do.
fn await_work(child: &mut Child, folder: &Path) {
    let size = || folder.join("out.checkpoint").metadata().map_or(0, |found| found.len());
    let wanted = size() + 8000;
    while size() < wanted {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

fn run(line: &str, folder: &Path) -> assert_cmd::assert::Assert {
    saltus(&[]).args(line.split(' ')).current_dir(folder).assert()
}

fn message(run: assert_cmd::assert::Assert) -> String {
    String::from_utf8(run.code(1).get_output().stderr.clone()).unwrap()
}

#[test]
fn a_signal_saves_the_work_and_shows_in_the_status() {
    for (name, status) in [("-TERM", 143), ("-HUP", 129)] {
        let folder = tempdir().unwrap();
        let mut job = start("", ENDLESS_BOOK, folder.path());
        await_work(&mut job, folder.path());
        signal(&job, name);
        assert_eq!(job.wait().unwrap().code(), Some(status));
        assert_eq!(names_in(folder.path()), ["out", "out.checkpoint"]);
    }
}

#[test]
fn a_command_with_nothing_to_save_ends_with_143_too() {
    let mut engine = start("", "ugi phutball", Path::new("."));
    let mut input = engine.stdin.take().unwrap();
    writeln!(input, "isready").unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "readyok"));
    signal(&engine, "-TERM");
    assert_eq!(engine.wait().unwrap().code(), Some(143));
}

#[test]
fn an_ignored_signal_stays_ignored_and_a_finished_file_stays_whole() {
    let folder = tempdir().unwrap();
    let (out, finished) = (folder.path().join("out"), case_path("checkers-book-v1.tsv"));
    fs::copy(&finished, &out).unwrap();
    let mut job = start("trap '' HUP INT;", ENDLESS_BOOK, folder.path());
    for name in ["-HUP", "-INT", "-INT", "-TERM"] {
        await_work(&mut job, folder.path());
        signal(&job, name);
    }
    assert_eq!(job.wait().unwrap().code(), Some(143));
    assert_eq!(fs::read(out).unwrap(), fs::read(finished).unwrap());
    assert_eq!(names_in(folder.path()), ["out", "out.checkpoint", "out.partial"]);
}

#[test]
fn a_second_run_is_refused_until_the_first_is_killed() {
    let folder = tempdir().unwrap();
    let mut job = start("", ENDLESS_BOOK, folder.path());
    await_work(&mut job, folder.path());
    let other = "book checkers --out out --positions 1 --nodes 100";
    assert!(message(run(other, folder.path())).contains("another run is writing it"));
    job.kill().and_then(|()| job.wait()).unwrap();
    assert!(message(run(other, folder.path())).contains("unfinished work of `book checkers"));
    run(&format!("{other} --overwrite"), folder.path()).success();
    assert_eq!(names_in(folder.path()), ["out"]);
}

/// The system kills a process whose file passes `ulimit -f`, and here in the middle of a record.
#[test]
fn a_killed_job_ends_with_the_bytes_of_one_that_ran_through() {
    for (line, limits) in [
        ("book checkers --out out --positions 400 --nodes 100", [4, 64]),
        ("train checkers --out out --generations 2 --games 5 --nodes 10", [1, 2]),
        ("train phutball --out out --generations 2 --games 2 --nodes 30", [2, 6]),
    ] {
        let (whole, killed) = (tempdir().unwrap(), tempdir().unwrap());
        run(line, whole.path()).success();
        for blocks in limits {
            let mut job = start(&format!("ulimit -c 0; ulimit -f {blocks};"), line, killed.path());
            assert_eq!(job.wait().unwrap().code(), None, "{line}");
        }
        run(&format!("{line} --threads 2"), killed.path()).success();
        let [whole, resumed] = [&whole, &killed].map(|it| fs::read(it.path().join("out")).unwrap());
        assert!(whole == resumed, "{line}");
        assert_eq!(names_in(killed.path()), ["out"], "{line}");
    }
}

#[test]
fn a_step_of_a_book_that_has_kings_is_refused() {
    let folder = tempdir().unwrap();
    let line = "book checkers --out out --positions 3 --nodes 100";
    let mut file = fs::read(case_path("book-v1.checkpoint")).unwrap()[..20].to_vec();
    for record in [&line.replace(" --out out", ""), "B:WK32:BK1\t1-5\t0\n"] {
        let framed = [&(record.len() as u32).to_le_bytes(), record.as_bytes()].concat();
        file.extend(framed.iter().chain(&crc32fast::hash(&framed).to_le_bytes()));
    }
    fs::write(folder.path().join("out.checkpoint"), file).unwrap();
    assert!(message(run(line, folder.path())).contains("a step does not fit the job"));
}

/// The samples were played with 100 nodes, and then labelled with more than could ever be searched.
#[test]
fn the_steps_in_a_checkpoint_of_version_1_are_not_done_again() {
    for (sample, line, positions) in [
        ("book", "book checkers --positions 3", 3),
        ("checkers", "train checkers --generations 1 --games 1", 15),
        ("phutball", "train phutball --generations 1 --games 1", 26),
    ] {
        let folder = tempdir().unwrap();
        let sample = case_path(&format!("{sample}-v1.checkpoint"));
        fs::copy(sample, folder.path().join("out.checkpoint")).unwrap();
        let done = run(&format!("{line} --nodes 1000000000000 --out out --json"), folder.path());
        let answer: serde_json::Value =
            serde_json::from_slice(&done.success().get_output().stdout).unwrap();
        assert_eq!(answer["positions"], positions, "{line}");
    }
}
