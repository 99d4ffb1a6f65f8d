//! Theorem 2: checkers' jump graph.

mod command;
mod grid;

use std::collections::HashSet;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::checkers::theorem::{Board, JumpGraph, Route};
use saltus::checkers::{Checkers, Position};
use saltus::game::{Game, Side};

use grid::{Grid, Listed};

/// The crowning move and the move that captures all, each empty if there is none.
fn answers(width: u32, fen: &str) -> [String; 2] {
    let board = Board::new(width, fen).unwrap();
    let graph = JumpGraph::of_mover(&board);
    [graph.crown(), graph.capture_all()].map(|route| route.map_or(String::new(), |r| r.to_string()))
}

/// Checks both answers against a list of moves, and says which were yes.
fn compare(graph: &JumpGraph, moves: &[&Listed], fen: &str) -> [bool; 2] {
    let check = |found: Option<Route>, wanted: fn(&Listed) -> bool| {
        let right: Vec<_> = moves.iter().filter(|mv| wanted(mv)).map(|mv| &mv.text).collect();
        let found = found.map(|route| route.to_string());
        let agrees = found.as_ref().map_or(right.is_empty(), |text| right.contains(&text));
        assert!(agrees, "{fen}: {found:?}, but the right moves are {right:?}");
        found.is_some()
    };
    [check(graph.crown(), |mv| mv.crowns), check(graph.capture_all(), |mv| mv.captures_all)]
}

#[test]
fn agrees_with_listing_every_move_on_small_boards() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let (mut crowns, mut sweeps) = (0, [0; 2]);
    for round in 0..30_000 {
        let grid = Grid::random(4 + 2 * (round % 5), &mut random);
        let (fen, moves) = (grid.fen(), grid.moves());
        let board = Board::new(grid.width as u32, &fen).unwrap();
        let all: Vec<_> = moves.iter().collect();
        crowns += u32::from(compare(&JumpGraph::of_mover(&board), &all, &fen)[0]);
        for (square, king) in grid.movers_pieces() {
            let own: Vec<_> = moves.iter().filter(|mv| mv.from == square).collect();
            let graph = JumpGraph::of_piece(&board, square).unwrap();
            sweeps[usize::from(king)] += u32::from(compare(&graph, &own, &fen)[1]);
            let victims: HashSet<_> = own.iter().flat_map(|mv| &mv.victims).collect();
            assert_eq!(graph.edges(), victims.len(), "{fen}, from {square}");
        }
    }
    assert!(crowns > 1000 && sweeps.iter().all(|&count| count > 500), "{crowns} {sweeps:?}");
}

#[test]
fn agrees_with_the_8x8_generator() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(8);
    for _ in 0..10_000 {
        let fen = Grid::random(8, &mut random).fen();
        let (position, board): (Position, _) = (fen.parse().unwrap(), Board::new(8, &fen).unwrap());
        let enemies = board.count(board.side_to_move().opponent());
        let mut moves = Vec::new();
        for mv in Checkers.moves(&position) {
            let (next, text) = (Checkers.play(&position, &mv), mv.to_string());
            let mut played = board.clone();
            played.play(&text).unwrap();
            assert_eq!(played.to_string(), next.to_string());
            moves.push(Listed {
                text,
                from: mv.from().number() as usize,
                victims: Vec::new(),
                crowns: next.piece_on(mv.to()) != position.piece_on(mv.from()),
                captures_all: enemies > 0 && mv.captured().count() == enemies,
            });
        }
        compare(&JumpGraph::of_mover(&board), &moves.iter().collect::<Vec<_>>(), &fen);
    }
}

#[test]
fn the_corners_of_the_rules() {
    for (fen, crown, capture_all, rule) in [
        ("B:W14,15,22,23:BK10", "", "10x17x26x19x10", "a king may land where it started"),
        ("B:W26,27:B22", "22x31", "", "crowning ends the move"),
        ("B:W26,27:BK22", "", "22x31x24", "a king is not crowned again"),
        ("B:W:B27", "27-31", "", "there is nothing to capture"),
        ("B:W14:B10,27", "", "10x17", "a capture elsewhere forbids the step"),
        ("B:W14,22:B10,26", "", "", "a friend blocks the landing"),
        ("W:W19:B6,15", "19x10x1", "19x10x1", "White goes the other way"),
        ("B:W14:B17", "", "", "a man does not capture backwards"),
        ("W:W:B9", "", "", "the game is over"),
    ] {
        assert_eq!(answers(8, fen), [crown, capture_all], "{rule}");
    }
}

#[test]
fn illegal_moves_are_refused_on_any_board() {
    let board = Board::new(10, "B:W17,28:B1,11").unwrap();
    for (text, cause) in [
        ("1-6", "a capture must be made"),
        ("11x22", "must go on from 22"),
        ("11x33", "write every landing"),
        ("17-12", "no piece on 17"),
        ("0-99", "no piece on 0"),
        ("11", "not a move"),
    ] {
        let mut tried = board.clone();
        let message = tried.play(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(tried, board);
    }
    assert_eq!(Board::start(8).unwrap().to_string(), Position::START.to_string());
    assert!([0, 7, 2002].iter().all(|&width| Board::start(width).is_err()));
}

#[test]
fn a_king_captures_a_whole_lattice_if_two_corners_are_odd_but_not_if_four_are() {
    let mut grid = Grid::lattice(1000);
    grid.set((0, 1), 'B');
    let mut board = Board::new(1000, &grid.fen()).unwrap();
    let route = JumpGraph::of_mover(&board).capture_all().unwrap();
    assert_eq!(route.squares().count(), 499 * 499 + 1);
    board.play(&route.to_string()).unwrap();
    assert_eq!(board.count(Side::Second), 0);

    let mut grid = Grid::lattice(1002);
    grid.set((0, 1), 'B');
    assert_eq!(answers(1002, &grid.fen()), ["", ""]);
}

#[test]
fn a_hundred_thousand_men_share_one_search_for_the_only_way_to_crown() {
    let mut grid = Grid::empty(2000, true);
    for row in (2..1998).step_by(2) {
        (1..1999).step_by(2).for_each(|column| grid.set((row, column), 'w'));
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..120_000 {
        grid.set((2 * random.random_range(0..900) + 1, 2 * random.random_range(0..1000)), 'b');
    }
    assert_eq!(answers(2000, &grid.fen()), ["", ""]);

    grid.set((1998, 1), 'w');
    let [crown, capture_all] = answers(2000, &grid.fen());
    assert!(crown.ends_with("x1997002x1999001") || crown.ends_with("x1997001x1999002"), "{crown}");
    assert_eq!(capture_all, "");
    Board::new(2000, &grid.fen()).unwrap().play(&crown).unwrap();
}

#[test]
fn a_man_crosses_the_largest_board() {
    let mut grid = Grid::empty(2000, true);
    (2..2000).step_by(2).for_each(|row| grid.set((row, row - 1), 'w'));
    grid.set((1, 0), 'b');
    let [crown, capture_all] = answers(2000, &grid.fen());
    assert_eq!(crown.split('x').count(), 1000);
    assert_eq!(crown, capture_all);
}
