//! Training, and the building of books and tables, when their files cannot be written.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::tempdir;

use crate::endgame::{build, contents};
use crate::support::refusal;

/// Runs a command in `folder`, where no file can grow. It must fail and change nothing.
#[track_caller]
fn on_full_disk(folder: &Path, flags: &str) -> String {
    let before = contents(folder);
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {flags}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_saltus")]).current_dir(folder);
    let run = shell.assert().code(1);
    assert!(contents(folder) == before, "{flags}");
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

#[test]
fn earlier_weights_books_and_pictures_stay_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("earlier"), "a day's work").unwrap();
    for flags in [
        "train checkers --generations 1 --games 1 --nodes 10 --overwrite --out earlier",
        "book checkers --positions 1 --nodes 100 --overwrite --out earlier",
        "jump-graph checkers --overwrite --svg earlier",
    ] {
        let message = on_full_disk(folder.path(), flags);
        let said = ["cannot write", "earlier", "too large"].map(|words| message.contains(words));
        assert_eq!(said, [true; 3], "{message}");
    }
}

#[test]
fn earlier_tables_stay_whole() {
    let folder = tempdir().unwrap();
    build(folder.path(), 2);
    let message = on_full_disk(folder.path(), "endgame build --pieces 3 --dir .");
    assert!(message.contains("cannot write ./0m1k-0m2k.wdl"), "{message}");
}

#[test]
fn hours_of_work_are_not_begun_with_nowhere_to_save_them() {
    for command in [
        &["train", "checkers", "--out"][..],
        &["train", "phutball", "--out"],
        &["book", "checkers", "--out"],
        &["endgame", "build", "--pieces", "7", "--dir"],
    ] {
        let message = refusal(&[command, &["Cargo.toml/new"]].concat());
        assert!(message.contains("cannot write Cargo.toml/new"), "{message}");
    }
}
