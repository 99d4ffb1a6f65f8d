//! Text for the packed board, by way of the forms that boards of any size share.

use super::board::hop;
use super::move_text::{CheckedMove, read_move, write_jump};
use super::point::Direction;
use super::position::Action;
use super::{Move, Phutball, Position, diagram};
use crate::game::{Notation, NotationError, OwnGame, Side};

impl<const WORDS: usize> OwnGame for Phutball<WORDS> {}

impl<const WORDS: usize> Notation for Phutball<WORDS> {
    fn write_position(&self, position: &Position<WORDS>) -> String {
        self.setup(position).to_string()
    }

    fn write_move(&self, position: &Position<WORDS>, mv: &Move) -> String {
        match &mv.0 {
            Action::Place(cell) => self.size.point_name(self.point(*cell)),
            Action::Jump(steps) => {
                let Position { mut men, mut ball, .. } = *position;
                let landings = steps.iter().map(|&step| {
                    ball = hop(&mut men, ball, step, |_| ());
                    self.point(ball)
                });
                write_jump(self.size, self.point(position.ball), landings)
            }
        }
    }

    fn parse_move(&self, position: &Position<WORDS>, text: &str) -> Result<Move, NotationError> {
        Ok(Move(match read_move(&self.setup(position), self.options, text)? {
            CheckedMove::Place(point) => Action::Place(self.cell(point)),
            CheckedMove::Jump(landings) => {
                let hops = Direction::along(self.point(position.ball), &landings);
                Action::Jump(hops.map(|direction| self.step(direction)).collect())
            }
        }))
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

    fn svg(&self, position: &Position<WORDS>) -> String {
        self.setup(position).svg(&[]).to_string()
    }
}
