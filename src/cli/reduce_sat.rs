//! `saltus reduce sat`: a formula as a Phutball board.

use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use saltus::phutball::theorem::{Formula, Reduction, Verdict};
use serde::Serialize;
use serde_json::{Value, json};

use super::flags::{BudgetFlags, MemoryFlag, RuleFlags, SvgFlags};
use super::win_in_one::DeciderRun;
use super::{input, output, progress};

/// Several times what the longest formula takes.
const MAX_MEGABYTES: u64 = 64;

/// Build a Phutball board that has a winning jump exactly when a formula is satisfiable
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus reduce sat examples/sat/paper.cnf > board.txt
  saltus reduce sat examples/sat/paper.cnf --solve --svg jump.svg")]
#[command(mut_arg("time", |arg| arg.requires("solve")))]
#[command(mut_arg("nodes", |arg| arg.requires("solve")))]
pub struct Args {
    /// A file in DIMACS CNF, or with a formula such as "(a or b) and not c"; `-` is standard input
    path: PathBuf,
    /// Look for a winning jump, and read the assignment from it
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    memory: MemoryFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    svg: SvgFlags,
}

#[derive(Serialize)]
struct Json<'a> {
    /// Written as it is made, since it may take hundreds of megabytes.
    position: fmt::Arguments<'a>,
    rows: u32,
    columns: u32,
    variables: usize,
    clauses: usize,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    names: &'a [String],
    #[serde(flatten)]
    solution: Option<Value>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let svg = self.svg.claim(Some(&self.path))?;
        let name = || input::name(&self.path);
        let formula: Formula =
            input::read_text_within(&self.path, MAX_MEGABYTES)?.parse().with_context(name)?;
        let reduction = match Reduction::new(&formula) {
            Err(too_large) if self.solve && svg.is_none() => {
                output::note(format!("{}: {too_large}, so it is solved without one", name()));
                return self.solve_directly(&formula, json);
            }
            reduction => reduction.with_context(name)?,
        };
        let setup = reduction.setup();
        let answer = self
            .solve
            .then(|| DeciderRun::find(setup, self.rules.options(), self.budget, &self.memory));
        let style = self.svg.style();
        let saved = svg.map(|mut svg| match &answer {
            Some(answer) => {
                answer.draw(reduction.picture(&formula, answer.landings(), &style), svg)
            }
            None => Ok(svg.write_text(reduction.picture(&formula, &[], &style))?),
        });
        match answer {
            _ if json => print_json(&formula, &reduction, answer.as_ref())?,
            Some(answer) => output::line(describe(&formula, &reduction, &answer))?,
            None => output::line(setup)?,
        }
        saved.unwrap_or(Ok(()))
    }

    fn solve_directly(&self, formula: &Formula, json: bool) -> Result<()> {
        let started = Instant::now();
        let (answer, nodes) = progress::watch("nodes searched", |control| {
            formula.satisfy_within(self.budget.limits(), self.memory.bytes(), control)
        });
        if json {
            return output::json(&json!({
                "position": null,
                "variables": formula.variables(),
                "clauses": formula.clauses().len(),
                "names": formula.names(),
                "satisfiable": answer.as_ref().ok().map(Option::is_some),
                "assignment": answer.as_ref().ok(),
                "move": null,
                "cutoff": answer.as_ref().err().map(ToString::to_string),
                "nodes": nodes,
                "seconds": started.elapsed().as_secs_f64(),
            }));
        }
        output::line(match answer {
            Ok(Some(values)) => format!("Satisfiable.\n{}", assignment(formula, values)),
            Ok(None) => "Unsatisfiable.".to_owned(),
            Err(stop) => format!("Unknown: {stop}."),
        })
    }
}

fn print_json(formula: &Formula, reduction: &Reduction, answer: Option<&DeciderRun>) -> Result<()> {
    let setup = reduction.setup();
    output::json(&Json {
        position: format_args!("{setup}"),
        rows: setup.size().rows(),
        columns: setup.size().columns(),
        variables: reduction.variables(),
        clauses: reduction.clauses(),
        names: formula.names(),
        solution: answer.map(|answer| {
            let mut fields = answer.json("satisfiable");
            fields["assignment"] = json!(answer.jump().map(|jump| reduction.assignment(jump)));
            fields
        }),
    })
}

fn describe(formula: &Formula, reduction: &Reduction, answer: &DeciderRun) -> String {
    let (size, cost) = (reduction.setup().size(), answer.cost());
    match &answer.verdict {
        Verdict::Win(jump) => format!(
            "Satisfiable: the {size} board has a winning jump of {} ({cost}).\n{}",
            output::counted(jump.landings().len() as u64, "hop"),
            assignment(formula, reduction.assignment(jump)),
        ),
        Verdict::NoWinningJump => {
            format!("Unsatisfiable: the {size} board has no winning jump ({cost}).")
        }
        Verdict::Unknown(stop) => format!("Unknown: {stop} on the {size} board ({cost})."),
    }
}

fn assignment(formula: &Formula, literals: Vec<i32>) -> String {
    let values = literals.into_iter().enumerate();
    let values = values.map(|(index, literal)| match formula.names().get(index) {
        Some(name) => format!(" {name}={}", literal > 0),
        None => format!(" {literal}"),
    });
    format!("Assignment:{}", values.collect::<String>())
}
