//! A formula's verdict and, unless it is too large to draw, its Phutball board and winning jump.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::job::Job;
use super::refusal::{Refusal, Result};
use crate::phutball::Options;
use crate::phutball::theorem::{Formula, Reduction, Verdict, win_in_one};
use crate::runtime::{Limits, Stop};

const VARIABLES_DRAWN: u32 = 20;
/// With three literals each. SATLIB's smallest formulas have 91.
const CLAUSES_DRAWN: usize = 100;
const MAX_VARIABLES: u32 = 100_000;
const MEMORY: u64 = 512 << 20;
const TIME: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub(super) struct SatRequest {
    formula: String,
}

pub(super) fn reduce(question: SatRequest, job: &Job) -> Result<Value> {
    let formula: Formula = question.formula.parse()?;
    let (variables, clauses) = (formula.variables(), formula.clauses().len());
    if variables > MAX_VARIABLES {
        return Err(beyond_the_page(format!("the page takes up to {MAX_VARIABLES} variables")));
    }
    let literals: usize = formula.clauses().iter().map(Vec::len).sum();
    let is_drawn = variables <= VARIABLES_DRAWN && clauses.max(literals / 3) <= CLAUSES_DRAWN;
    let (assignment, board) = if is_drawn {
        draw(&formula, job)?
    } else {
        let (found, _) = formula.satisfy_within(Limits::time(TIME), MEMORY, job.control);
        (found.map_err(unanswered)?, Value::Null)
    };
    let named = |literal: i32| (formula.variable_name(literal.unsigned_abs()), literal > 0);
    let assignment = assignment.map(|it| Vec::from_iter(it.into_iter().map(named)));
    Ok(
        json!({ "variables": variables, "clauses": clauses, "assignment": assignment, "board": board }),
    )
}

/// The assignment that the winning jump makes, if there is one, and the board.
fn draw(formula: &Formula, job: &Job) -> Result<(Option<Vec<i32>>, Value)> {
    let reduction = Reduction::new(formula)?;
    let setup = reduction.setup();
    let decision = win_in_one(setup, Options::default(), Limits::time(TIME), job.control);
    let jump = match decision.verdict {
        Verdict::Win(jump) => Some(jump),
        Verdict::NoWinningJump => None,
        Verdict::Unknown(stop) => return Err(unanswered(stop)),
    };
    let assignment = jump.as_ref().map(|jump| reduction.assignment(jump));
    // The rows are those of a variable's true line and its false line.
    let variables = reduction.variable_rows().enumerate().map(|(index, rows)| {
        let name = formula.variable_name(index as u32 + 1);
        // None without a jump, and for a variable that splitting a long clause added.
        let value = assignment.as_ref().and_then(|it| it.get(index)).map(|&literal| literal > 0);
        json!({ "name": name, "rows": rows, "value": value })
    });
    let board = json!({
        "rows": setup.size().rows(),
        "columns": setup.size().columns(),
        "ball": setup.ball(),
        "men": Vec::from_iter(setup.men()),
        "variables": Vec::from_iter(variables),
        // Each clause's literals, with the columns of their lines.
        "clauses": Vec::from_iter(reduction.clause_columns()),
        "jump": jump.map(|jump| [&[setup.ball()], jump.landings()].concat()),
    });
    Ok((assignment, board))
}

fn unanswered(stop: Stop) -> Refusal {
    beyond_the_page(format!("no answer: {stop}"))
}

fn beyond_the_page(cause: String) -> Refusal {
    Refusal::new(format!("{cause}; `saltus reduce sat --solve` takes harder formulas"))
}
