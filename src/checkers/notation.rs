//! Reads moves, and says why one is refused.

use super::fen::colour;
use super::{Checkers, Move, Position, Square, diagram};
use crate::game::{Notation, NotationError, OwnGame, Side};
use crate::svg::Style;
use crate::text::{excerpt, plain};

impl OwnGame for Checkers {}

impl Notation for Checkers {
    fn write_move(&self, _: &Position, mv: &Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, NotationError> {
        let candidates = self.moves_named(position, text)?;
        // Two ways round one circle leave the same position, so there is nothing to choose.
        if candidates.iter().all(|mv| mv.has_same_effect(candidates[0])) {
            return Ok(candidates[0]);
        }
        let candidates = candidates.iter().map(Move::to_string).collect();
        Err(NotationError::AmbiguousMove { text: excerpt(text), candidates })
    }

    /// Landings may be left out, and `-` and `x` are alike, since real records mix them up.
    fn moves_named(&self, position: &Position, text: &str) -> Result<Vec<Move>, NotationError> {
        let named = read_squares(text)?;
        let legal = position.legal_moves();
        if let Some(&exact) = legal.iter().find(|mv| mv.path().eq(named.iter().copied())) {
            return Ok(vec![exact]);
        }
        let fitting: Vec<Move> = legal.iter().copied().filter(|&mv| fits(mv, &named)).collect();
        if !fitting.is_empty() {
            return Ok(fitting);
        }
        let Some(first) = legal.first() else { return Err(NotationError::game_over(text)) };
        let options = legal.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        let cause = if position.mover & named[0].bit() == 0 {
            format!("{} is to move and has no piece on {}", colour(position.side), named[0])
        } else if first.is_capture() {
            format!("a capture must be made, and made to its end: {options}")
        } else {
            format!("the legal moves are {options}")
        };
        Err(NotationError::illegal(text, cause))
    }

    fn side_name(&self, side: Side) -> &'static str {
        match side {
            Side::First => "black",
            Side::Second => "white",
        }
    }

    fn diagram(&self, position: &Position) -> String {
        diagram::text(position)
    }

    fn svg(&self, position: &Position, style: &Style) -> String {
        diagram::svg(position, style)
    }
}

/// At least two squares.
fn read_squares(text: &str) -> Result<Vec<Square>, NotationError> {
    let malformed = || NotationError::malformed(text, "`11-15` or `10x17x26`");
    let typed = plain(text);
    let named = typed.split(['-', 'x', 'X', ':']).map(|word| {
        let number = word.trim().parse().map_err(|_| malformed())?;
        let cause = || format!("there is no square {number}: they run from 1 to 32");
        Square::new(number).ok_or_else(|| NotationError::illegal(text, cause()))
    });
    let named = named.collect::<Result<Vec<_>, _>>()?;
    if named.len() < 2 { Err(malformed()) } else { Ok(named) }
}

/// Whether the move has the first and last named squares as its ends, and lands on the rest in turn.
fn fits(mv: Move, named: &[Square]) -> bool {
    let [first, between @ .., last] = named else { return false };
    let path: Vec<Square> = mv.path().collect();
    let mut landings = path[1..path.len() - 1].iter();
    (mv.from(), mv.to()) == (*first, *last)
        && between.iter().all(|square| landings.any(|landing| landing == square))
}
