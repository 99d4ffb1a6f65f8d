//! PDN's FEN, such as `W:WK19,K23:B12,K28`, for a board of any size.

use std::fmt;
use std::str::FromStr;

use super::square::squares;
use super::{Piece, Position, Square};
use crate::game::{NotationError, Side};
use crate::text::{excerpt, plain};

/// The pieces of an N x N board, checked.
pub(super) struct Setup {
    pub(super) side_to_move: Side,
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

impl Setup {
    /// Reads a FEN for a board with an even `width`.
    pub(super) fn parse(text: &str, width: u32) -> Result<Self, NotationError> {
        let text = &*plain(text);
        Self::parse_one(text, width).map_err(|error| {
            let mut starts = (1..).zip(text.lines()).filter(|(_, line)| begins_fen(line));
            starts.nth(1).map_or(error, |(line, _)| {
                let cause = "a second position begins here, and only one can be used";
                NotationError::position(format!("line {line}"), cause)
            })
        })
    }

    fn parse_one(text: &str, width: u32) -> Result<Self, NotationError> {
        let mut fields = unwrapped(text).split(':').map(str::trim);
        let turn = fields.next().unwrap_or_default();
        let side_to_move = turn_of(turn).ok_or_else(|| {
            let cause = format!("a FEN starts with `B:` or `W:`, not `{}`", excerpt(turn));
            NotationError::position("the side to move", cause)
        })?;
        let mut setup = Self { side_to_move, squares: vec![None; (width * width / 2) as usize] };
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
                items.try_for_each(|item| setup.add(item, side, width))?;
            }
        }
        if listed == [false; 2] {
            let cause = "the side to move is followed by lists such as `:W21-32:B1-12`";
            return Err(NotationError::position("the pieces", cause));
        }
        Ok(setup)
    }

    /// Adds `12`, `K28`, `1-12` or `K1-4`.
    fn add(&mut self, item: &str, side: Side, width: u32) -> Result<(), NotationError> {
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
        (first..=last).try_for_each(|number| self.place(number, piece, width))
    }

    fn place(&mut self, number: u64, piece: Piece, width: u32) -> Result<(), NotationError> {
        let (count, per_row) = (self.squares.len() as u64, u64::from(width / 2));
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

    fn packed(&self) -> Position {
        let set_where = |wanted: &dyn Fn(Piece) -> bool| {
            let numbered = Square::all().zip(&self.squares);
            numbered.filter(|(_, piece)| piece.is_some_and(wanted)).map(|(at, _)| at.bit()).sum()
        };
        Position {
            mover: set_where(&|piece| piece.side == self.side_to_move),
            opponent: set_where(&|piece| piece.side != self.side_to_move),
            kings: set_where(&|piece| piece.king),
            side: self.side_to_move,
        }
    }
}

impl Position {
    /// The position with these pieces. A man may not stand on its crowning row.
    pub fn new(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        side_to_move: Side,
    ) -> Result<Self, NotationError> {
        let mut setup = Setup { side_to_move, squares: vec![None; 32] };
        for (square, piece) in pieces {
            setup.place(square.number().into(), piece, 8)?;
        }
        Ok(setup.packed())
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
        Ok(Setup::parse(text, 8)?.packed())
    }
}

/// Writes a FEN, given each side's squares and whether they hold kings.
pub(super) fn write<S: fmt::Display, I: Iterator<Item = (S, bool)>>(
    f: &mut fmt::Formatter<'_>,
    side_to_move: Side,
    pieces: impl Fn(Side) -> I,
) -> fmt::Result {
    f.write_str(&colour(side_to_move)[..1])?;
    for side in [Side::Second, Side::First] {
        write!(f, ":{}", &colour(side)[..1])?;
        for (index, (square, king)) in pieces(side).enumerate() {
            let comma = if index > 0 { "," } else { "" };
            write!(f, "{comma}{}{square}", if king { "K" } else { "" })?;
        }
    }
    Ok(())
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, self.side, |side| {
            squares(self.pieces(side)).map(|square| (square, self.kings & square.bit() != 0))
        })
    }
}
