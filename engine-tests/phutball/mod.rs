//! Phutball: the rules, the notation and the counts.

mod jumps;
mod notation;
mod perft;
mod reference;
mod rules;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::phutball::{Goal, Options};

/// The command under a `ulimit`. Writing past `-f` fails as it does on a full disk.
#[cfg(unix)]
pub fn saltus_under(ulimit: &str, args: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new("sh");
    let script = format!("trap '' XFSZ; ulimit {ulimit}; exec \"$@\"");
    command.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_saltus")]).args(args);
    command
}

/// A position with the ball off the goal lines, and `men` men within `spread` points of it.
pub fn scattered(seed: u64, (rows, columns): (usize, usize), men: usize, spread: usize) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let ball = (random.random_range(1..rows - 1), random.random_range(0..columns));
    let mut grid = vec![vec!['.'; columns]; rows];
    let mut near: Vec<_> = (0..rows * columns)
        .map(|index| (index / columns, index % columns))
        .filter(|&at| at != ball && at.0.abs_diff(ball.0).max(at.1.abs_diff(ball.1)) <= spread)
        .collect();
    for _ in 0..men.min(near.len()) {
        let (row, column) = near.swap_remove(random.random_range(0..near.len()));
        grid[row][column] = 'x';
    }
    grid[ball.0][ball.1] = 'o';
    let rows: Vec<String> = grid.into_iter().map(String::from_iter).collect();
    format!("{} {}", rows.join("/"), if random.random() { 'u' } else { 'd' })
}

/// Boards of every shape, with small ones common so that the ball often meets an edge.
pub fn positions() -> impl Strategy<Value = String> {
    let size = prop_oneof![(3..=7usize, 1..=6usize), (3..=25usize, 1..=25usize)];
    (any::<u64>(), size, 0..14usize, 1..5usize)
        .prop_map(|(seed, size, men, spread)| scattered(seed, size, men, spread))
}

pub fn options() -> impl Strategy<Value = Options> {
    (prop_oneof![Just(Goal::EndOfMove), Just(Goal::OnLanding)], any::<bool>())
        .prop_map(|(goal, corner_exit)| Options::new(goal, corner_exit))
}
