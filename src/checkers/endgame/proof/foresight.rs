//! What a proof knows of a position without looking far, and which moves it tries first.

use crate::checkers::Position;
use crate::checkers::endgame::{Tables, Wdl};
use crate::game::Side;

/// A man is 4, and a king 5.
const DECIDED: i32 = 1000;
/// The plies that are searched for material, to choose a defence.
const FORESIGHT: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Foresight<'a> {
    pub(super) tables: Option<&'a Tables>,
    pub(super) attacker: Side,
}

impl Foresight<'_> {
    /// Whether the attacker wins, if the game is over or the tables say.
    pub(super) fn known(&self, position: &Position) -> Option<bool> {
        let is_stuck = !position.can_step() && position.capturers() == 0;
        let result = if is_stuck { Wdl::Loss } else { self.tables?.result(position)? };
        Some(result == if position.side == self.attacker { Wdl::Win } else { Wdl::Loss })
    }

    /// How long the attacker's move to `next` should wait: forcing moves come soon, and those of
    /// a side that is behind come late.
    pub(super) fn delay(&self, next: &Position, is_forced: bool) -> u32 {
        match (is_forced || next.capturers() != 0, -self.lead(next, 0, -DECIDED, DECIDED)) {
            (true, ..=-9) => 4,
            (true, _) => 1,
            (false, ..=-4) => 12,
            (false, 4..) => 2,
            (false, _) => 4,
        }
    }

    /// How much the attacker seems to have after the defender's move to `next`.
    pub(super) fn danger(&self, next: &Position) -> i32 {
        self.lead(next, FORESIGHT, -DECIDED, DECIDED)
    }

    /// The mover's lead in material after `plies` and the captures that follow, by alpha-beta.
    fn lead(&self, position: &Position, plies: u32, mut least: i32, most: i32) -> i32 {
        if let Some(wins) = self.known(position) {
            return if wins == (position.side == self.attacker) { DECIDED } else { -DECIDED };
        }
        let is_quiet = position.capturers() == 0;
        if plies == 0 && is_quiet {
            let count = |set: u64| 4 * set.count_ones() + (set & position.kings).count_ones();
            return count(position.mover) as i32 - count(position.opponent) as i32;
        }
        for &mv in &position.legal_moves() {
            let plies = plies - u32::from(is_quiet);
            least = least.max(-self.lead(&position.after(mv), plies, -most, -least));
            if least >= most {
                break;
            }
        }
        least
    }
}
