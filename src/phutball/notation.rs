//! Text for the packed board, by way of the forms that boards of any size share.

use super::board::hop;
use super::direction::Direction;
use super::move_text::{next_hops, read_move, write_jump};
use super::position::MoveKind;
use super::{Move, Phutball, Point, Position, diagram};
use crate::game::{Notation, NotationError, OwnGame, Side};
use crate::svg::Style;

impl<const WORDS: usize> Phutball<WORDS> {
    /// A placement starts at its point, and has no landings.
    pub(crate) fn start_and_landings(
        &self,
        position: &Position<WORDS>,
        mv: &Move,
    ) -> (Point, impl Iterator<Item = Point>) {
        let Position { mut men, mut ball, .. } = *position;
        let (start, steps) = match &mv.0 {
            MoveKind::Place(cell) => (*cell, &[][..]),
            MoveKind::Jump(steps) => (ball, &steps[..]),
        };
        let landings = steps.iter().map(move |&step| {
            ball = hop(&mut men, ball, step, |_| ());
            self.point(ball)
        });
        (self.point(start), landings)
    }

    /// Where the ball can land after the `landings` so far. None if those are not legal.
    pub(crate) fn next_hops(&self, at: &Position<WORDS>, landings: &[Point]) -> Option<Vec<Point>> {
        next_hops(&self.setup(at), self.options, landings)
    }

    /// The legal move with this start and these landings.
    pub(crate) fn move_along(&self, position: &Position<WORDS>, path: &[Point]) -> Option<Move> {
        let setup = self.setup(position);
        let is_legal = match *path {
            [] => false,
            [point] => setup.is_vacant(point),
            [start, ..] => {
                start == setup.ball() && next_hops(&setup, self.options, &path[1..]).is_some()
            }
        };
        (is_legal && setup.outcome().is_none()).then(|| self.packed(path))
    }

    /// [`Phutball::move_along`] for a path that is known to be legal.
    pub(super) fn packed(&self, path: &[Point]) -> Move {
        Move(match *path {
            [point] => MoveKind::Place(self.cell(point)),
            _ => MoveKind::Jump(Direction::along(path).map(|hop| self.step(hop)).collect()),
        })
    }
}

impl<const WORDS: usize> OwnGame for Phutball<WORDS> {}

impl<const WORDS: usize> Notation for Phutball<WORDS> {
    fn write_move(&self, position: &Position<WORDS>, mv: &Move) -> String {
        let (start, landings) = self.start_and_landings(position, mv);
        write_jump(self.size, start, landings)
    }

    fn parse_move(&self, position: &Position<WORDS>, text: &str) -> Result<Move, NotationError> {
        Ok(self.packed(&read_move(&self.setup(position), self.options, text)?))
    }

    fn side_name(&self, side: Side) -> &'static str {
        match side {
            Side::First => "up",
            Side::Second => "down",
        }
    }

    fn diagram(&self, position: &Position<WORDS>) -> String {
        diagram::text(&self.setup(position))
    }

    fn svg(&self, position: &Position<WORDS>, style: &Style) -> String {
        self.setup(position).picture(&[], style).to_string()
    }
}
