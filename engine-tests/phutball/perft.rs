use saltus::engine::{Board, Variant};
use saltus::game::Control;
use saltus::perft::{CountError, Counting};

use super::scattered;
use crate::support::{cases, json, perft_options, refusal};

#[test]
fn every_case_has_both_its_counts() {
    for case in cases("phutball-perft.tsv") {
        let board = Board::new(&Variant::phutball(), &case["position"]).unwrap();
        for (counting, column) in [(Counting::Paths, "paths"), (Counting::Distinct, "distinct")] {
            for (threads, hash_mb) in [(1, 0), (2, 4)] {
                let options = perft_options(counting, threads, hash_mb);
                let count =
                    board.perft(case["depth"].parse().unwrap(), options, &Control::default());
                assert_eq!(count.unwrap().nodes.to_string(), case[column], "{case:?}");
            }
        }
    }
}

#[test]
fn fifty_men_have_many_jumps_and_few_landings() {
    let cases = cases("phutball-perft.tsv");
    let men50 = cases.iter().find(|case| case["name"] == "men50").unwrap();
    let counts = json(&["jumps", "phutball", "--position", &men50["position"]]);
    assert_eq!(
        [&counts["paths"], &counts["distinct"], &counts["landings"]],
        [191_739, 65_121, 146]
    );
}

#[test]
fn an_exact_count_that_does_not_fit_says_so() {
    let crowded = scattered(1, (19, 15), 130, 25);
    let message = refusal(&["jumps", "phutball", "--position", &crowded, "--hash", "0"]);
    assert!(message.contains("distinct"), "{message}");
    let board = Board::new(&Variant::phutball(), &crowded).unwrap();
    let count = board.perft(1, perft_options(Counting::Distinct, 1, 0), &Control::default());
    assert!(matches!(count, Err(CountError::TooManyMoves { .. })), "{count:?}");
}
