//! CheckerBoard's boards, moves, times and results, to and from those of saltus.

use std::error::Error;
use std::ffi::c_int;
use std::time::Duration;

use saltus::engine::{Board, Evaluation, Move, Piece, Position, Variant};
use saltus::game::{NotationError, Point, Side};
use saltus::runtime::{Clock, Limits};

pub const RESET_MOVES: c_int = 1;
pub const UNKNOWN: c_int = 3;

const FREE: c_int = 0;
const WHITE: c_int = 1;
const BLACK: c_int = 2;
const MAN: c_int = 4;
const KING: c_int = 8;
const PIECES: [(c_int, Piece); 4] = [
    (BLACK | MAN, Piece::BlackMan),
    (BLACK | KING, Piece::BlackKing),
    (WHITE | MAN, Piece::WhiteMan),
    (WHITE | KING, Piece::WhiteKing),
];

/// By column and then row, from 0, as Black sees it.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct CbBoard([[c_int; 8]; 8]);

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Coordinates {
    x: c_int,
    y: c_int,
}

#[derive(Default)]
#[repr(C)]
pub struct CbMove {
    jumps: c_int,
    new_piece: c_int,
    old_piece: c_int,
    from: Coordinates,
    to: Coordinates,
    /// The start, and then each landing.
    path: [Coordinates; 12],
    taken: [Coordinates; 12],
    taken_pieces: [c_int; 12],
}

impl From<Point> for Coordinates {
    fn from(Point { row, column }: Point) -> Self {
        Self { x: column - 1, y: row - 1 }
    }
}

impl CbBoard {
    pub fn position(&self, color: c_int) -> Result<Position, Box<dyn Error + Send + Sync>> {
        let mover = match color {
            BLACK => Side::First,
            WHITE => Side::Second,
            _ => return Err(format!("{color} is no colour").into()),
        };
        let mut pieces = Vec::new();
        for (column, codes) in (1..).zip(self.0) {
            for (row, code) in (1..).zip(codes).filter(|&(_, code)| code != FREE) {
                let known = PIECES.iter().find(|pair| pair.0 == code);
                let (_, piece) = known.ok_or_else(|| format!("{code} is no piece"))?;
                pieces.push((Point { row, column }, *piece));
            }
        }
        Ok(Position::of_checkers(&pieces, mover)?)
    }

    /// Plays `mv` on this board, which holds `position`.
    pub fn play(&mut self, position: Position, mv: &Move) -> Result<CbMove, NotationError> {
        let mut board = Board::at(&Variant::Checkers, position)?;
        board.push(mv)?;
        let mut before = std::mem::take(self);
        for (point, piece) in board.position().pieces() {
            *self.at(point) = PIECES.iter().find(|pair| pair.1 == piece).map_or(FREE, |it| it.0);
        }
        let (from, to) = (mv.path()[0], mv.path()[mv.path().len() - 1]);
        let mut played = CbMove {
            new_piece: *self.at(to),
            old_piece: *before.at(from),
            from: from.into(),
            to: to.into(),
            ..CbMove::default()
        };
        for (place, &point) in played.path.iter_mut().zip(mv.path()) {
            *place = point.into();
        }
        for (jump, point) in (0..played.taken.len()).zip(mv.taken().flatten()) {
            (played.taken[jump], played.taken_pieces[jump]) = (point.into(), *before.at(point));
            played.jumps += 1;
        }
        Ok(played)
    }

    fn at(&mut self, point: Point) -> &mut c_int {
        let Coordinates { x, y } = point.into();
        &mut self.0[x as usize][y as usize]
    }
}

/// Bits 2 and 3 of `info` give a clock's unit, and `moreinfo` its time and increment. Without
/// them saltus stops at `maxtime`, which suits the exact mode and the average one alike.
pub fn limits(maxtime: f64, info: c_int, moreinfo: c_int) -> Result<Limits, String> {
    let unit = Duration::from_millis([0, 1, 10, 100][(info >> 2 & 3) as usize]);
    if unit.is_zero() {
        let time = Duration::try_from_secs_f64(maxtime);
        return time.map(Limits::time).map_err(|_| format!("{maxtime} is no time"));
    }
    let packed = moreinfo.cast_unsigned();
    Ok(Limits::clock(Clock::new(unit * (packed >> 16), unit * (packed & 0xffff))))
}

/// A claim ends a game of a match, so only a proof makes one.
pub fn claim(evaluation: Evaluation) -> c_int {
    match evaluation {
        Evaluation::Draw => 0,
        Evaluation::Win(_) => 1,
        Evaluation::Loss(_) => 2,
        _ => UNKNOWN,
    }
}
