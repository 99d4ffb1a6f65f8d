use proptest::prelude::*;
use saltus::checkers::Checkers;
use saltus::engine::{Board, Variant};
use saltus::game::{Game, Notation, Outcome};

use super::reference::Grid;
use super::{king_moves, positions};
use crate::support::{cases, json, seeded};

#[test]
fn reported_situations_have_exactly_their_moves() {
    for case in cases("checkers-moves.tsv") {
        let listed = |flags: &[&str]| {
            let answer =
                json(&[&["moves", "checkers", "--position", &case["fen"]], flags].concat());
            let mut moves: Vec<String> = serde_json::from_value(answer["moves"].clone()).unwrap();
            moves.sort();
            moves
        };
        let mut expected: Vec<_> = case["moves"].split_whitespace().collect();
        expected.sort();
        assert_eq!(listed(&[]), expected, "{}", case["name"]);
        let mut lazily = Vec::from_iter(
            Board::new(&Variant::Checkers, &case["fen"]).unwrap().moves().map(|mv| mv.to_string()),
        );
        lazily.sort();
        assert_eq!(lazily, expected, "{}", case["name"]);
        assert_eq!(listed(&["--distinct"]).len().to_string(), case["distinct"], "{}", case["name"]);
    }
}

#[test]
fn the_third_occurrence_draws() {
    let mut board = Board::new(&Variant::Checkers, "B:WK32:BK1").unwrap();
    for text in ["1-5", "32-28", "5-1", "28-32"].repeat(2) {
        assert_eq!(board.outcome(), None);
        board.play(text).unwrap();
    }
    assert_eq!((board.outcome(), board.moves().count()), (Some(Outcome::Draw), 0));
    board.play("1-6").unwrap();
    assert_eq!(board.outcome(), None, "old games play on");
}

#[test]
fn eighty_plies_of_king_moves_draw() {
    let mut board = Board::new(&Variant::Checkers, "B:WK32:BK1").unwrap();
    for text in king_moves().take(80) {
        assert_eq!(board.outcome(), None);
        board.play(text).unwrap();
    }
    assert_eq!(board.outcome(), Some(Outcome::Draw));
    assert!(!board.is_threefold_repetition());
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_generator_agrees_with_the_plain_rules(position in positions()) {
        let mut expected = Grid::new(&position).moves();
        let mut found: Vec<_> = Checkers
            .moves(&position)
            .map(|mv| (mv.to_string(), Grid::new(&Checkers.play(&position, &mv))))
            .collect();
        expected.sort_by(|a, b| a.0.cmp(&b.0));
        found.sort_by(|a, b| a.0.cmp(&b.0));
        prop_assert_eq!(Checkers.outcome(&position).is_some(), expected.is_empty());
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn moves_positions_and_keys_survive_being_written(position in positions()) {
        for mv in Checkers.moves(&position) {
            prop_assert_eq!(Checkers.parse_move(&position, &mv.to_string()), Ok(mv));
            let after = Checkers.play(&position, &mv);
            let reread = after.to_string().parse().unwrap();
            prop_assert_eq!(after, reread);
            prop_assert_eq!(Checkers.key(&after), Checkers.key(&reread));
            prop_assert_ne!(Checkers.key(&after), Checkers.key(&position));
        }
    }
}
