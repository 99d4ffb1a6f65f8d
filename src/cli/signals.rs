//! Ctrl-C, SIGTERM and SIGHUP.

use std::ffi::c_int;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use saltus::runtime::Control;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

/// Whether the command has work to save, and so looks for signals.
static IS_LOOKING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// The exit status that SIGTERM or SIGHUP has asked for, or 0.
static STATUS: AtomicI32 = AtomicI32::new(0);

/// Has SIGTERM and SIGHUP end the command: at once, unless it is [`interruptible`].
///
/// A second one changes nothing, since `timeout` and systemd send two in a row.
pub fn install() {
    let terminate = |signal| {
        if !IS_LOOKING.load(SeqCst) {
            low_level::exit(128 + signal);
        }
        let _ = STATUS.compare_exchange(0, 128 + signal, SeqCst, SeqCst);
    };
    handle(SIGTERM, terminate);
    #[cfg(unix)]
    handle(signal_hook::consts::SIGHUP, terminate);
}

/// The control that any of the signals stops. A second Ctrl-C ends the program at once.
pub fn interruptible() -> Control {
    static CONTROL: LazyLock<Control> = LazyLock::new(|| {
        IS_LOOKING.store(true, SeqCst);
        handle(SIGINT, |signal| {
            if IS_INTERRUPTED.swap(true, SeqCst) {
                low_level::exit(128 + signal);
            }
        });
        Control::default().until(|| IS_INTERRUPTED.load(SeqCst) || exit_status().is_some())
    });
    CONTROL.clone()
}

/// The status that tells a scheduler that the job was ended, if it was.
pub fn exit_status() -> Option<u8> {
    Some(STATUS.load(SeqCst) as u8).filter(|&status| status != 0)
}

fn handle(signal: c_int, action: fn(c_int)) {
    // `nohup` and a shell's `&` ask for a signal to be ignored.
    #[cfg(unix)]
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut inherited: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut inherited);
        if inherited.sa_sigaction == libc::SIG_IGN {
            return;
        }
    }
    // SAFETY: the actions above use only atomics and `_exit`, which a handler may.
    // Without a handler the signal still ends the program, which is all that can be done.
    let _ = unsafe { low_level::register(signal, move || action(signal)) };
}
