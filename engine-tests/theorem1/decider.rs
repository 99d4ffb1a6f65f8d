//! `win_in_one` against brute force, and boards whose answer is known.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::game::{Control, Limits};
use saltus::phutball::theorem::{Reduction, Verdict, win_in_one};
use saltus::phutball::{Options, Setup};
use saltus::runtime::Stop;

use super::grid::Grid;
use super::{ALL_RULES, decide};
use crate::support::cases;

#[test]
fn agrees_with_brute_force_on_small_boards() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut answers = [0; 2];
    for _ in 0..2000 {
        let (rows, columns) = (rng.random_range(3..8), rng.random_range(1..6));
        let density = rng.random_range(0.15..0.7);
        let grid = Grid::random(&mut rng, rows, columns, density);
        let setup = grid.setup();
        for options in ALL_RULES {
            let wins = decide(&setup, options).is_some();
            assert_eq!(grid.brute_force(options, u32::MAX), Some(wins), "{setup} {options:?}");
            answers[usize::from(wins)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 2000), "{answers:?}");
}

/// Takes a man out of each win until there is none. The last wins are the hardest to find, and the
/// board that is left is a near miss.
pub fn erode(grid: &mut Grid, options: Options, rng: &mut Xoshiro256PlusPlus) {
    loop {
        let setup = grid.setup();
        let Some(jump) = decide(&setup, options) else { return };
        let mut after = setup.clone();
        after.play(&jump.to_string(), options).unwrap();
        let taken: Vec<_> = setup.men().filter(|&man| !after.has_man(man)).collect();
        grid.set(*taken.choose(rng).unwrap(), b'.');
    }
}

#[test]
fn misses_no_win_on_eroded_boards() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (rows, columns, boards) in [(10, 8, 3000), (19, 15, 60), (25, 25, 8)] {
        let mut confirmed = 0;
        for options in ALL_RULES.into_iter().cycle().take(boards) {
            let mut grid = Grid::random(&mut rng, rows, columns, 0.6);
            erode(&mut grid, options, &mut rng);
            let answer = grid.brute_force(options, 100_000);
            assert_ne!(answer, Some(true), "{} {options:?}", grid.setup());
            confirmed += usize::from(answer.is_some());
        }
        assert!(2 * confirmed >= boards, "only {confirmed} of {boards} were small enough");
    }
}

#[test]
fn follows_the_rules_at_the_edges() {
    // Wins under: default, no corner exit, on-landing, both.
    for (position, wins) in [
        ("x2/1o1/3 u", [true, false, true, false]),
        ("3/1o1/2x d", [true, false, true, false]),
        ("3/3/1o1/1x1 u", [false; 4]),
        ("3/x2/1o1/3 u", [false; 4]),
        ("3/2x/2x/o1x/x1x/1x1 u", [true, true, false, false]),
        ("1o1/1x1/3 d", [false; 4]),
    ] {
        let setup: Setup = position.parse().unwrap();
        assert_eq!(ALL_RULES.map(|rules| decide(&setup, rules).is_some()), wins, "{position}");
    }
}

/// Dense boards whose answer hangs on the order of a few jumps at a bottleneck.
#[test]
fn undoes_knots_beside_dense_regions() {
    for case in cases("phutball-knots.tsv") {
        let wins = decide(&case["position"].parse().unwrap(), Options::default()).is_some();
        assert_eq!(wins.to_string(), case["win"], "{}", case["position"]);
    }
}

/// A staircase of single men that winds up the board, and ends `gap` rows short of the goal line.
fn staircase(columns: usize, laps: usize, gap: usize) -> Setup {
    let row = |pattern: &[u8]| pattern.iter().copied().cycle().take(columns).collect::<Vec<u8>>();
    let mut rows = Vec::from([row(b"."), row(b".x")]);
    rows[1][0] = b'o';
    for lap in 0..laps {
        let mut link = row(b".");
        link[if lap % 2 == 0 { columns - 1 } else { 0 }] = b'x';
        rows.extend([link.clone(), link, row(b".x")]);
    }
    rows.pop();
    rows.extend(vec![row(b"."); 1 + gap]);
    rows.reverse();
    Grid { rows, up_moves: true }.setup()
}

#[test]
fn long_chains_need_no_call_stack() {
    let jump = decide(&staircase(1001, 600, 0), Options::default()).unwrap();
    assert_eq!(jump.landings().len(), 600 * 501);
    assert_eq!(decide(&staircase(1001, 600, 1), Options::default()), None);
}

#[test]
fn says_which_limit_stopped_it() {
    let formula = include_str!("../../examples/sat/pigeons.cnf").parse().unwrap();
    let reduction = Reduction::new(&formula).unwrap();
    let run = |limits, control: &Control| {
        win_in_one(reduction.setup(), Options::default(), limits, control)
    };
    let control = Control::default();
    let full = run(Limits::default(), &control);
    assert_eq!(full.verdict, Verdict::NoWinningJump);
    assert_eq!(run(Limits::nodes(full.nodes), &control), full);
    for nodes in [0, 1, full.nodes - 1] {
        let cut = run(Limits::nodes(nodes), &control);
        assert_eq!((cut.verdict, cut.nodes), (Verdict::Unknown(Stop::Nodes), nodes));
    }
    assert_eq!(run(Limits::time(Duration::ZERO), &control).verdict, Verdict::Unknown(Stop::Time));
    control.stop();
    assert_eq!(run(Limits::default(), &control).verdict, Verdict::Unknown(Stop::Interrupted));
}
