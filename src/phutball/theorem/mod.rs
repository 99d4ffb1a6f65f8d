//! A win in one move is NP-complete: the decider and the reduction from 3-SAT.
//!
//! `docs/phutball-theorem.md` explains the method and why its answers are exact.
//!
//! ```
//! use saltus::game::{Control, Limits};
//! use saltus::phutball::Options;
//! use saltus::phutball::theorem::{Formula, Reduction, Verdict, win_in_one};
//!
//! let formula: Formula = "p cnf 2 2\n1 2 0\n-1 0\n".parse()?;
//! let reduction = Reduction::new(&formula)?;
//! let board = reduction.setup();
//! let decision = win_in_one(board, Options::default(), Limits::default(), &Control::default());
//! let Verdict::Win(jump) = decision.verdict else { panic!("the formula is satisfiable") };
//! assert_eq!(reduction.assignment(&jump), [-1, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod activity;
mod clauses;
mod constraints;
mod cuts;
mod decide;
mod dimacs;
mod dive;
mod draft;
mod effort;
mod explore;
mod field;
mod formula;
mod learner;
mod network;
mod prefixes;
mod reduction;
mod roam;
mod satisfy;
mod search;
mod support;
mod survey;
mod typed;

pub(crate) use decide::decide;
pub use decide::{Decision, Verdict, WinningJump, win_in_one, win_in_one_within};
pub use formula::Formula;
pub use reduction::{FormulaTooLarge, Reduction};

impl std::str::FromStr for Formula {
    type Err = crate::text::LineError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = crate::text::plain(text);
        if text.lines().any(dimacs::is_dimacs) { dimacs::read(&text) } else { typed::read(&text) }
    }
}
