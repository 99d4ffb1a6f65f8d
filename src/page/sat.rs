//! A formula's Phutball board, and the jump that satisfies it.

use std::iter::once;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::refusal::{Refusal, Result};
use crate::game::Point;
use crate::phutball::Options;
use crate::phutball::theorem::{Formula, Reduction, Verdict, WinningJump, win_in_one};
use crate::runtime::Limits;

const MAX_VARIABLES: u32 = 20;
const MAX_CLAUSES: usize = 50;
const MAX_LITERALS: usize = 3 * MAX_CLAUSES;
const TIME: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub(super) struct Question {
    formula: String,
}

#[derive(Serialize)]
pub(super) struct Construction {
    rows: u32,
    columns: u32,
    ball: Point,
    men: Vec<Point>,
    variables: Vec<Variable>,
    /// Each clause's literals, with the columns of their lines.
    clauses: Vec<Vec<(i64, i64)>>,
    /// The ball's start and landings, if the formula is satisfiable.
    jump: Option<Vec<Point>>,
}

#[derive(Serialize)]
struct Variable {
    name: String,
    /// Of its true line and its false line.
    rows: [i32; 2],
    /// None without a jump, and for a variable that splitting a long clause added.
    value: Option<bool>,
}

pub(super) fn reduce(question: Question, job: &Job) -> Result<Construction> {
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
    let variables = reduction.variable_rows().enumerate().map(|(index, rows)| Variable {
        name: match formula.names().get(index) {
            Some(name) => name.clone(),
            None if index < formula.variables() as usize => format!("x{}", index + 1),
            None => format!("#{}", index + 1),
        },
        rows,
        value: assignment.get(index).map(|&literal| literal > 0),
    });
    let path =
        |jump: WinningJump| once(setup.ball()).chain(jump.landings().iter().copied()).collect();
    Ok(Construction {
        rows: setup.size().rows(),
        columns: setup.size().columns(),
        ball: setup.ball().into(),
        men: setup.men().collect(),
        variables: variables.collect(),
        clauses: reduction.clause_columns().collect(),
        jump: jump.map(path),
    })
}
