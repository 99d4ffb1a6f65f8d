//! The k-peg game and the k-pebble game.

mod command;
mod input;
mod pebbles;
mod reference;
mod solvers;
mod tables;

use std::path::Path;

use saltus::game::Control;
use saltus::pegs::{Error, Pegs, Solution, SolveOptions, Solver};

use crate::support::case_path;

const SOLVERS: [Solver; 2] = [Solver::Dense, Solver::Reachable];

fn game(pegs: usize, disks: u64, rules: &[Vec<i64>]) -> Pegs {
    Pegs::from_toml(&format!("pegs = {pegs}\ndisks = {disks}\nrules = {rules:?}")).unwrap()
}

/// The rule that moves `disks` from one peg to another.
fn shift(pegs: usize, from: usize, to: usize, disks: i64) -> Vec<i64> {
    (0..pegs).map(|peg| disks * (i64::from(peg == to) - i64::from(peg == from))).collect()
}

/// Disks walk from peg to peg, so every game lasts `disks * (pegs - 1)` plies.
fn walk(pegs: usize, disks: u64) -> Pegs {
    game(pegs, disks, &(1..pegs).map(|to| shift(pegs, to - 1, to, 1)).collect::<Vec<_>>())
}

fn case(name: &str) -> String {
    text(&case_path(name)).to_owned()
}

fn case_game(name: &str) -> Pegs {
    Pegs::from_toml(&std::fs::read_to_string(case_path(name)).unwrap()).unwrap()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn options(solver: impl Into<Option<Solver>>) -> SolveOptions {
    SolveOptions { solver: solver.into(), ..SolveOptions::default() }
}

fn try_solve(game: &Pegs, options: &SolveOptions) -> Result<Solution, Error> {
    Solution::solve(game, &game.start(), options, &Control::default())
}

fn solve(game: &Pegs, solver: impl Into<Option<Solver>>) -> Solution {
    try_solve(game, &options(solver)).unwrap()
}
