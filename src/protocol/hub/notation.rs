//! Checkers positions, moves and scores as Hub writes them.
//!
//! Hub was made for a game in which White moves first, so a position arrives turned round:
//! square `n` is at `33 - n`, and the colours are swapped.

use crate::checkers::{Checkers, Move, Piece, Position, Square};
use crate::game::{Game, Notation, NotationError, Side};
use crate::search::Score;

/// The option that chooses [`Numbering::Rotated`], at either end.
pub(in crate::protocol) const ROTATE_MOVES: &str = "rotate-moves";

/// In hundredths of a man: a win scores this less its plies, and no estimate passes the next.
const WIN: i32 = 10_000;
const HIGHEST_ESTIMATE: i32 = 9_000;

/// How the squares of a move are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::protocol) enum Numbering {
    /// As in English books and pydraughts 0.6.
    English,
    /// Turned round like the position, as in pydraughts 0.5.7.
    Rotated,
}

impl Numbering {
    pub fn new(rotated: bool) -> Self {
        if rotated { Self::Rotated } else { Self::English }
    }

    /// Converts either way. A number that is no square stays as it is, to be refused later.
    fn convert(self, number: u32) -> u32 {
        if self == Self::Rotated && (1..=32).contains(&number) { 33 - number } else { number }
    }

    /// `11-15`, or for a capture its start, its end and the squares captured.
    pub fn write_move(self, mv: Move) -> String {
        let squares = [mv.from(), mv.to()].into_iter().chain(mv.captured());
        let numbers: Vec<u32> = squares.map(|square| self.convert(square.number())).collect();
        join(&numbers, if mv.is_capture() { "x" } else { "-" })
    }

    /// Rewrites moves that saltus has written, as far as they are legal.
    pub fn write_line(self, mut position: Position, moves: &[crate::engine::Move]) -> Vec<String> {
        let written = moves.iter().map_while(|text| {
            let mv = Checkers.parse_move(&position, text.as_str()).ok()?;
            position = Checkers.play(&position, &mv);
            Some(self.write_move(mv))
        });
        written.collect()
    }

    /// The move in saltus's notation. If it names no legal move, then nor does the result.
    pub fn read_move(self, position: &Position, text: &str) -> String {
        let numbers = text.split(['-', 'x', 'X']).map(|word| word.parse().map(|n| self.convert(n)));
        let Ok(numbers) = numbers.collect::<Result<Vec<u32>, _>>() else {
            // Hub's separators did not explain it, and saltus's must not either.
            return format!("move={text}");
        };
        let [from, to, captured @ ..] = &numbers[..] else { return text.to_owned() };
        if captured.is_empty() {
            return join(&numbers, if text.contains('-') { "-" } else { "x" });
        }
        let named = Checkers.moves(position).find(|mv| {
            (mv.from().number(), mv.to().number()) == (*from, *to)
                && mv.captured().count() == captured.len()
                && mv.captured().all(|square| captured.contains(&square.number()))
        });
        match (named, join(&numbers, "x")) {
            (Some(mv), _) => mv.to_string(),
            // Read as a list of landings, it would pass for a move that it does not name.
            (None, text) if Checkers.parse_move(position, &text).is_ok() => {
                format!("{from}x{to} taking {}", join(captured, " "))
            }
            (None, text) => text,
        }
    }
}

fn join(numbers: &[u32], separator: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}

/// The side to move, then a letter for each square.
pub(in crate::protocol) fn write_position(position: &Position) -> String {
    let letter = |piece| match piece {
        None => 'e',
        Some(Piece { side: Side::First, king: false }) => 'w',
        Some(Piece { side: Side::First, king: true }) => 'W',
        Some(Piece { side: Side::Second, king: false }) => 'b',
        Some(Piece { side: Side::Second, king: true }) => 'B',
    };
    let turn = letter(Some(Piece { side: Checkers.side_to_move(position), king: true }));
    let squares = (1..=32).rev().filter_map(Square::new);
    [turn].into_iter().chain(squares.map(|square| letter(position.piece_on(square)))).collect()
}

/// The FEN of a Hub position.
pub(in crate::protocol) fn read_position(text: &str) -> Result<String, NotationError> {
    let refuse = |cause| Err(NotationError::position("pos", cause));
    let (turn, squares) = match text.as_bytes() {
        [b'W' | b'w', squares @ ..] if squares.len() == 32 => ('B', squares),
        [b'B' | b'b', squares @ ..] if squares.len() == 32 => ('W', squares),
        _ => return refuse("it is W or B and then the 32 squares of English checkers"),
    };
    let (mut white, mut black) = (Vec::new(), Vec::new());
    for (number, letter) in (1..=32).rev().zip(squares) {
        match letter {
            b'w' => black.push(format!("{number}")),
            b'W' => black.push(format!("K{number}")),
            b'b' => white.push(format!("{number}")),
            b'B' => white.push(format!("K{number}")),
            b'e' => {}
            _ => return refuse("a square is one of w, W, b, B and e"),
        }
    }
    Ok(format!("{turn}:W{}:B{}", white.join(","), black.join(",")))
}

/// A score in men.
pub(in crate::protocol) fn write_score(score: i32, win_in: Option<i64>) -> String {
    let hundredths = match win_in {
        None => score.clamp(1 - HIGHEST_ESTIMATE, HIGHEST_ESTIMATE - 1),
        Some(plies) => {
            let size = WIN - plies.abs().min(i64::from(WIN - HIGHEST_ESTIMATE - 1)) as i32;
            if plies > 0 { size } else { -size }
        }
    };
    format!("{:.2}", f64::from(hundredths) / 100.0)
}

pub(in crate::protocol) fn read_score(text: &str) -> Option<Score> {
    let men = text.parse::<f64>().ok().filter(|men| men.is_finite())?;
    let hundredths = ((men * 100.0).round() as i32).clamp(-WIN, WIN);
    let plies = (WIN - hundredths.abs()) as usize;
    Some(match hundredths {
        _ if hundredths > HIGHEST_ESTIMATE => Score::win(plies),
        _ if hundredths < -HIGHEST_ESTIMATE => Score::loss(plies),
        _ => Score::estimate(hundredths),
    })
}
