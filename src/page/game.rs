//! The game that a request carries, and how it stands.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::entry::MoveEntry;
use super::picture::{Picture, shape};
use super::refusal::{Refusal, Result};
use crate::engine::load::tidy_move;
use crate::engine::{Board, GameKind, Variant};
use crate::game::Outcome;
use crate::openings::{self, Opening};
use crate::phutball::{Options, Size};
use crate::svg::Style;
use crate::text::excerpt;

/// A game before its first move. Whatever is left out is as usual.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Start {
    game: String,
    size: Option<String>,
    goal: Option<String>,
    corner_exit: Option<bool>,
    position: Option<String>,
}

impl Start {
    pub(super) fn of(board: &Board) -> Self {
        let variant = board.variant();
        let position = board.unusual_start().map(ToString::to_string);
        let mut start = Self { game: variant.kind().to_string(), position, ..Self::default() };
        if let Variant::Phutball { size, options } = variant {
            start.size = Some(size.to_string());
            start.goal = Some(options.goal.to_string());
            start.corner_exit = Some(options.corner_exit);
        }
        start
    }

    pub(super) fn variant(&self) -> Result<Variant> {
        let usual = Options::default();
        match self.game.parse()? {
            GameKind::Phutball => Ok(Variant::Phutball {
                size: self.size.as_deref().map_or(Ok(Size::STANDARD), str::parse)?,
                options: Options {
                    goal: self.goal.as_deref().map_or(Ok(usual.goal), str::parse)?,
                    corner_exit: self.corner_exit.unwrap_or(usual.corner_exit),
                },
            }),
            GameKind::Checkers => Ok(Variant::Checkers),
            GameKind::Pegs => Err(Refusal::new("a peg game has a view of its own")),
        }
    }

    pub(super) fn board(&self) -> Result<Board> {
        let variant = self.variant()?;
        let Some(position) = &self.position else { return Ok(Board::start(&variant)?) };
        Ok(Board::new(&variant, position)?)
    }
}

#[derive(Deserialize)]
pub(super) struct PageGame {
    start: Start,
    moves: Vec<String>,
}

impl PageGame {
    pub(super) fn board(&self) -> Result<Board> {
        let mut board = self.start.board()?;
        for text in &self.moves {
            // Only a move that was typed needs more than the game's own notation.
            if board.play(text).is_err() {
                board.play(&tidy_move(text))?;
            }
        }
        Ok(board)
    }
}

/// All that the page needs to show a position and take a move in it.
pub(super) fn describe(game: PageGame) -> Result<Value> {
    let board = game.board()?;
    let mut frame = json!(Picture::of(&board.position()));
    frame["start"] = json!(Start::of(&board));
    frame["position"] = json!(board.position().to_string());
    frame["last"] = json!(board.played().last().map(shape));
    frame["ending"] = json!(board.outcome().map(|outcome| ending(&board, outcome)));
    frame["entry"] = json!(MoveEntry::new(&board, &[])?);
    Ok(frame)
}

fn ending(board: &Board, outcome: Outcome) -> Value {
    let Outcome::Win(winner) = outcome else {
        let repeated = board.is_threefold_repetition();
        let reason = if repeated { "by repetition" } else { "by the 80-ply rule" };
        return json!({ "winner": null, "reason": reason });
    };
    let reason = match board.variant() {
        Variant::Phutball { .. } if winner == board.side_to_move() => "by an own goal",
        Variant::Phutball { .. } => "with a goal",
        _ => "as the other side has no move",
    };
    json!({ "winner": winner as u8, "reason": reason })
}

#[derive(Deserialize)]
pub(super) struct DeckRequest {
    book: String,
}

pub(super) fn ballots(DeckRequest { book }: DeckRequest) -> Result<Vec<Value>> {
    let unknown = || Refusal::new(format!("there is no deck `{}`", excerpt(&book)));
    let row = |opening: &Opening| {
        let mut row = json!(opening);
        row["traditionalName"] = json!(opening.traditional_name());
        row
    };
    Ok(openings::builtin(&book).ok_or_else(unknown)?.iter().map(row).collect())
}

#[derive(Deserialize)]
pub(super) struct Drawing {
    game: PageGame,
    style: Style,
}

/// The position as an SVG document.
pub(super) fn picture(Drawing { game, style }: Drawing) -> Result<String> {
    Ok(game.board()?.picture(&style))
}
