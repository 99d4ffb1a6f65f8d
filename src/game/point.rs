//! Places on a board.

use serde::{Deserialize, Serialize};

/// A point on a board or one step outside it. `a1`, at the first player's near left corner, is
/// row 1 and column 1. In JSON it is `[column, row]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Point {
    /// Counted from the first player's side.
    pub row: i32,
    /// Counted from the first player's left.
    pub column: i32,
}

impl Point {
    /// What a hop from here goes over. It must run along a row, a column or a diagonal.
    pub(crate) fn between(self, to: Self) -> impl Iterator<Item = Self> {
        let (up, right) = (to.row - self.row, to.column - self.column);
        (1..up.abs().max(right.abs())).map(move |step| Self {
            row: self.row + step * up.signum(),
            column: self.column + step * right.signum(),
        })
    }
}

impl From<(i32, i32)> for Point {
    fn from((column, row): (i32, i32)) -> Self {
        Self { row, column }
    }
}

impl From<Point> for (i32, i32) {
    fn from(point: Point) -> Self {
        (point.column, point.row)
    }
}
