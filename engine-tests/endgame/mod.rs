//! The checkers endgame tables.

mod command;
mod files;
mod play;
mod proofs;
mod review;
mod slow_wins;
mod values;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::checkers::endgame::Tables;
use saltus::checkers::{Checkers, Position};
use saltus::engine::{Endgames, Engine, Settings};
use saltus::game::{Control, Game};

/// The tables of four pieces, made afresh for each run of the tests.
static FOUR: LazyLock<(PathBuf, Tables)> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("four-pieces");
    let _ = std::fs::remove_dir_all(&folder);
    let tables = build(&folder, 4);
    (folder, tables)
});

pub fn four() -> &'static str {
    FOUR.0.to_str().unwrap()
}

/// Larger tables, for the tests that are ignored without them.
fn named_tables() -> String {
    std::env::var("SALTUS_ENDGAMES").expect("SALTUS_ENDGAMES names the folder of the tables")
}

/// The two-piece tables, as a version of the format stored them.
fn sample(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("engine-tests/endgame/version-{version}"))
}

pub fn build(folder: &Path, pieces: u32) -> Tables {
    Tables::build(folder, pieces, &Control::default()).unwrap()
}

pub fn engine(folder: impl Into<PathBuf>, adjust: impl FnOnce(&mut Settings)) -> Engine {
    let mut settings = Settings::default();
    (settings.endgames, settings.hash_mb) = (Endgames::Folder(folder.into()), 4);
    adjust(&mut settings);
    Engine::new(settings).unwrap()
}

/// Drawn uniformly from the positions with no capture to make and a lead of at most one piece.
fn random_position(pieces: usize, random: &mut Xoshiro256PlusPlus) -> Position {
    loop {
        let mut sides = [Vec::new(), Vec::new()];
        let mut free = Vec::from_iter(1..=32);
        for _ in 0..pieces {
            let square = free.swap_remove(random.random_range(0..free.len()));
            let crown = if random.random() { "K" } else { "" };
            sides[random.random_range(0..2)].push(format!("{crown}{square}"));
        }
        let mover = if random.random() { "B" } else { "W" };
        if sides[0].len().abs_diff(sides[1].len()) <= 1
            && let Ok(position) =
                format!("{mover}:W{}:B{}", sides[0].join(","), sides[1].join(",")).parse()
            && Checkers.moves(&position).next().is_some_and(|mv| !mv.is_capture())
        {
            return position;
        }
    }
}

/// The names and contents of the files in a folder.
pub fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let read = |entry: std::fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
    };
    let mut files = Vec::from_iter(folder.read_dir().unwrap().flatten().map(read));
    files.sort();
    files
}
