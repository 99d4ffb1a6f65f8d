//! Both solvers against the plain one, against each other, and at their limits.

use std::collections::BTreeMap;
use std::time::Duration;

use proptest::prelude::*;
use saltus::game::{Control, Game, Limits, Notation, Outcome, Side};
use saltus::pegs::{Error, Move, Pegs, Position, Solution, Solver, Stop, Value};

use super::reference::{self, Counts};
use super::{SOLVERS, game, options, shift, solve, try_solve, walk};
use crate::support::seeded;

/// Rules that move up to three disks, mostly forward. Some are repeated, or leave the goal.
fn rules(pegs: usize, most: usize) -> impl Strategy<Value = Vec<Vec<i64>>> {
    let hop = (0..pegs, 0..pegs, prop::bool::weighted(0.85));
    let rule = prop::collection::vec(hop, 1..=3).prop_map(move |hops| {
        let mut rule = vec![0; pegs];
        for (one, other, forward) in hops {
            let (from, to) = if forward == (one < other) { (one, other) } else { (other, one) };
            rule[from] -= 1;
            rule[to] += 1;
        }
        rule
    });
    prop::collection::vec(rule, 0..=most)
        .prop_map(|rules| rules.into_iter().filter(|rule| rule.iter().any(|&by| by != 0)).collect())
}

/// Shapes that between them take every way of ranking and packing a position.
fn games() -> impl Strategy<Value = (Pegs, Position)> {
    let shapes = prop_oneof![
        4 => (2..=7usize, 1..=6u64, Just(12)),
        1 => (2..=3usize, 20..=40u64, Just(6)),
        1 => (4..=6usize, 3..=5u64, Just(400)),
        1 => (17..=40usize, 1..=2u64, Just(90)),
    ];
    let drawn = shapes.prop_flat_map(|(pegs, disks, most)| {
        (Just((pegs, disks)), rules(pegs, most), any::<prop::sample::Index>())
    });
    drawn.prop_map(|((pegs, disks), rules, start)| {
        let game = game(pegs, disks, &rules);
        let counts = start.get(&reference::arrangements(pegs, disks as i64)).clone();
        let start = game.parse_position(&format!("{counts:?}")).unwrap();
        (game, start)
    })
}

fn counts(position: &Position) -> Counts {
    position.counts().iter().map(|&count| count as i64).collect()
}

fn play(game: &Pegs, from: &Position, line: &[Move]) -> Position {
    line.iter().fold(from.clone(), |position, mv| {
        assert_eq!(game.parse_move(&position, &game.write_move(&position, mv)), Ok(*mv));
        game.play(&position, mv)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn both_solvers_agree_with_value_iteration((game, start) in games()) {
        let rules: Vec<_> = game.rules().collect();
        let moves = |counts: &Counts| reference::successors(&rules, counts);
        let all = reference::values(&reference::arrangements(game.pegs(), game.disks() as i64), moves);
        let reached = reference::distances(counts(&start), moves);
        for solver in SOLVERS {
            let solution = Solution::solve(&game, &start, &options(solver), &Control::default())?;
            let mut expected = all.clone();
            expected.retain(|counts, _| solver == Solver::Dense || reached.contains_key(counts));
            let found: BTreeMap<_, _> = solution.entries().map(|(at, value)| (counts(&at), value)).collect();
            prop_assert_eq!(solution.states(), expected.len() as u64);
            prop_assert_eq!(found, expected);

            let (value, line) = (all[&counts(&start)], solution.line(&start));
            prop_assert_eq!(solution.value(&start), Some(value));
            prop_assert_eq!(solution.best_move(&start), line.first().copied());
            let end = play(&game, &start, &line);
            prop_assert_eq!(line.len(), value.plies().map_or(line.len().max(1), |plies| plies as usize));
            match value {
                Value::Win(_) => prop_assert_eq!(game.outcome(&end), Some(Outcome::Win(Side::First))),
                Value::Loss(_) => prop_assert_eq!(game.outcome(&end), Some(Outcome::Win(Side::Second))),
                Value::Draw => prop_assert_eq!(all[&counts(&end)], Value::Draw),
            }
        }
    }

    #[test]
    fn solo_solutions_are_shortest((game, start) in games()) {
        let rules: Vec<_> = game.rules().collect();
        let reached = reference::distances(counts(&start), |at| reference::successors(&rules, at));
        let goal = reached.iter().find(|(at, _)| at[game.pegs() - 1] == game.disks() as i64);
        for solver in SOLVERS {
            let path = game.solve_solo(&start, &options(solver), &Control::default())?;
            let found = path.map(|path| (counts(&play(&game, &start, &path)), path.len()));
            prop_assert_eq!(found, goal.map(|(at, &moves)| (at.clone(), moves)));
        }
    }

    #[test]
    fn games_and_positions_read_back((game, position) in games()) {
        prop_assert_eq!(&Pegs::from_toml(&game.to_toml())?, &game);
        prop_assert_eq!(game.parse_position(&position.to_string())?, position);
    }
}

#[test]
fn threads_and_solvers_agree_on_a_game_large_enough_to_share() {
    // Many of its levels have over 8,000 positions, which is enough for a second thread.
    let hops = (0..11).flat_map(|from| [shift(12, from, from + 1, 1), shift(12, from, 11, 1)]);
    let game = game(12, 10, &hops.collect::<Vec<_>>());
    let alone = solve(&game, Solver::Dense);
    for solver in SOLVERS {
        let mut options = options(solver);
        options.threads = 3;
        let shared = try_solve(&game, &options).unwrap();
        assert_eq!(shared.states(), 352_716);
        assert!(shared.entries().all(|(position, value)| alone.value(&position) == Some(value)));
    }
}

#[test]
fn distances_outgrow_one_byte_and_two() {
    for solver in SOLVERS {
        let game = walk(2, 70_001);
        let solution = solve(&game, solver);
        assert_eq!(solution.value(&game.start()), Some(Value::Win(70_001)));
        assert_eq!(solution.line(&game.start()).len(), 70_001);
        assert!(solution.entries().all(|(at, value)| value.plies() == Some(at.counts()[0] as u32)));

        let left = |at: Position| (2 * at.counts()[0] + at.counts()[1]) as u32;
        let solution = solve(&walk(3, 200), solver);
        assert!(solution.entries().all(|(at, value)| value.plies() == Some(left(at))));
    }
}

#[test]
fn a_position_may_have_hundreds_of_moves() {
    // Taking 1 to 300 from a heap loses exactly at the multiples of 301.
    let game = game(2, 1000, &(1..=300).map(|disks| shift(2, 0, 1, disks)).collect::<Vec<_>>());
    for solver in SOLVERS {
        let solution = solve(&game, solver);
        assert_eq!(solution.value(&game.start()), Some(Value::Win(7)));
        assert_eq!(solution.best_move(&game.start()).unwrap().to_string(), "97");
        assert_eq!(solution.tally().losses, 4);
    }
}

#[test]
fn few_reachable_positions_are_solved_however_many_there_are_in_all() {
    let third = i64::MAX / 3;
    let huge = game(3, 3 * third as u64, &[shift(3, 0, 1, third), shift(3, 1, 2, third)]);
    let wide = game(400, 50, &(1..400).map(|to| shift(400, to - 1, to, 50)).collect::<Vec<_>>());
    let fitting = game(3, 9000, &[shift(3, 0, 1, 3000), shift(3, 1, 2, 3000)]);
    for (game, states, value) in
        [(huge, 10, Value::Loss(6)), (wide, 400, Value::Win(399)), (fitting, 10, Value::Loss(6))]
    {
        let solution = solve(&game, None);
        assert_eq!((solution.states(), solution.value(&game.start())), (states, Some(value)));
    }
}

#[test]
fn a_game_too_large_is_refused_with_its_size() {
    let message = |game, solver| try_solve(&game, &options(solver)).err().unwrap().to_string();
    let refused = message(walk(12, 100), None);
    assert!(refused.contains("473239787751081 positions and would need 995.3 TB"), "{refused}");
    assert!(
        message(walk(12, 100), Some(Solver::Reachable)).contains("reachable positions or more")
    );
    assert!(message(walk(501, 500), None).contains("about 2.7e299 positions"));
    assert!(message(walk(2, i64::MAX as u64), None).contains("9223372036854775808 positions"));
}

#[test]
fn solvers_stop_at_their_limits() {
    let stop = |result: Result<Solution, Error>| match result {
        Err(Error::Stopped(stop)) => Some(stop),
        other => other.map(|_| None).unwrap(),
    };
    let game = game(4, 200, &[shift(4, 0, 1, 2), shift(4, 1, 2, 2), shift(4, 2, 3, 2)]);
    for solver in SOLVERS {
        let (mut options, control) = (options(solver), Control::default());
        control.stop();
        let interrupted = Solution::solve(&game, &game.start(), &options, &control);
        assert_eq!(stop(interrupted), Some(Stop::Interrupted));
        options.limits = Limits::time(Duration::ZERO);
        assert_eq!(stop(try_solve(&game, &options)), Some(Stop::Time));
        options.limits = Limits::nodes(1000);
        assert_eq!(stop(try_solve(&game, &options)), Some(Stop::Nodes));
    }
    let mut options = options(Solver::Reachable);
    options.memory = 1 << 20;
    assert_eq!(stop(try_solve(&game, &options)), Some(Stop::Memory));
    options.memory = 8 << 20;
    assert_eq!(stop(try_solve(&game, &options)), None);
}

#[test]
fn a_position_of_another_game_has_no_value() {
    let (game, other) = (walk(3, 2), walk(3, 9).start());
    for solver in SOLVERS {
        assert_eq!(solve(&game, solver).value(&other), None);
        let solved = Solution::solve(&game, &other, &options(solver), &Control::default());
        assert!(matches!(solved, Err(Error::ForeignPosition)));
    }
    let wider = walk(5, 2);
    assert_eq!(wider.moves(&game.start()).count(), 0);
    assert!(wider.parse_move(&game.start(), "4").unwrap_err().to_string().contains("another game"));
}

#[test]
fn any_number_of_threads_may_be_asked_for() {
    let (game, mut options) = (walk(3, 2), options(None));
    for threads in [0, usize::MAX] {
        options.threads = threads;
        assert_eq!(try_solve(&game, &options).unwrap().value(&game.start()), Some(Value::Loss(4)));
    }
}

#[test]
fn a_move_that_is_not_legal_changes_nothing() {
    let read = |text| Pegs::from_toml(text).unwrap();
    let long = read("pegs = 3\ndisks = 2\nrules = [[-1, 1, 0], [0, -1, 1]]");
    let short = read("pegs = 2\ndisks = 2\nrules = [[-1, 1]]");
    let first = long.moves(&long.start()).next().unwrap();
    let second = long.moves(&long.play(&long.start(), &first)).last().unwrap();
    assert!(long.play(&long.start(), &second) == long.start());
    assert!(short.play(&short.start(), &second) == short.start());
    assert!(long.play(&short.start(), &first) == short.start());
}
