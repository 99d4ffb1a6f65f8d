use std::collections::HashMap;

use proptest::prelude::*;
use saltus::checkers::{Checkers, Position};
use saltus::game::{Control, Game, Notation};
use saltus::perft::{self, CountError, Counting, Options};

use super::positions;
use super::reference::Grid;
use crate::support::{cases, json, perft_options, seeded};

const PATHS: [u128; 15] = [
    1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388623673,
    1766623630, 7978439499,
];

fn count(position: &Position, depth: u32, options: Options) -> Result<u128, CountError> {
    Ok(perft::count(&Checkers, position, depth, options, &Control::default())?.nodes)
}

#[test]
fn the_start_has_the_published_counts() {
    for (depth, expected) in (0..=14).zip(PATHS) {
        let options = perft_options(Counting::Paths, 2, if depth < 12 { 0 } else { 128 });
        assert_eq!(count(&Position::START, depth, options), Ok(expected));
    }
    for (depth, expected) in [(11, PATHS[11]), (12, 388617999), (13, 1766564893)] {
        let options = perft_options(Counting::Distinct, 2, 64);
        assert_eq!(count(&Position::START, depth, options), Ok(expected));
    }
}

#[test]
fn set_ups_have_their_counts_with_and_without_the_table() {
    for case in cases("checkers-perft.tsv") {
        let (position, depth) = (case["fen"].parse().unwrap(), case["depth"].parse().unwrap());
        for (threads, hash_mb) in [(1, 0), (2, 1)] {
            let nodes = count(&position, depth, perft_options(Counting::Paths, threads, hash_mb));
            assert_eq!(nodes.unwrap().to_string(), case["paths"], "{}", case["fen"]);
        }
    }
}

#[test]
fn divide_and_shards_add_up() {
    let mut options = Options::default();
    options.divide = true;
    let whole = perft::count(&Checkers, &Position::START, 8, options, &Control::default());
    let mut whole = whole.unwrap().divide;
    whole.sort_by_key(|(mv, _)| Checkers.write_move(&Position::START, mv));
    assert_eq!(whole.len(), 7);
    let shards = ["1/3", "2/3", "3/3"].map(|shard| {
        json(&["perft", "checkers", "8", "--divide", "--hash", "1", "--shard", shard])
    });
    for (index, (mv, share)) in whole.into_iter().enumerate() {
        let after = Checkers.play(&Position::START, &mv);
        assert_eq!(count(&after, 7, Options::default()), Ok(share));
        let parts = shards.iter().map(|shard| shard["divide"][index]["nodes"].as_u64().unwrap());
        assert_eq!(u128::from(parts.sum::<u64>()), share);
    }
}

#[test]
fn counts_go_past_64_bits_and_stop_at_128() {
    let start: Position = "B:WK32:BK1".parse().unwrap();
    let mut lines_to = HashMap::from([(start, 1u128)]);
    for _ in 0..60 {
        let mut next = HashMap::new();
        for (position, lines) in lines_to {
            for mv in Checkers.moves(&position) {
                *next.entry(Checkers.play(&position, &mv)).or_default() += lines;
            }
        }
        lines_to = next;
    }
    let expected: u128 = lines_to.values().sum();
    assert!(expected > u64::MAX.into());
    assert_eq!(count(&start, 60, Options::default()), Ok(expected));
    assert_eq!(count(&start, 200, Options::default()), Err(CountError::Overflow));
}

#[test]
fn a_stopped_count_says_so() {
    let control = Control::default();
    control.stop();
    let count = perft::count(&Checkers, &Position::START, 20, Options::default(), &control);
    assert!(!count.unwrap().complete);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lanes_agree_with_the_plain_rules(position in positions(), depth in 3..=4u32, distinct: bool) {
        let counting = if distinct { Counting::Distinct } else { Counting::Paths };
        let nodes = count(&position, depth, perft_options(counting, 1, 0));
        prop_assert_eq!(nodes, Ok(Grid::new(&position).perft(depth, distinct)));
    }

    #[test]
    fn replies_of_men_are_counted_in_bulk_as_one_by_one(black: [u32; 2], white: [u32; 2], turn in "[BW]") {
        let black = black[0] & black[1] & 0x0fff_ffff;
        let squares = |set: u32| {
            Vec::from_iter((1..=32).filter(|n| set >> (n - 1) & 1 == 1).map(|n| n.to_string())).join(",")
        };
        let fen = format!("{turn}:W{}:B{}", squares(white[0] & white[1] & !black & !0xf), squares(black));
        let position: Position = fen.parse().unwrap();
        let nodes = count(&position, 4, perft_options(Counting::Paths, 1, 0));
        prop_assert_eq!(nodes, Ok(Grid::new(&position).perft(4, false)));
    }
}
