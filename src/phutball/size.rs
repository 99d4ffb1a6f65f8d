//! The size of a board, and the names of its points.

use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::game::{NotationError, Side};
use crate::text::{excerpt, plain};

/// Rows by columns. The top and bottom rows are the goal lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u32,
    columns: u32,
}

impl Size {
    /// 19 rows and 15 columns.
    pub const STANDARD: Self = Self { rows: 19, columns: 15 };

    /// The most points that any board may have.
    pub const MAX_POINTS: u64 = 1 << 28;

    /// A board of at least 3 rows and 1 column, and at most [`Size::MAX_POINTS`].
    pub fn new(rows: u64, columns: u64) -> Result<Self, NotationError> {
        let refuse = |cause| Err(NotationError::Size { text: format!("{rows}x{columns}"), cause });
        if (1..3).contains(&rows) && columns >= 3 {
            return refuse(format!(
                "a board has at least 3 rows, and rows come first: try {columns}x{rows}"
            ));
        }
        if rows < 3 || columns < 1 {
            return refuse("a board has at least 3 rows and 1 column".to_owned());
        }
        if rows.saturating_mul(columns) > Self::MAX_POINTS {
            return refuse(format!("a board has at most {} points", Self::MAX_POINTS));
        }
        Ok(Self { rows: rows as u32, columns: columns as u32 })
    }

    /// The number of rows, goal lines included.
    pub fn rows(self) -> u32 {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> u32 {
        self.columns
    }

    /// Whether `point` is on the board.
    pub fn contains(self, point: Point) -> bool {
        (1..=self.rows as i32).contains(&point.row)
            && (1..=self.columns as i32).contains(&point.column)
    }

    /// Every point, from the bottom row up.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (1..=self.rows as i32)
            .flat_map(move |row| (1..=self.columns as i32).map(move |column| Point { row, column }))
    }

    pub(crate) fn centre(self) -> Point {
        Point { row: self.rows.div_ceil(2) as i32, column: self.columns.div_ceil(2) as i32 }
    }

    /// Who has scored if a move ends with the ball on `point`.
    pub fn scorer(self, point: Point) -> Option<Side> {
        if point.row >= self.rows as i32 {
            Some(Side::First)
        } else {
            (point.row <= 1).then_some(Side::Second)
        }
    }

    /// `a` to `z`, then `aa`, `ab` and so on; `<` and `>` lie outside the sidelines.
    pub fn column_name(self, column: i32) -> String {
        if !(1..=self.columns as i32).contains(&column) {
            return if column < 1 { "<" } else { ">" }.to_owned();
        }
        let mut name = String::new();
        let mut rest = column;
        while rest > 0 {
            name.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }

    /// The point in writing, such as `h10`.
    pub fn point_name(self, point: Point) -> String {
        format!("{}{}", self.column_name(point.column), point.row)
    }

    /// Reads a point's name. The point need not be on the board.
    pub fn parse_point(self, text: &str) -> Option<Point> {
        const FARTHEST: i32 = Size::MAX_POINTS as i32 + 1;
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let column = match letters {
            "" => return None,
            "<" => 0,
            ">" => self.columns as i32 + 1,
            _ => letters.bytes().try_fold(0i32, |column, letter| {
                let value = letter.is_ascii_alphabetic().then_some(i32::from(letter & 31))?;
                column.checked_mul(26)?.checked_add(value)
            })?,
        };
        let row = digits.parse().ok()?;
        (row <= FARTHEST && column <= FARTHEST).then_some(Point { row, column })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = NotationError;

    /// Reads `ROWSxCOLUMNS`, or one number for a square board.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = &*plain(text);
        let (rows, columns) = text.split_once(['x', 'X', '*']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(NotationError::Size {
                text: format!("`{}`", excerpt(text)),
                cause: "write ROWSxCOLUMNS, such as 19x15, or one number".to_owned(),
            }),
        }
    }
}
