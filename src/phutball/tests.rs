//! The packed board against itself. `engine-tests/phutball` compares its moves with plain rules.

use std::collections::HashSet;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::jumps::Jumps;
use super::reach::Reach;
use super::theorem::{Verdict, win_in_one};
use super::{Goal, Options, Phutball, Point, Position, Setup, Size};
use crate::game::{Game, Notation, Outcome, Side};
use crate::runtime::{Control, Limits};

/// The ball, with up to `men` men within `spread` points of it.
fn around(
    ball: Point,
    size: Size,
    (men, spread): (usize, i32),
    random: &mut Xoshiro256PlusPlus,
) -> Setup {
    let mut setup =
        Setup::new(size, ball, if random.random() { Side::First } else { Side::Second });
    let distance =
        |point: &Point| (point.row - ball.row).abs().max((point.column - ball.column).abs());
    let near = size.points().filter(|point| (1..=spread).contains(&distance(point)));
    near.sample(random, men).into_iter().for_each(|man| setup.set_man(man, true));
    setup
}

/// Boards of every shape, with small ones common so that the ball often meets an edge.
fn boards(
    count: usize,
    [most_rows, most_columns]: [u64; 2],
) -> impl Iterator<Item = (Setup, Options)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..count).map(move |number| {
        let (rows, columns) = if number % 2 == 0 { (7, 5) } else { (most_rows, most_columns) };
        let (rows, columns) = (random.random_range(3..=rows), random.random_range(1..=columns));
        let (row, column) = (random.random_range(2..rows), random.random_range(1..=columns));
        let ball = Point { row: row as i32, column: column as i32 };
        let men = (random.random_range(0..16), random.random_range(1..5));
        let goal = if random.random() { Goal::EndOfMove } else { Goal::OnLanding };
        let options = Options::new(goal, random.random());
        (around(ball, Size::new(rows, columns).unwrap(), men, &mut random), options)
    })
}

fn packed<const WORDS: usize>(
    setup: &Setup,
    options: Options,
) -> (Phutball<WORDS>, Position<WORDS>) {
    let game = Phutball::new(setup.size(), options).unwrap();
    let position = game.position(setup).unwrap();
    (game, position)
}

/// The distinct jumps and the census must agree with the list of every sequence.
fn check_outcomes<const WORDS: usize>(setup: &Setup, options: Options) {
    if !Phutball::<WORDS>::holds(setup.size()) {
        return;
    }
    let (game, position) = &packed::<WORDS>(setup, options);
    let played = |jumps: Jumps<WORDS>| Vec::from_iter(jumps.map(|mv| game.play(position, &mv)));
    let paths = played(Jumps::every(game, position));
    let distinct = played(Jumps::distinct(game, position, 1 << 26));
    let outcomes: HashSet<_> = paths.iter().collect();
    assert_eq!(
        (distinct.len(), &distinct.iter().collect()),
        (outcomes.len(), &outcomes),
        "{setup}"
    );

    let landings: HashSet<_> = paths.iter().map(|after| after.ball).collect();
    let counts = game.count_jumps(position, 0, &Control::default()).unwrap();
    assert_eq!(
        [counts.paths as usize, counts.distinct as usize, counts.landings as usize],
        [paths.len(), outcomes.len(), landings.len()],
        "{setup}"
    );
}

#[test]
fn each_outcome_comes_once_and_is_counted() {
    for (setup, options) in boards(600, [25, 25]) {
        check_outcomes::<4>(&setup, options);
        check_outcomes::<7>(&setup, options);
        check_outcomes::<11>(&setup, options);
    }
}

/// The table's keys change form at 55 men and at 119.
#[test]
fn jumps_are_told_apart_however_many_men_there_are() {
    let (size, mut random) = (Size::new(25, 25).unwrap(), Xoshiro256PlusPlus::seed_from_u64(2));
    for far_men in [0, 42, 43, 106, 107, 150] {
        // The near men are numbered last on one side of the far ones, and first on the other.
        for (ball_row, far_rows) in [(20, 1..=9), (6, 17..=25)].iter().cycle().take(20) {
            let mut setup =
                around(Point { row: *ball_row, column: 13 }, size, (12, 2), &mut random);
            let far = size.points().filter(|point| far_rows.contains(&point.row));
            far.take(far_men).for_each(|man| setup.set_man(man, true));
            check_outcomes::<11>(&setup, Options::default());
        }
    }
}

#[test]
fn moves_positions_and_keys_survive_being_written() {
    for (setup, options) in boards(600, [25, 25]) {
        let (game, position) = packed::<11>(&setup, options);
        for mv in game.moves(&position) {
            let after = game.play(&position, &mv);
            assert_eq!(game.parse_move(&position, &game.write_move(&position, &mv)), Ok(mv));
            let reread = game.position(&game.write_position(&after).parse().unwrap()).unwrap();
            assert_eq!((game.key(&after), after), (game.key(&reread), reread));
        }
    }
}

#[test]
fn the_decider_agrees_with_the_packed_board() {
    let mut answers = [0; 2];
    for (setup, options) in boards(8000, [7, 5]) {
        let (game, position) = packed::<4>(&setup, options);
        let won = Some(Outcome::Win(setup.side_to_move()));
        let wins = game.moves(&position).any(|mv| game.outcome(&game.play(&position, &mv)) == won);
        let verdict = win_in_one(&setup, options, Limits::default(), &Control::default()).verdict;
        assert_eq!(verdict != Verdict::NoWinningJump, wins, "{setup} {options:?}");
        answers[usize::from(wins)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}

#[test]
fn the_look_widens_with_depth() {
    let rows = include_str!("../../engine-tests/cases/phutball-crowded.tsv").lines().skip(1);
    let seen = rows.map(|row| {
        let cells = Vec::from_iter(row.split('\t'));
        let (game, before) = packed::<7>(&cells[0].parse().unwrap(), Options::default());
        let at = game.play(&before, &game.parse_move(&before, cells[1]).unwrap());
        [0, 16].map(|depth| Reach::of(&game, &at, 1, depth).scores(&game, at.side))
    });
    assert!(seen.filter(|&seen| seen == [false, true]).count() >= 3);
}
