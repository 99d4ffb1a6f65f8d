//! A formula's Phutball board, and the jump that satisfies it.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::job::Job;
use super::refusal::{Refusal, Result};
use crate::phutball::Options;
use crate::phutball::theorem::{Formula, Reduction, Verdict, win_in_one};
use crate::runtime::Limits;

const MAX_VARIABLES: u32 = 20;
const MAX_CLAUSES: usize = 50;
const MAX_LITERALS: usize = 3 * MAX_CLAUSES;
const TIME: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub(super) struct Question {
    formula: String,
}

pub(super) fn reduce(question: Question, job: &Job) -> Result<Value> {
    let formula: Formula = question.formula.parse()?;
    let literals: usize = formula.clauses().iter().map(Vec::len).sum();
    if formula.variables() > MAX_VARIABLES
        || formula.clauses().len() > MAX_CLAUSES
        || literals > MAX_LITERALS
    {
        return Err(Refusal::new(format!(
            "the page draws up to {MAX_VARIABLES} variables, {MAX_CLAUSES} clauses and \
             {MAX_LITERALS} literals; `saltus reduce sat` takes larger formulas"
        )));
    }
    let reduction = Reduction::new(&formula)?;
    let setup = reduction.setup();
    let decision = win_in_one(setup, Options::default(), Limits::time(TIME), job.control);
    let jump = match decision.verdict {
        Verdict::Win(jump) => Some(jump),
        Verdict::NoWinningJump => None,
        Verdict::Unknown(stop) => return Err(Refusal::new(format!("no answer: {stop}"))),
    };
    let assignment = jump.as_ref().map(|jump| reduction.assignment(jump)).unwrap_or_default();
    // The rows are those of a variable's true line and its false line.
    let variables = reduction.variable_rows().enumerate().map(|(index, rows)| {
        let name = match formula.names().get(index) {
            Some(name) => name.clone(),
            None if index < formula.variables() as usize => format!("x{}", index + 1),
            None => format!("#{}", index + 1),
        };
        // None without a jump, and for a variable that splitting a long clause added.
        let value = assignment.get(index).map(|&literal| literal > 0);
        json!({ "name": name, "rows": rows, "value": value })
    });
    Ok(json!({
        "rows": setup.size().rows(),
        "columns": setup.size().columns(),
        "ball": setup.ball(),
        "men": Vec::from_iter(setup.men()),
        "variables": Vec::from_iter(variables),
        // Each clause's literals, with the columns of their lines.
        "clauses": Vec::from_iter(reduction.clause_columns()),
        "jump": jump.map(|jump| [&[setup.ball()], jump.landings()].concat()),
    }))
}
