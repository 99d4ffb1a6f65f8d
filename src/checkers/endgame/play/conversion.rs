//! The distance to *conversion*: the next capture or move of a man, or else the end of the game.
//!
//! Until then only kings move, and the winner only along positions that the tables call won. The
//! tables have the long distances of materials with many kings, and a search finds the rest. Each
//! conversion begins a *phase* with 80 plies of its own, so it is of use only if that is won in time.

use super::PLY_LIMIT;
use crate::checkers::endgame::{Conversion, Tables, Wdl};
use crate::checkers::{Checkers, Move, Position};
use crate::game::Game;
use crate::runtime::Meter;
use crate::runtime::hash::Memo;

/// The positions that are remembered, in about 130 MB.
const MOST_KNOWN: usize = 3_500_000;

/// With so few pieces no phase outlasts the rule. `docs/endgames.md` has the longest.
pub(super) const PIECES_ALWAYS_IN_TIME: u32 = 5;

/// What earlier searches have shown of a decided position.
#[derive(Clone, Copy)]
struct KnownBounds {
    /// The winner cannot force a conversion in so many plies.
    too_few: u8,
    /// The winner can force one in so many.
    enough: u8,
    /// The move that settled it last time.
    best: u8,
    /// A bit for each step of a king that has to be searched.
    steps: u32,
}

/// Gives advice through one game, and keeps the distances to conversion from move to move.
#[derive(Default)]
pub(crate) struct Guide {
    /// By position, and by how many later phases were looked at.
    known: Memo<([u64; 2], u8), KnownBounds>,
    /// The positions that would draw by coming up again.
    drawing: Vec<Position>,
}

/// A search for conversions. Each answer is `None` if the work was cut short.
pub(super) struct Converter<'a, 'b> {
    guide: &'a mut Guide,
    tables: &'a Tables,
    meter: &'a mut Meter<'b>,
    /// The meter's count at which to give up.
    last_node: u64,
    /// No position that would draw is nearer than this to a conversion, by the tables.
    pub(super) nearest_drawing: u8,
}

/// A position that is won or lost for its mover.
pub(super) type Decided<'a> = (&'a Position, Wdl);

impl Guide {
    /// Begins a search, having forgotten what no longer holds.
    pub(super) fn converter<'a, 'b>(
        &'a mut self,
        tables: &'a Tables,
        drawing: &[Position],
        meter: &'a mut Meter<'b>,
    ) -> Converter<'a, 'b> {
        if self.drawing != drawing || self.known.len() >= MOST_KNOWN / 2 {
            *self = Self { known: Memo::default(), drawing: drawing.to_vec() };
        }
        let decided = drawing.iter().filter(|it| tables.result(it) != Some(Wdl::Draw));
        let nearest =
            decided.map(|it| tables.long_conversion(it).map_or(0, |plies| plies - 1)).min();
        let nearest_drawing = nearest.unwrap_or(u8::MAX);
        Converter { guide: self, tables, meter, last_node: u64::MAX, nearest_drawing }
    }
}

impl Converter<'_, '_> {
    /// Allows only so many more nodes.
    pub(super) fn ration(&mut self, nodes: u64) {
        self.last_node = self.meter.nodes + nodes;
    }

    /// Whether it has been shown that the winner converts in so many `plies`.
    pub(super) fn knows(&self, position: &Position, plies: u8, phases: u8) -> bool {
        self.guide.known.get(&(position.packed(), phases)).is_some_and(|it| it.enough <= plies)
    }

    /// Whether the winner forces a conversion within `plies`, of which `mv` is the first, and is
    /// in time in so many later `phases`. The move must keep the result.
    pub(super) fn follows(
        &mut self,
        (position, result): Decided,
        mv: Move,
        plies: u8,
        phases: u8,
    ) -> Option<bool> {
        let next = (&position.after(mv), result.reversed());
        if Checkers.is_irreversible(position, &mv) {
            return phases.checked_sub(1).map_or(Some(true), |later| self.is_in_time(next, later));
        }
        if self.guide.drawing.contains(next.0) {
            return Some(false);
        }
        self.comes(next, plies - 1, phases)
    }

    /// Whether the winner is in time in the phase that begins here, and in so many later `phases`.
    /// The last of them is not searched: it passes unless the tables say that it is too long.
    pub(super) fn is_in_time(&mut self, start: Decided, phases: u8) -> Option<bool> {
        let (position, result) = start;
        if position.piece_count() <= PIECES_ALWAYS_IN_TIME {
            return Some(true);
        }
        if position.must_capture() {
            return self.has_exit(start, phases).map(|has| has == (result == Wdl::Win));
        }
        let is_short = || self.tables.long_conversion(position).is_none_or(|it| it <= PLY_LIMIT);
        if phases == 0 && is_short() { Some(true) } else { self.comes(start, PLY_LIMIT, phases) }
    }

    /// Whether the mover has a conversion that suits it: the winner one that is in time, and the
    /// loser one that is not.
    fn has_exit(&mut self, (position, result): Decided, phases: u8) -> Option<bool> {
        let is_winner = result == Wdl::Win;
        for mv in position.legal_moves() {
            let next = position.after(mv);
            if Checkers.is_irreversible(position, &mv)
                && (!is_winner || self.tables.result(&next)? == Wdl::Loss)
                && self.is_in_time((&next, result.reversed()), phases)? == is_winner
            {
                return Some(true);
            }
        }
        Some(false)
    }

    fn comes(&mut self, decided: Decided, plies: u8, phases: u8) -> Option<bool> {
        let (position, result) = decided;
        let must_capture = position.must_capture();
        if !must_capture && !position.can_step() || plies == 0 {
            return Some(!must_capture && !position.can_step());
        }
        if must_capture && (phases == 0 || position.piece_count() <= PIECES_ALWAYS_IN_TIME + 1) {
            return Some(true);
        }
        let key = (position.packed(), phases);
        let mut known = match self.guide.known.get(&key) {
            Some(&known) => known,
            None => {
                let known = self.first_look(decided, phases)?;
                *self.guide.known.entry(key).or_insert(known)
            }
        };
        // A ply at a time, since with plies to spare the winner's kings would only wander.
        while known.too_few < plies && plies < known.enough {
            self.admit()?;
            let (moves, tried) = (position.legal_moves(), known.too_few + 1);
            let is_winner = result == Wdl::Win;
            let (mut converts, first) = (!is_winner, usize::from(known.best));
            for at in (first..moves.len()).chain(0..first).filter(|at| known.steps >> at & 1 != 0) {
                if self.follows(decided, moves[at], tried, phases)? == is_winner {
                    (converts, known.best) = (is_winner, at as u8);
                    break;
                }
            }
            *if converts { &mut known.enough } else { &mut known.too_few } = tried;
            self.guide.known.insert(key, known);
        }
        Some(plies >= known.enough)
    }

    fn first_look(&mut self, decided: Decided, phases: u8) -> Option<KnownBounds> {
        let (position, result) = decided;
        self.admit()?;
        let mut known = KnownBounds { too_few: 0, enough: u8::MAX, best: 0, steps: 0 };
        if phases > 0 && self.has_exit(decided, phases - 1)? {
            return Some(match result {
                Wdl::Win => KnownBounds { enough: 1, ..known },
                _ => KnownBounds { too_few: PLY_LIMIT, ..known },
            });
        }
        for (at, &mv) in position.legal_moves().iter().enumerate() {
            let converts = Checkers.is_irreversible(position, &mv);
            if result == Wdl::Loss || converts && phases > 0 {
                known.steps |= u32::from(!converts) << at;
            } else if self.tables.result(&position.after(mv))? == Wdl::Loss {
                if converts {
                    return Some(KnownBounds { enough: 1, ..known });
                }
                known.steps |= 1 << at;
            }
        }
        let stored;
        (known.too_few, stored) = match self.tables.conversion(position) {
            Conversion::Unknown => (0, u8::MAX),
            Conversion::Soon => (0, Conversion::SOON),
            Conversion::Plies(plies) => (plies - 2, plies),
        };
        // The tables' way there heeds neither later phases nor the play so far.
        if phases == 0 && stored <= self.nearest_drawing {
            known.enough = stored;
        }
        Some(known)
    }

    fn admit(&mut self) -> Option<()> {
        let has_room = self.meter.nodes < self.last_node && self.guide.known.len() < MOST_KNOWN;
        has_room.then(|| self.meter.admit().ok()).flatten()
    }
}
