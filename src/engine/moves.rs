//! A move of any game.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::game::Point;
use crate::pegs;

/// A move that was legal where a [`Board`](super::Board) gave it. It displays and serialises as
/// its text in full, such as `10x17x26`, `h10-h12` or a peg game's `2`.
#[derive(Clone, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub struct Move {
    pub(super) text: String,
    #[serde(skip)]
    pub(super) action: Action,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Action {
    Path(Vec<Point>),
    Rule(pegs::Move),
}

impl Action {
    pub(crate) fn points(&self) -> &[Point] {
        if let Self::Path(path) = self { path } else { &[] }
    }
}

impl Move {
    /// The move written in full.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The start and each landing. A placement has only its point, and a peg game's rule nothing.
    pub fn path(&self) -> &[Point] {
        self.action.points()
    }

    /// What each hop takes, in turn.
    pub fn taken(&self) -> impl Iterator<Item = Vec<Point>> {
        self.path().windows(2).map(|hop| hop[0].between(hop[1]).collect())
    }

    /// The rule, if this is a move of a peg game.
    pub fn rule(&self) -> Option<pegs::Move> {
        if let Action::Rule(rule) = self.action { Some(rule) } else { None }
    }

    /// Whether the two differ at most in the order of their hops.
    pub fn has_same_effect(&self, other: &Self) -> bool {
        let effect = |mv: &Self| {
            let mut taken = Vec::from_iter(mv.taken().flatten());
            taken.sort_unstable();
            (mv.rule(), mv.path().first().copied(), mv.path().last().copied(), taken)
        };
        effect(self) == effect(other)
    }
}

impl PartialEq<str> for Move {
    fn eq(&self, text: &str) -> bool {
        self.text == text
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

/// So that a line can be joined into text.
impl Borrow<str> for Move {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
