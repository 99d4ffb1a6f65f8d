//! Checkers: FEN and moves on boards of any size, the book and the weights.

use saltus::checkers::theorem::{Board, JumpGraph};
use saltus::checkers::{Book, Checkers, Network, Position};
use saltus::engine::{self, Evaluation, Variant};
use saltus::game::{Game, Notation};

use super::container::{packed, packed_in};
use super::{Target, search, text};

pub(super) const TARGETS: &[Target] = &[
    Target { name: "checkers-fen", run: fen, seeds: || GAMES.map(Vec::from).into() },
    Target { name: "checkers-jump-graph", run: jump_graph, seeds: jump_graph_seeds },
    Target { name: "checkers-book", run: book, seeds: || vec![BOOK.into()] },
    Target { name: "checkers-weights", run: weights, seeds: weight_seeds },
];

/// A position, and after the bar some moves.
const GAMES: [&str; 4] = [
    "B:W21-32:B1-12|11-15 22-18 15x22 25x18",
    "[FEN \"w:wk14, 30:r10,11,18,19,K1-2.\"]|14x14",
    "B:W14,15,22,23,K6:B10|10x17x26 14-9 26-30",
    "B:WK6-8,14-16,22-24:BK1|1x10x19",
];

const BOOK: &str = "saltus checkers book 1\n# note\nB:W21-32:B1-12\t12-16\t-7\nW:W18:B15 18x11 9\n";

fn position_and_moves(text: &str) -> (&str, impl Iterator<Item = &str>) {
    let (position, moves) = text.split_once('|').unwrap_or((text, ""));
    (position, moves.split_whitespace().take(40))
}

fn fen(data: &[u8]) {
    let text = text(data);
    let (fen, moves) = position_and_moves(&text);
    let Ok(mut position) = fen.parse::<Position>() else { return };
    for mv in moves {
        if let Ok(mv) = Checkers.parse_move(&position, mv) {
            position = Checkers.play(&position, &mv);
        }
    }
    assert_eq!(position.to_string().parse(), Ok(position));
    assert_eq!(Checkers.diagram(&position).lines().count(), 8);
    assert!(Checkers.svg(&position, &Default::default()).ends_with("</svg>\n"));
    let board = Board::new(8, &position.to_string()).unwrap();
    for mv in Checkers.moves(&position).take(20) {
        let (mut board, text) = (board.clone(), mv.to_string());
        assert_eq!(Checkers.parse_move(&position, &text), Ok(mv));
        board.play(&text).unwrap();
        assert_eq!(board.to_string(), Checkers.play(&position, &mv).to_string());
    }
}

/// The first byte gives the width.
fn jump_graph(data: &[u8]) {
    let Some((&width, rest)) = data.split_first() else { return };
    let (width, text) = (u32::from(width % 34), text(rest));
    let (fen, moves) = position_and_moves(&text);
    let Ok(mut board) = Board::new(width, fen) else { return };
    moves.for_each(|mv| drop(board.play(mv)));
    assert_eq!(Board::new(width, &board.to_string()).as_ref(), Ok(&board));
    let graph = JumpGraph::of_mover(&board);
    assert!(graph.svg().ends_with("</svg>\n") && graph.odd_vertices().len().is_multiple_of(2));
    if let Some(route) = graph.crown() {
        board.clone().play(&route.to_string()).unwrap();
    }
    if let Some(route) = graph.capture_all() {
        let mut after = board.clone();
        after.play(&route.to_string()).unwrap();
        assert_eq!(after.count(after.side_to_move()), 0);
    }
}

fn jump_graph_seeds() -> Vec<Vec<u8>> {
    let lattice = include_str!("../../examples/checkers/lattice-12.fen");
    let boards = GAMES.map(|game| (8, game)).into_iter().chain([(12, lattice)]);
    boards.map(|(width, game)| [&[width], game.as_bytes()].concat()).collect()
}

fn book(data: &[u8]) {
    let Ok(book) = text(data).parse::<Book>() else { return };
    let written = book.to_string();
    assert_eq!(written.parse().as_ref(), Ok(&book));
    for line in written.lines().skip(1) {
        let position = line.split('\t').next().unwrap().parse().unwrap();
        let (mv, _) = book.probe(&position).unwrap();
        assert!(Checkers.moves(&position).any(|legal| legal == mv));
    }
}

/// For each part of a net, the number of its weights and the largest that is allowed.
const PARTS: [(usize, i32); 6] = [
    (4 * 4 * 32 * 256, 4055),
    (13 * 13 * 2 * 16, 24_576),
    (4 * 16 * 128, 64),
    (4 * 17 * 32, 7373),
    (4 * 48, 16_384),
    (2 * 4 * 4 * 32 * 256, 4055),
];

/// From a crowded board to a bare one, since each phase has its own weights.
const PHASES: [&str; 5] = [
    "W:WK1-12:BK21-32",
    "B:W21-32:B1-12",
    "W:W21-28,K30:B5-12,K1",
    "B:W22-25,K29,K32:B6-9,K2",
    "W:WK32,27:BK1,6",
];

/// A whole file is too large to fuzz, so the input also serves as a pattern that fills a net, up
/// to the limits of its weights. Nothing may overflow then.
fn weights(data: &[u8]) {
    if data.is_empty() || Network::read(data).is_ok() {
        return;
    }
    let mut contents = Vec::new();
    for (count, most) in PARTS {
        let scaled = |&byte: &u8| (i32::from(byte.cast_signed()) * most / 128) as i16;
        let pattern = Vec::from_iter(data.iter().map(scaled).flat_map(i16::to_le_bytes));
        contents.extend(&pattern.repeat(count.div_ceil(data.len()))[..2 * count]);
    }
    let network = Network::read(&packed_in(2, b"CHEKNET\0", &contents)[..]).unwrap();
    for fen in PHASES {
        let board = engine::Board::new(&Variant::Checkers, fen).unwrap();
        let report = search(&board, 20, |settings| settings.network = Some(network.clone()));
        let evaluation = report.best().evaluation;
        assert!(matches!(evaluation, Evaluation::Estimate(-9999..=9999)), "{fen}: {evaluation:?}");
    }
}

fn weight_seeds() -> Vec<Vec<u8>> {
    vec![packed(b"CHEKNET\0", &[1; 600]), vec![127], vec![128], vec![127, 128, 3, 127, 200]]
}
