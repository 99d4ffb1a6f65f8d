//! A game that the crate does not know, searched and counted through the public traits.

use saltus::game::{Control, Game, History, Limits, Outcome, Side};
use saltus::perft::{self, Countable};
use saltus::search::{Evaluate, Findings, Searcher};

/// Noughts and crosses. A position is the squares of the mover and those of the opponent.
struct Noughts;

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

impl Game for Noughts {
    type Position = [u16; 2];
    type Move = u16;

    fn side_to_move(&self, [own, other]: &[u16; 2]) -> Side {
        if own.count_ones() == other.count_ones() { Side::First } else { Side::Second }
    }
    fn moves(&self, position: &[u16; 2]) -> impl Iterator<Item = u16> {
        let taken = if self.outcome(position).is_some() { !0 } else { position[0] | position[1] };
        (0..9).filter(move |square| taken >> square & 1 == 0)
    }
    fn play(&self, &[own, other]: &[u16; 2], square: &u16) -> [u16; 2] {
        [other, own | 1 << square]
    }
    fn key(&self, &[own, other]: &[u16; 2]) -> u64 {
        (u64::from(own) << 9 | u64::from(other)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
    fn outcome(&self, position @ &[own, other]: &[u16; 2]) -> Option<Outcome> {
        if LINES.iter().any(|line| line & !other == 0) {
            return Some(Outcome::Win(self.side_to_move(position).opponent()));
        }
        (own | other == 0o777).then_some(Outcome::Draw)
    }
}

impl Evaluate for Noughts {
    fn evaluate(&self, &[own, other]: &[u16; 2]) -> i32 {
        let open_to = |blockers: u16| LINES.iter().filter(|&line| line & blockers == 0).count();
        open_to(other) as i32 - open_to(own) as i32
    }

    /// Either side may have two in a line, with the third square free.
    fn is_quiet(&self, &[own, other]: &[u16; 2]) -> bool {
        let is_pair =
            |line: u16| (line & own).count_ones().abs_diff((line & other).count_ones()) == 2;
        !LINES.into_iter().any(is_pair)
    }
}

impl Countable for Noughts {}

fn search(position: [u16; 2], depth: u32, threads: usize) -> Findings<u16> {
    let mut searcher = Searcher::new(1).unwrap();
    searcher.set_threads(threads);
    let (history, limits) = (History::new(position), Limits::depth(depth));
    searcher.search(&Noughts, &history, limits, &Control::default(), |_| ())
}

#[test]
fn it_is_drawn_and_only_the_centre_answers_a_corner() {
    assert_eq!(search([0, 0], 9, 1).lines[0].score.value(), 0);
    assert_eq!(search([0, 0o001], 9, 1).lines[0].moves[0], 4);
    assert_eq!(search([0o001, 0o002], 9, 1).lines[0].score.win_in(), Some(5));
}

#[test]
fn a_position_that_is_not_quiet_is_searched_past_the_depth() {
    // The centre makes two lines of two.
    assert_eq!(search([0o011, 0o102], 1, 1).lines[0].score.win_in(), Some(3));
}

#[test]
fn it_is_counted_and_any_number_of_threads_may_be_asked_for() {
    let mut options = perft::Options::default();
    options.threads = usize::MAX;
    let count = perft::count(&Noughts, &[0, 0], 6, options, &Control::default());
    assert_eq!(count.unwrap().nodes, 54_720);
    assert_eq!(search([0o011, 0o102], 3, usize::MAX).lines[0].score.win_in(), Some(3));
}

/// A side may pass, or go where the other has no move and no outcome.
struct Stalemate;

impl Game for Stalemate {
    type Position = (bool, Side);
    type Move = bool;

    fn side_to_move(&self, &(_, side): &(bool, Side)) -> Side {
        side
    }
    fn moves(&self, &(is_stuck, _): &(bool, Side)) -> impl Iterator<Item = bool> {
        [true, false].into_iter().filter(move |_| !is_stuck)
    }
    fn play(&self, &(_, side): &(bool, Side), &is_stuck: &bool) -> (bool, Side) {
        (is_stuck, side.opponent())
    }
    fn key(&self, &(is_stuck, side): &(bool, Side)) -> u64 {
        (1 + 2 * u64::from(is_stuck) + side as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
    fn outcome(&self, _: &(bool, Side)) -> Option<Outcome> {
        None
    }
}

impl Evaluate for Stalemate {
    fn evaluate(&self, _: &(bool, Side)) -> i32 {
        0
    }
}

#[test]
fn a_stalemate_that_the_rules_forgot_is_a_draw() {
    let (history, control) = (History::new((false, Side::First)), Control::default());
    let mut searcher = Searcher::new(1).unwrap();
    let found = searcher.search(&Stalemate, &history, Limits::depth(6), &control, |_| ());
    assert_eq!((found.depth, found.lines[0].score.value()), (6, 0));
}
