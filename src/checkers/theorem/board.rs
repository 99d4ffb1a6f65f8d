//! The geometry of an N x N board, and the jumps that can be made on it.

use std::ops::Range;

use crate::checkers::fen::{Board, colour};
use crate::checkers::{Piece, Position};
use crate::game::{NotationError, Side};

/// A square's number less one.
pub(super) type Index = usize;

/// A diagonal, as a place in [`STEPS`]. Opposite ones add up to 3.
pub(super) type Heading = usize;

/// Rows and columns: Black's two ways forward, then White's.
const STEPS: [(isize, isize); 4] = [(1, -1), (1, 1), (-1, -1), (-1, 1)];

pub(super) const EVERY_HEADING: Range<Heading> = 0..4;

pub(super) fn opposite(heading: Heading) -> Heading {
    3 - heading
}

impl Board {
    /// Men on all but the two middle rows, with Black to move.
    pub fn start(width: u32) -> Result<Self, NotationError> {
        let mut board = Self::new(width, "B:W:B")?;
        let (count, men) = (board.squares.len(), (board.width / 2 - 1) * board.width / 2);
        board.squares[..men].fill(Some(Piece { side: Side::First, king: false }));
        board.squares[count - men..].fill(Some(Piece { side: Side::Second, king: false }));
        Ok(board)
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.mover
    }

    /// The position of English checkers, if the board is 8x8.
    pub fn position(&self) -> Option<Position> {
        (self.width == 8).then(|| self.packed())
    }

    /// How many pieces a side has.
    pub fn count(&self, side: Side) -> usize {
        self.pieces(side).count()
    }

    /// The row from Black's side, and the column.
    pub(super) fn coordinates(&self, at: Index) -> (usize, usize) {
        let (row, place) = (at / (self.width / 2), at % (self.width / 2));
        (row, 2 * place + 1 - row % 2)
    }

    pub(super) fn neighbour(&self, at: Index, heading: Heading) -> Option<Index> {
        let ((row, column), (down, across)) = (self.coordinates(at), STEPS[heading]);
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(across)?);
        (row < self.width && column < self.width).then_some(row * (self.width / 2) + column / 2)
    }

    /// The ways that one of the mover's pieces may go.
    pub(super) fn headings(&self, king: bool) -> Range<Heading> {
        match self.mover {
            _ if king => EVERY_HEADING,
            Side::First => 0..2,
            Side::Second => 2..4,
        }
    }

    /// Whether the mover's men are crowned here.
    pub(super) fn is_far_row(&self, at: Index) -> bool {
        self.coordinates(at).0 == if self.mover == Side::First { self.width - 1 } else { 0 }
    }

    pub(super) fn is_vacant(&self, at: Index) -> bool {
        self.squares[at].is_none()
    }

    /// The enemy piece next to `from` and the square behind it, if that is vacant.
    pub(super) fn jump(&self, from: Index, heading: Heading) -> Option<(Index, Index)> {
        let victim = self.neighbour(from, heading)?;
        self.squares[victim].filter(|piece| piece.side != self.mover)?;
        let landing = self.neighbour(victim, heading)?;
        self.is_vacant(landing).then_some((victim, landing))
    }

    pub(super) fn can_jump(&self, from: Index, king: bool) -> bool {
        self.headings(king).any(|heading| self.jump(from, heading).is_some())
    }

    /// Whether some piece can capture, so that none may step.
    pub(super) fn must_capture(&self) -> bool {
        self.pieces(self.mover).any(|(at, piece)| self.can_jump(at, piece.king))
    }

    /// The mover's piece on the square with this number.
    pub(super) fn movers_piece(&self, number: usize) -> Result<(Index, Piece), String> {
        let at = number.wrapping_sub(1);
        let piece =
            self.squares.get(at).copied().flatten().filter(|piece| piece.side == self.mover);
        let mover = colour(self.mover);
        Ok((at, piece.ok_or_else(|| format!("{mover} is to move and has no piece on {number}"))?))
    }
}
