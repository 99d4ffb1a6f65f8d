//! The distance to *conversion*: the next capture or move of a man, or else the end of the game.
//!
//! Until then only kings move, and the winner only along positions that the tables call won. That
//! leaves so little that the distance is found when it is wanted, and takes no room in the files.

use crate::checkers::endgame::{Tables, Wdl};
use crate::checkers::{Checkers, Move, Position};
use crate::game::Game;
use crate::runtime::Meter;
use crate::runtime::hash::Memo;

/// The positions that are remembered, in about 100 MB.
const MOST_KNOWN: usize = 3_500_000;

/// What earlier searches have shown of a decided position.
#[derive(Clone, Copy)]
struct Known {
    /// The winner cannot force a conversion in so many plies.
    too_few: u8,
    /// The winner can force one in so many.
    enough: u8,
    /// The loser's move that held out last time.
    defence: u8,
    /// A bit for each step of a king that has to be searched.
    steps: u32,
}

/// Gives advice through one game, and keeps the distances to conversion from move to move.
#[derive(Default)]
pub(crate) struct Guide {
    known: Memo<[u64; 2], Known>,
    /// The positions that would draw by coming up again.
    drawing: Vec<Position>,
    /// The position that the last conversion led to.
    origin: Option<Position>,
}

impl Guide {
    /// Forgets what cannot come up again, or no longer holds.
    pub(super) fn begin(&mut self, origin: Position, drawing: &[Position]) {
        let has_converted = self.origin != Some(origin);
        if has_converted || self.drawing != drawing || self.known.len() >= MOST_KNOWN / 2 {
            *self =
                Self { known: Memo::default(), drawing: drawing.to_vec(), origin: Some(origin) };
        }
    }

    /// Whether the winner forces a conversion within `plies`, of which `mv` is the first.
    /// `result` is the mover's, before and after it.
    pub(super) fn follows(
        &mut self,
        tables: &Tables,
        (position, result): (&Position, Wdl),
        mv: Move,
        plies: u8,
        meter: &mut Meter,
    ) -> Option<bool> {
        if Checkers.is_irreversible(position, &mv) {
            return Some(true);
        }
        let next = position.after(mv);
        if self.drawing.contains(&next) {
            return Some(false);
        }
        self.comes(tables, (&next, result.reversed()), plies - 1, meter)
    }

    fn comes(
        &mut self,
        tables: &Tables,
        (position, result): (&Position, Wdl),
        plies: u8,
        meter: &mut Meter,
    ) -> Option<bool> {
        if position.capturers() != 0 {
            return Some(plies > 0);
        }
        if plies == 0 || !position.can_step() {
            return Some(!position.can_step());
        }
        let mut known = match self.known.get(&position.packed()) {
            Some(&known) => known,
            None if self.known.len() >= MOST_KNOWN => return None,
            None => {
                meter.admit().ok()?;
                let known = first_look(tables, position, result)?;
                *self.known.entry(position.packed()).or_insert(known)
            }
        };
        if plies <= known.too_few || plies >= known.enough {
            return Some(plies >= known.enough);
        }
        meter.admit().ok()?;
        let moves = position.legal_moves();
        let is_winner = result == Wdl::Win;
        let mut converts = !is_winner;
        let first = usize::from(known.defence);
        for at in (first..moves.len()).chain(0..first).filter(|at| known.steps >> at & 1 != 0) {
            if self.follows(tables, (position, result), moves[at], plies, meter)? == is_winner {
                (converts, known.defence) = (is_winner, at as u8);
                break;
            }
        }
        // The search below may have come back here with fewer plies, and learned more.
        let entry = self.known.entry(position.packed()).or_insert(known);
        entry.defence = known.defence;
        match converts {
            true => entry.enough = entry.enough.min(plies),
            false => entry.too_few = entry.too_few.max(plies),
        }
        Some(converts)
    }
}

fn first_look(tables: &Tables, position: &Position, result: Wdl) -> Option<Known> {
    let mut known = Known { too_few: 0, enough: u8::MAX, defence: 0, steps: 0 };
    for (at, &mv) in position.legal_moves().iter().enumerate() {
        let converts = Checkers.is_irreversible(position, &mv);
        if result == Wdl::Loss {
            known.steps |= u32::from(!converts) << at;
        } else if tables.result(&position.after(mv))? == Wdl::Loss {
            if converts {
                return Some(Known { enough: 1, ..known });
            }
            known.steps |= 1 << at;
        }
    }
    Some(known)
}
