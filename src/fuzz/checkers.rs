//! Checkers: FEN and moves on boards of any size, the book, the weights and the endgame tables.

use std::sync::LazyLock;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Target, text};
use crate::checkers::endgame::{Guide, Tables};
use crate::checkers::network::{Layers, SCALES, Scratch};
use crate::checkers::theorem::{Board, JumpGraph};
use crate::checkers::{Book, Checkers, Network, Position};
use crate::game::{Game, History, Notation};
use crate::runtime::{Budget, Control, Limits};

pub(super) const TARGETS: &[Target] = &[
    Target { name: "checkers-fen", run: fen, seeds: || GAMES.map(Vec::from).into() },
    Target { name: "checkers-jump-graph", run: jump_graph, seeds: jump_graph_seeds },
    Target { name: "checkers-book", run: book, seeds: || vec![BOOK.into()] },
    Target { name: "checkers-weights", run: weights, seeds: weight_seeds },
    Target { name: "checkers-tables", run: tables, seeds: table_seeds },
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
    assert!(Checkers.svg(&position).ends_with("</svg>\n"));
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

/// A whole file is too large to fuzz, so the input also serves as a pattern that fills a net, up
/// to the limits of its weights. Nothing may overflow then, and both code paths must agree.
fn weights(data: &[u8]) {
    if data.is_empty() || Network::read(data).is_ok() {
        return;
    }
    let mut layers = Layers::<i16>::zeroes();
    for (part, (one, limit)) in layers.parts_mut().into_iter().zip(SCALES) {
        let most = (one * limit).round() as i32;
        let scaled = |&byte: &u8| (i32::from(byte.cast_signed()) * most / 128) as i16;
        let pattern = Vec::from_iter(data.iter().map(scaled));
        for stretch in part.chunks_mut(pattern.len()) {
            stretch.copy_from_slice(&pattern[..stretch.len()]);
        }
    }
    let (network, mut scratch) = (Network::new(layers), Scratch::default());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(data.len() as u64);
    let crowded = "W:WK1-16:BK17-32".parse().unwrap();
    for position in (0..8).map(|_| Position::strewn(&mut random)).chain([crowded]) {
        let [chosen, plain] = network.both_outputs(&position);
        assert_eq!(chosen, plain, "{position}");
        assert!(network.evaluate(&position, &mut scratch).abs() <= 9999);
    }
}

fn weight_seeds() -> Vec<Vec<u8>> {
    let short_file = super::envelope::packed(*b"CHEKNET\0", &[1; 600]);
    vec![short_file, vec![127], vec![128], vec![127, 128, 3, 127, 200]]
}

static SOUND: LazyLock<Tables> =
    LazyLock::new(|| Tables::in_memory(3, &Control::default()).unwrap());

/// The first byte chooses a file of the three-piece tables, the second the positions to probe, and
/// the rest is that file's body.
fn tables(data: &[u8]) {
    let [file, seed, body @ ..] = data else { return };
    let file = usize::from(*file) % SOUND.bodies().len();
    let (forged, is_sound) = (SOUND.with_body(file, body), body == SOUND.bodies()[file]);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(u64::from(*seed));
    forged.unpack_file(file, &mut random);
    for _ in 0..8 {
        let position = forged.position_in(file, &mut random);
        let value = |tables: &Tables| (tables.result(&position), tables.plies(&position));
        assert!(value(&forged) == value(&SOUND) || !is_sound, "{position}");
    }
    let (game, control) = (History::new(forged.position_in(file, &mut random)), Control::default());
    let mut meter = Budget::new(&control, Limits::nodes(50)).meter(16);
    if let Some(advice) = Guide::default().advise(&forged, &game, 1, &mut meter) {
        assert!((1..=advice.choices.len()).contains(&advice.equals));
    }
    assert!(forged.check().is_ok() || !is_sound);
}

fn table_seeds() -> Vec<Vec<u8>> {
    let files = (0..).zip(SOUND.bodies()).filter(|(file, _)| matches!(file, 0..4 | 6 | 7));
    files.map(|(file, body)| [&[file, 0], body].concat()).collect()
}
