//! Decides a formula directly, with the learner that otherwise decides its board.

use super::clauses::Literal;
use super::effort::Effort;
use super::formula::Formula;
use super::learner::ClauseLearner;
use crate::runtime::{Budget, Control, Limits, Stop};

const DEAD_ENDS_PER_RESTART: u64 = 256;
/// About what a variable takes in the learner, apart from its clauses.
const BYTES_PER_VARIABLE: usize = 96;
/// A header can promise billions, which no assignment could list.
const MOST_VARIABLES: u32 = 1 << 24;

impl Formula {
    /// Values that satisfy the formula, or `None` if there are none: each variable in turn,
    /// negative if it is false. No board is built, so the formula may be too large for one.
    ///
    /// Of `limits`, the time and the nodes apply.
    pub fn satisfy(&self, limits: Limits, control: &Control) -> Result<Option<Vec<i32>>, Stop> {
        self.satisfy_within(limits, u64::MAX, control).0
    }

    /// The same in at most `memory` bytes, and with the nodes that it took.
    pub fn satisfy_within(
        &self,
        limits: Limits,
        memory: u64,
        control: &Control,
    ) -> (Result<Option<Vec<i32>>, Stop>, u64) {
        let mut budget = Budget::new(control, limits);
        budget.bytes = memory;
        let mut effort = Effort::new(budget);
        (self.search(&mut effort), effort.nodes)
    }

    fn search(&self, effort: &mut Effort) -> Result<Option<Vec<i32>>, Stop> {
        if self.variables > MOST_VARIABLES {
            return Err(Stop::Memory);
        }
        effort.reserve(BYTES_PER_VARIABLE * self.variables as usize)?;
        let mut learner = ClauseLearner::of_variables(self.variables);
        let literal = |&signed: &i32| {
            let uses = Literal::uses(signed.unsigned_abs() - 1);
            if signed > 0 { uses } else { !uses }
        };
        for written in &self.clauses {
            let mut clause = Vec::from_iter(written.iter().map(literal));
            clause.sort_unstable();
            clause.dedup();
            learner.require(&clause);
        }
        let mut dead_ends = 0u64;
        while !learner.refuted {
            effort.work(std::mem::take(&mut learner.steps))?;
            if let Err(conflict) = learner.propagate() {
                learner.learn(&conflict);
                effort.afford(learner.clauses.bytes)?;
                dead_ends += 1;
                if dead_ends.is_multiple_of(DEAD_ENDS_PER_RESTART) {
                    learner.backtrack(0);
                }
            } else if let Some(choice) = learner.most_active() {
                effort.node()?;
                learner.choose(choice);
            } else {
                let signed = |at: i32| if learner.is_required(at as u32 - 1) { at } else { -at };
                return Ok(Some((1..=self.variables as i32).map(signed).collect()));
            }
        }
        Ok(None)
    }
}
