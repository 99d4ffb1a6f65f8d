//! Positions and moves of both board games as things on a grid, which is all that the page draws.

use serde::{Deserialize, Serialize};

use crate::engine::{Move, Piece, Position};
use crate::game::Point;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Placed {
    pub(super) kind: Piece,
    pub(super) at: Point,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Picture {
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) pieces: Vec<Placed>,
    /// 0 for the first player and 1 for the second, as everywhere on the page.
    pub(super) turn: u8,
}

impl Picture {
    pub(super) fn of(position: &Position) -> Self {
        let (rows, columns) = position.dimensions();
        let pieces = position.pieces().into_iter().map(|(at, kind)| Placed { kind, at });
        Self { rows, columns, pieces: pieces.collect(), turn: position.side_to_move() as u8 }
    }
}

/// A move as it is drawn.
#[derive(Serialize)]
pub(super) struct Shape {
    text: Move,
    path: Vec<Point>,
    taken: Vec<Vec<Point>>,
}

impl Shape {
    pub(super) fn of(mv: &Move) -> Self {
        Self { text: mv.clone(), path: mv.path().to_vec(), taken: mv.taken().collect() }
    }
}
