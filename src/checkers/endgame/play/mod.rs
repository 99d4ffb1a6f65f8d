//! Chooses a move from the tables, in a game that the 80-ply rule or a repetition can draw.
//!
//! The fastest win is played once it is shown to escape both rules. Otherwise the winner makes
//! for the nearest conversion, which starts both counts afresh, and the loser puts it off. A
//! conversion counts only if the phases after it are won in time too.

mod conversion;
mod fastest;
mod phases;

use std::cmp::Reverse;

use super::material::Pieces;
use super::{Conversion, DISTANCE_PIECES, Tables, Wdl};
use crate::checkers::{Checkers, Move, Position};
use crate::game::{Game, History};
use crate::runtime::Meter;
pub(crate) use conversion::Guide;
use fastest::Fastest;

const PLY_LIMIT: u8 = Checkers::REVERSIBLE_PLY_LIMIT.unwrap() as u8;

/// A move, and what it is worth to its player.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// The move, and perhaps the play that follows it.
    pub(crate) line: Vec<Move>,
    pub(crate) result: Wdl,
    /// The plies to the end, the move included.
    pub(crate) plies: Option<u32>,
}

/// What the tables say of a position in a game.
pub(crate) struct Advice {
    /// Every move, best first. A distance is given only where it holds under all the rules.
    pub(crate) choices: Vec<Choice>,
    /// The tables cannot tell apart so many of the first choices.
    pub(crate) equals: usize,
    /// Whether only the time or the memory ran out before they were told apart.
    pub(crate) is_cut_short: bool,
}

impl Tables {
    /// [`Tables::probe`] for a game, in a position that begins a phase: a win that takes too long
    /// to convert is a draw. Files of version 1 do not say how long, so where that may matter they
    /// give no win.
    #[inline(always)]
    pub(crate) fn probe_in_play(&self, position: &Position) -> Option<Wdl> {
        let result = self.probe(position)?;
        let material = Pieces::of(position).material();
        if result == Wdl::Draw || !material.has_conversions() {
            return Some(result);
        }
        match self.conversion(position) {
            Conversion::Plies(plies) if plies > PLY_LIMIT => Some(Wdl::Draw),
            Conversion::Unknown if material.side(0) == material.side(1) => None,
            _ => Some(result),
        }
    }

    /// The plies to a conversion, or one more, if they are so many that the tables have them.
    fn long_conversion(&self, position: &Position) -> Option<u8> {
        if let Conversion::Plies(plies) = self.conversion(position) { Some(plies) } else { None }
    }

    /// The moves of a covered position, best first, by the position alone.
    pub(crate) fn choices(&self, position: &Position) -> Option<Vec<Choice>> {
        if !self.covers(position) {
            return None;
        }
        let choice = |mv: Move| {
            let next = position.after(mv);
            let plies = self.plies(&next).map(|plies| plies + 1);
            Some(Choice { line: vec![mv], result: self.result(&next)?.reversed(), plies })
        };
        let mut choices =
            position.legal_moves().into_iter().map(choice).collect::<Option<Vec<_>>>()?;
        choices.sort_by_key(|Choice { result, plies, .. }| {
            let plies = i64::from(plies.unwrap_or(u32::MAX));
            (Reverse(*result), if *result == Wdl::Win { plies } else { -plies })
        });
        Some(choices)
    }

    /// The first of the [`Tables::choices`], with best play after it where distances show that.
    pub(crate) fn best_line(&self, position: &Position) -> Option<Choice> {
        let best = self.choices(position)?.into_iter().next()?;
        let line = Fastest::new(self, &[]).line(position, best.line[0], || false);
        Some(Choice { line, ..best })
    }
}

impl Guide {
    /// Advice with `lines` full lines, if the game goes on and its position is covered. It is of
    /// `only` these moves, if any are given.
    pub(crate) fn advise(
        &mut self,
        tables: &Tables,
        history: &History<Checkers>,
        only: &[Move],
        lines: usize,
        meter: &mut Meter,
    ) -> Option<Advice> {
        let root = history.position();
        let mut choices = tables.choices(root).filter(|_| history.outcome(&Checkers).is_none())?;
        choices.retain(|choice| only.is_empty() || only.contains(&choice.line[0]));
        let result = choices.first()?.result;
        let stalled = history.earlier().len() as u32;
        let drawing = seen_twice(history);

        let mut fastest = Fastest::new(tables, &drawing);
        let shortest = choices[0].plies;
        let mut is_perfect = false;
        for (rank, choice) in choices.iter_mut().enumerate() {
            let (mv, is_fastest) =
                (choice.line[0], choice.result == result && choice.plies == shortest);
            // One good move proves a win, but a loss is proven only by all.
            let matters = rank < lines || result == Wdl::Loss || is_fastest && !is_perfect;
            choice.plies = choice
                .plies
                .filter(|_| matters && fastest.wins_after(root, mv, stalled, meter) == Some(true));
            is_perfect |= is_fastest && choice.plies.is_some();
        }
        if result == Wdl::Loss {
            is_perfect = choices.iter().all(|choice| choice.plies.is_some());
        }

        let mut advice = Advice { choices, equals: 1, is_cut_short: false };
        if is_perfect {
            advice.promote(|choice| choice.result == result && choice.plies == shortest);
        } else {
            advice.promote(|choice| choice.result == result);
            advice.choices[..advice.equals].iter_mut().for_each(|choice| choice.plies = None);
        }
        if !is_perfect && result != Wdl::Draw {
            let left = PLY_LIMIT - stalled as u8;
            let moves = advice.choices[..advice.equals].iter().map(|choice| choice.line[0]);
            let ranking = self.rank(tables, (root, result), moves.collect(), left, &drawing, meter);
            advice.promote(|choice| ranking.best.contains(&choice.line[0]));
            advice.is_cut_short = ranking.is_in_time.is_none();
            if ranking.is_in_time == Some(false) {
                // No move wins in time, or else the best of the loser's hold out to a draw.
                let drawn = if result == Wdl::Win { usize::MAX } else { advice.equals };
                for choice in advice.choices.iter_mut().take(drawn).filter(|it| it.result == result)
                {
                    choice.result = Wdl::Draw;
                }
            }
        }
        if result != Wdl::Draw && root.piece_count() <= DISTANCE_PIECES {
            // They are still in the order of their distances, which is a better guide than search.
            advice.equals = 1;
        }
        for choice in advice.choices.iter_mut().take(lines).filter(|it| it.plies.is_some()) {
            choice.line = fastest.line(root, choice.line[0], || meter.is_late());
        }
        Some(advice)
    }
}

impl Advice {
    /// Puts first, as the equals, the choices that are good.
    fn promote(&mut self, is_good: impl Fn(&Choice) -> bool) {
        self.choices.sort_by_key(|choice| !is_good(choice));
        self.equals = self.choices.partition_point(is_good);
    }
}

fn seen_twice(history: &History<Checkers>) -> Vec<Position> {
    let seen = [history.earlier(), &[*history.position()]].concat();
    let is_repeat = |&at: &usize| seen[..at].contains(&seen[at]);
    (0..seen.len()).filter(is_repeat).map(|at| seen[at]).collect()
}
