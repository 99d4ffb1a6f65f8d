//! Proves that a Phutball position has no quick forced win.
//!
//! One defence refutes an attack, so the defender tries only a few moves. The attacker tries them
//! all, and a line is cut only when [`UprightBoard`] counts more missing men than there are moves.

use super::field::UprightBoard;
use crate::game::{Game, Outcome, Side};
use crate::phutball::{Goal, Move, Options, Phutball, Point, Position, Setup};

/// Enough words for every board.
const WORDS: usize = 11;
/// The moves that one proof may try.
const EFFORT: u32 = 400_000;

/// Whether it is proven that neither side can force a win within `plies`, under any of the rule
/// options. False means only that no proof was found with a fixed, small effort.
pub(super) fn rules_out_win(setup: &Setup, plies: u32) -> bool {
    let mover = setup.side_to_move();
    let is_safe_from = |attacker| {
        let strict = Options { goal: Goal::OnLanding, corner_exit: false };
        let mut proof = QuickWin {
            lenient: Phutball::new(setup.size(), Options::default()).ok()?,
            strict: Phutball::new(setup.size(), strict).ok()?,
            attacker,
            effort: EFFORT,
        };
        let position = proof.lenient.position(setup).ok()?;
        match attacker == mover {
            true => proof.attack_fails(&position, plies.div_ceil(2)),
            false => proof.defence_holds(&position, plies / 2),
        }
    };
    setup.outcome().is_none()
        && [mover.opponent(), mover].into_iter().all(|side| is_safe_from(side) == Some(true))
}

/// Its methods give `None` once the effort is spent, and count only the attacker's `moves`.
struct QuickWin {
    /// The attacker has every move that any rules allow, and the defender those that all allow.
    lenient: Phutball<WORDS>,
    strict: Phutball<WORDS>,
    attacker: Side,
    effort: u32,
}

impl QuickWin {
    fn attack_fails(&mut self, position: &Position<WORDS>, moves: u32) -> Option<bool> {
        if let Some(outcome) = self.lenient.outcome(position) {
            return Some(outcome != Outcome::Win(self.attacker));
        }
        let setup = self.lenient.setup(position);
        let field = UprightBoard::new(&setup, self.attacker);
        if field.is_safe_for(moves) {
            return Some(true);
        }
        for next in self.jumps(position, self.attacker)? {
            if !self.defence_holds(&next, moves - 1)? {
                return Some(false);
            }
        }
        for point in setup.vacant() {
            self.effort = self.effort.checked_sub(1)?;
            if !field.with_man(point).is_safe_for(moves - 1) {
                let next = self.place(position, point)?;
                if !self.defence_holds(&next, moves - 1)? {
                    return Some(false);
                }
            }
        }
        Some(true)
    }

    fn defence_holds(&mut self, position: &Position<WORDS>, moves: u32) -> Option<bool> {
        if let Some(outcome) = self.lenient.outcome(position) {
            return Some(outcome != Outcome::Win(self.attacker));
        }
        let setup = self.lenient.setup(position);
        if UprightBoard::new(&setup, self.attacker).is_safe_for(moves) {
            return Some(true);
        }
        let mut replies = self.jumps(position, self.attacker.opponent())?;
        // A man behind the ball prepares a jump back.
        let Point { row, column } = setup.ball();
        let row = if self.attacker == Side::First { row - 1 } else { row + 1 };
        for point in [0, -1, 1].map(|aside| Point { row, column: column + aside }) {
            if setup.is_vacant(point) {
                replies.push(self.place(position, point)?);
            }
        }
        // The replies that leave the attacker shortest of men are the likeliest to hold.
        replies.sort_by_cached_key(|next| match self.lenient.outcome(next) {
            Some(_) => 0,
            None => {
                u32::MAX - UprightBoard::new(&self.lenient.setup(next), self.attacker).men_missing()
            }
        });
        for next in replies {
            if self.attack_fails(&next, moves)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The position after each jump.
    fn jumps(&mut self, position: &Position<WORDS>, mover: Side) -> Option<Vec<Position<WORDS>>> {
        let rules = if mover == self.attacker { &self.lenient } else { &self.strict };
        let jumps = rules.moves(position).filter(Move::is_jump).map(|jump| {
            self.effort = self.effort.checked_sub(1)?;
            Some(self.lenient.play(position, &jump))
        });
        jumps.collect()
    }

    fn place(&mut self, position: &Position<WORDS>, point: Point) -> Option<Position<WORDS>> {
        self.effort = self.effort.checked_sub(1)?;
        Some(self.lenient.play(position, &self.lenient.packed(&[point])))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::rules_out_win;
    use crate::game::History;
    use crate::phutball::balance::near_the_centre;
    use crate::phutball::{Options, Phutball, Player, Setup, Weights};
    use crate::runtime::{Control, Limits};
    use crate::search::Searcher;

    #[test]
    fn a_known_win_is_never_ruled_out() {
        let mut ruled_out = 0;
        let table = include_str!("../../../engine-tests/cases/phutball-wins.tsv");
        let mut rows = table.lines().map(|line| line.split('\t'));
        let header = rows.next().unwrap();
        for case in rows.map(|row| header.clone().zip(row).collect::<HashMap<_, _>>()) {
            let setup = case["position"].parse().unwrap();
            match case["shortest_win_within_5_plies"].parse() {
                Ok(plies) => assert!(!rules_out_win(&setup, plies), "{setup}"),
                Err(_) => ruled_out += usize::from(rules_out_win(&setup, 5)),
            }
        }
        assert!(ruled_out > 0);
    }

    #[test]
    fn wins_that_the_search_proves_are_never_ruled_out() {
        let (mut random, mut wins, mut ruled_out) = (Xoshiro256PlusPlus::seed_from_u64(5), 0, 0);
        for index in 0..120 {
            let size = ["7x11", "9x11", "11x11"][index % 3].parse().unwrap();
            let mut setup = Setup::start(size);
            for &man in near_the_centre(size).sample(&mut random, 4 - index % 2) {
                setup.set_man(man, true);
                setup = setup.passed();
            }
            let rules = <Phutball>::new(size, Options::default()).unwrap();
            let history = History::new(rules.position(&setup).unwrap());
            let (player, limits) = (Player::new(rules, Weights::default()), Limits::nodes(20_000));
            let (mut searcher, control) = (Searcher::new(1).unwrap(), Control::default());
            let found =
                searcher.run(&player.rules, &player, &history, limits, &control, &mut |_| ());
            let Some(plies) = found.lines[0].score.win_in() else { continue };
            let plies = plies.unsigned_abs();
            assert!(!rules_out_win(&setup, plies), "{setup} ends in {plies}");
            wins += usize::from(plies > 1);
            ruled_out += usize::from(plies > 3 && rules_out_win(&setup, plies - 2));
        }
        assert!(wins >= 20 && ruled_out >= 5, "{wins} wins, {ruled_out} ruled out sooner");
    }
}
