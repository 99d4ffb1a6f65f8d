//! The two functions that CheckerBoard calls, round [`saltus::protocol::CheckerBoard`].
#![cfg(windows)]

mod types;
mod windows;

use std::error::Error;
use std::ffi::{CStr, c_char, c_int};
use std::panic::catch_unwind;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::thread;

use saltus::protocol::CheckerBoard;
use saltus::runtime::Control;
use types::{CbBoard, CbMove, RESET_MOVES, UNKNOWN};
use windows::TextBuffer;

/// The interface promises 1,024 bytes, but CheckerBoard gives as few as 256 for `name` and `get`.
const REPLY_BYTES: usize = 256;
/// CheckerBoard adds to the status line in a buffer of 1,024 bytes.
const STATUS_BYTES: usize = 900;
/// The caller's own thread has 1 MB, and an overflow would end CheckerBoard.
const SEARCH_STACK_BYTES: usize = 8 << 20;
const FAILED: &str = "saltus has failed, which is a bug";

/// Each copy of the DLL has options of its own, so that two can play a match.
static ENGINE: LazyLock<CheckerBoard> = LazyLock::new(|| {
    let dll = windows::pin_own_module();
    let saved = dirs::config_dir()
        .zip(dll.file_stem())
        .map(|(folder, name)| folder.join("saltus").join(name).with_added_extension("options"));
    CheckerBoard::new(dll.with_file_name(""), saved)
});

/// Obeys a command and returns 1, or says why not and returns 0.
///
/// # Safety
///
/// Each pointer is null or valid: `command` is a C string, and `reply` has room for 256 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn enginecommand(command: *const c_char, reply: TextBuffer) -> c_int {
    let obeyed = catch_unwind(|| {
        // SAFETY: the caller's promise.
        let command = if command.is_null() { c"" } else { unsafe { CStr::from_ptr(command) } };
        ENGINE.command(&windows::decode(command)).map_err(|refusal| refusal.to_string())
    });
    let obeyed = obeyed.unwrap_or_else(|_| Err(format!("error: {FAILED}")));
    let (Ok(text) | Err(text)) = &obeyed;
    // SAFETY: the caller's promise.
    unsafe { reply.write(REPLY_BYTES, text) };
    obeyed.is_ok().into()
}

/// Plays a move on `board`, and returns the result if that is proven. After an error the board is
/// as it was, and `status` gives the cause.
///
/// # Safety
///
/// Each pointer is null or valid throughout the call, and `status` has room for 1,024 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn getmove(
    board: Option<&mut CbBoard>,
    color: c_int,
    maxtime: f64,
    status: TextBuffer,
    playnow: Option<&'static AtomicI32>,
    info: c_int,
    moreinfo: c_int,
    described: *mut CbMove,
) -> c_int {
    // SAFETY: the caller's promise.
    let show = |text: &str| unsafe { status.write(STATUS_BYTES, text) };
    let search = || -> Result<_, Box<dyn Error + Send + Sync>> {
        let board = board.ok_or("there is no board")?;
        let (position, limits) = (board.position(color)?, types::limits(maxtime, info, moreinfo)?);
        let control =
            Control::default().until(move || playnow.is_some_and(|it| it.load(Relaxed) != 0));
        let report =
            ENGINE.choose(position.clone(), info & RESET_MOVES == 0, limits, &control, show)?;
        let played = report.best().moves.first().map(|mv| board.play(position, mv)).transpose()?;
        Ok((played, types::claim(report.best().evaluation)))
    };
    let answer = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(SEARCH_STACK_BYTES);
        thread.spawn_scoped(scope, search)?.join().unwrap_or_else(|_| Err(FAILED.into()))
    });
    let (played, claim) = answer.unwrap_or_else(|cause| {
        show(&format!("error: {cause}"));
        (None, UNKNOWN)
    });
    if let Some(played) = played.filter(|_| !described.is_null()) {
        // SAFETY: the caller's promise. What is there may be uninitialised, so it is not read.
        unsafe { described.write(played) };
    }
    claim
}
