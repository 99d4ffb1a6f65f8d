//! Counts that `compare.mjs` sets beside those of the native build.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use saltus::engine::{self, Board, Endgames, Engine, Settings, Variant};
use saltus::game::{Control, Limits};
use saltus::pegs::{Pegs, Solution};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

#[unsafe(no_mangle)]
extern "C" fn bench(depth: u32) -> u64 {
    let games = engine::bench(Some(depth), Endgames::None, &Control::default()).unwrap();
    games.iter().map(|game| game.nodes).sum()
}

#[unsafe(no_mangle)]
extern "C" fn perft(is_checkers: bool, depth: u32) -> u64 {
    let variant = if is_checkers { Variant::Checkers } else { Variant::phutball() };
    let count = Board::start(&variant).unwrap().perft(depth, <_>::default(), &Control::default());
    count.unwrap().nodes as u64
}

#[unsafe(no_mangle)]
extern "C" fn tower_states() -> u64 {
    let game = Pegs::from_toml(include_str!("../../examples/pegs/tower.toml")).unwrap();
    Solution::solve(&game, &game.start(), &<_>::default(), &Control::default()).unwrap().states()
}

/// The milliseconds that a search with a time limit says that it took.
#[unsafe(no_mangle)]
extern "C" fn timed_search(limit: u32) -> u32 {
    saltus::runtime::set_clock(|| Duration::from_secs_f64(milliseconds() / 1e3));
    let (board, limits) = (
        Board::start(&Variant::phutball()).unwrap(),
        Limits::time(Duration::from_millis(limit.into())),
    );
    let mut engine = Engine::new(Settings::default()).unwrap();
    engine.search(&board, limits, &Control::default(), |_| ()).unwrap().elapsed.as_millis() as u32
}
