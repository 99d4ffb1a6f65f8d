//! Whether the fastest win of the tables is also a win under the rules that draw a game.

use super::PLY_LIMIT;
use crate::checkers::endgame::{Tables, Wdl};
use crate::checkers::{Checkers, Move, Position};
use crate::game::Game;
use crate::runtime::Meter;
use crate::runtime::hash::Memo;

/// Past so many positions, playing for the next conversion is the cheaper way to be safe.
const MOST_EXAMINED: usize = 4000;

/// Follows the distances to the end.
pub(super) struct Fastest<'a> {
    tables: &'a Tables,
    /// The positions that would draw by coming up again.
    drawing: &'a [Position],
    plies: Memo<Position, Option<u32>>,
    /// By position, and plies since the last conversion.
    verdicts: Memo<(Position, u32), bool>,
}

impl<'a> Fastest<'a> {
    pub(super) fn new(tables: &'a Tables, drawing: &'a [Position]) -> Self {
        Self { tables, drawing, plies: Memo::default(), verdicts: Memo::default() }
    }

    fn plies(&mut self, position: &Position) -> Option<u32> {
        *self.plies.entry(*position).or_insert_with(|| self.tables.plies(position))
    }

    /// Whether the winner, playing only fastest moves, beats every defence after `mv`. `stalled`
    /// counts the plies since the last conversion. `None` means that this was not found out.
    pub(super) fn wins_after(
        &mut self,
        position: &Position,
        mv: Move,
        stalled: u32,
        meter: &mut Meter,
    ) -> Option<bool> {
        let stalled = if Checkers.is_irreversible(position, &mv) { 0 } else { stalled + 1 };
        let next = position.after(mv);
        let plies = self.plies(&next)?;
        if plies == 0 || stalled >= PLY_LIMIT.into() || self.drawing.contains(&next) {
            return Some(plies == 0);
        }
        // Distances only fall, so a position that is no nearer the end than this one is behind us.
        let drawing = self.drawing;
        let mut is_ahead = |seen| self.plies(seen).is_some_and(|its| its < plies);
        if stalled + plies <= PLY_LIMIT.into()
            && (stalled == 0 || !drawing.iter().any(&mut is_ahead))
        {
            return Some(true);
        }
        if let Some(&verdict) = self.verdicts.get(&(next, stalled)) {
            return Some(verdict);
        }
        if self.verdicts.len() >= MOST_EXAMINED || meter.is_late() {
            return None;
        }
        meter.admit().ok()?;
        let is_winner = plies % 2 == 1;
        let mut verdict = !is_winner;
        for mv in next.legal_moves() {
            let is_played = !is_winner || self.keeps_pace(&next, mv, plies);
            if is_played && self.wins_after(&next, mv, stalled, meter)? == is_winner {
                verdict = is_winner;
                break;
            }
        }
        self.verdicts.insert((next, stalled), verdict);
        Some(verdict)
    }

    /// Whether `mv` is a best one in a position that is `plies` from the end.
    fn keeps_pace(&mut self, position: &Position, mv: Move, plies: u32) -> bool {
        let next = position.after(mv);
        (plies.is_multiple_of(2) || self.tables.result(&next) == Some(Wdl::Loss))
            && self.plies(&next) == Some(plies - 1)
    }

    /// `first` and then best play, to the end of the game if there is time.
    pub(super) fn line(
        &mut self,
        root: &Position,
        first: Move,
        is_late: impl Fn() -> bool,
    ) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], root.after(first));
        while let Some(plies) = self.plies(&position).filter(|&plies| plies > 0 && !is_late()) {
            let moves = position.legal_moves();
            let Some(&mv) = moves.iter().find(|&&mv| self.keeps_pace(&position, mv, plies)) else {
                break;
            };
            line.push(mv);
            position = position.after(mv);
        }
        line
    }
}
