//! Turns what was set up on the page into a legal start.

use serde::Deserialize;

use super::game::Start;
use super::picture::Picture;
use super::refusal::{Refusal, Result};
use crate::engine::{Board, Position, Variant};
use crate::game::Side;
use crate::phutball::Size;

#[derive(Deserialize)]
pub(super) struct EditorRequest {
    /// For the game and its rule options.
    start: Start,
    picture: Picture,
}

pub(super) fn compose(EditorRequest { start, picture }: EditorRequest) -> Result<Start> {
    let variant = start.variant()?;
    let pieces = Vec::from_iter(picture.pieces.iter().map(|piece| (piece.at, piece.kind)));
    let mover = if picture.turn == 0 { Side::First } else { Side::Second };
    let position = if let Variant::Phutball { options, .. } = variant {
        let size = Size::new(picture.rows.into(), picture.columns.into())?;
        // A board that is too large to play on is refused before it is made.
        Board::start(&Variant::Phutball { size, options })?;
        // The editor remembers what a smaller board has no room for.
        let shown = Vec::from_iter(pieces.into_iter().filter(|piece| size.contains(piece.0)));
        Position::of_phutball(size, &shown, mover)?
    } else {
        Position::of_checkers(&pieces, mover)?
    };
    let board = Board::at(&variant, position)?;
    if board.outcome().is_some() {
        return Err(Refusal::new("the game would be over before it began"));
    }
    Ok(Start::of(&board))
}
