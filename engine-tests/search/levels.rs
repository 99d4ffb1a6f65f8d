use std::collections::BTreeSet;

use saltus::engine::{Board, Level, Variant};
use saltus::game::Limits;

use super::search_with;
use crate::support::json;

fn lowest_level_moves(board: &Board) -> BTreeSet<String> {
    let choose = |seed| {
        let report = search_with(board, Limits::default(), |settings| {
            (settings.level, settings.seed) = (Level::new(1).unwrap(), seed);
        });
        assert_eq!(report.variations().len(), 1);
        assert!(report.best().win_in.is_none_or(|plies| plies > 0), "the position is not lost");
        report.best_move().unwrap().to_owned()
    };
    (0..30).map(choose).collect()
}

#[test]
fn the_lowest_level_varies_with_the_seed_but_takes_a_win() {
    assert!(lowest_level_moves(&Board::start(&Variant::phutball()).unwrap()).len() > 5);
    let winning = Board::new(&Variant::phutball(), "5/2x2/2o2/5/5/5/5 u").unwrap();
    assert_eq!(Vec::from_iter(lowest_level_moves(&winning)), ["c5-c7"]);
}

#[test]
fn a_higher_level_wins_in_both_games() {
    for game in ["phutball", "checkers"] {
        let engines = ["--engine", "level=3", "--engine", "level=1"];
        let played =
            json(&[&["match", game, "--games", "10", "--hash", "1"], &engines[..]].concat());
        assert!(played["wins"].as_u64().unwrap() >= 8, "{played}");
    }
}

fn move_at(board: &Board, level: f64, seed: u64) -> String {
    let report = search_with(board, Limits::default(), |settings| {
        (settings.level, settings.seed, settings.hash_mb) = (Level::new(level).unwrap(), seed, 0);
    });
    report.best_move().unwrap().to_owned()
}

#[test]
fn a_level_is_any_number_from_0_to_6() {
    for (text, shown) in [("0", "0"), (" 1.40 ", "1.4"), ("6.0", "6"), ("5.99999999", "5.999999")] {
        assert_eq!(text.parse::<Level>().unwrap().to_string(), shown);
    }
    for text in ["-0.1", "6.0000001", "NaN", "inf", "", "1,4", "one"] {
        assert!(text.parse::<Level>().is_err(), "{text}");
    }
    let usual = |level: f64| Level::new(level).unwrap().limits_or_usual(Limits::default());
    assert!(usual(5.9).time.is_none() && usual(5.9).nodes.is_some() && usual(6.0).time.is_some());
}

#[test]
fn level_0_gives_every_move_the_same_chance() {
    // One of the moves scores.
    let board = Board::new(&Variant::phutball(), "3/1x1/1o1/3/2x u").unwrap();
    let moves = Vec::from_iter((0..1300).map(|seed| move_at(&board, 0.0, seed)));
    assert_eq!(board.moves().count(), 13);
    for mv in board.moves() {
        let times = moves.iter().filter(|it| *it == mv.as_str()).count();
        assert!((65..135).contains(&times), "{mv} was played {times} times");
    }
}

#[test]
fn a_level_between_two_plays_as_the_upper_more_often_the_higher_it_is() {
    let board = Board::start(&Variant::Checkers).unwrap();
    let telling =
        (0..150).map(|seed| (seed, move_at(&board, 1.0, seed), move_at(&board, 2.0, seed)));
    let telling = Vec::from_iter(telling.filter(|(_, lower, upper)| lower != upper));
    let as_upper = |level| {
        let moves = telling
            .iter()
            .map(|(seed, lower, upper)| (move_at(&board, level, *seed), lower, upper));
        let moves = moves.inspect(|(mv, lower, upper)| assert!([*lower, *upper].contains(&mv)));
        moves.filter(|(mv, _, upper)| mv == *upper).count()
    };
    let counts = [1.0, 1.1, 1.5, 1.9, 2.0].map(as_upper);
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}

#[test]
fn a_weak_level_gets_no_default_limit_that_would_change_it() {
    let limits = |engines: [&str; 2]| {
        let flags = ["match", "checkers", "--games", "1", "--max-plies", "4", "--hash", "1"];
        let played =
            json(&[&flags[..], &["--engine", engines[0], "--engine", engines[1]]].concat());
        played["match"]["engines"][0]["limits"].clone()
    };
    let outsider =
        format!("cmd='{}' ugi checkers --endgames none,depth=1", env!("CARGO_BIN_EXE_saltus"));
    assert_eq!(limits(["level=5", "level=4.8"]), "nodes=2000000");
    assert_eq!(limits(["level=5", &outsider]), "nodes=2000000");
    assert_eq!(limits(["level=5", "level=6"]), "nodes=20000");
}
