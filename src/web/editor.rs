//! Turns what was set up on the page into a legal start.

use serde::Deserialize;

use super::game::Start;
use super::picture::{Kind, Picture, Spot, squares};
use super::refusal::{Refusal, Result};
use crate::engine::{Board, Variant};
use crate::game::Side;
use crate::phutball::{Options, Setup, Size};

#[derive(Deserialize)]
pub(super) struct Question {
    /// For the game and its rule options.
    start: Start,
    picture: Picture,
}

pub(super) fn compose(Question { start, picture }: Question) -> Result<Start> {
    let variant = start.variant()?;
    let position = match variant {
        Variant::Checkers => write_fen(&picture),
        _ => set_up_phutball(&picture)?.to_string(),
    };
    Ok(Start::of(&Board::new(&variant, &position)?))
}

fn set_up_phutball(picture: &Picture) -> Result<Setup> {
    let size = Size::new(picture.rows.into(), picture.columns.into())?;
    // A board that is too large to play on is refused before it is written out.
    Board::start(&Variant::Phutball { size, options: Options::default() })?;
    let points = |kind| {
        let pieces = picture.pieces.iter().filter(move |piece| piece.kind == kind);
        pieces.map(|piece| piece.at.into()).filter(|&point| size.contains(point))
    };
    let ball =
        points(Kind::Ball).next().ok_or_else(|| Refusal::new("put the ball on the board"))?;
    let side = if picture.turn == 0 { Side::First } else { Side::Second };
    let mut setup = Setup::new(size, ball, side);
    points(Kind::Man).filter(|&man| man != ball).for_each(|man| setup.set_man(man, true));
    Ok(setup)
}

fn write_fen(picture: &Picture) -> String {
    let list = |man, king| {
        let written = squares().filter_map(|square| {
            let piece = picture.pieces.iter().find(|piece| piece.at == Spot::from(square))?;
            let crown = if piece.kind == king { "K" } else { "" };
            [man, king].contains(&piece.kind).then(|| format!("{crown}{square}"))
        });
        written.collect::<Vec<_>>().join(",")
    };
    let turn = if picture.turn == 0 { 'B' } else { 'W' };
    let white = list(Kind::WhiteMan, Kind::WhiteKing);
    format!("{turn}:W{white}:B{}", list(Kind::BlackMan, Kind::BlackKing))
}
