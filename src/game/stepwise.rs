//! A move as a few small actions, and a position as planes: what an agent that learns works with.

use super::{Game, Side};

/// The sizes of a game's observations, and how many actions it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The first axis of an observation. Row 0 is the viewer's own.
    pub rows: usize,
    /// The second, from the viewer's left.
    pub columns: usize,
    /// The third.
    pub planes: usize,
    /// Actions are numbered from 0 to one less than this.
    pub actions: usize,
}

impl Shape {
    /// The length of one observation.
    pub fn values(self) -> usize {
        self.rows * self.columns * self.planes
    }

    /// Turns the number of a point, row by row, from the first side's view to `viewer`'s, or back.
    pub(crate) fn turned(self, point: usize, viewer: Side) -> usize {
        if viewer == Side::First { point } else { self.rows * self.columns - 1 - point }
    }
}

/// `so_far` is always the part of a jump that the mover has made from the position `at`.
pub(crate) trait Stepwise: Game {
    fn shape(&self) -> Shape;

    /// Visits each legal action, in a game that is not over.
    fn actions(&self, at: &Self::Position, so_far: Option<&Self::Move>, visit: impl FnMut(usize));

    /// The move after one more legal action, and whether that has ended it.
    fn extend(
        &self,
        at: &Self::Position,
        so_far: Option<&Self::Move>,
        action: usize,
    ) -> (Self::Move, bool);

    /// Visits each 1 of the planes: its point as the first side sees the board, and its plane.
    fn marks(
        &self,
        at: &Self::Position,
        so_far: Option<&Self::Move>,
        viewer: Side,
        visit: impl FnMut(usize, usize),
    );
}
