//! The k-pebble game, and its reduction to pegs.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::subsequence;
use saltus::game::{Control, Game};
use saltus::pegs::{Error, PebbleSolution, Pebbles, SolveOptions, Value};

use super::{reference, solve};
use crate::support::{cases, seeded};

fn pebbles(nodes: usize, start: &str, target: usize, rules: &str) -> Pebbles {
    let text = format!("nodes = {nodes}\nstart = {start}\ntarget = {target}\nrules = {rules}");
    Pebbles::from_toml(&text).unwrap()
}

fn value(game: &Pebbles) -> Value {
    let (start, options) = (game.start(), SolveOptions::default());
    let solution = PebbleSolution::solve(game, &start, &options, &Control::default()).unwrap();
    let value = solution.value(&start).unwrap();
    assert!(value.plies().is_none_or(|plies| solution.line(&start).len() == plies as usize));
    value
}

fn reduced_result(game: &Pebbles) -> &'static str {
    let pegs = game.to_pegs().unwrap();
    solve(&pegs, None).value(&pegs.start()).unwrap().name()
}

#[test]
fn the_table_of_cases_holds() {
    for case in cases("pebbles.tsv") {
        let nodes = case["nodes"].parse().unwrap();
        let game = pebbles(nodes, &case["start"], nodes, &case["rules"]);
        assert_eq!(value(&game).name(), case["result"], "{case:?}");
        assert_eq!(value(&game).plies(), case["plies"].parse().ok(), "{case:?}");
        assert_eq!(game.to_pegs().unwrap().pegs().to_string(), case["pegs_after_reduction"]);
        assert_eq!(reduced_result(&game), case["result"], "{case:?}");
    }
}

/// The nodes, the target followed by the start, and the rules.
fn games() -> impl Strategy<Value = (usize, Vec<usize>, Vec<Vec<usize>>)> {
    (4..=8usize).prop_flat_map(|nodes| {
        let some = |count| subsequence(Vec::from_iter(1..=nodes), count).prop_shuffle();
        (Just(nodes), some(1..=nodes.min(5)), prop::collection::vec(some(3..=3), 0..30))
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn pebbles_and_their_pegs_have_the_same_result((nodes, placed, rules) in games()) {
        let (target, start) = (placed[0], &placed[1..]);
        let moves = |held: &BTreeSet<usize>| {
            let legal = rules.iter().filter(|rule| {
                [rule[0], rule[1], rule[2], target].map(|node| held.contains(&node)) == [true, true, false, false]
            });
            legal.map(|rule| held ^ &BTreeSet::from([rule[0], rule[2]])).collect()
        };
        let first = BTreeSet::from_iter(start.iter().copied());
        let positions = Vec::from_iter(reference::distances(first.clone(), moves).into_keys());
        let expected = reference::values(&positions, moves)[&first];

        let game = pebbles(nodes, &format!("{start:?}"), target, &format!("{rules:?}"));
        prop_assert_eq!(value(&game), expected);
        prop_assert_eq!(reduced_result(&game), expected.name());
    }
}

#[test]
fn two_pebbles_leapfrog_over_hundreds_of_nodes() {
    let rules: Vec<_> = (1..=199).map(|node| [node, node + 1, node + 2]).collect();
    let game = pebbles(201, "[1, 2]", 201, &format!("{rules:?}"));
    assert_eq!(value(&game), Value::Win(199));
    assert_eq!(reduced_result(&game), "win");
}

#[test]
fn unused_nodes_cost_nothing_until_they_are_reduced() {
    let game = pebbles(1_000_000_000, "[1, 2]", 999_999_999, "[[1, 2, 999999999]]");
    assert_eq!(value(&game), Value::Win(1));
    assert!(matches!(game.to_pegs(), Err(Error::TooLarge { .. })));
}

#[test]
fn a_move_that_is_not_legal_changes_nothing() {
    let long = pebbles(5, "[1, 2]", 5, "[[1, 2, 3], [3, 2, 5]]");
    let short = pebbles(5, "[1, 2]", 5, "[[1, 2, 3]]");
    let first = long.moves(&long.start()).next().unwrap();
    let second = long.moves(&long.play(&long.start(), &first)).next().unwrap();
    assert!(long.play(&long.start(), &second) == long.start());
    assert!(short.play(&short.start(), &second) == short.start());
}
