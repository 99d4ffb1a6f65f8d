//! Proves Phutball positions won, lost or drawn, and checks the proofs.
//!
//! ```
//! use saltus::game::{Control, Side};
//! use saltus::phutball::solver::{Check, Problem, SolveOptions, Verdict, solve, verify};
//! use saltus::phutball::{Options, Setup};
//!
//! let problem = Problem::new(Setup::start("7x7".parse()?), Options::default());
//! let solution = solve(&problem, &SolveOptions::default(), &Control::default(), |_| ())?;
//! assert_eq!(solution.verdict, Verdict::Win);
//!
//! let mut file = Vec::new();
//! solution.proof.ok_or("no proof")?.write(&mut file)?;
//! assert_eq!(verify(&file[..], Check::Zones, &Control::default())?.winner, Side::First);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod campaign;
mod checkpoint;
mod deduce;
mod estimate;
mod export;
mod graph;
mod library;
mod pattern;
mod perceptron;
mod pitch;
mod practice;
mod question;
mod record;
mod run;
mod search;
mod tablebase;
mod verifier;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub use export::Proof;
pub use verifier::{Check, Verified, VerifyError, verify, verify_within};

pub use crate::runtime::Stop;

use super::{Options, Phutball, Setup};
use crate::game::{NotationError, Side};
use crate::runtime::{Budget, Control, Limits};
use crate::store;
use question::Question;
use run::Run;

/// A position to solve, on a board of up to 25x25.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// Where the game began.
    pub start: Setup,
    /// The rule options.
    pub rules: Options,
    /// The position after each move since. The last is solved, and all count for repetition.
    pub played: Vec<Setup>,
}

impl Problem {
    /// A position with no history.
    pub fn new(start: Setup, rules: Options) -> Self {
        Self { start, rules, played: Vec::new() }
    }

    /// Plays the move that `text` names.
    pub fn play(&mut self, text: &str) -> Result<(), NotationError> {
        let mut next = self.played.last().unwrap_or(&self.start).clone();
        next.play(text, self.rules)?;
        self.played.push(next);
        Ok(())
    }
}

/// How to solve.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    /// When to give up. Only `time` and `nodes` apply, and they count from a resumption.
    pub limits: Limits,
    /// With one thread and no time limit, a solve is reproducible.
    pub threads: usize,
    /// The most bytes to use. It is never more than seven eighths of what is free.
    pub memory: u64,
    /// Seeds the self-play that teaches the search which moves to try first.
    pub seed: u64,
    /// Whether to make a proof even where that takes extra work, as it does on small boards.
    pub wants_proof: bool,
    /// A file to resume from if it exists, and to save the search in.
    pub checkpoint: Option<PathBuf>,
    /// The time between saves.
    pub checkpoint_interval: Duration,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            threads: 1,
            memory: 2 << 30,
            seed: 0,
            wants_proof: true,
            checkpoint: None,
            checkpoint_interval: Duration::from_secs(10),
        }
    }
}

/// The result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is proven to win.
    Win,
    /// It is proven to lose.
    Loss,
    /// It is proven that neither side can force a win.
    Draw,
    /// Unknown: a limit was reached.
    Stopped(Stop),
    /// Unknown: the search ran out of moves for both sides, which does not prove a draw.
    Undecided,
}

impl Verdict {
    /// `win`, `loss`, `draw` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Stopped(_) | Self::Undecided => "unknown",
        }
    }
}

/// What [`solve`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The result.
    pub verdict: Verdict,
    /// The plies to the end with best play, if that is known exactly.
    pub plies: Option<u32>,
    /// A move that keeps the result, unless that is unknown or the game is over.
    pub best_move: Option<String>,
    /// The positions visited, those before a resumption included.
    pub nodes: u64,
    /// The winner's strategy. A draw and a finished game have none.
    pub proof: Option<Proof>,
}

impl Solution {
    fn bare(verdict: Verdict, nodes: u64) -> Self {
        Self { verdict, plies: None, best_move: None, nodes, proof: None }
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The positions visited.
    pub nodes: u64,
    /// How many of them were visited before the checkpoint that was resumed.
    pub resumed_nodes: u64,
    /// The lemmas proved, for either side.
    pub lemmas: u64,
    /// Each round is twice as long as the last.
    pub round: u64,
    /// The side whose win is being tried.
    pub attacker: Side,
    /// Whether the work now is self-play, rather than search.
    pub is_practising: bool,
}

/// Why [`solve`] could not work.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A position was refused.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// The checkpoint could not be read.
    #[error("cannot resume from {}", path.display())]
    #[non_exhaustive]
    Resume {
        /// The checkpoint.
        path: PathBuf,
        /// The cause.
        source: store::Error,
    },
    /// The checkpoint belongs to another position or to other rules.
    #[error("{} is the checkpoint of another problem: {saved}", path.display())]
    #[non_exhaustive]
    OtherProblem {
        /// The checkpoint.
        path: PathBuf,
        /// What it was saved for.
        saved: String,
    },
    /// The checkpoint could not be written.
    #[error("cannot write {}", path.display())]
    #[non_exhaustive]
    Save {
        /// The checkpoint.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// The system would not start the threads.
    #[error("cannot start {0} threads")]
    Threads(usize),
}

/// Solves a position. `report` is called several times a second while a search runs.
pub fn solve(
    problem: &Problem,
    options: &SolveOptions,
    control: &Control,
    mut report: impl FnMut(Progress) + Send,
) -> Result<Solution, Error> {
    solve_reporting(problem, options, control, &mut report)
}

fn solve_reporting(
    problem: &Problem,
    options: &SolveOptions,
    control: &Control,
    report: &mut (dyn FnMut(Progress) + Send),
) -> Result<Solution, Error> {
    let budget = Budget::new(control, options.limits)
        .with_memory(options.memory)
        .with_threads(options.threads);
    let mut work = || match problem.start.size() {
        size if Phutball::<5>::holds(size) => {
            Run::<5> { question: Question::new(problem)?, options, budget, report }.solve()
        }
        _ => Run::<11> { question: Question::new(problem)?, options, budget, report }.solve(),
    };
    if budget.threads == 1 {
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(budget.threads).build();
    pool.map_err(|_| Error::Threads(budget.threads))?.install(work)
}
