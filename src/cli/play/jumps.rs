//! A few of a Phutball position's jumps, of which there may be billions.

use crate::engine::Board;
use crate::game::Outcome;
use crate::phutball::{Point, Setup};

const DIRECTIONS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

pub struct Jump {
    pub text: String,
    pub landing: Point,
    pub is_own_goal: bool,
}

impl Jump {
    /// The jump that `text` names, if it is legal.
    pub fn read(board: &Board, text: &str) -> Option<Self> {
        let mut after = board.clone();
        let text = after.play(text).ok().filter(|written| written.contains('-'))?.to_owned();
        let landing = after.position().parse::<Setup>().ok()?.ball();
        let is_own_goal = after.outcome() == Some(Outcome::Win(after.side_to_move()));
        Some(Self { text, landing, is_own_goal })
    }

    pub fn described(&self) -> String {
        if self.is_own_goal { format!("{} (an own goal)", self.text) } else { self.text.clone() }
    }
}

/// The shortest jumps that go on from `stem`, a jump or the ball's point: at most `most` of them.
pub fn shortest(board: &Board, stem: &str, most: usize) -> Vec<Jump> {
    let mut found: Vec<Jump> = Vec::new();
    let mut stem = stem.to_owned();
    for extended in 0.. {
        found.extend(DIRECTIONS.iter().filter_map(|to| Jump::read(board, &format!("{stem}-{to}"))));
        match found.get(extended) {
            Some(jump) if found.len() < most => stem = jump.text.clone(),
            _ => break,
        }
    }
    found.truncate(most);
    found
}
