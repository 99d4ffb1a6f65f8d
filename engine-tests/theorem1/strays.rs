//! Reduction boards with men added and removed, where diagonal jumps break up the long runs.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::game::{Control, Limits};
use saltus::phutball::theorem::{Reduction, Verdict, win_in_one};
use saltus::phutball::{Options, Point, Setup};

use super::grid::Grid;
use super::reduction::{batsat_satisfies, random_formula};
use super::{ALL_RULES, assert_wins, decide};

/// Whether a point of the bare board may be changed.
type Choice = fn(&Setup, Point) -> bool;

const CHOICES: [(&str, Choice); 7] = [
    ("anywhere", |_, _| true),
    ("added", |board, point| !board.has_man(point)),
    ("removed", |board, point| board.has_man(point)),
    ("beside men", |board, point| {
        !board.has_man(point) && neighbours(board, point).contains(&true)
    }),
    ("in the gaps of lines", |board, point| {
        let [north, south, east, west] = neighbours(board, point);
        !board.has_man(point) && (north && south || east && west)
    }),
    ("at the ends of runs", |board, point| {
        board.has_man(point) && neighbours(board, point).iter().filter(|&&man| man).count() < 2
    }),
    ("among the last clauses", |board, point| {
        10 * point.column > 9 * board.size().columns() as i32
    }),
];

fn neighbours(board: &Setup, Point { row, column }: Point) -> [bool; 4] {
    [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .map(|(up, right)| board.has_man(Point { row: row + up, column: column + right }))
}

/// A board of 20 variables with 1 to 10 points changed. Few changes are hardest, and so commonest.
fn board(choice: Choice, seed: u64) -> Setup {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let clauses = *[60, 91, 91, 91, 120, 160].choose(&mut rng).unwrap();
    let reduction = Reduction::new(&random_formula(&mut rng, 20, clauses, &[3])).unwrap();
    let (bare, mut grid) = (reduction.setup(), Grid::of(reduction.setup(), false));
    let points: Vec<_> = bare.men().chain(bare.vacant()).filter(|&at| choice(bare, at)).collect();
    let most = if rng.random() { 3 } else { 10 };
    let count = rng.random_range(1..=most);
    for &point in points.sample(&mut rng, count) {
        grid.set(point, if bare.has_man(point) { b'.' } else { b'x' });
    }
    grid.setup()
}

/// Whether the mover wins, if that is decided. A jump must replay as a legal win.
fn wins(setup: &Setup, limits: Limits, control: &Control) -> Option<bool> {
    match win_in_one(setup, Options::default(), limits, control).verdict {
        Verdict::Win(jump) => {
            assert_wins(setup, &jump, Options::default());
            Some(true)
        }
        Verdict::NoWinningJump => Some(false),
        Verdict::Unknown(_) => None,
    }
}

#[test]
fn a_sample_of_changed_boards_is_decided() {
    for (seed, (name, choice)) in (0..).step_by(100).zip(CHOICES) {
        let answer = wins(&board(choice, seed), Limits::nodes(5_000_000), &Control::default());
        assert!(answer.is_some(), "{name}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "takes minutes of CPU time; .ci/long-checks/stray-men runs it"]
fn ninety_nine_in_a_hundred_changed_boards_are_decided_in_ten_seconds() {
    unsafe extern "C" {
        /// The microseconds of CPU time that the process has used.
        safe fn clock() -> std::ffi::c_long;
    }
    let mut undecided = 0;
    for (first, (name, choice)) in (0..).step_by(100).zip(CHOICES) {
        let timed = |seed| {
            let (setup, started) = (board(choice, seed), clock());
            let control = Control::default().until(move || clock() - started > 10_000_000);
            (wins(&setup, Limits::default(), &control), (clock() - started) / 1000)
        };
        let (answers, mut times): (Vec<_>, Vec<_>) = (first..first + 100).map(timed).unzip();
        let counts = [Some(true), Some(false), None]
            .map(|kind| answers.iter().filter(|&&it| it == kind).count());
        times.sort_unstable();
        println!(
            "{name}: {counts:?} win, none, unknown; ms {:?}",
            [49, 94, 99].map(|at| times[at])
        );
        undecided += counts[2];
    }
    assert!(undecided <= CHOICES.len(), "{undecided}");
}

/// Only an assignment that satisfies the clauses before the stray man can reach him.
#[test]
fn a_stray_man_hides_no_win_and_makes_none_that_is_out_of_reach() {
    let mut answers = [0; 2];
    for seed in 0..8 {
        // The same seed gives the same first clauses.
        let formula = |clauses| {
            random_formula(&mut Xoshiro256PlusPlus::seed_from_u64(seed), 20, clauses, &[3])
        };
        let wins = batsat_satisfies(&formula(91));
        if wins != batsat_satisfies(&formula(85)) {
            continue;
        }
        let mut grid = Grid::of(Reduction::new(&formula(91)).unwrap().setup(), false);
        let from = grid.rows[2].len() - 30;
        let column = (from..).find(|&at| grid.rows[2][at - 1..=at + 1] == *b"x..").unwrap();
        grid.rows[62][column] = b'x';
        assert_eq!(decide(&grid.setup(), Options::default()).is_some(), wins, "seed {seed}");
        answers[usize::from(wins)] += 1;
    }
    assert!(!answers.contains(&0), "{answers:?}");
}

/// A long run into a small board makes the decider treat it as it does a reduction board.
#[test]
fn agrees_with_brute_force_behind_a_long_run() {
    const RUN: usize = 64;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    for options in ALL_RULES.into_iter().cycle().take(400) {
        let mut grid = Grid::random(&mut rng, 10, 8, 0.6);
        for row in &mut grid.rows {
            let ball = row.iter().position(|&symbol| symbol == b'o');
            row.extend([if ball.is_some() { b'x' } else { b'.' }; RUN]);
            row.push(if ball.is_some() { b'o' } else { b'.' });
            ball.inspect(|&column| row[column] = b'.');
        }
        super::decider::erode(&mut grid, options, &mut rng);
        assert_eq!(grid.brute_force(options, u32::MAX), Some(false), "{}", grid.setup());
    }
}
