//! Checkers for an agent. An action is a diagonal and a square, both as the mover sees them.
//! Capturing is compulsory, so that never means both a step and a hop.

use std::hint::select_unpredictable;

use super::square::{Direction, plain, squares};
use super::{Checkers, Move, Position, Square};
use crate::game::{ActionSet, Shape, Side, Stepwise};

/// The number of each square's point, by its bit.
const POINTS: [u8; 64] = {
    let (mut points, mut square) = ([0; 64], 0);
    while square < 32 {
        let row = square / 4;
        points[square + square / 8] = (8 * row + 6 - 2 * (square % 4) + row % 2) as u8;
        square += 1;
    }
    points
};

impl Position {
    /// Each diagonal, with the squares from which the mover may go that way next.
    fn openings(&self, so_far: Option<&Move>) -> [(Direction, u64); 4] {
        let (mut victims, mut empty) = (self.opponent, self.empty());
        let mut headings = self.headings();
        if let Some(mv) = so_far {
            (victims, empty) = (victims & !mv.captured, empty | mv.from().bit());
            for (_, pieces) in &mut headings {
                *pieces = if *pieces & mv.from().bit() == 0 { 0 } else { mv.to().bit() };
            }
        } else if !self.must_capture() {
            return headings.map(|(way, pieces)| (way, pieces & way.behind(empty)));
        }
        headings.map(|(way, pieces)| (way, pieces & way.behind(victims & way.behind(empty))))
    }
}

impl Stepwise for Checkers {
    fn shape(&self) -> Shape {
        Shape { rows: 8, columns: 8, planes: 5, actions: 128 }
    }

    #[inline]
    fn actions(&self, at: &Position, so_far: Option<&Move>) -> ActionSet {
        // The headings begin with the mover's forward ones, as the actions do.
        let [a, b, c, d] = at.openings(so_far).map(|(_, pieces)| u64::from(plain(pieces)));
        let turned = |word: u64| word.reverse_bits().rotate_left(32);
        let is_black = at.side == Side::First;
        let words = [a | b << 32, c | d << 32];
        ActionSet(words.map(|word| select_unpredictable(is_black, word, turned(word))).into())
    }

    #[inline]
    fn extend(&self, at: &Position, so_far: Option<&Move>, action: usize) -> (Move, bool) {
        // White's view swaps forwards for backwards, and reverses the squares.
        let action = action ^ (at.side as usize * (64 | 31));
        let (way, square) = (Direction::ALL[action / 32], action % 32);
        let from = Square::lowest(1 << (square + square / 8));
        if from.step(way).bit() & at.opponent == 0 {
            return (Move::step(from, way), true);
        }
        let mv = so_far.map_or(Move::lift(from), |&mv| mv).then_jump(way);
        (mv, at.openings(Some(&mv)).iter().all(|&(_, pieces)| pieces == 0))
    }

    #[inline(always)]
    fn marks(
        &self,
        at: &Position,
        so_far: Option<&Move>,
        viewer: Side,
        mut visit: impl FnMut(usize, usize),
    ) {
        let now = so_far.map_or(*at, |&mv| at.after(mv));
        let mut mark = |square: Square, plane| visit(POINTS[square.index() as usize].into(), plane);
        let theirs = now.pieces(viewer.opponent());
        for square in squares(now.mover | now.opponent) {
            let is_in = |set| usize::from(set & square.bit() != 0);
            mark(square, 2 * is_in(theirs) + is_in(now.kings));
        }
        so_far.inspect(|mv| mark(mv.to(), 4));
    }
}
