//! Ranks the moves of a won or lost position by their next conversion, looking through ever more
//! of the phases that follow it.

use super::PLY_LIMIT;
use super::conversion::{Converter, Decided, Guide, PIECES_ALWAYS_IN_TIME};
use crate::checkers::endgame::{Conversion, Tables, Wdl};
use crate::checkers::{Checkers, Move, Position};
use crate::game::Game;
use crate::runtime::Meter;

/// The most phases after the present one that are looked at.
const MOST_PHASES: u8 = 12;

/// The work on the phases after the next. A way into one that is too long is a narrow line, and
/// is soon found.
const NODES_FOR_LATER_PHASES: u64 = 50_000;

/// Further than this from a conversion, the tables' distances are followed with no search.
const WITHIN_REACH: u8 = Conversion::SOON + 4;

/// The best of some moves.
pub(super) struct BestMoves {
    pub(super) best: Vec<Move>,
    /// Whether the winner escapes the rules that draw a game, if that was found out.
    pub(super) is_in_time: Option<bool>,
}

impl Guide {
    /// Those of `moves` that convert soonest, or for the loser latest, with so many plies `left`.
    pub(super) fn rank(
        &mut self,
        tables: &Tables,
        root: Decided,
        moves: Vec<Move>,
        left: u8,
        drawing: &[Position],
        meter: &mut Meter,
    ) -> BestMoves {
        let (position, result) = root;
        let mut converter = self.converter(tables, drawing, meter);
        let most = if position.piece_count() > PIECES_ALWAYS_IN_TIME { MOST_PHASES } else { 1 };
        // An earlier move may rest on a deeper look than there is time for now.
        let proven = (1..=most).rev().find(|&phases| converter.knows(position, left, phases));
        let far =
            tables.long_conversion(position).filter(|&it| it > WITHIN_REACH && proven.is_none());

        let mut ranking = BestMoves { best: moves.clone(), is_in_time: Some(true) };
        if let Some(plies) = far {
            if plies > left.min(converter.nearest_drawing) {
                ranking.is_in_time = converter.narrow(root, &mut ranking.best, left, 0);
            }
        } else {
            let first = proven.unwrap_or(1);
            ranking.is_in_time = converter.narrow(root, &mut ranking.best, left, first);
            converter.ration(NODES_FOR_LATER_PHASES);
            for phases in first + 1..=most {
                let mut best = moves.clone();
                let is_due = ranking.is_in_time == Some(true);
                match is_due.then(|| converter.narrow(root, &mut best, left, phases)).flatten() {
                    None => break,
                    // The quickest way is still the best try against a defence that may err.
                    Some(false) if result == Wdl::Win => ranking.is_in_time = Some(false),
                    is_in_time => ranking = BestMoves { best, is_in_time },
                }
            }
        }

        let delay = |&mv: &Move| stored_delay(tables, position, mv, drawing);
        let delays = ranking.best.iter().map(delay);
        let wanted = if result == Wdl::Win { delays.min() } else { delays.max() };
        ranking.best.retain(|mv| Some(delay(mv)) == wanted);
        ranking
    }

    /// Whether a short search shows that the rule draws a win which begins a phase.
    pub(crate) fn refutes(&mut self, tables: &Tables, start: &Position, meter: &mut Meter) -> bool {
        let Some(result @ (Wdl::Win | Wdl::Loss)) = tables.result(start) else { return false };
        let mut converter = self.converter(tables, &[], meter);
        converter.ration(NODES_FOR_LATER_PHASES);
        let answers = (1..=MOST_PHASES).map(|phases| converter.is_in_time((start, result), phases));
        answers.map_while(|answer| answer).any(|is_in_time| !is_in_time)
    }
}

impl Converter<'_, '_> {
    /// Leaves the best of `moves`, and says whether the winner is in time. If the work is cut
    /// short, those are left that are not yet known to be worse.
    fn narrow(
        &mut self,
        root: Decided,
        moves: &mut Vec<Move>,
        left: u8,
        phases: u8,
    ) -> Option<bool> {
        let is_winner = root.1 == Wdl::Win;
        for plies in 1..=left {
            let mut good = Vec::new();
            for &mv in &*moves {
                if self.follows(root, mv, plies, phases)? == is_winner {
                    good.push(mv);
                    // Looking for a second way that is as quick is only cheap at the first ply.
                    if is_winner && plies > 1 {
                        break;
                    }
                }
            }
            let is_settled = good.is_empty() != is_winner;
            if !good.is_empty() {
                *moves = good;
            }
            if is_settled {
                return Some(true);
            }
            // A winner who gets this far has no conversion that is in time.
            let is_step = |mv: &Move| !Checkers.is_irreversible(root.0, mv);
            if is_winner && moves.iter().any(is_step) {
                moves.retain(is_step);
            }
        }
        Some(false)
    }
}

/// How far a move puts off the win, as far as the tables can tell with no search.
fn stored_delay(tables: &Tables, position: &Position, mv: Move, drawing: &[Position]) -> u8 {
    let mut next = position.after(mv);
    if Checkers.is_irreversible(position, &mv) {
        while let Some(capture) = next.only_capture() {
            next = next.after(capture);
        }
        tables.long_conversion(&next).filter(|&plies| plies > PLY_LIMIT).unwrap_or(0)
    } else if drawing.contains(&next) {
        u8::MAX
    } else {
        tables.long_conversion(&next).unwrap_or(1)
    }
}
