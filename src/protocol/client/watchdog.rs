//! Makes sure that an engine and all that it starts end when we do, however we end.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::UNIX_EPOCH;

use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System, UpdateKind};

/// How each engine's mark begins.
const MARK: &str = "SALTUS_ENGINE_";

/// A second process that ends a match's engines if this one is killed, and so cannot. It waits
/// for a pipe to close, which the system sees to even after `kill -9`.
#[derive(Clone, Debug)]
pub struct Watchdog(Arc<ChildStdin>);

impl Watchdog {
    /// Starts `command`, which is to call [`Watchdog::watch`] on its standard input.
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // What is sent to our group, such as Ctrl-C, must not reach it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let pipe = command.spawn()?.stdin.ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self(Arc::new(pipe)))
    }

    /// Hears of each engine that starts or ends, and at the end of `input` kills those left.
    pub fn watch(input: impl BufRead) {
        let mut running = HashMap::new();
        for line in input.lines().map_while(Result::ok).filter(|line| line.starts_with(MARK)) {
            match line.split_once(' ') {
                Some((mark, leader)) => running.insert(mark.to_owned(), leader.parse().ok()),
                None => running.remove(&line),
            };
        }
        running.iter().for_each(|(mark, &leader)| kill_descendants(mark, leader));
    }
}

/// An engine's process and all that it starts. They are killed when this is dropped.
pub(super) struct ProcessTree {
    pub root: Box<dyn ChildWrapper>,
    /// A variable that all of them inherit, until they have been killed.
    mark: Option<String>,
    watchdog: Option<Watchdog>,
}

impl ProcessTree {
    pub fn spawn(mut command: Command, watchdog: Option<&Watchdog>) -> io::Result<Self> {
        static ENGINES: AtomicU64 = AtomicU64::new(0);
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let number = ENGINES.fetch_add(1, Ordering::Relaxed);
        let mark = format!("{MARK}{}_{now}_{number}", std::process::id());
        command.env(&mark, "1");
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
        // We may be killed before we know the engine's number.
        tell(watchdog, &format!("{mark} unknown"));
        let root = command.spawn()?;
        tell(watchdog, &format!("{mark} {}", root.id()));
        Ok(Self { root, mark: Some(mark), watchdog: watchdog.cloned() })
    }

    /// Only the first call acts, since the engine's number may then be given to another process.
    pub fn kill(&mut self) {
        if let Some(mark) = self.mark.take() {
            kill_descendants(&mark, Some(Pid::from_u32(self.root.id())));
            let _ = self.root.start_kill();
            tell(self.watchdog.as_ref(), &mark);
            let _ = self.root.wait();
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A short write to a pipe is never mixed with another thread's.
fn tell(watchdog: Option<&Watchdog>, line: &str) {
    if let Some(Watchdog(pipe)) = watchdog {
        let _ = (&**pipe).write_all(format!("{line}\n").as_bytes());
    }
}

/// Kills the session of `leader`, the daemons that have left it but inherit `mark`, and the
/// children of both. On Windows a job object holds them all, and a session is a user's.
fn kill_descendants(mark: &str, leader: Option<Pid>) {
    /// A process may start another before it is killed.
    const ROUNDS: usize = 10;
    let (true, Ok(mut system)) = (cfg!(unix), System::new()) else { return };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
    let (variable, mut killed) = (format!("{mark}=1"), HashSet::new());
    for _ in 0..ROUNDS {
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let parent = |child: &&sysinfo::Process| system.process(child.parent()?);
        let is_ours = |process: &sysinfo::Process| {
            leader.is_some() && process.session_id() == leader
                || process.environ().iter().any(|entry| *entry == *variable)
        };
        let living = system.processes().values().filter(|it| it.status() != ProcessStatus::Zombie);
        let ancestors = |process| std::iter::successors(Some(process), parent).take(64);
        let mut found = Vec::from_iter(living.filter(|&it| ancestors(it).any(is_ours)));
        // Parents first: a shell that outlives its child says "Killed", as if the engine had.
        found.sort_by_cached_key(|&it| ancestors(it).count());
        if found.iter().filter(|it| killed.insert(it.pid()) && it.kill()).count() == 0 {
            break;
        }
    }
}
