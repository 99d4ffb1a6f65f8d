//! What every command shares: closed pipes, full disks, files that are not text, and completions.

use std::process::{Command, Stdio};

use crate::support::{refusal, saltus, subcommands};

/// Quick commands that between them use every way of printing.
const PRINTERS: [&str; 14] = [
    "--help",
    "best checkers --depth 3",
    "best phutball --depth 1 --json",
    "moves phutball",
    "show checkers",
    "perft checkers 3 --divide",
    "solve phutball --size 3",
    "solve pegs --file examples/pegs/small.toml --csv -",
    "reduce sat examples/sat/paper.cnf",
    "match checkers --games 2 --depth 1",
    "openings checkers",
    "pdn format examples/checkers/games.pdn",
    "play checkers --side none --depth 1",
    "completions bash",
];

/// The exit status and the messages of a command whose standard output is `out`.
fn printing_to(out: impl Into<Stdio>, line: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_saltus"));
    command.args(line.split(' ')).current_dir(env!("CARGO_MANIFEST_DIR"));
    let run = command.stdin(Stdio::null()).stdout(out).output().unwrap();
    (run.status.code(), String::from_utf8(run.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for line in PRINTERS {
        let (_, unread) = std::io::pipe().unwrap();
        let (status, message) = printing_to(unread, line);
        assert!(status == Some(0) && !message.contains("error"), "{line}: {message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_behind_standard_output_is_an_error() {
    for line in &PRINTERS[1..] {
        let (status, message) = printing_to(std::fs::File::create("/dev/full").unwrap(), line);
        assert!(status == Some(1) && message.contains("No space left"), "{line}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_earlier_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("board.svg"), "<svg/>").unwrap();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" show checkers --svg board.svg";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_saltus")]).current_dir(folder.path());
    let run = shell.output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&run.stderr).contains("cannot write board.svg"));
    assert_eq!(std::fs::read_to_string(folder.path().join("board.svg")).unwrap(), "<svg/>");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file.svg"), folder.path().join("link.svg"));
    let set_mode = |mode| std::fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
    let draw = ["show", "checkers", "--svg", link.to_str().unwrap()];
    std::fs::write(&file, "<svg/>").unwrap();
    symlink(&file, &link).unwrap();

    set_mode(0o400);
    assert!(refusal(&draw).contains("read-only"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "<svg/>");

    set_mode(0o600);
    saltus(&draw).assert().success();
    assert!(link.is_symlink() && std::fs::read_to_string(&file).unwrap().starts_with("<svg"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_that_is_not_text_is_refused_as_such() {
    let message = refusal(&["reduce", "sat", env!("CARGO_BIN_EXE_saltus")]);
    assert!(message.contains("is not text") || message.contains("larger than"), "{message}");
    let utf32 = "p cnf 1 1\n1 0".chars().flat_map(|letter| u32::from(letter).to_le_bytes());
    let run = saltus(&["reduce", "sat", "-"]).write_stdin(Vec::from_iter(utf32)).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("is not text in UTF-8"));
}

#[cfg(unix)]
#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    let message = refusal(&["win-in-one", "phutball", "--file", file.path().to_str().unwrap()]);
    assert!(message.contains("larger than the limit of 1,024 MB"), "{message}");
}

#[test]
fn completions_know_every_command() {
    let names: Vec<String> = subcommands().into_iter().flatten().collect();
    assert!(names.contains(&"pebbles".to_owned()));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = saltus(&["completions", shell]).assert().success();
        let script = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(script.contains("multipv") && names.iter().all(|name| script.contains(name)));
    }
}
