//! A temporary folder in which to run commands as a user would type them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use serde_json::Value;
use tempfile::TempDir;

/// Two unequal engines that play a game of checkers in a few milliseconds.
pub const RIVALS: &str = "checkers --hash 1 --engine name=a,nodes=400 --engine name=b,nodes=150";

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_saltus"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Assert {
        self.command(line).assert()
    }

    pub fn json(&self, line: &str) -> Value {
        let run = self.run(&format!("{line} --json")).success();
        serde_json::from_slice(&run.get_output().stdout).unwrap()
    }

    /// Checks that a command ends with `status` and a message that has `cause` in it.
    #[track_caller]
    pub fn refuses(&self, line: &str, status: i32, cause: &str) {
        let run = self.run(line).code(status);
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(message.contains(cause), "`{line}` said: {message}");
    }

    /// The value of a tag in each game saved in `folder`.
    pub fn tags(&self, folder: &str, name: &str) -> Vec<String> {
        let (records, start) = (self.read(&format!("{folder}/games.pdn")), format!("[{name} \""));
        let values =
            records.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"]"));
        values.map(str::to_owned).collect()
    }
}

#[cfg(unix)]
impl Workspace {
    pub fn spawn(&self, line: &str) -> std::process::Child {
        use std::process::Stdio;
        crate::support::hear_signals();
        self.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// As [`Workspace::refuses`] with status 1, when no file may grow past a few kilobytes.
    #[track_caller]
    pub fn refuses_when_full(&self, line: &str, cause: &str) {
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_saltus")]).current_dir(self.0.path());
        let run = shell.assert().code(1);
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(message.contains(cause), "`{line}` said: {message}");
    }

    /// Waits until a running command has written `count` whole lines to a file.
    pub fn await_lines(&self, name: &str, count: usize) {
        use std::time::{Duration, Instant};
        let started = Instant::now();
        while self.read(name).matches('\n').count() < count {
            assert!(started.elapsed() < Duration::from_secs(60), "{name} stays short");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// A report without the figures that depend on the speed of the machine.
pub fn untimed(mut report: Value) -> Value {
    for engine in report["engines"].as_array_mut().unwrap() {
        engine.as_object_mut().unwrap().retain(|field, _| !field.contains("second"));
    }
    report
}
