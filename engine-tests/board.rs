//! The typed board and its evaluations, as a program uses them.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use saltus::engine::{Board, Evaluation, GameKind, PegGame, Piece, Position, Variant};
use saltus::game::{Outcome, Point, Side};
use saltus::pegs::Pegs;
use saltus::phutball::{Options, Size};

fn pegs(toml: &str) -> Variant {
    Variant::Pegs(PegGame::new(Pegs::from_toml(toml).unwrap()))
}

fn variants() -> [Variant; 3] {
    let phutball =
        Variant::Phutball { size: Size::new(7, 3).unwrap(), options: Options::default() };
    [Variant::Checkers, phutball, pegs("pegs=3\ndisks=3\nrules=[[-1,1,0],[1,-1,0],[0,-1,1]]")]
}

fn at(column: i32, row: i32) -> Point {
    Point { row, column }
}

/// Every whole path that `next_hops` leads to.
fn paths(board: &Board, so_far: &[Point], found: &mut Vec<String>) {
    found.extend(board.move_along(so_far).filter(|_| so_far.len() > 1).map(|mv| mv.to_string()));
    for hop in board.next_hops(so_far) {
        paths(board, &[so_far, &[hop]].concat(), found);
    }
}

#[test]
fn hops_lead_to_the_legal_moves_and_undo_retraces_the_game() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in variants().iter().cycle().take(60) {
        let (mut board, mut seen) = (Board::start(variant).unwrap(), Vec::new());
        while let Some(mv) = board.moves().choose(&mut random) {
            let by_hop = board.moves().filter(|mv| mv.path().len() > 1);
            let (mut expected, mut found) =
                (Vec::from_iter(by_hop.map(|mv| mv.to_string())), vec![]);
            paths(&board, &[], &mut found);
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{board:?}");

            let before = board.position();
            board.push(&mv).unwrap();
            let pieces = before.pieces().len() + usize::from(mv.path().len() == 1);
            assert_eq!(board.position().pieces().len() + mv.taken().flatten().count(), pieces);
            seen.push((mv, before));
        }
        while let Some((mv, before)) = seen.pop() {
            assert_eq!(board.position_at(seen.len()).as_ref(), Some(&before));
            assert_eq!((board.undo(), board.position(), board.outcome()), (Some(mv), before, None));
        }
        assert_eq!(board.undo(), None);
    }
}

#[test]
fn a_draw_comes_and_goes_with_the_move_that_makes_it() {
    let mut board = Board::new(&Variant::Checkers, "B:WK32,21:BK1").unwrap();
    for text in "1-5 32-28 5-1 28-32 1-5 32-28 5-1".split(' ') {
        board.play(text).unwrap();
    }
    for (text, outcome) in [("28-32", Some(Outcome::Draw)), ("21-17", None)].repeat(2) {
        board.play(text).unwrap();
        assert_eq!(board.outcome(), outcome);
        board.undo();
    }
}

#[test]
fn a_pass_changes_only_the_turn() {
    for variant in variants() {
        let board = Board::start(&variant).unwrap();
        let passed = board.passed().unwrap();
        assert_eq!((passed.side_to_move(), passed.diagram()), (Side::Second, board.diagram()));
        let text = format!("{:#}", passed.position());
        assert_eq!(
            Board::new(&variant, &text).unwrap().passed().unwrap().position(),
            board.position()
        );
    }
}

#[test]
fn what_belongs_to_another_board_is_refused() {
    let boards = variants().map(|variant| Board::start(&variant).unwrap());
    for (own, other) in [(0, 1), (1, 2), (2, 0)] {
        assert!(boards[own].clone().push(&boards[other].moves().next().unwrap()).is_err());
        assert!(Board::at(&boards[own].variant(), boards[other].position()).is_err());
    }
    assert!(Board::at(&pegs("pegs=2\ndisks=3\nrules=[[-1,1]]"), boards[2].position()).is_err());
    let far = [at(2, 4), at(i32::MIN, i32::MAX)];
    assert_eq!((boards[1].move_along(&far), boards[1].next_hops(&far)), (None, vec![]));
}

#[test]
fn a_position_is_made_from_its_pieces() {
    let pieces = [(at(7, 1), Piece::BlackMan), (at(2, 8), Piece::WhiteKing)];
    let position = Position::of_checkers(&pieces, Side::Second).unwrap();
    assert_eq!((position.to_string(), position.pieces()), ("W:WK32:B1".into(), pieces.to_vec()));
    for piece in [(at(2, 1), Piece::BlackMan), (at(2, 8), Piece::BlackMan), (at(1, 1), Piece::Ball)]
    {
        assert!(Position::of_checkers(&[piece], Side::First).is_err(), "{piece:?}");
    }
    let (size, pieces) =
        (Size::new(3, 2).unwrap(), [(at(1, 3), Piece::Man), (at(2, 2), Piece::Ball)]);
    let of = |pieces| Position::of_phutball(size, pieces, Side::First).map(|it| it.to_string());
    assert_eq!(of(&pieces).unwrap(), "x1/1o/2 u");
    assert!(of(&pieces[..1]).is_err());
}

#[test]
fn an_evaluation_has_words_and_a_chance() {
    use Evaluation::{Draw, Estimate, Loss, Table, Win};
    let board = Board::start(&Variant::Checkers).unwrap();
    for (evaluation, words, named, percent) in [
        (Estimate(100), "+1.00", "+1.00", 84),
        (Estimate(-18_000), "likely loss", "decisive for White", 0),
        (Table(18_990), "table win", "decisive for Black", 100),
        (Win(40_000), "win in 40000", "Black wins in 40000", 100),
        (Loss(0), "loss in 0", "White wins", 0),
        (Draw, "draw", "draw", 50),
    ] {
        assert_eq!([evaluation.to_string(), evaluation.naming_sides(&board)], [words, named]);
        let chances = [evaluation, -evaluation].map(|it| it.chance(GameKind::Checkers) * 100.0);
        assert_eq!(chances.map(|chance| chance.round() as i32), [percent, 100 - percent]);
    }
}
