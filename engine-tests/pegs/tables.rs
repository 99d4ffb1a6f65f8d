//! Saved tables.

use saltus::game::Control;
use saltus::pegs::{Error, Pegs, Solution, SolveOptions, Solver, Stop};

use super::{SOLVERS, case_game, game, shift, solve, walk};
use crate::support::case_path;

fn saved(solution: &Solution) -> Vec<u8> {
    let mut bytes = Vec::new();
    solution.save(&mut bytes, &Control::default()).unwrap();
    bytes
}

fn load(bytes: &[u8]) -> Result<Solution, Error> {
    Solution::load(bytes, &SolveOptions::default(), &Control::default())
}

fn assert_holds(loaded: &Solution, game: &Pegs, solver: Solver) {
    let solution = solve(game, solver);
    assert_eq!((loaded.game(), loaded.solver()), (game, solver));
    assert_eq!(loaded.tally(), solution.tally());
    assert!(solution.entries().all(|(position, value)| loaded.value(&position) == Some(value)));
}

fn thirty_pegs() -> Pegs {
    game(30, 2, &[shift(30, 0, 14, 1), shift(30, 14, 29, 1)])
}

#[test]
fn tables_of_every_width_and_layout_read_back() {
    // The last is longer than one block of the file.
    for game in [case_game("pegs/small-12.toml"), thirty_pegs(), walk(3, 200), walk(2, 300_000)] {
        for solver in SOLVERS {
            assert_holds(&load(&saved(&solve(&game, solver))).unwrap(), &game, solver);
        }
    }
}

#[test]
fn version_1_still_opens() {
    for (name, game, solver) in [
        ("pegs/v1-dense.table", case_game("pegs/small-12.toml"), Solver::Dense),
        ("pegs/v1-by-peg.table", case_game("pegs/small-05.toml"), Solver::Reachable),
        ("pegs/v1-by-pile.table", thirty_pegs(), Solver::Reachable),
    ] {
        assert_holds(&load(&std::fs::read(case_path(name)).unwrap()).unwrap(), &game, solver);
    }
}

#[test]
fn a_damaged_table_is_never_misread() {
    let game = case_game("pegs/small-05.toml");
    for solver in SOLVERS {
        let bytes = saved(&solve(&game, solver));
        for at in 0..bytes.len() {
            assert!(load(&bytes[..at]).is_err(), "cut at {at}");
            let mut changed = bytes.clone();
            changed[at] ^= 0x10;
            // A changed match in the compressed data may happen to copy the same bytes.
            if let Ok(loaded) = load(&changed) {
                assert_holds(&loaded, &game, solver);
            }
        }
        assert!(load(&[&bytes[..], b"x"].concat()).is_err());
    }
}

#[test]
fn the_game_in_a_table_counts_towards_the_memory_limit() {
    let (bytes, mut options) = (saved(&solve(&walk(100, 1), None)), SolveOptions::default());
    options.memory = 20_000;
    let loaded = Solution::load(&bytes[..], &options, &Control::default());
    assert!(matches!(loaded, Err(Error::Stopped(Stop::Memory))));
}

#[test]
fn other_files_and_later_versions_are_named() {
    let message = |bytes: &[u8]| load(bytes).err().unwrap().to_string();
    assert_eq!(message(b"pegs = 3"), "it is not a k-peg table saved by saltus");
    let mut later = saved(&solve(&walk(3, 2), None));
    later[16] = 2;
    assert!(message(&later).contains("format version 2"));
}
