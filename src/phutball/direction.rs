//! Compass directions.

use super::Point;

/// One of the eight ways to jump. North is towards the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    pub(crate) up: i32,
    pub(crate) right: i32,
}

const COMPASS: [[&str; 3]; 3] = [["SW", "S", "SE"], ["W", "", "E"], ["NW", "N", "NE"]];

impl Direction {
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (-1..=1)
            .flat_map(|up| (-1..=1).map(move |right| Self { up, right }))
            .filter(|direction| (direction.up, direction.right) != (0, 0))
    }

    /// The direction of the straight line from one point to another, if they are on one.
    pub(crate) fn between(from: Point, to: Point) -> Option<Self> {
        let (up, right) = (to.row - from.row, to.column - from.column);
        let straight = up == 0 || right == 0 || up.abs() == right.abs();
        (straight && from != to).then_some(Self { up: up.signum(), right: right.signum() })
    }

    /// The direction of each hop of a jump, from its start and its landings.
    pub(crate) fn along(path: &[Point]) -> impl Iterator<Item = Self> {
        path.windows(2).filter_map(|hop| Self::between(hop[0], hop[1]))
    }

    pub(crate) fn name(self) -> &'static str {
        COMPASS[(self.up + 1) as usize][(self.right + 1) as usize]
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        Self::all().find(|direction| direction.name().eq_ignore_ascii_case(text))
    }
}

impl Point {
    pub(crate) fn step(self, direction: Direction) -> Self {
        Self { row: self.row + direction.up, column: self.column + direction.right }
    }
}
