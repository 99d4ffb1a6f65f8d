//! The tables against published counts and positions, and against a plain solver.

use std::collections::HashMap;

use saltus::checkers::endgame::{Tables, Wdl};
use saltus::checkers::{Checkers, Position};
use saltus::game::Game;

use super::{FOUR, four, named_tables, sample};
use crate::support::{cases, json};

#[test]
fn every_entry_verifies_and_the_counts_are_fierzs() {
    let census = json(&["endgame", "verify", "--dir", four()]);
    let counts = census["counts"].as_array().unwrap().iter().map(|row| {
        let field = |name| row[name].as_u64().unwrap();
        (field("mover"), field("opponent"), ["wins", "draws", "losses"].map(field))
    });
    assert_eq!(
        Vec::from_iter(counts),
        [
            (1, 1, [716, 2_370, 402]),
            (2, 1, [97_740, 261, 15]),
            (1, 2, [2_510, 8_216, 87_290]),
            (3, 1, [1_773_169, 14, 9]),
            (2, 2, [793_856, 1_694_908, 174_168]),
            (1, 3, [7_279, 23_000, 1_742_913]),
        ]
    );
}

#[test]
fn king_against_king_has_trices_counts() {
    let mut counts = HashMap::new();
    for (black, white) in (1..=32).flat_map(|black| (1..=32).map(move |white| (black, white))) {
        if black != white {
            let position = format!("B:WK{white}:BK{black}").parse().unwrap();
            *counts.entry(FOUR.1.result(&position).unwrap()).or_insert(0) += 1;
        }
    }
    assert_eq!(counts, HashMap::from([(Wdl::Win, 230), (Wdl::Draw, 654), (Wdl::Loss, 108)]));
}

/// Solves the published endings that the tables in `folder` cover, and counts the rest.
fn solve_published(folder: &str) -> usize {
    let (tables, mut cases) = (Tables::open(folder).unwrap(), cases("checkers-endgames.tsv"));
    let is_covered = |fen: &str| tables.result(&fen.parse().unwrap()).is_some();
    for case in cases.extract_if(.., |case| is_covered(&case["fen"])) {
        let flags = ["checkers", "--position", &case["fen"], "--endgames", folder];
        let answer = json(&[&["solve"], &flags[..]].concat());
        assert_eq!(answer["result"], case["result"], "{case:?}");
        assert_eq!(answer["plies"].as_u64(), case["plies"].parse().ok(), "{case:?}");
        let mut keeping = case["moves_that_keep_the_result"].split(' ');
        assert!(keeping.any(|mv| answer["move"] == mv), "{case:?}: {answer}");
    }
    cases.len()
}

#[test]
fn the_published_endings_of_four_pieces_are_solved_exactly() {
    assert_eq!(solve_published(four()), 5);
}

#[test]
#[ignore = "needs five-piece tables in SALTUS_ENDGAMES"]
fn the_published_endings_of_five_pieces_are_solved_exactly() {
    assert_eq!(solve_published(&named_tables()), 0);
}

/// The distance of each decided position that can come from `root`, found ply by ply.
fn plain_distances(root: Position) -> Vec<(Position, Option<u32>)> {
    let (mut positions, mut numbers) = (vec![root], HashMap::from([(root, 0)]));
    let mut successors = Vec::new();
    while let Some(&position) = positions.get(successors.len()) {
        let number = |mv| {
            let next = Checkers.play(&position, &mv);
            *numbers.entry(next).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        successors.push(Vec::from_iter(Checkers.moves(&position).map(number)));
    }
    let mut distances = vec![None; positions.len()];
    for plies in 0.. {
        let is_decided = |&at: &usize| {
            let mut after = successors[at].iter().map(|&next| distances[next]);
            distances[at].is_none()
                && match plies % 2 {
                    0 => after.all(|next| next.is_some_and(|next| next % 2 == 1)),
                    _ => after.any(|next| next == Some(plies - 1)),
                }
        };
        let decided = Vec::from_iter((0..positions.len()).filter(is_decided));
        if decided.is_empty() {
            break;
        }
        decided.into_iter().for_each(|at| distances[at] = Some(plies));
    }
    positions.into_iter().zip(distances).collect()
}

fn assert_agrees(tables: &Tables, root: &str, least_positions: usize) {
    let solved = plain_distances(root.parse().unwrap());
    assert!(solved.len() > least_positions, "{}", solved.len());
    for (position, plies) in solved.into_iter().step_by(1 + least_positions / 4000) {
        let result = plies.map_or(Wdl::Draw, |plies| [Wdl::Loss, Wdl::Win][plies as usize % 2]);
        assert_eq!(
            (tables.result(&position), tables.plies(&position)),
            (Some(result), plies),
            "{position}"
        );
    }
}

#[test]
fn three_pieces_agree_with_a_plain_solver() {
    assert_agrees(&FOUR.1, "B:W31:B1,3", 40_000);
    assert_agrees(&FOUR.1, "B:W29,32:B2", 40_000);
}

#[test]
fn the_sample_of_each_version_still_opens() {
    for version in [1, 2] {
        let tables = Tables::open(sample(version)).unwrap();
        assert_eq!(tables.pieces(), 2);
        assert_agrees(&tables, "B:W31:B2", 1_000);
    }
}

#[test]
fn count_has_the_positions_without_a_capture() {
    let mut counts = HashMap::new();
    for (name, black, white, movers) in
        [("0m1k-0m1k", "K", "K", "B"), ("0m1k-1m0k", "K", "", "BW"), ("1m0k-1m0k", "", "", "B")]
    {
        let squares = (1..=32).flat_map(|a| (1..=32).map(move |b| (a, b)));
        let squares = squares
            .filter(|&(a, b)| a != b && (black == "K" || a <= 28) && (white == "K" || b > 4));
        let fens = squares.flat_map(|(a, b)| {
            movers.chars().map(move |side| format!("{side}:W{white}{b}:B{black}{a}"))
        });
        for position in fens.map(|fen| fen.parse::<Position>().unwrap()) {
            if !Checkers.moves(&position).any(|mv| mv.is_capture()) {
                counts.entry(name.to_owned()).or_insert([0; 3])
                    [2 - FOUR.1.result(&position).unwrap() as usize] += 1;
            }
        }
    }
    for version in [1, 2] {
        assert_eq!(counted(sample(version).to_str().unwrap()), counts);
    }
}

/// The wins, draws and losses of each material.
fn counted(folder: &str) -> HashMap<String, [u64; 3]> {
    let answer = json(&["endgame", "count", "checkers", "--dir", folder]);
    let rows = answer["materials"].as_array().unwrap().iter().map(|row| {
        let counts = ["wins", "draws", "losses"].map(|name| row[name].as_u64().unwrap());
        (row["material"].as_str().unwrap().to_owned(), counts)
    });
    rows.collect()
}

/// The counts are those that the generator of Regicide (AdminGodZ/Regicide) reports.
#[test]
#[ignore = "needs tables of four against four with a man in SALTUS_ENDGAMES"]
fn the_counts_of_four_against_four_are_regicides() {
    let (counts, mut compared) = (counted(&named_tables()), 0);
    for case in cases("checkers-4v4.tsv") {
        for class in case["class"].split('+') {
            let name =
                format!("{}m{}k-{}m{}k", &class[..1], &class[1..2], &class[2..3], &class[3..]);
            if let Some(&found) = counts.get(&name) {
                assert_eq!(
                    found,
                    ["wins", "draws", "losses"].map(|it| case[it].parse::<u64>().unwrap()),
                    "{name}"
                );
                compared += 1;
            }
        }
    }
    println!("{compared} materials agree");
    assert!(compared > 0);
}

#[test]
fn a_side_with_no_pieces_has_lost_and_too_many_are_not_covered() {
    let look_up = |fen: &str| {
        let position = fen.parse().unwrap();
        (FOUR.1.result(&position), FOUR.1.plies(&position))
    };
    assert_eq!(look_up("W:W:B1,K9"), (Some(Wdl::Loss), Some(0)));
    assert_eq!(look_up("B:W:B1,K9"), (Some(Wdl::Win), Some(1)));
    assert_eq!(look_up("B:W30,31:B1,2,3"), (None, None));
    assert_eq!(look_up("B:W14,30,31:B9,2"), (None, None));
}
