//! A way in for the fuzzer, which has no time for files or for a whole search.

use std::sync::LazyLock;

use super::Problem;
use super::campaign::{Campaign, Standing};
use super::checkpoint::read_campaign;
use super::question::Question;
use crate::game::Side;
use crate::runtime::{Budget, Control, Limits};

/// Resumes a checkpoint for a few positions, and returns the winner if that proves one.
pub(crate) fn resume_briefly(problem: &Problem, checkpoint: &[u8]) -> Option<Side> {
    static CONTROL: LazyLock<Control> = LazyLock::new(Control::default);
    static BUDGET: LazyLock<Budget> =
        LazyLock::new(|| Budget::new(&CONTROL, Limits::default()).with_memory(16 << 20));
    let question = Question::<5>::new(problem).ok()?;
    let mut campaign = Campaign::new(&question, 0);
    read_campaign(&mut campaign, &question.subject(), checkpoint, &BUDGET).ok()?;
    campaign.advance(20, &BUDGET).ok()?;
    if let Standing::Won(winner) = campaign.standing() { Some(winner) } else { None }
}
