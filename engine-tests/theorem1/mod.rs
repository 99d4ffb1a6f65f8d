//! Theorem 1: the winning-jump decider and the reduction from 3-SAT.

mod commands;
mod decider;
mod grid;
mod reduction;
mod strays;

use saltus::game::{Control, Limits, Outcome};
use saltus::phutball::theorem::{Verdict, WinningJump, win_in_one};
use saltus::phutball::{Goal, Options, Setup};

const ALL_RULES: [Options; 4] = [
    Options::new(Goal::EndOfMove, true),
    Options::new(Goal::EndOfMove, false),
    Options::new(Goal::OnLanding, true),
    Options::new(Goal::OnLanding, false),
];

/// The decider's answer within a million nodes. A jump must replay as a legal win.
fn decide(setup: &Setup, options: Options) -> Option<WinningJump> {
    match win_in_one(setup, options, Limits::nodes(1_000_000), &Control::default()).verdict {
        Verdict::Win(jump) => {
            assert_wins(setup, &jump, options);
            Some(jump)
        }
        Verdict::NoWinningJump => None,
        Verdict::Unknown(stop) => panic!("{stop} on {setup}"),
    }
}

fn assert_wins(setup: &Setup, jump: &WinningJump, options: Options) {
    let mut after = setup.clone();
    after.play(&jump.to_string(), options).unwrap();
    assert_eq!(after.outcome(), Some(Outcome::Win(setup.side_to_move())), "{setup}");
}
