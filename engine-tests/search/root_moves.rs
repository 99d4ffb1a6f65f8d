//! A search that is held to some moves.

use saltus::engine::{Board, Engine, Report, Settings, Variant};
use saltus::game::{Control, Limits};

use crate::support::{json, refusal};

fn among(board: &Board, moves: &str, limits: Limits, multipv: usize) -> Report {
    let moves = Vec::from_iter(moves.split(' ').map(|text| board.parse_move(text).unwrap()));
    let mut settings = Settings::default();
    (settings.hash_mb, settings.multipv) = (1, multipv);
    let mut engine = Engine::new(settings).unwrap();
    engine.search_among(board, &moves, limits, &Control::default(), |_| ()).unwrap()
}

#[test]
fn only_the_given_moves_are_played_at_any_limit() {
    // Either side can score at once, so the search would never look at a man in a corner.
    let board = Board::new(&Variant::phutball(), "5/2x2/2o2/2x2/5 u").unwrap();
    for limits in [Limits::nodes(0), Limits::nodes(2), Limits::depth(1), Limits::depth(4)] {
        let report = among(&board, "a1 e5 a1", limits, 5);
        let mut firsts = report.variations().iter().map(|it| it.moves[0].as_str());
        assert!(firsts.len() <= 2 && firsts.all(|it| ["a1", "e5"].contains(&it)), "{report:?}");
        assert_eq!(among(&board, "a1 c3-c5", limits, 1).best().win_in, Some(1));
    }
    let report = among(&board, "a1 e5", Limits::depth(4), 5);
    assert_eq!(Vec::from_iter(report.variations().iter().map(|it| it.win_in)), [Some(-2); 2]);
}

#[test]
fn the_limit_holds_for_one_search_and_refuses_a_foreign_move() {
    let board = Board::new(&Variant::phutball(), "5/2x2/2o2/5/5 u").unwrap();
    let (mut engine, control) = (Engine::new(Settings::default()).unwrap(), Control::default());
    let mut search =
        |moves: &[_]| engine.search_among(&board, moves, Limits::depth(2), &control, |_| ());
    assert_eq!(search(&[board.parse_move("a1").unwrap()]).unwrap().best_move(), Some("a1"));
    assert!(search(&Vec::from_iter(Board::start(&Variant::Checkers).unwrap().moves())).is_err());
    let report = engine.search(&board, Limits::depth(2), &control, |_| ()).unwrap();
    assert_eq!(report.best_move(), Some("c3-c5"));
}

#[test]
fn best_gives_each_move_the_value_that_it_has_among_all() {
    let tower = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pegs/tower.toml");
    let tables = concat!(env!("CARGO_MANIFEST_DIR"), "/engine-tests/endgame/version-1");
    let checkers = ["checkers", "--position", "B:WK4:BK11", "--endgames", tables];
    for game in [&["pegs", "--file", tower][..], &checkers] {
        let best = |flags: &[&str]| json(&[&["best"], game, &["--depth", "8"], flags].concat());
        for line in best(&["--multipv", "9"])["lines"].as_array().unwrap() {
            let alone = best(&["--searchmoves", line["move"].as_str().unwrap()]);
            assert_eq!((&alone["move"], &alone["win_in"]), (&line["move"], &line["win_in"]));
        }
    }
    let at_random = json(&["best", "checkers", "--level", "0", "--searchmoves", "9-13"]);
    assert_eq!(at_random["move"], "9-13");
    assert!(refusal(&["best", "checkers", "--searchmoves", "9-13 1-5"]).contains("1-5"));
}
