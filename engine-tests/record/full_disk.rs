//! The commands that write records and peg tables, when they cannot.

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

const EARLIER: &str = "[Event \"saltus play\"]\n[GameType \"21\"]\n\n1. 9-13 *\n\n";
const GAME: &str = "pegs = 2\ndisks = 2\nrules = [[-1, 1]]";

/// Runs a command that must fail where no file can grow, in a folder with the one file `earlier`.
/// Checks that the folder is as it was, and gives standard output and standard error.
#[track_caller]
fn on_full_disk(flags: &str, input: &str) -> (String, String) {
    let folder = TempDir::new().unwrap();
    let earlier = folder.path().join("earlier");
    fs::write(&earlier, EARLIER).unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {flags}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_saltus")]).current_dir(&folder);
    let run = command.write_stdin(input).assert().code(1);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{flags}");
    assert_eq!(fs::read_to_string(earlier).unwrap(), EARLIER, "{flags}");
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    let said = text(&run.get_output().stderr);
    assert!(said.contains("cannot write"), "{flags}: {said}");
    (text(&run.get_output().stdout), said)
}

#[test]
fn a_table_that_cannot_be_saved_replaces_nothing() {
    for flag in ["--save", "--csv"] {
        let (_, said) = on_full_disk(&format!("solve pegs --file - {flag} earlier"), GAME);
        assert!(said.contains("cannot write earlier"), "{said}");
        let (answer, _) = on_full_disk(&format!("solve pegs --file - {flag} earlier/new"), GAME);
        assert_eq!(answer, "", "the path is tried before the game is solved");
    }
}

#[test]
fn annotations_that_cannot_be_saved_replace_nothing() {
    for flag in ["--out", "--svg"] {
        let flags = format!("annotate - --depth 1 --hash 1 {flag} earlier");
        assert!(on_full_disk(&flags, "11-15 *").1.contains("cannot write earlier"));
        assert_eq!(on_full_disk(&format!("{flags}/new"), "11-15 *").0, "");
    }
}

#[test]
fn a_game_that_cannot_be_saved_is_printed() {
    for (flags, lines) in [("--file earlier", "22-18"), ("--moves 9-13 --save new", "22-18\nquit")]
    {
        let (_, said) = on_full_disk(&format!("play checkers --side both --hash 1 {flags}"), lines);
        assert!(said.contains("1. 9-13 22-18 *"), "{flags}: {said}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    let pebbles = "nodes = 3\nstart = [1, 2]\ntarget = 3\nrules = []";
    for (flags, input) in [("pdn format -", "11-15 *"), ("reduce pebbles -", pebbles)] {
        assert!(on_full_disk(&format!("{flags} > /dev/full"), input).1.contains("standard output"));
    }
}
