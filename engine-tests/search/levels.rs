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
