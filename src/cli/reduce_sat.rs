//! `saltus reduce sat`: a formula as a Phutball board.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use saltus::phutball::theorem::{Formula, Reduction, Verdict};
use serde::Serialize;

use super::flags::{BudgetFlags, RuleFlags};
use super::win_in_one::{Answer, SearchReport, save_picture};
use super::{input, output};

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
    /// The formula in DIMACS CNF, or `-` for standard input
    path: PathBuf,
    /// Look for a winning jump, and read the assignment from it
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Draw the board, with the winning jump if --solve finds one
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    /// Written as it is made, since it may take hundreds of megabytes.
    position: fmt::Arguments<'a>,
    rows: u32,
    columns: u32,
    variables: usize,
    clauses: usize,
    #[serde(flatten)]
    solution: Option<Solution>,
}

#[derive(Serialize)]
struct Solution {
    satisfiable: Option<bool>,
    assignment: Option<Vec<i32>>,
    #[serde(flatten)]
    search: SearchReport,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.svg {
            output::check_writable(path, [&self.path])?;
        }
        let name = || input::name(&self.path);
        let formula: Formula =
            input::read_text_within(&self.path, MAX_MEGABYTES)?.parse().with_context(name)?;
        let reduction = Reduction::new(&formula).with_context(name)?;
        let setup = reduction.setup();
        let answer = self.solve.then(|| Answer::find(setup, self.rules.options(), self.budget));
        let jump = answer.as_ref().and_then(Answer::jump);
        let saved = self.svg.as_ref().map(|path| save_picture(path, setup, jump));
        match answer {
            _ if self.json => print_json(&reduction, answer.as_ref())?,
            Some(answer) => output::line(describe(&reduction, &answer))?,
            None => output::line(setup)?,
        }
        saved.unwrap_or(Ok(()))
    }
}

fn print_json(reduction: &Reduction, answer: Option<&Answer>) -> Result<()> {
    let setup = reduction.setup();
    output::json(&Report {
        position: format_args!("{setup}"),
        rows: setup.size().rows(),
        columns: setup.size().columns(),
        variables: reduction.variables(),
        clauses: reduction.clauses(),
        solution: answer.map(|answer| Solution {
            satisfiable: answer.win(),
            assignment: answer.jump().map(|jump| reduction.assignment(jump)),
            search: answer.report(),
        }),
    })
}

fn describe(reduction: &Reduction, answer: &Answer) -> String {
    let (size, cost) = (reduction.setup().size(), answer.cost());
    match &answer.verdict {
        Verdict::Win(jump) => {
            let values = reduction.assignment(jump).into_iter().map(|value| format!(" {value}"));
            format!(
                "Satisfiable: the {size} board has a winning jump of {} ({cost}).\n\
                 Assignment:{}",
                output::counted(jump.landings().len() as u64, "hop"),
                values.collect::<String>(),
            )
        }
        Verdict::NoWinningJump => {
            format!("Unsatisfiable: the {size} board has no winning jump ({cost}).")
        }
        Verdict::Unknown(cutoff) => format!("Unknown: {cutoff} on the {size} board ({cost})."),
    }
}
