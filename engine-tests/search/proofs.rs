//! A claimed win or loss is real, and is as short as it says.

use saltus::engine::{Board, Variant};
use saltus::game::{Control, Limits};
use saltus::phutball::Weights;

use super::{search, search_with};
use crate::checkers::king_moves;
use crate::endgame::{engine, four};
use crate::support::cases;
use crate::training::train;

/// Well under a second's work.
const NODES: u64 = 500_000;

#[test]
fn phutball_wins_are_found_at_their_shortest() {
    for case in cases("phutball-wins.tsv") {
        let board = Board::new(&Variant::phutball(), &case["position"]).unwrap();
        let report = search(&board, Limits::nodes(NODES));
        match case["shortest_win_within_5_plies"].parse() {
            Ok(plies) => assert_eq!(report.best().win_in, Some(plies), "{case:?}"),
            Err(_) => assert!(!matches!(report.best().win_in, Some(1..=5)), "{case:?}"),
        }
    }
}

/// Returns how many of the solved boards were proven.
fn check_claims(threads: usize) -> usize {
    let mut proven = 0;
    for case in cases("phutball-values.tsv") {
        let board = Board::new(&Variant::phutball(), &case["position"]).unwrap();
        let report =
            search_with(&board, Limits::nodes(30_000), |settings| settings.threads = threads);
        let Some(claim) = report.best().win_in else { continue };
        assert_eq!(case["result"], if claim > 0 { "win" } else { "loss" }, "{case:?}");
        let plies: i64 = case["plies"].parse().unwrap();
        assert!(
            if report.exact { claim.abs() == plies } else { claim.abs() >= plies },
            "{claim}: {case:?}"
        );
        proven += 1;
    }
    proven
}

#[test]
fn phutball_claims_agree_with_solved_boards() {
    for threads in [1, 3] {
        let proven = check_claims(threads);
        assert!(proven > 200, "only {proven} were proven");
    }
}

#[test]
fn every_short_checkers_ending_is_proven_and_no_other_is_misjudged() {
    for case in cases("checkers-endgames.tsv") {
        let board = Board::new(&Variant::Checkers, &case["fen"]).unwrap();
        let plies = case["plies"].parse::<i64>().ok();
        let is_short = plies.is_some_and(|plies| plies < 30);
        let report = search(&board, Limits::nodes(if is_short { NODES } else { NODES / 10 }));
        let claim = report.best().win_in;
        if is_short {
            assert_eq!(claim, plies, "{case:?}");
        }
        let Some(claim) = claim else { continue };
        assert_eq!(case["result"], if claim > 0 { "win" } else { "loss" }, "{case:?}");
        assert!(
            Some(claim.abs()) == plies || Some(claim.abs()) > plies && !report.exact,
            "{case:?}"
        );
        let mut keeping = case["moves_that_keep_the_result"].split(' ');
        assert!(keeping.any(|mv| report.best_move() == Some(mv)), "{case:?}");
    }
}

/// The tables play each decided ending until its end is near, and then the search is on its own.
#[test]
fn the_end_of_every_checkers_ending_is_proven_at_its_length() {
    let (mut tables, mut proven) = (engine(four(), |_| ()), 0);
    for case in cases("checkers-endgames.tsv") {
        let mut board = Board::new(&Variant::Checkers, &case["fen"]).unwrap();
        if board.position().pieces().len() > 4 || case["result"] == "draw" {
            continue;
        }
        let perfect = tables.search(&board, Limits::default(), &Control::default(), |_| ());
        let line = perfect.unwrap().best().moves.clone();
        assert_eq!(line.len().to_string(), case["plies"], "{case:?}");
        line[..line.len() - 9].iter().for_each(|mv| board.push(mv).unwrap());
        let report = search(&board.without_history(), Limits::nodes(NODES));
        assert_eq!((report.best().win_in, report.exact), (Some(9), true), "{case:?}");
        proven += 1;
    }
    assert_eq!(proven, 44);
}

#[test]
fn a_lost_side_takes_a_third_repetition() {
    let mut board = Board::new(&Variant::Checkers, "W:WK32,K31,K30:BK1").unwrap();
    for text in &["32-28", "1-5", "28-32", "5-1"].repeat(2)[..7] {
        if board.played().len() == 3 {
            assert!(
                search(&board, Limits::depth(8)).best().evaluation.score() < -100,
                "twice is no draw"
            );
        }
        board.play(text).unwrap();
    }
    let report = search(&board, Limits::depth(8));
    assert_eq!((report.best_move(), report.best().evaluation.score()), (Some("5-1"), 0));
}

#[test]
fn no_win_is_claimed_past_the_eighty_ply_rule() {
    let mut board = Board::new(&Variant::Checkers, "B:WK32:BK1,K3,K4").unwrap();
    for text in king_moves().take(78) {
        board.play(text).unwrap();
    }
    assert_eq!(board.outcome(), None);
    assert_eq!(search(&board, Limits::depth(20)).best().evaluation.score(), 0);
    let fresh = Board::new(&Variant::Checkers, &board.position().to_string()).unwrap();
    assert!(search(&fresh, Limits::depth(8)).best().evaluation.score() > 200);
}

#[test]
fn a_finished_game_has_no_move() {
    let report = search(&Board::new(&Variant::Checkers, "W:W29:B22,25").unwrap(), Limits::depth(3));
    assert_eq!((report.best_move(), report.best().win_in), (None, Some(0)));
}

/// No ranking of moves can be trusted to put the first move of every win near the top.
#[test]
fn a_short_win_is_found_whatever_the_weights() {
    let (_, weights) = train("phutball", "--generations 1 --games 1 --nodes 10", &[], "native");
    for case in
        cases("phutball-wins.tsv").iter().filter(|case| case["shortest_win_within_5_plies"] == "5")
    {
        let board = Board::new(&Variant::phutball(), &case["position"]).unwrap();
        let report = search_with(&board, Limits::nodes(2 * NODES), |settings| {
            settings.model = Some(Weights::read(&weights[..]).unwrap());
        });
        assert_eq!((report.best().win_in, report.exact), (Some(5), true), "{case:?}");
    }
}

#[test]
fn a_threat_need_not_be_met_by_a_move_that_repeats() {
    let mut board = Board::new(&Variant::phutball(), "2x2/2x2/2ox1/5/5/5/5 u").unwrap();
    for text in ["c5-e5", "d5", "e5-c5", "d5", "c5-e5", "d5", "e5-c5"] {
        board.play(text).unwrap();
    }
    let report = search(&board, Limits::depth(6));
    assert_eq!((report.best_move(), report.best().evaluation.score()), (Some("d5"), 0));
}

#[test]
fn a_long_win_does_not_hold_up_a_search_to_a_depth() {
    let mut board = Board::start(&Variant::phutball()).unwrap();
    for text in ["h11", "a1", "h13", "a2", "h15", "a3"] {
        board.play(text).unwrap();
    }
    let report = search(&board, Limits::depth(12));
    assert!(report.best().win_in > Some(0) && report.nodes < 10_000_000, "{report:?}");
}

#[test]
fn a_win_in_one_is_taken_with_no_time_at_all() {
    let board = Board::new(&Variant::phutball(), "5/2x2/2o2/5/5/5/5 u").unwrap();
    assert_eq!(search(&board, Limits::nodes(0)).best_move(), Some("c5-c7"));
}
