//! What is asked: a position, its rules, and what its history forbids.

use ahash::AHashMap;

use super::Problem;
use crate::game::{Game, NotationError, Outcome};
use crate::phutball::{Phutball, Position};

pub(super) struct Question<const W: usize> {
    pub(super) game: Phutball<W>,
    pub(super) position: Position<W>,
    /// The other positions that have occurred twice, so that reaching one draws. A win never needs
    /// to visit a position twice, so the rest of the history does not matter.
    pub(super) drawn: Vec<Position<W>>,
    pub(super) outcome: Option<Outcome>,
}

impl<const W: usize> Question<W> {
    pub(super) fn new(problem: &Problem) -> Result<Self, NotationError> {
        let game = Phutball::new(problem.start.size(), problem.rules)?;
        let mut position = game.position(&problem.start)?;
        let mut visits = AHashMap::from([(position, 1)]);
        let mut drawn = Vec::new();
        for setup in &problem.played {
            position = game.position(setup)?;
            let count = visits.entry(position).or_insert(0);
            *count += 1;
            drawn.extend((*count == 2).then_some(position));
        }
        drawn.retain(|earlier| *earlier != position);
        let outcome = game.outcome(&position).or((visits[&position] > 2).then_some(Outcome::Draw));
        Ok(Self { game, position, drawn, outcome })
    }

    /// The question in words, to tell whether a checkpoint belongs to it.
    pub(super) fn subject(&self) -> String {
        let rules = self.game.options;
        let position = self.game.setup(&self.position);
        let mut text = format!("`{position}` with {rules}");
        for earlier in &self.drawn {
            text += &format!(", after `{}` twice", self.game.setup(earlier));
        }
        text
    }
}
