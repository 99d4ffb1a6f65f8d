//! Puzzles, checked against the distances that the engine's own search proves.

use saltus::engine::{Board, Engine, Settings, Variant};
use saltus::game::{Control, Limits, Outcome};
use serde_json::{Value, json};

use super::{Site, game};
use crate::support;

fn attempt(board: &Board, left: usize) -> Value {
    let moves: Vec<&str> = board.played().iter().map(|mv| mv.as_str()).collect();
    json!({ "game": game("phutball", Some(&board.start_position().to_string()), &moves), "left": left })
}

/// The plies to the end with best play, negative for a loss, if there are at most `depth`.
fn distance(board: &Board, depth: u32) -> Option<i64> {
    let mut engine = Engine::new(Settings::default()).unwrap();
    let report = engine.search(board, Limits::depth(depth), &Control::default(), |_| ()).unwrap();
    report.best().win_in.filter(|plies| report.exact && plies.abs() <= depth.into())
}

#[test]
fn a_puzzle_is_won_in_exactly_its_moves_against_the_defence() {
    let site = Site::new();
    for (moves, seed) in [(1, 1), (2, 1), (2, 2), (3, 1), (4, 1)] {
        let start = site.ask("puzzle", json!({ "moves": moves, "seed": seed }));
        let position = start["position"].as_str().unwrap();
        let mut board = Board::new(&Variant::phutball(), position).unwrap();
        let attacker = board.side_to_move();
        assert_eq!(distance(&board, 24), Some(2 * moves as i64 - 1), "{position}");
        for left in (0..moves).rev() {
            let hint = site.ask("puzzle/hint", attempt(&board, left + 1));
            board.play(hint["text"].as_str().unwrap()).unwrap();
            let defence = site.ask("puzzle/defend", attempt(&board, left));
            assert_eq!(defence["correct"], true, "{board:?}");
            assert_eq!(defence["reply"].is_null(), left == 0, "{board:?}");
            if let Some(reply) = defence["reply"].as_str() {
                board.play(reply).unwrap();
                assert_eq!(distance(&board, 24), Some(2 * left as i64 - 1), "{board:?}");
            }
        }
        assert_eq!(board.outcome(), Some(Outcome::Win(attacker)));
    }
}

#[test]
fn every_move_that_wins_in_time_is_right_and_no_other() {
    let site = Site::new();
    let (position, mut right) = ("3/3/1o1/3/3 u", 0);
    let legal = support::json(&["moves", "phutball", "--position", position])["moves"].take();
    for text in legal.as_array().unwrap() {
        let mut board = Board::new(&Variant::phutball(), position).unwrap();
        board.play(text.as_str().unwrap()).unwrap();
        let defence = site.ask("puzzle/defend", attempt(&board, 1));
        assert_eq!(defence["correct"], distance(&board, 6) == Some(-2), "{text}");
        if defence["correct"] == true {
            right += 1;
        } else {
            board.play(defence["reply"].as_str().unwrap()).unwrap();
            assert_ne!(distance(&board, 2), Some(1), "{board:?}");
        }
    }
    assert!((1..14).contains(&right));
    site.assert_refuses("puzzle", json!({ "moves": 5, "seed": 0 }), "from 1 to 4");
}
