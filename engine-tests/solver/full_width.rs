//! The solver against a search that tries every move and knows nothing of zones.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use saltus::game::{Control, Limits, Side};
use saltus::phutball::solver::{Check, Problem, SolveOptions, Verdict, solve, verify};
use saltus::phutball::{Goal, Options, Point};

const HORIZON: u32 = 5;

/// A position of up to 9x9, which shares no code with the library. A point is a row and a column.
#[derive(Clone, Copy)]
struct Position {
    /// A bit for each point, with a border.
    men: u128,
    ball: (i32, i32),
    up_moves: bool,
}

fn bit((row, column): (i32, i32)) -> u128 {
    1 << (11 * row + column)
}

struct FullWidth {
    rows: i32,
    columns: i32,
    rules: Options,
    /// For each depth, the placement that last decided. It is only tried first.
    killers: [u128; HORIZON as usize + 1],
}

impl FullWidth {
    /// Whether some jump scores. If not, `after` gains the end of every jump but own goals.
    fn scores(&self, from: Position, after: &mut Vec<Position>) -> bool {
        [(1, -1), (1, 0), (1, 1), (0, -1), (0, 1), (-1, -1), (-1, 0), (-1, 1)].iter().any(|step| {
            let (mut men, mut ball) = (from.men, (from.ball.0 + step.0, from.ball.1 + step.1));
            while men & bit(ball) != 0 {
                (men, ball) = (men ^ bit(ball), (ball.0 + step.0, ball.1 + step.1));
            }
            let is_inside = (1..=self.columns).contains(&ball.1);
            let height = if from.up_moves { ball.0 } else { self.rows + 1 - ball.0 };
            if men == from.men || !(is_inside || height > self.rows && self.rules.corner_exit) {
                return false;
            }
            let next = Position { men, ball, ..from };
            after.extend((height > 1).then_some(next));
            let may_go_on = height > 1 || height == 1 && self.rules.goal == Goal::EndOfMove;
            height >= self.rows || may_go_on && self.scores(next, after)
        })
    }

    /// With odd `plies`, whether the mover wins within them. With even, whether it loses.
    fn ends_within(&mut self, position: Position, plies: u32) -> bool {
        let (attacks, mut jumps) = (plies % 2 == 1, Vec::new());
        if self.scores(position, &mut jumps) {
            return attacks;
        }
        if plies == 1 {
            return false;
        }
        let (rows, columns, killer) = (self.rows, self.columns, self.killers[plies as usize]);
        let points = (1..=rows).flat_map(|row| (1..=columns).map(move |at| bit((row, at))));
        let placements = |points: u128| {
            let is_vacant = points != 0 && points & (position.men | bit(position.ball)) == 0;
            is_vacant.then_some(Position { men: position.men | points, ..position })
        };
        let mut moves =
            placements(killer).into_iter().chain(jumps).chain(points.filter_map(placements));
        let decisive = moves.find(|&next| {
            self.ends_within(Position { up_moves: !next.up_moves, ..next }, plies - 1) == attacks
        });
        if let Some(next) = decisive {
            self.killers[plies as usize] = next.men & !position.men;
        }
        decisive.is_some() == attacks
    }
}

/// The plies to the end with best play, if they are within the horizon.
fn distance(Problem { start, rules, .. }: &Problem) -> Option<u32> {
    let pair = |point: Point| (point.row, point.column);
    let (men, up_moves) =
        (start.men().map(pair).map(bit).sum(), start.side_to_move() == Side::First);
    let position = Position { men, ball: pair(start.ball()), up_moves };
    let (rows, columns) = (start.size().rows() as i32, start.size().columns() as i32);
    let mut search = FullWidth { rows, columns, rules: *rules, killers: Default::default() };
    (1..=HORIZON).find(|&plies| search.ends_within(position, plies))
}

/// Scattered men, and on every other board a chain that starts out of the ball's reach.
fn random_problem(random: &mut Xoshiro256PlusPlus) -> Problem {
    let (rows, columns): (i32, i32) = match random.random_ratio(1, 4) {
        true => (9, 9),
        false => (random.random_range(5..=9), random.random_range(3..=9)),
    };
    let density = random.random_range(0.0..0.2);
    let mut grid: Vec<Vec<char>> = (0..rows)
        .map(|_| {
            (0..columns).map(|_| if random.random_bool(density) { 'x' } else { '.' }).collect()
        })
        .collect();
    let ball = (random.random_range(1..rows - 1), random.random_range(0..columns));
    let mut set = |(row, column): (i32, i32), symbol| {
        let point = grid.get_mut(row as usize).and_then(|row| row.get_mut(column as usize));
        point.map(|point| *point = symbol).is_some()
    };
    let mut at = (random.random_range(0..rows), random.random_range(0..columns));
    for _ in 0..if random.random() { 8 } else { 0 } {
        let (down, right) = (random.random_range(-1..=1), random.random_range(-1..=1));
        let (man, landing) = ((at.0 + down, at.1 + right), (at.0 + 2 * down, at.1 + 2 * right));
        if (man.0 - ball.0).abs().max((man.1 - ball.1).abs()) > 2 && set(landing, '.') {
            set(man, 'x');
            at = landing;
        }
    }
    set(ball, 'o');
    let board: Vec<String> = grid.into_iter().map(String::from_iter).collect();
    let position = format!("{} {}", board.join("/"), if random.random() { 'u' } else { 'd' });
    let goal = if random.random_ratio(1, 4) { Goal::OnLanding } else { Goal::EndOfMove };
    Problem::new(position.parse().unwrap(), Options::new(goal, random.random_ratio(3, 4)))
}

/// Returns whether full-width search decided the position, and whether the solver did.
fn compare(seed: u64) -> (bool, bool) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (problem, expected) = std::iter::repeat_with(|| random_problem(&mut random))
        .map(|problem| (distance(&problem), problem))
        .find_map(|(expected, problem)| (expected != Some(1)).then_some((problem, expected)))
        .unwrap();
    let case = format!("seed {seed}: {} {:?}", problem.start, problem.rules);
    let limits = Limits::nodes(if expected.is_some() { 100_000 } else { 400 });
    let (options, control) =
        (SolveOptions { limits, ..SolveOptions::default() }, Control::default());
    let solution = solve(&problem, &options, &control, |_| ()).unwrap();
    if let Some(plies) = expected {
        let verdict = if plies % 2 == 1 { Verdict::Win } else { Verdict::Loss };
        assert_eq!(solution.verdict, verdict, "{case}");
        assert!(solution.plies.is_none_or(|claimed| claimed == plies), "{case}");
    }
    if let Some(proof) = &solution.proof {
        assert!(proof.longest_line() >= expected.unwrap_or(HORIZON + 1), "{case}");
        let check = if proof.longest_line() <= HORIZON { Check::Full } else { Check::Zones };
        let mut file = Vec::new();
        proof.write(&mut file).unwrap();
        verify(&file[..], check, &control).expect(&case);
    }
    (expected.is_some(), solution.proof.is_some())
}

fn compare_all(count: usize) {
    let results: Vec<_> = (0..count as u64).into_par_iter().map(compare).collect();
    let by_width = results.iter().filter(|result| result.0).count();
    let by_solver = results.iter().filter(|result| result.1).count();
    println!("of {count} positions, full width decided {by_width} and the solver {by_solver}");
    assert!(by_width > count / 3 && by_solver > by_width);
}

#[test]
fn a_sample_agrees_with_full_width() {
    compare_all(200);
}

#[test]
#[ignore = "takes minutes of CPU time; .ci/long-checks/phutball-full-width runs it"]
fn ten_thousand_positions_agree_with_full_width() {
    compare_all(10_000);
}
