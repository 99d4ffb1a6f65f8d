//! The text form of a position.

use std::fmt::{self, Write};
use std::str::FromStr;

use bitvec::vec::BitVec;

use super::{Setup, point_at};
use crate::game::{NotationError, Side};
use crate::phutball::{Point, Size};
use crate::text::excerpt;

impl Setup {
    fn write_row(&self, f: &mut fmt::Formatter<'_>, row: i32) -> fmt::Result {
        let columns = self.size.columns() as usize;
        let men = &self.men[self.index(Point { row, column: 1 })..][..columns];
        let ball = (self.ball.row == row).then(|| self.ball.column as usize - 1);
        let mut column = 0;
        while column < columns {
            let next_man = men[column..].first_one().map_or(columns, |gap| column + gap);
            let next = ball.filter(|&at| at >= column).map_or(next_man, |at| at.min(next_man));
            if next > column {
                write!(f, "{}", next - column)?;
            }
            if next < columns {
                f.write_char(if Some(next) == ball { 'o' } else { 'x' })?;
            }
            column = next + 1;
        }
        Ok(())
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (1..=self.size.rows() as i32).rev() {
            self.write_row(f, row)?;
            f.write_char(if row > 1 { '/' } else { ' ' })?;
        }
        f.write_char(if self.side == Side::First { 'u' } else { 'd' })?;
        if !self.size.contains(self.ball) {
            write!(f, " {}", self.size.point_name(self.ball))?;
        }
        Ok(())
    }
}

impl FromStr for Setup {
    type Err = NotationError;

    /// Reads rows that are joined by `/` or stand one a line, then the side to move.
    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (board, side, exit) = split_fields(text.trim().trim_matches(['"', '\'', '“', '”']))?;
        let lines = board.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let mut reader = RowReader::default();
        for row in lines.flat_map(|line| line.strip_suffix('/').unwrap_or(line).split('/')) {
            reader.read(row).map_err(|cause| {
                NotationError::position(format!("row {} from the top", reader.rows + 1), cause)
            })?;
        }
        let size = Size::new(reader.rows as u64, reader.columns as u64)?;
        let refuse = |cause: &str| NotationError::position("the ball", cause);
        let ball = match (reader.ball, exit) {
            (Some(index), None) => point_at(size, index),
            (None, None) => return Err(refuse("no row has an `o`")),
            (Some(_), Some(_)) => return Err(refuse("it is both in a row and after the side")),
            (None, Some(name)) => size
                .parse_point(name)
                .filter(|point| point.row == 0 || point.row == size.rows() as i32 + 1)
                .filter(|point| point.column <= size.columns() as i32 || name.starts_with('>'))
                .ok_or_else(|| refuse("a point after the side lies just beyond a goal line"))?,
        };
        Ok(Self { size, men: reader.into_men(), ball, side })
    }
}

/// The rows, the side, and the point of a ball that has left the board.
fn split_fields(text: &str) -> Result<(&str, Side, Option<&str>), NotationError> {
    fn last_word(text: &str) -> (&str, &str) {
        let text = text.trim_end();
        text.rsplit_once(char::is_whitespace).unwrap_or(("", text))
    }
    let side_named = |word: &str| {
        [("u", Side::First), ("up", Side::First), ("d", Side::Second), ("down", Side::Second)]
            .into_iter()
            .find_map(|(name, side)| name.eq_ignore_ascii_case(word).then_some(side))
    };
    let (rest, last) = last_word(text);
    let (rows, before_last) = last_word(rest);
    match (side_named(before_last), side_named(last)) {
        (_, Some(side)) => Ok((rest, side, None)),
        (Some(side), None) => Ok((rows, side, Some(last))),
        (None, None) => Err(NotationError::position(
            "the side to move",
            format!("the rows must be followed by `u` or `d`, but end in `{}`", excerpt(last)),
        )),
    }
}

#[derive(Default)]
struct RowReader {
    /// The words of a bit vector, which are several times quicker to fill than its bits.
    men: Vec<usize>,
    points: usize,
    ball: Option<usize>,
    rows: usize,
    columns: usize,
}

impl RowReader {
    const WORD: usize = usize::BITS as usize;

    fn add_man(&mut self) {
        let word = self.points / Self::WORD;
        self.men.resize(word + 1, 0);
        self.men[word] |= 1 << (self.points % Self::WORD);
    }

    fn into_men(self) -> BitVec {
        let mut men = BitVec::from_vec(self.men);
        men.resize(self.points, false);
        men
    }

    fn read(&mut self, row: &str) -> Result<(), String> {
        let start = self.points;
        let mut rest = row.as_bytes();
        while let [symbol, tail @ ..] = rest {
            let (mut length, mut points) = (1, 1);
            match symbol {
                b'x' | b'X' => self.add_man(),
                b'.' => {}
                b'o' | b'O' if self.ball.is_some() => return Err("a second ball".to_owned()),
                b'o' | b'O' => self.ball = Some(self.points),
                b'1'..=b'9' => {
                    length += tail.iter().take_while(|byte| byte.is_ascii_digit()).count();
                    points = rest[..length].iter().fold(0usize, |number, digit| {
                        number.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
                    });
                }
                _ => {
                    let symbol = row[row.len() - rest.len()..].chars().next().unwrap_or_default();
                    if !symbol.is_whitespace() {
                        let symbol = symbol.escape_debug();
                        return Err(format!("`{symbol}` is not `x`, `o`, `.` or a number from 1"));
                    }
                    (length, points) = (symbol.len_utf8(), 0);
                }
            }
            if points > Size::MAX_POINTS as usize - self.points {
                return Err(format!("a board has at most {} points", Size::MAX_POINTS));
            }
            self.points += points;
            rest = &rest[length..];
        }
        let width = self.points - start;
        if width == 0 {
            return Err("it is empty".to_owned());
        }
        if self.rows > 0 && width != self.columns {
            return Err(format!("it has {width} points, but the first row has {}", self.columns));
        }
        self.columns = width;
        self.rows += 1;
        Ok(())
    }
}
