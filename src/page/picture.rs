//! Positions and moves of both board games as things on a grid, which is all that the page draws.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::engine::{Move, Piece, Position};
use crate::game::Point;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct PlacedPiece {
    pub(super) kind: Piece,
    pub(super) at: Point,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Picture {
    pub(super) rows: u32,
    pub(super) columns: u32,
    pub(super) pieces: Vec<PlacedPiece>,
    /// 0 for the first player and 1 for the second, as everywhere on the page.
    pub(super) turn: u8,
}

impl Picture {
    pub(super) fn of(position: &Position) -> Self {
        let (rows, columns) = position.dimensions();
        let pieces = position.pieces().into_iter().map(|(at, kind)| PlacedPiece { kind, at });
        Self { rows, columns, pieces: pieces.collect(), turn: position.side_to_move() as u8 }
    }
}

/// A move as it is drawn.
pub(super) fn shape(mv: &Move) -> Value {
    json!({ "text": mv, "path": mv.path(), "taken": Vec::from_iter(mv.taken()) })
}
