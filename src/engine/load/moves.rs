//! Moves as people type them.

use super::Loader;
use crate::engine::Board;
use crate::engine::state::{Live, State, for_any_game};
use crate::record::{self, Cause, Line, RefusedMove};
use crate::text;

impl Loader {
    /// The moves in `text`, which may have all that a record has: numbers, marks, comments,
    /// variations and a result. [`Board::play_all`] checks them.
    pub fn moves(&self, text: &str) -> Result<Vec<String>, RefusedMove> {
        let line = record::read_line(&text::printable(&text.replace('\r', "\n")), self.skips_i)?;
        Ok(line.plies.into_iter().map(|ply| ply.text).collect())
    }
}

/// One move that was typed alone: as in a record, or as its points with `to` or spaces between.
pub fn tidy_move(text: &str) -> String {
    if let Ok([only]) = Loader::default().moves(text).as_deref() {
        return only.clone();
    }
    let text = text::plain(text);
    let points = text.split(|letter: char| letter.is_whitespace() || "-,".contains(letter));
    let points = points.filter(|word| !["", "x", "to"].contains(&&*word.to_lowercase()));
    points.collect::<Vec<_>>().join("-")
}

impl Board {
    /// Plays all the moves, or none. As in a record, later moves may settle a short capture.
    pub fn play_all(&mut self, moves: &[String]) -> Result<(), RefusedMove> {
        let mut line = Line::default();
        moves.iter().for_each(|text| line.push(text, None));
        for_any_game!(&self.state, Live { game, history } => {
            record::check_line(&**game, Clone::clone(history.position()), &mut line)
        })?;
        (1..).zip(&line.plies).try_for_each(|(number, ply)| {
            let played = self.play(&ply.text).map(drop);
            played.map_err(|error| RefusedMove { number, cause: Cause::Move(error) })
        })
    }
}
