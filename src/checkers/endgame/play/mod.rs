//! Chooses a move from the tables, in a game that the 80-ply rule or a repetition can draw.
//!
//! The fastest win is played once it is shown to escape both rules. Otherwise the winner makes
//! for the nearest conversion, which starts both counts afresh, and the loser puts it off.

mod conversion;
mod fastest;

use std::cmp::Reverse;

use super::{DISTANCE_PIECES, Tables, Wdl};
use crate::checkers::{Checkers, Move, Position};
use crate::game::{Game, History};
use crate::runtime::Meter;
pub(crate) use conversion::Guide;
use fastest::Fastest;

const PLY_LIMIT: u32 = Checkers::REVERSIBLE_PLY_LIMIT.unwrap();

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
            self.begin(*history.earlier().first().unwrap_or(root), &drawing);
            advice.is_cut_short = self.narrow(tables, root, stalled, &mut advice, meter).is_none();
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

    /// Leaves as equals the moves that convert soonest, or for the loser latest. If the loser can
    /// hold out to a draw, the result becomes one.
    fn narrow(
        &mut self,
        tables: &Tables,
        root: &Position,
        stalled: u32,
        advice: &mut Advice,
        meter: &mut Meter,
    ) -> Option<()> {
        let result = advice.choices[0].result;
        let is_winner = result == Wdl::Win;
        for plies in 1..=(PLY_LIMIT - stalled) as u8 {
            let mut good = Vec::new();
            for mv in advice.choices[..advice.equals].iter().map(|choice| choice.line[0]) {
                if self.follows(tables, (root, result), mv, plies, meter)? == is_winner {
                    good.push(mv);
                    // Looking for a second way that is as quick is only cheap at the first ply.
                    if is_winner && plies > 1 {
                        break;
                    }
                }
            }
            if !good.is_empty() {
                advice.promote(|choice| good.contains(&choice.line[0]));
            }
            if good.is_empty() != is_winner {
                return Some(());
            }
        }
        advice.choices[..advice.equals].iter_mut().for_each(|choice| choice.result = Wdl::Draw);
        Some(())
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
