//! PDN's FEN, such as `W:WK19,K23:B12,K28`, for a board of any size.

use std::fmt;
use std::str::FromStr;

use super::{Piece, Position, Square};
use crate::game::{NotationError, Side};
use crate::text::{excerpt, plain};

/// A position on a board of any even width. It displays as PDN FEN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) width: usize,
    pub(super) mover: Side,
    /// Square `n` is at index `n - 1`.
    pub(super) squares: Vec<Option<Piece>>,
}

fn side_of(letter: char) -> Option<Side> {
    match letter.to_ascii_uppercase() {
        // Black's pieces are red in many sets.
        'B' | 'R' => Some(Side::First),
        'W' => Some(Side::Second),
        _ => None,
    }
}

/// The FEN without the tag, quotes and final dot that it is often pasted with. The Windows
/// command prompt passes single quotes on.
fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let is_tag = text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("[FEN"));
    let text = if is_tag { text[4..].trim_end_matches(']') } else { text };
    text.trim_matches(|c: char| matches!(c, '"' | '\'' | '.') || c.is_whitespace())
}

fn turn_of(field: &str) -> Option<Side> {
    field.trim().parse().ok().and_then(side_of)
}

fn begins_fen(line: &str) -> bool {
    unwrapped(line).split_once(':').and_then(|(turn, _)| turn_of(turn)).is_some()
}

impl Board {
    /// The widest board.
    pub const MAX_WIDTH: u32 = 2000;

    /// Reads a FEN. The dark squares are numbered row by row, as on 8x8.
    pub fn new(width: u32, fen: &str) -> Result<Self, NotationError> {
        if !width.is_multiple_of(2) || !(2..=Self::MAX_WIDTH).contains(&width) {
            let cause = format!("a board's width is even, from 2 to {}", Self::MAX_WIDTH);
            return Err(NotationError::position(format!("size {width}"), cause));
        }
        let text = &*plain(fen);
        Self::parse(text, width as usize).map_err(|error| {
            let mut starts = (1..).zip(text.lines()).filter(|(_, line)| begins_fen(line));
            starts.nth(1).map_or(error, |(line, _)| {
                let cause = "a second position begins here, and only one can be used";
                NotationError::position(format!("line {line}"), cause)
            })
        })
    }

    fn parse(text: &str, width: usize) -> Result<Self, NotationError> {
        let mut fields = unwrapped(text).split(':').map(str::trim);
        let turn = fields.next().unwrap_or_default();
        let mover = turn_of(turn).ok_or_else(|| {
            let cause = format!("a FEN starts with `B:` or `W:`, not `{}`", excerpt(turn));
            NotationError::position("the side to move", cause)
        })?;
        let mut board = Self { width, mover, squares: vec![None; width * width / 2] };
        let mut listed = [false; 2];
        for (index, field) in fields.enumerate().filter(|(_, field)| !field.is_empty()) {
            let refuse = |cause| NotationError::position(format!("field {}", index + 2), cause);
            let side = field.chars().next().and_then(side_of).ok_or_else(|| {
                refuse(format!("a list of pieces starts with `B` or `W`, not `{}`", excerpt(field)))
            })?;
            if std::mem::replace(&mut listed[side as usize], true) {
                return Err(refuse(format!("{}'s pieces are listed twice", colour(side))));
            }
            for item in field[1..].split(',').map(str::trim).filter(|item| !item.is_empty()) {
                // Spaces may stand for commas, but not before a range, which could be a move.
                let is_list = !item.contains('-')
                    && !item.split_whitespace().any(|word| word.eq_ignore_ascii_case("K"));
                let mut items = item
                    .split(|letter: char| is_list && letter.is_whitespace())
                    .filter(|item| !item.is_empty());
                items.try_for_each(|item| board.add(item, side))?;
            }
        }
        if listed == [false; 2] {
            let cause = "the side to move is followed by lists such as `:W21-32:B1-12`";
            return Err(NotationError::position("the pieces", cause));
        }
        Ok(board)
    }

    /// Adds `12`, `K28`, `1-12` or `K1-4`.
    fn add(&mut self, item: &str, side: Side) -> Result<(), NotationError> {
        let refuse = |cause: &str| NotationError::position(format!("`{}`", excerpt(item)), cause);
        let numbers = item.strip_prefix(['K', 'k']).unwrap_or(item);
        let piece = Piece { side, king: numbers.len() < item.len() };
        let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
        let last = if piece.king { last.trim().trim_start_matches(['K', 'k']) } else { last };
        let (Ok(first), Ok(last)) = (first.trim().parse::<u64>(), last.trim().parse::<u64>())
        else {
            return Err(refuse("a piece is written like `12`, `K28` or `1-12`"));
        };
        if first > last {
            return Err(refuse("a range goes from the lower square to the higher"));
        }
        (first..=last).try_for_each(|number| self.place(number, piece))
    }

    fn place(&mut self, number: u64, piece: Piece) -> Result<(), NotationError> {
        let (count, per_row) = (self.squares.len() as u64, self.width as u64 / 2);
        let refuse = |cause| Err(NotationError::position(format!("square {number}"), cause));
        if !(1..=count).contains(&number) {
            return refuse(format!("the squares are numbered from 1 to {count}"));
        }
        let crowned_here = match piece.side {
            Side::First => number > count - per_row,
            Side::Second => number <= per_row,
        };
        if crowned_here && !piece.king {
            let owner = colour(piece.side);
            return refuse(format!("{owner}'s man is on its crowning row: write K{number}"));
        }
        if self.squares[number as usize - 1].replace(piece).is_some() {
            return refuse("it has two pieces".to_owned());
        }
        Ok(())
    }

    /// A side's pieces, each with its index.
    pub(super) fn pieces(&self, side: Side) -> impl Iterator<Item = (usize, Piece)> {
        let squares = self.squares.iter().enumerate();
        squares.filter_map(move |(at, piece)| Some((at, piece.filter(|piece| piece.side == side)?)))
    }

    pub(super) fn packed(&self) -> Position {
        let set_where = |wanted: &dyn Fn(Piece) -> bool| {
            let numbered = Square::all().zip(&self.squares);
            numbered.filter(|(_, piece)| piece.is_some_and(wanted)).map(|(at, _)| at.bit()).sum()
        };
        Position {
            mover: set_where(&|piece| piece.side == self.mover),
            opponent: set_where(&|piece| piece.side != self.mover),
            kings: set_where(&|piece| piece.king),
            side: self.mover,
        }
    }
}

impl Position {
    /// The position with these pieces. A man may not stand on its crowning row.
    pub fn new(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        side_to_move: Side,
    ) -> Result<Self, NotationError> {
        let mut board = Board { width: 8, mover: side_to_move, squares: vec![None; 32] };
        for (square, piece) in pieces {
            board.place(square.number().into(), piece)?;
        }
        Ok(board.packed())
    }
}

pub(super) fn colour(side: Side) -> &'static str {
    match side {
        Side::First => "Black",
        Side::Second => "White",
    }
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Ok(Board::new(8, text)?.packed())
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        let squares = Square::all().map(|square| position.piece_on(square)).collect();
        Self { width: 8, mover: position.side, squares }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&colour(self.mover)[..1])?;
        for side in [Side::Second, Side::First] {
            write!(f, ":{}", &colour(side)[..1])?;
            for (listed, (at, piece)) in self.pieces(side).enumerate() {
                let comma = if listed > 0 { "," } else { "" };
                write!(f, "{comma}{}{}", if piece.king { "K" } else { "" }, at + 1)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(*self).fmt(f)
    }
}
