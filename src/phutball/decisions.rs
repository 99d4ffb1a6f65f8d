//! Asks the exact decider about the positions of one search, but only what is not yet known.

use super::theorem::{Verdict, decide};
use super::{Move, Phutball, Point, Position};
use crate::runtime::hash::Memo;
use crate::runtime::{Budget, Stop};

#[derive(Default)]
pub(crate) struct Decisions {
    by_key: Memo<u64, Option<Move>>,
    /// The start and the landings of the last winning jump. Most moves leave it as it was.
    last_win: Vec<Point>,
}

impl Decisions {
    pub(super) fn winning_jump<const WORDS: usize>(
        &mut self,
        rules: &Phutball<WORDS>,
        position: &Position<WORDS>,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Stop> {
        if let Some(known) = self.by_key.get(&position.key) {
            return Ok(known.clone());
        }
        let scorer = self.last_win.last().and_then(|&end| rules.size.scorer(end));
        if scorer == Some(position.side)
            && let Some(jump) = rules.move_along(position, &self.last_win)
        {
            return Ok(Some(jump));
        }
        let setup = rules.setup(position);
        let decision = decide(&setup, rules.options, *budget);
        budget.nodes -= decision.nodes;
        let jump = match decision.verdict {
            Verdict::Unknown(stop) => return Err(stop),
            Verdict::NoWinningJump => None,
            Verdict::Win(jump) => {
                self.last_win = [&[setup.ball()], jump.landings()].concat();
                Some(rules.packed(&self.last_win))
            }
        };
        self.by_key.insert(position.key, jump.clone());
        Ok(jump)
    }
}
