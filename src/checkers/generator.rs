//! The legal moves of a position.

use smallvec::SmallVec;

use super::square::{Direction, squares};
use super::{Move, Position};
use crate::perft::Counting;

pub(super) type MoveList = SmallVec<[Move; 24]>;

impl Position {
    /// Each direction, with the mover's pieces that may go that way: men only go forwards.
    #[inline(always)]
    pub(super) fn headings(&self) -> [(Direction, u64); 4] {
        let [left, right] = Direction::forward(self.side);
        let [back_left, back_right] = Direction::forward(self.side.opponent());
        let kings = self.mover & self.kings;
        [(left, self.mover), (right, self.mover), (back_left, kings), (back_right, kings)]
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub(super) fn capturers(&self) -> u64 {
        let mut capturers = 0;
        for (direction, pieces) in self.headings() {
            capturers |= pieces & direction.behind(self.opponent & direction.behind(self.empty()));
        }
        capturers
    }

    #[inline(always)]
    pub(crate) fn must_capture(&self) -> bool {
        self.capturers() != 0
    }

    /// The capture that must be made, if there is no other.
    pub(crate) fn only_capture(&self) -> Option<Move> {
        let (mut last, mut count) = (None, 0);
        self.for_each_capture(self.capturers(), |mv| (last, count) = (Some(mv), count + 1));
        last.filter(|_| count == 1)
    }

    /// Whether some piece has an empty square to step to.
    #[inline(always)]
    pub(super) fn can_step(&self) -> bool {
        let mut targets = 0;
        for (direction, pieces) in self.headings() {
            targets |= direction.ahead(pieces);
        }
        targets & self.empty() != 0
    }

    pub(super) fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_move(self.capturers(), |mv| moves.push(mv));
        moves
    }

    /// Visits every legal move, given the position's `capturers`. Capturing is compulsory.
    #[inline(always)]
    pub(super) fn for_each_move(&self, capturers: u64, mut visit: impl FnMut(Move)) {
        if capturers != 0 {
            return self.for_each_capture(capturers, visit);
        }
        for (direction, pieces) in self.headings() {
            for from in squares(pieces & direction.behind(self.empty())) {
                visit(Move::step(from, direction));
            }
        }
    }

    #[inline(always)]
    pub(super) fn for_each_capture(&self, capturers: u64, mut visit: impl FnMut(Move)) {
        for from in squares(capturers) {
            // The piece has left its square, so a king may pass over it or end there.
            let empty = self.empty() | from.bit();
            if self.kings & from.bit() != 0 {
                self.jump_on(Move::lift(from), Direction::ALL, empty, &mut visit);
            } else {
                // A man on the far row has no forward jump, so crowning ends the move by itself.
                self.jump_on(Move::lift(from), Direction::forward(self.side), empty, &mut visit);
            }
        }
    }

    /// Visits every way to finish the capture `so_far`.
    fn jump_on<const N: usize>(
        &self,
        so_far: Move,
        directions: [Direction; N],
        empty: u64,
        visit: &mut impl FnMut(Move),
    ) {
        let victims = self.opponent & !so_far.captured;
        let mut finished = true;
        for direction in directions {
            if direction.ahead(direction.ahead(so_far.to().bit()) & victims) & empty != 0 {
                finished = false;
                self.jump_on(so_far.then_jump(direction), directions, empty, visit);
            }
        }
        if finished {
            visit(so_far);
        }
    }
}

/// Of captures that differ only in their order, [`Counting::Distinct`] visits the first.
#[inline(always)]
pub(super) fn for_each_counted_move(
    position: &Position,
    counting: Counting,
    mut visit: impl FnMut(Move),
) {
    let capturers = position.capturers();
    // Only a king can take the same pieces in two orders.
    if counting == Counting::Distinct && capturers & position.kings != 0 {
        let moves = position.legal_moves();
        for (index, &mv) in moves.iter().enumerate() {
            if !moves[..index].iter().any(|earlier| earlier.has_same_effect(mv)) {
                visit(mv);
            }
        }
    } else {
        position.for_each_move(capturers, visit);
    }
}

pub(super) fn count_plainly(position: &Position, depth: u32, counting: Counting) -> u64 {
    let mut nodes = 0;
    for_each_counted_move(position, counting, |mv| {
        nodes +=
            if depth == 1 { 1 } else { count_plainly(&position.after(mv), depth - 1, counting) };
    });
    nodes
}
