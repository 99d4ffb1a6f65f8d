//! What `solve phutball` can tell besides the result: every move's value, and a whole board's.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use saltus::engine::Board;
use saltus::phutball::solver::{MoveValue, Problem, SolveOptions, Table, solve_moves};
use saltus::runtime::Control;
use saltus::store::{FileKind, Outputs};
use serde_json::json;

use super::report::cutoff;
use crate::cli::position::picture;
use crate::cli::{UsageError, output, progress};

#[derive(clap::Args)]
#[group(multiple = false, conflicts_with_all = ["proof", "checkpoint", "shard"])]
pub struct StudyFlags {
    /// Give the value of every move
    #[arg(long)]
    all_moves: bool,
    /// Export the value of every position of a board of up to 25 points; - prints it
    #[arg(long, value_name = "PATH", conflicts_with_all = ["time", "nodes"])]
    csv: Option<PathBuf>,
    /// Export only the drawn positions, in the same way
    #[arg(long, value_name = "PATH", conflicts_with_all = ["time", "nodes"])]
    draws: Option<PathBuf>,
}

impl StudyFlags {
    pub fn is_given(&self) -> bool {
        self.all_moves || self.csv.is_some() || self.draws.is_some()
    }

    pub fn run(
        &self,
        (board, problem): (&Board, &Problem),
        options: &SolveOptions,
        mut outputs: Outputs,
        json: bool,
    ) -> Result<()> {
        let Some(path) = self.csv.as_ref().or(self.draws.as_ref()) else {
            let values = progress::watch("solving", |it| solve_moves(problem, options, it))?;
            return print_moves(board, &values, json);
        };
        let is_printed = path == "-";
        anyhow::ensure!(
            !(is_printed && json),
            UsageError("the CSV and --json both need standard output".into())
        );
        let file = outputs.claim_any((!is_printed).then_some(path), FileKind::PhutballCsv)?;
        let size = problem.start.size();
        let solve = |control: &_| Table::new(size, problem.rules, options.memory, control);
        let (table, mut rows) = (progress::watch("solving", solve)?, 0);
        let mut write = |out: &mut dyn Write, control: &Control| {
            let export = if self.csv.is_some() { Table::write_csv } else { Table::write_draws };
            export(&table, out, control).map(|written| rows = written)
        };
        let Some(mut file) = file else {
            return progress::watch("writing", |control| output::stream(|out| write(out, control)));
        };
        progress::watch("writing", |control| file.write(|out| write(out, control)))?;
        if json {
            return output::json(&json!({ "positions": rows }));
        }
        let noun = if self.csv.is_some() { "position" } else { "drawn position" };
        output::line(format!(
            "Wrote {} of {size} to {}.",
            output::counted(rows, noun),
            path.display()
        ))
    }
}

fn print_moves(board: &Board, values: &[MoveValue], json: bool) -> Result<()> {
    if json {
        let row = |value: &MoveValue| {
            json!({
                "move": value.text,
                "result": value.verdict.name(),
                "plies": value.plies,
                "plies_at_most": value.plies_at_most,
                "cutoff": cutoff(value.verdict),
            })
        };
        return output::json(&json!({ "moves": values.iter().map(row).collect::<Vec<_>>() }));
    }
    let describe = |value: &MoveValue| match (value.plies, value.plies_at_most) {
        (Some(plies), _) => format!("{} in {plies}", value.verdict.name()),
        (None, Some(plies)) => format!("{} within {plies}", value.verdict.name()),
        _ => cutoff(value.verdict).map_or("draw".into(), |cause| format!("unknown ({cause})")),
    };
    let lines = values.chunk_by(|a, b| describe(a) == describe(b)).map(|alike| {
        let moves: Vec<_> = alike.iter().map(|value| &*value.text).collect();
        format!("{}: {}", describe(&alike[0]), moves.join(" "))
    });
    let lines = lines.reduce(|text, line| text + "\n" + &line);
    output::line(format!("{}\n{}", picture(board), lines.as_deref().unwrap_or("The game is over.")))
}
