//! A move on a board of any size: its text, and the rules that it must keep.

use std::fmt;

use super::Board;
use super::board::Index;
use crate::checkers::Piece;
use crate::game::NotationError;

/// A whole legal move. It displays as `27-31`, or with every landing as `10x17x26`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(super) path: Vec<Index>,
    pub(super) is_capture: bool,
}

impl Route {
    /// The number of the start, then of each square on which the piece lands.
    pub fn squares(&self) -> impl Iterator<Item = usize> {
        self.path.iter().map(|at| at + 1)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_capture { 'x' } else { '-' };
        write!(f, "{}", self.path[0] + 1)?;
        self.squares().skip(1).try_for_each(|square| write!(f, "{separator}{square}"))
    }
}

impl Board {
    /// Plays a move that is written with every landing. After a refusal the position is as it was.
    pub fn play(&mut self, text: &str) -> Result<(), NotationError> {
        let numbers: Result<Vec<usize>, _> =
            text.split(['-', 'x', 'X', ':']).map(|word| word.trim().parse()).collect();
        let Ok(numbers @ [_, _, ..]) = numbers.as_deref() else {
            return Err(NotationError::malformed(text, "`11-15` or `10x17x26`"));
        };
        *self = self.after(numbers).map_err(|cause| NotationError::illegal(text, cause))?;
        Ok(())
    }

    fn after(&self, numbers: &[usize]) -> Result<Self, String> {
        let (mut at, piece) = self.movers_piece(numbers[0])?;
        let mut next = self.clone();
        next.squares[at] = None;
        let steps = self.headings(piece.king).filter_map(|heading| self.neighbour(at, heading));
        let mut steps = steps.filter(|&to| self.is_vacant(to));
        if let Some(to) = steps.find(|to| numbers[1..] == [to + 1]) {
            if self.must_capture() {
                return Err("a capture must be made".to_owned());
            }
            at = to;
        } else {
            for &number in &numbers[1..] {
                let mut jumps = next.headings(piece.king).filter_map(|way| next.jump(at, way));
                let (victim, landing) =
                    jumps.find(|(_, to)| to + 1 == number).ok_or_else(|| {
                        format!(
                            "the piece cannot go from {} to {number}; write every landing",
                            at + 1
                        )
                    })?;
                next.squares[victim] = None;
                at = landing;
            }
            if next.can_jump(at, piece.king) {
                return Err(format!("the capture must go on from {}", at + 1));
            }
        }
        next.squares[at] = Some(Piece { king: piece.king || self.is_far_row(at), ..piece });
        next.mover = self.mover.opponent();
        Ok(next)
    }
}
