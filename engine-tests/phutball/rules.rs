use std::collections::BTreeSet;

use proptest::prelude::*;
use saltus::engine::{Board, Variant};
use saltus::game::{Control, Outcome, Side};
use saltus::perft::Counting;
use saltus::phutball::{Options, Setup, Size};

use super::reference::Grid;
use super::{options, positions};
use crate::support::{perft_options, seeded};

fn board(position: &str, options: Options) -> Board {
    Board::new(&Variant::Phutball { size: Size::STANDARD, options }, position).unwrap()
}

fn successors(board: &Board) -> Vec<(String, Grid)> {
    let mut found = Vec::new();
    for mv in board.moves() {
        let mut after = board.clone();
        assert_eq!(after.play(mv.as_str()).unwrap().path(), mv.path());
        assert_eq!(
            (after.undo(), board.move_along(mv.path())),
            (Some(mv.clone()), Some(mv.clone()))
        );
        after.push(&mv).unwrap();
        found.push((mv.to_string(), Grid::new(&after.position().to_string())));
    }
    found.sort();
    found
}

#[test]
fn the_ball_starts_on_the_lower_middle_lines() {
    for (size, start) in [("3x1", "1/o/1 u"), ("4x4", "4/4/1o2/4 u"), ("5x3", "3/3/1o1/3/3 u")] {
        assert_eq!(Setup::start(size.parse().unwrap()).to_string(), start);
    }
}

#[test]
fn ending_on_ones_own_line_loses() {
    let mut board = board("1/1/o/x/1 u", Options::default());
    board.play("S").unwrap();
    assert_eq!(board.outcome(), Some(Outcome::Win(Side::Second)));
}

#[test]
fn the_third_occurrence_draws() {
    let mut board = board("1/1/1/1/o/1/1/1/1 u", Options::default());
    for text in ["a6", "N", "a6", "S"].repeat(2) {
        assert_eq!(board.outcome(), None);
        board.play(text).unwrap();
    }
    assert_eq!(board.outcome(), Some(Outcome::Draw));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_generator_agrees_with_the_plain_rules(position in positions(), options in options()) {
        let mut expected = Grid::new(&position).moves(options);
        expected.sort();
        let board = board(&position, options);
        prop_assert_eq!(&successors(&board), &expected);

        let outcomes: BTreeSet<_> = expected.into_iter().map(|mv| mv.1).collect();
        let distinct = board.perft(1, perft_options(Counting::Distinct, 1, 0), &Control::default());
        prop_assert_eq!(distinct.unwrap().nodes, outcomes.len() as u128);
    }
}
