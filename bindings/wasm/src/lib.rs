//! The board's handlers for `site/engine.js`. Only numbers cross the border, so this side fetches
//! the bytes of each argument with `receive`, and gives each result to `send`.
#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::time::Duration;

use saltus::checkers::endgame::{CACHED_PIECES, Tables};
use saltus::engine::{self, Board, Endgames, Settings, Variant};
use saltus::page::Page;
use saltus::runtime::{self, Control};
use serde_json::json;

/// Several workers may each have a table, and a phone has little memory.
const HASH_MB: usize = 32;

mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub safe fn is_abandoned() -> bool;
        /// Writes the next argument there.
        pub fn receive(bytes: *mut u8);
        pub safe fn send(bytes: *const u8, length: usize);
        pub safe fn panicked(message: *const u8, length: usize);
    }
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::new(page(Endgames::None));
}

fn page(endgames: Endgames) -> Page {
    let mut settings = Settings::default();
    (settings.hash_mb, settings.endgames) = (HASH_MB, endgames);
    Page::new(settings)
}

fn receive(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes the argument whose length it gave.
    unsafe { host::receive(bytes.as_mut_ptr()) };
    bytes
}

fn send(bytes: impl AsRef<[u8]>) {
    host::send(bytes.as_ref().as_ptr(), bytes.as_ref().len());
}

#[unsafe(no_mangle)]
extern "C" fn start() {
    runtime::set_clock(|| Duration::from_nanos((host::milliseconds() * 1e6) as u64));
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        host::panicked(message.as_ptr(), message.len());
    }));
}

/// Sends the lines of a reply, of which the last is the answer.
#[unsafe(no_mangle)]
extern "C" fn answer(route: usize, body: usize) {
    let (route, body) = (receive(route), receive(body));
    let (route, control) =
        (String::from_utf8_lossy(&route), Control::default().until(|| host::is_abandoned()));
    let answer = PAGE.with_borrow(|page| page.answer(&route, &body, &control, send));
    send(answer.unwrap_or_else(|refusal| refusal.to_json()));
}

#[unsafe(no_mangle)]
extern "C" fn describe() {
    send(json!({ "slow": Page::SLOW[..], "maxBytes": Page::MAX_MEGABYTES << 20 }).to_string());
}

#[unsafe(no_mangle)]
extern "C" fn build_tables() {
    if let Ok(tables) = Tables::in_memory(CACHED_PIECES, &Control::default()) {
        send(tables.to_bytes());
    }
}

/// Whether the bytes are sound.
#[unsafe(no_mangle)]
extern "C" fn open_tables(bytes: usize) -> bool {
    let tables = Tables::from_bytes(&receive(bytes), CACHED_PIECES);
    tables.map(|tables| PAGE.set(page(Endgames::Open(tables)))).is_some()
}

/// Sends the nodes and seconds of each game, as `saltus bench` has them.
#[unsafe(no_mangle)]
extern "C" fn bench() {
    for result in engine::bench(None, Endgames::None, &Control::default()).unwrap_or_default() {
        let (game, seconds) = (result.game.to_string(), result.elapsed.as_secs_f64());
        send(json!({ "game": game, "nodes": result.nodes, "seconds": seconds }).to_string());
    }
}

/// The count of `saltus perft`, or 0 if that fails.
#[unsafe(no_mangle)]
extern "C" fn perft(is_checkers: bool, depth: u32) -> u64 {
    let variant = if is_checkers { Variant::Checkers } else { Variant::phutball() };
    let count = |board: Board| board.perft(depth, <_>::default(), &Control::default()).ok();
    Board::start(&variant).ok().and_then(count).map_or(0, |count| count.nodes as u64)
}
