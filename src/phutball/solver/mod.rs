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
mod every_move;
mod expansion;
mod export;
mod graph;
mod hints;
mod intake;
mod journal;
mod ledger;
mod library;
mod pattern;
mod perceptron;
mod pitch;
mod practice;
mod question;
mod reading;
mod record;
mod run;
mod schooling;
mod search;
mod shards;
mod split;
mod survey;
mod table;
mod tablebase;
mod verifier;
mod view;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub use estimate::CostNet;
pub use every_move::MoveValue;
pub use export::Proof;
pub use reading::{DefenceError, ProofStep, Strategy};
pub use shards::ProofShards;
pub use table::Table;
pub use verifier::{Check, Verified, VerifyError, verify, verify_within};

pub use crate::runtime::Stop;

use super::{Options, Phutball, Setup, Size};
use crate::game::{NotationError, Side};
use crate::runtime::{Budget, Control, Limits, Shard, ShardError};
use crate::store;
use question::PosedProblem;
use run::{Role, Run};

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
    /// Seeds the self-play that tunes the cost net in a long solve.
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
    /// The goals that a shard or a merge has yet to deal with.
    pub goals_left: u64,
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
    /// The file of a shard could not be used.
    #[error("cannot merge {}", path.display())]
    #[non_exhaustive]
    Shard {
        /// The file.
        path: PathBuf,
        /// The cause.
        source: store::Error,
    },
    /// Two shards do not belong together.
    #[error("{} and {} do not belong together: {cause}", paths[0].display(), paths[1].display())]
    #[non_exhaustive]
    Mismatched {
        /// Their files.
        paths: [PathBuf; 2],
        /// How they differ, or fail to.
        cause: String,
    },
    /// A shard has not dealt with all its goals.
    #[error("{} is unfinished (goals left: {goals}); run its command again", path.display())]
    #[non_exhaustive]
    Unfinished {
        /// Its file.
        path: PathBuf,
        /// How many are left.
        goals: u64,
    },
    /// A shard is missing.
    #[error("{missing}")]
    #[non_exhaustive]
    Incomplete {
        /// Which one.
        missing: ShardError,
        /// Why a file beside the others, which may be that one, is no shard.
        #[source]
        stray: Option<Box<Error>>,
    },
    /// A shard was given nowhere to put its lemmas.
    #[error("a shard needs a checkpoint")]
    NoCheckpoint,
    /// The mover's jumps cannot all be listed.
    #[error("the position has more than 20,000 distinct jumps, or one of more than 20 hops")]
    TooManyMoves,
    /// The board is too large for a [`Table`].
    #[error("only boards of up to 25 points have a table, and this one is {0}")]
    NoTable(Size),
    /// Work that has no partial result was cut short.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Solves a position. `report` is called several times a second while a search runs.
pub fn solve(
    problem: &Problem,
    options: &SolveOptions,
    control: &Control,
    mut report: impl FnMut(Progress) + Send,
) -> Result<Solution, Error> {
    run(problem, Role::Whole, options, control, &mut report)
}

/// Proves one shard's goals, and keeps their lemmas in `options.checkpoint` for [`merge`]. The
/// verdict is [`Verdict::Undecided`] once the shard is finished, and otherwise says what stopped it.
pub fn solve_shard(
    problem: &Problem,
    shard: Shard,
    options: &SolveOptions,
    control: &Control,
    mut report: impl FnMut(Progress) + Send,
) -> Result<Solution, Error> {
    options.checkpoint.as_ref().ok_or(Error::NoCheckpoint)?;
    run(problem, Role::Shard(shard), options, control, &mut report)
}

/// Joins the lemmas of shards, and searches for whatever they leave open, as [`solve`] does.
pub fn merge(
    shards: &ProofShards,
    options: &SolveOptions,
    control: &Control,
    mut report: impl FnMut(Progress) + Send,
) -> Result<Solution, Error> {
    run(&shards.problem(), Role::Merge(shards), options, control, &mut report)
}

/// The value of every move, best first. The limits are for all together, and no checkpoint is used.
pub fn solve_moves(
    problem: &Problem,
    options: &SolveOptions,
    control: &Control,
) -> Result<Vec<MoveValue>, Error> {
    within(options, control, |budget| match Phutball::<5>::holds(problem.start.size()) {
        true => every_move::every_move(PosedProblem::<5>::new(problem)?, &budget),
        false => every_move::every_move(PosedProblem::<11>::new(problem)?, &budget),
    })
}

impl CostNet {
    /// The positions on which the built-in net was trained, with seed 1.
    pub const POSITIONS: u64 = 60_000_000;

    /// Trains a net from random weights by self-play. It does not depend on `threads`.
    pub fn train(
        positions: u64,
        seed: u64,
        threads: usize,
        control: &Control,
    ) -> Result<Self, Error> {
        let options =
            SolveOptions { limits: Limits::nodes(positions), threads, ..Default::default() };
        within(&options, control, |budget| Ok(schooling::train(seed, &budget)?))
    }
}

fn run(
    problem: &Problem,
    role: Role,
    options: &SolveOptions,
    control: &Control,
    report: &mut (dyn FnMut(Progress) + Send),
) -> Result<Solution, Error> {
    within(options, control, |budget| match Phutball::<5>::holds(problem.start.size()) {
        true => Run::<5> { question: PosedProblem::new(problem)?, role, options, budget, report }
            .solve(),
        false => Run::<11> { question: PosedProblem::new(problem)?, role, options, budget, report }
            .solve(),
    })
}

/// Does `work` with the limits and the threads of `options`.
fn within<T: Send>(
    options: &SolveOptions,
    control: &Control,
    work: impl FnOnce(Budget) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let budget = Budget::new(control, options.limits)
        .with_memory(options.memory)
        .with_threads(options.threads);
    if budget.threads == 1 {
        return work(budget);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(budget.threads).build();
    pool.map_err(|_| Error::Threads(budget.threads))?.install(|| work(budget))
}
