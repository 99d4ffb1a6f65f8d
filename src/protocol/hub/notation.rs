//! Checkers positions, moves and scores as Hub writes them.
//!
//! Hub was made for a game in which White moves first, so a position arrives turned round:
//! square `n` is at `33 - n`, and the colours are swapped. Moves keep their English numbers.

use crate::checkers::{self, Checkers, Piece, Square};
use crate::engine::{Board, Evaluation, Move};
use crate::game::{Game, NotationError, Side};
use crate::search::Score;

/// In hundredths of a man: a win scores this less its plies, and no estimate passes the next.
const WIN: i32 = 10_000;
const HIGHEST_ESTIMATE: i32 = 9_000;

const LETTERS: [(char, Option<Piece>); 5] = [
    ('e', None),
    ('w', Some(Piece { side: Side::First, king: false })),
    ('W', Some(Piece { side: Side::First, king: true })),
    ('b', Some(Piece { side: Side::Second, king: false })),
    ('B', Some(Piece { side: Side::Second, king: true })),
];

/// `11-15`, or for a capture its start, its end and the squares captured.
pub(in crate::protocol) fn write_move(mv: &Move) -> String {
    let number = |point| Square::at(point).map(Square::number);
    let mut taken = Vec::from_iter(mv.taken().flatten().filter_map(number));
    taken.sort_unstable();
    let separator = if taken.is_empty() { "-" } else { "x" };
    let ends = [mv.path().first(), mv.path().last()].into_iter().filter_map(|at| number(*at?));
    Vec::from_iter(ends.chain(taken).map(|number| number.to_string())).join(separator)
}

/// The moves, with spaces between them.
pub(in crate::protocol) fn write_line(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(write_move)).join(" ")
}

/// The legal move that `text` names. The captured squares may come in any order, or be left out.
pub(in crate::protocol) fn read_move(board: &Board, text: &str) -> Result<Move, NotationError> {
    let numbers: Result<Vec<u32>, _> = text.split(['-', 'x', 'X']).map(str::parse).collect();
    let (Ok([from, to, captured @ ..]), Some(position)) =
        (numbers.as_deref(), board.position().checkers())
    else {
        return Err(NotationError::malformed(text, "`11-15` or `10x26x14x22`"));
    };
    if captured.is_empty() {
        return board.parse_move(text);
    }
    let named = Checkers.moves(&position).find(|mv| {
        (mv.from().number(), mv.to().number()) == (*from, *to)
            && mv.captured().count() == captured.len()
            && mv.captured().all(|square| captured.contains(&square.number()))
    });
    named.and_then(|mv| board.move_along(&Vec::from_iter(mv.path().map(Square::point)))).ok_or_else(
        || NotationError::illegal(text, "no capture has those ends and takes those squares"),
    )
}

fn squares_turned_round() -> impl Iterator<Item = Square> {
    (1..=32).rev().filter_map(Square::new)
}

/// The side to move, then a letter for each square.
pub(in crate::protocol) fn write_position(position: &checkers::Position) -> String {
    let turn = Some(Piece { side: Checkers.side_to_move(position), king: true });
    let pieces = [turn].into_iter().chain(squares_turned_round().map(|at| position.piece_on(at)));
    pieces.filter_map(|piece| Some(LETTERS.iter().find(|pair| pair.1 == piece)?.0)).collect()
}

pub(in crate::protocol) fn read_position(text: &str) -> Result<checkers::Position, NotationError> {
    let piece = |letter| Some(LETTERS.iter().find(|pair| pair.0 == letter)?.1);
    match text.chars().map(piece).collect::<Option<Vec<_>>>().as_deref() {
        Some([Some(turn), pieces @ ..]) if pieces.len() == 32 => {
            let placed = squares_turned_round().zip(pieces);
            checkers::Position::new(placed.filter_map(|(at, &piece)| Some((at, piece?))), turn.side)
        }
        _ => Err(NotationError::position("pos", "it is W or B, then 32 of w, W, b, B and e")),
    }
}

/// A score in men.
pub(in crate::protocol) fn write_score(evaluation: Evaluation) -> String {
    let win = |plies: u32| WIN - plies.min((WIN - HIGHEST_ESTIMATE - 1) as u32) as i32;
    let hundredths = match evaluation {
        Evaluation::Win(plies) => win(plies),
        Evaluation::Loss(plies) => -win(plies),
        _ => evaluation.score().clamp(1 - HIGHEST_ESTIMATE, HIGHEST_ESTIMATE - 1),
    };
    format!("{:.2}", f64::from(hundredths) / 100.0)
}

pub(in crate::protocol) fn read_score(text: &str) -> Option<Evaluation> {
    let men = text.parse::<f64>().ok().filter(|men| men.is_finite())?;
    let hundredths = ((men * 100.0).round() as i32).clamp(-WIN, WIN);
    let plies = WIN.abs_diff(hundredths.abs());
    Some(match hundredths {
        _ if hundredths > HIGHEST_ESTIMATE => Evaluation::Win(plies),
        _ if hundredths < -HIGHEST_ESTIMATE => Evaluation::Loss(plies),
        _ => Score::estimate(hundredths).into(),
    })
}
