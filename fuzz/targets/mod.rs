//! What the fuzzer calls: a target for each parser and each stored format.
//!
//! A target takes any bytes, reads them as its format and uses the result. It may refuse them, but
//! it must not panic, hang or take much memory. It uses only the public API. `fuzz/run` drives the
//! targets with libFuzzer, and `engine-tests/fuzz.rs` runs them on their seeds.

mod arena;
mod checkers;
pub mod container;
mod endgame;
mod page;
mod phutball;
mod protocol;
mod records;
mod training;

use saltus::engine::{Board, Endgames, Engine, PegGame, Report, Settings, Variant};
use saltus::pegs::Pegs;
use saltus::phutball::{Options, Size};
use saltus::runtime::{Control, Limits};

/// One format under test.
pub struct Target {
    /// What `fuzz/run` calls it.
    pub name: &'static str,
    /// Reads and uses one input.
    pub run: fn(&[u8]),
    /// Valid inputs for the fuzzer to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target.
pub fn targets() -> impl Iterator<Item = &'static Target> {
    let areas = [
        container::TARGETS,
        checkers::TARGETS,
        endgame::TARGETS,
        phutball::TARGETS,
        records::TARGETS,
        arena::TARGETS,
        protocol::TARGETS,
        training::TARGETS,
        page::TARGETS,
    ];
    areas.into_iter().flatten()
}

/// An input as the text that a file of those bytes would give.
fn text(data: &[u8]) -> String {
    saltus::text::read(data).unwrap_or_default()
}

fn seeds(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|&text| text.into()).collect()
}

/// A small game of each kind.
fn variants() -> [Variant; 3] {
    let pegs = Pegs::from_toml("pegs = 3\ndisks = 4\nrules = [[-1, 1, 0], [0, -1, 1], [1, -1, 0]]");
    let phutball =
        Variant::Phutball { size: Size::new(5, 3).unwrap(), options: Options::default() };
    [Variant::Checkers, phutball, Variant::Pegs(PegGame::new(pegs.unwrap()))]
}

/// Settings that take no memory and open no files.
fn frugal() -> Settings {
    let mut settings = Settings::default();
    (settings.hash_mb, settings.endgames) = (0, Endgames::None);
    settings
}

/// A short search with those settings, after one change to them.
fn search(board: &Board, nodes: u64, change: impl FnOnce(&mut Settings)) -> Report {
    try_search(board, nodes, change).unwrap()
}

fn try_search(
    board: &Board,
    nodes: u64,
    change: impl FnOnce(&mut Settings),
) -> Result<Report, saltus::engine::Error> {
    let mut settings = frugal();
    change(&mut settings);
    Engine::new(settings)?.search(board, Limits::nodes(nodes), &Control::default(), |_| ())
}
