//! The lists and counts of jumps, the notation and the decider, against one another.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::engine::{Board, Piece, Position, Variant};
use saltus::game::{Control, Limits, Outcome, Side};
use saltus::perft::Counting;
use saltus::phutball::theorem::{Verdict, win_in_one};
use saltus::phutball::{Goal, Options, Point, Setup, Size};

/// Up to `men` points within `spread` of the ball.
fn around(
    ball: Point,
    size: Size,
    (men, spread): (usize, i32),
    random: &mut impl Rng,
) -> Vec<Point> {
    let distance =
        |point: &Point| (point.row - ball.row).abs().max((point.column - ball.column).abs());
    size.points().filter(|point| (1..=spread).contains(&distance(point))).sample(random, men)
}

fn board(size: Size, ball: Point, men: &[Point], options: Options, random: &mut impl Rng) -> Board {
    let pieces =
        Vec::from_iter(men.iter().map(|&man| (man, Piece::Man)).chain([(ball, Piece::Ball)]));
    let mover = if random.random() { Side::First } else { Side::Second };
    let position = Position::of_phutball(size, &pieces, mover).unwrap();
    Board::at(&Variant::Phutball { size, options }, position).unwrap()
}

/// Boards of every shape, with small ones common so that the ball often meets an edge.
fn boards(
    count: usize,
    [most_rows, most_columns]: [u64; 2],
) -> impl Iterator<Item = (Board, Options)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..count).map(move |number| {
        let (rows, columns) = if number % 2 == 0 { (7, 5) } else { (most_rows, most_columns) };
        let (rows, columns) = (random.random_range(3..=rows), random.random_range(1..=columns));
        let (row, column) = (random.random_range(2..rows), random.random_range(1..=columns));
        let ball = Point { row: row as i32, column: column as i32 };
        let men = (random.random_range(0..16), random.random_range(1..5));
        let goal = if random.random() { Goal::EndOfMove } else { Goal::OnLanding };
        let options = Options::new(goal, random.random());
        let size = Size::new(rows, columns).unwrap();
        (board(size, ball, &around(ball, size, men, &mut random), options, &mut random), options)
    })
}

fn setup(board: &Board) -> Setup {
    board.position().phutball().unwrap()
}

/// The position after each jump.
fn outcomes(board: &mut Board, counting: Counting) -> Vec<Setup> {
    let mut jumps = Vec::new();
    let mut note = |text: String| {
        jumps.extend(text.contains('-').then_some(text));
        ControlFlow::Continue(())
    };
    board.for_each_move(counting, 64, &Control::default(), &mut note).unwrap();
    let after = |jump: &String| {
        board.play(jump).unwrap();
        let after = setup(board);
        board.undo();
        after
    };
    jumps.iter().map(after).collect()
}

/// The distinct jumps and the census must agree with the list of every sequence.
fn check_outcomes(mut board: Board) {
    let [paths, distinct] = [Counting::Paths, Counting::Distinct].map(|counting| {
        let points = |after: &Setup| (after.ball(), Vec::from_iter(after.men()));
        Vec::from_iter(outcomes(&mut board, counting).iter().map(points))
    });
    let outcomes: HashSet<_> = paths.iter().collect();
    assert_eq!(
        (distinct.len(), &distinct.iter().collect()),
        (outcomes.len(), &outcomes),
        "{board:?}"
    );

    let landings: HashSet<_> = paths.iter().map(|(ball, _)| ball).collect();
    let counts = board.count_jumps(0, &Control::default()).unwrap().unwrap();
    assert_eq!(
        [counts.paths as usize, counts.distinct as usize, counts.landings as usize],
        [paths.len(), outcomes.len(), landings.len()],
        "{board:?}"
    );
}

#[test]
fn each_outcome_comes_once_and_is_counted() {
    boards(600, [25, 25]).for_each(|(board, _)| check_outcomes(board));
}

/// The table's keys change form at 55 men and at 119.
#[test]
fn jumps_are_told_apart_however_many_men_there_are() {
    let (size, mut random) = (Size::new(25, 25).unwrap(), Xoshiro256PlusPlus::seed_from_u64(2));
    for far_men in [0, 42, 43, 106, 107, 150] {
        // The near men are numbered last on one side of the far ones, and first on the other.
        for (row, far_rows) in [(20, 1..=9), (6, 17..=25)].iter().cycle().take(20) {
            let ball = Point { row: *row, column: 13 };
            let mut men = around(ball, size, (12, 2), &mut random);
            men.extend(size.points().filter(|point| far_rows.contains(&point.row)).take(far_men));
            check_outcomes(board(size, ball, &men, Options::default(), &mut random));
        }
    }
}

#[test]
fn moves_and_positions_survive_being_written() {
    for (mut board, _) in boards(600, [25, 25]) {
        for mv in Vec::from_iter(board.moves()) {
            assert_eq!(board.play(mv.as_str()), Ok(&mv));
            assert_eq!(board.position().to_string().parse(), Ok(setup(&board)));
            board.undo();
        }
    }
}

#[test]
fn the_decider_agrees_with_the_packed_board() {
    let mut answers = [0; 2];
    for (mut board, options) in boards(8000, [7, 5]) {
        let (start, won) = (setup(&board), Some(Outcome::Win(board.side_to_move())));
        let wins = outcomes(&mut board, Counting::Distinct).iter().any(|it| it.outcome() == won);
        let verdict = win_in_one(&start, options, Limits::default(), &Control::default()).verdict;
        assert_eq!(verdict != Verdict::NoWinningJump, wins, "{start} {options:?}");
        answers[usize::from(wins)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}
