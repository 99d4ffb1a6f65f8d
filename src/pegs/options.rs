//! How to solve a game, and which solver to do it with.

use super::dense::{self, Ranking};
use super::reachable::{self, Packing};
use super::{Error, Magnitude, Pegs, Position, Stop};
use crate::retrograde::KeySet;
use crate::runtime::{Budget, Control, Limits};

/// A game whose positions times its pegs come to no more than this is solved whole at once.
const SMALL: u64 = 1 << 22;
/// Exploring one position in this many costs about a tenth of solving them all.
const TRIAL_SHARE: u64 = 256;
/// Exploring this many is always worth a try.
const LEAST_TRIAL: u64 = 1 << 14;

/// Which positions to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// Every way to put the disks on the pegs, in about two bytes each.
    Dense,
    /// Only those that play can reach, at many times the cost for each.
    Reachable,
}

/// How to solve a game.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    /// The threads to work on, from 1 to 256. The answers do not depend on it.
    pub threads: usize,
    /// The solver to use. By default, whichever suits the game.
    pub solver: Option<Solver>,
    /// When to give up. Only `time` and `nodes`, the most positions to hold, apply.
    pub limits: Limits,
    /// The most bytes to use. It is never more than seven eighths of what is free.
    pub memory: u64,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { threads: 1, solver: None, limits: Limits::default(), memory: u64::MAX }
    }
}

impl SolveOptions {
    pub(super) fn budget<'a>(&self, control: &'a Control) -> Budget<'a> {
        Budget::new(control, self.limits).with_memory(self.memory).with_threads(self.threads)
    }
}

/// Answers by whichever of the two solvers suits the game, or refuses one that neither can hold.
/// `is_exhaustive` says whether `reachable` must hold every reachable position to answer.
pub(super) fn by_either_solver<T>(
    game: &Pegs,
    from: &Position,
    options: &SolveOptions,
    control: &Control,
    is_exhaustive: bool,
    dense: impl Fn(Ranking, &Budget) -> Result<T, Stop>,
    reachable: impl Fn(Packing, &Budget) -> Result<T, Stop>,
) -> Result<T, Error> {
    if !game.owns(from) {
        return Err(Error::ForeignPosition);
    }
    let budget = options.budget(control);
    let refusal = |positions, bytes| refusal(positions, bytes, budget.bytes);
    let all = game.positions();
    let no_dense = refusal(format!("{all} positions"), dense::bytes_needed(game));
    let fewest = if is_exhaustive { reachable::at_least(game, from) } else { 1.into() };
    let key_bytes = KeySet::bytes_for_one(Packing::words_for(game));
    let no_reachable =
        refusal(format!("{fewest} reachable positions or more"), fewest.scaled(key_bytes, 1));

    let dense = || {
        if !all.at_most(budget.nodes) {
            return Err(Stop::Nodes);
        }
        dense(Ranking::new(game), &budget)
    };
    let reachable = |most: u64| {
        let mut budget = budget;
        budget.nodes = budget.nodes.min(most);
        if !fewest.at_most(budget.nodes) {
            return Err(Stop::Nodes);
        }
        reachable(Packing::new(game), &budget)
    };
    let trial = LEAST_TRIAL.max(all.to_u64().unwrap_or(u64::MAX) / TRIAL_SHARE);
    Ok(match (options.solver, no_dense, no_reachable) {
        (Some(Solver::Dense), Some(refusal), _)
        | (Some(Solver::Reachable), _, Some(refusal))
        | (None, Some(refusal), Some(_)) => return Err(refusal),
        (Some(Solver::Dense), ..) => dense()?,
        (Some(Solver::Reachable), ..) | (None, Some(_), _) => reachable(u64::MAX)?,
        (None, ..) if !all.at_most(budget.nodes) => reachable(u64::MAX)?,
        (None, ..) if all.at_most(SMALL / game.pegs() as u64) => dense()?,
        (None, ..) => match reachable(trial) {
            Err(Stop::Nodes | Stop::Memory) => dense()?,
            tried => tried?,
        },
    })
}

fn refusal(positions: String, bytes: Magnitude, limit: u64) -> Option<Error> {
    (!bytes.at_most(limit)).then(|| {
        let (bytes, limit) = (bytes.as_bytes(), Magnitude::from(limit).as_bytes());
        let cause = format!(
            "it has {positions} and would need {bytes} of memory, but the limit is {limit}"
        );
        Error::TooLarge { cause }
    })
}
