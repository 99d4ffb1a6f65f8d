//! The Phutball prover and its verifier.

mod checkpoints;
mod command;
mod forgery;
mod full_width;
mod shards;
mod study;
mod values;

use saltus::game::{Control, Limits};
use saltus::phutball::solver::{
    Check, Problem, Solution, SolveOptions, Verified, VerifyError, solve, verify,
};
use saltus::phutball::{Options, Setup};

fn problem(position: &str) -> Problem {
    Problem::new(position.parse().unwrap(), Options::default())
}

fn start(size: &str) -> Problem {
    Problem::new(Setup::start(size.parse().unwrap()), Options::default())
}

fn after(mut problem: Problem, moves: &[&str]) -> Problem {
    moves.iter().for_each(|text| problem.play(text).unwrap());
    problem
}

fn solved(problem: &Problem, options: &SolveOptions) -> Solution {
    solve(problem, options, &Control::default(), |_| ()).unwrap()
}

/// A limit that is smaller than a board's table leaves the board to the search.
fn within(nodes: u64) -> SolveOptions {
    SolveOptions { limits: Limits::nodes(nodes), ..SolveOptions::default() }
}

fn proof_file(solution: &Solution) -> Vec<u8> {
    let mut file = Vec::new();
    solution.proof.as_ref().expect("a win or a loss has a proof").write(&mut file).unwrap();
    file
}

fn checked(file: &[u8], check: Check) -> Result<Verified, VerifyError> {
    verify(file, check, &Control::default())
}
