//! How much further one more man would let a side's best jump go.

use super::View;
use crate::game::Side;
use crate::phutball::bits::{Bits, Cell, Step, stepped};
use crate::phutball::board::hop;

/// The jump is left only at landings within so many rows of its end.
const NEAR_THE_END: i32 = 2;

/// After the new man, the jump is followed for at most so many hops.
const MOST_HOPS: u32 = 12;

/// One side's best jump, and what may become of it.
pub(super) struct Prospects<const WORDS: usize> {
    /// Its landings.
    pub(super) path: Bits<WORDS>,
    /// The men that it leaves.
    pub(super) left: Bits<WORDS>,
    /// The rows that the four best new men would add to it, the most first.
    pub(super) gains: [i32; 4],
    /// The best of those men, or the end of the jump if none gains.
    pub(super) man: Cell,
}

impl<const WORDS: usize> View<'_, WORDS> {
    #[inline(always)]
    pub(super) fn prospects(&self, side: Side) -> Prospects<WORDS> {
        let Self { game, position, .. } = *self;
        let (jump, forward) = (self.reach.best(side), if side == Side::First { 1 } else { -1 });
        let height = |cell| forward * i32::from(game.terrain(cell).row);
        let (ahead, tip) = (forward as Step * game.stride as Step, height(jump.landing));
        let mut found =
            Prospects { path: Bits::EMPTY, left: position.men, gains: [0; 4], man: jump.landing };
        let (mut ball, mut steps) = (position.ball, jump.steps.iter());
        loop {
            if height(ball) + NEAR_THE_END >= tip && game.terrain(ball).allows_another_hop {
                for step in [ahead, ahead - 1, ahead + 1] {
                    let (man, mut men) = (stepped(ball, step), found.left);
                    if !game.points.contains(man) || position.men.contains(man) {
                        continue;
                    }
                    let landing = hop(&mut men, ball, step, |_| ());
                    if !game.may_land(landing, step, None) {
                        continue;
                    }
                    let end = match game.openings(&men, landing).is_empty() {
                        true => height(landing),
                        false => self.furthest(&men, landing, side, &mut { MOST_HOPS }),
                    };
                    let mut gain = end - tip;
                    found.man = if gain > found.gains[0] { man } else { found.man };
                    for better in &mut found.gains {
                        (*better, gain) = (gain.max(*better), gain.min(*better));
                    }
                }
            }
            let Some(&step) = steps.next() else { return found };
            ball = hop(&mut found.left, ball, step, |_| ());
            found.path.insert(ball);
        }
    }

    /// The highest row that `side` can reach from `ball`, negative for Down.
    fn furthest(&self, men: &Bits<WORDS>, ball: Cell, side: Side, hops: &mut u32) -> i32 {
        let (game, forward) = (self.game, if side == Side::First { 1 } else { -1 });
        let mut best = forward * i32::from(game.terrain(ball).row);
        let mut untried = game.openings(men, ball);
        while *hops > 0
            && let Some(step) = game.next_step(&mut untried, side)
        {
            *hops -= 1;
            let mut men = *men;
            let landing = hop(&mut men, ball, step, |_| ());
            if game.may_land(landing, step, None) {
                best = best.max(self.furthest(&men, landing, side, hops));
            }
        }
        best
    }
}
