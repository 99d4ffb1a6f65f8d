//! A lower bound on the men that a Phutball player must place before scoring.
//!
//! The ball may take any path of hops, and pays for each vacant point that it passes over. It may
//! land anywhere, since a man there could have been jumped already. Every real way to score is
//! such a path, and a placed man is jumped only once, so none is cheaper than the cheapest path.

use crate::game::Side;
use crate::phutball::direction::Direction;
use crate::phutball::{MAX_SIDE, Point, Setup, Size};

const LINES: usize = MAX_SIDE as usize + 2;

/// A board turned so that the attacker plays up.
#[derive(Clone, Copy)]
pub(super) struct UprightBoard {
    size: Size,
    is_turned: bool,
    /// A bit for each column of each row.
    men: [u32; LINES],
    ball: Point,
}

impl UprightBoard {
    /// The game is not over, and the board is one that can be played on.
    pub fn new(setup: &Setup, attacker: Side) -> Self {
        let is_turned = attacker == Side::Second;
        let mut field = Self { size: setup.size(), is_turned, men: [0; LINES], ball: setup.ball() };
        field.ball = field.turned(field.ball);
        setup.men().fold(field, Self::with_man)
    }

    fn turned(&self, point: Point) -> Point {
        let row = if self.is_turned { self.size.rows() as i32 + 1 - point.row } else { point.row };
        Point { row, ..point }
    }

    pub fn with_man(mut self, point: Point) -> Self {
        self.men[self.turned(point).row as usize] |= 1 << point.column;
        self
    }

    /// Whether the attacker cannot score in `moves` moves against a defender who only waits, by
    /// placing men on the attacker's own goal line. The count takes that line to be full already.
    pub fn is_safe_for(&self, moves: u32) -> bool {
        let has_room_to_wait = self.size.columns() - self.men[1].count_ones() >= 2 * moves;
        moves == 0 || has_room_to_wait && !self.scores_with(moves - 1)
    }

    pub fn men_missing(&self) -> u32 {
        (0..).find(|&men| self.scores_with(men)).unwrap_or(u32::MAX)
    }

    fn scores_with(&self, men: u32) -> bool {
        // Of any two neighbouring rows that the ball is to cross, one must have a man.
        let mut by_rows = [0; LINES];
        for row in (1..self.size.rows() as usize).rev() {
            let is_served = row == 1 || self.men[row] | self.men[row + 1] != 0;
            by_rows[row] = if is_served { by_rows[row + 1] } else { by_rows[row + 2] + 1 };
        }
        let men = men as i8;
        by_rows[self.ball.row as usize] <= men
            && self.scores_from(self.ball, men, &by_rows, &mut [[-1; LINES]; LINES])
    }

    /// `tried` has the most men in hand with which each point has been reached.
    fn scores_from(
        &self,
        from: Point,
        men: i8,
        by_rows: &[i8; LINES],
        tried: &mut [[i8; LINES]; LINES],
    ) -> bool {
        let goal_line = self.size.rows() as i32;
        // Upwards first, where a way to score is likeliest.
        for direction in Direction::all().rev() {
            let (mut at, mut men) = (from.step(direction), men);
            while self.size.contains(at) {
                men -= i8::from(at.row > 1 && self.men[at.row as usize] >> at.column & 1 == 0);
                at = at.step(direction);
                if men < 0 {
                    break;
                }
                if at.row > goal_line || at.row == goal_line && self.size.contains(at) {
                    return true;
                }
                let (row, column) = (at.row as usize, at.column as usize);
                if self.size.contains(at) && men >= by_rows[row] && men > tried[row][column] {
                    tried[row][column] = men;
                    if self.scores_from(at, men, by_rows, tried) {
                        return true;
                    }
                }
            }
        }
        false
    }
}
