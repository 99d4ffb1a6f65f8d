//! `saltus solve` on a file of problems.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use saltus::engine::{Board, GameKind};
use saltus::game::Outcome;
use saltus::record::{ReadError, Reader};
use saltus::runtime::Limits;
use saltus::study::Exercise;
use serde::Serialize;

use super::{output, progress};

/// The limits that were given, or else ten seconds.
pub fn or_usual(limits: Limits) -> Limits {
    if limits == Limits::default() { Limits::time(Duration::from_secs(10)) } else { limits }
}

/// What a solver found.
#[derive(Default)]
pub struct SolverAnswer {
    pub outcome: Option<Outcome>,
    pub plies: Option<u32>,
    pub best: Option<String>,
}

#[derive(Default, Serialize)]
struct ProblemRow {
    game: u64,
    name: Option<String>,
    ply: Option<usize>,
    position: Option<String>,
    result: Option<&'static str>,
    plies: Option<u32>,
    #[serde(rename = "move")]
    best: Option<String>,
    given: Option<&'static str>,
    agrees: Option<bool>,
    error: Option<String>,
}

#[derive(Default, Serialize)]
struct ProblemsReport {
    problems: Vec<ProblemRow>,
    solved: u64,
    agree: u64,
    differ: u64,
    unknown: u64,
    faulty: u64,
    /// Whether the run ended before the file did.
    stopped: bool,
}

/// Reports on each problem as soon as it is done. A faulty one does not stop the rest.
pub fn solve_all(
    mut games: Reader<impl std::io::Read>,
    kind: GameKind,
    json: bool,
    mut solve: impl FnMut(&Board) -> Result<SolverAnswer>,
) -> Result<()> {
    let (mut report, mut failure) = (ProblemsReport::default(), None);
    while let Some(game) = games.next() {
        report.stopped = progress::interruptible().is_stopped();
        let problem = match game {
            _ if report.stopped => break,
            Ok(record) => Exercise::of(&record).map_err(|error| error.to_string()),
            // A slip in the solution does not spoil the set-up.
            Err(ReadError::Game(fault)) => match fault.legal_part.as_ref().map(Exercise::of) {
                Some(Ok(problem)) if problem.board.unusual_start().is_some() => {
                    output::note(format!("warning: {fault}"));
                    Ok(problem)
                }
                _ => Err(format!("line {}: {}", fault.line, fault.cause)),
            },
            Err(ReadError::Io(error)) => {
                (report.stopped, failure) = (true, Some(error));
                break;
            }
        };
        let solved = problem.and_then(|problem| match problem.board.variant().kind() {
            other if other != kind => Err(format!("it is {other}, not {kind}")),
            _ => Ok((solve(&problem.board).map_err(|error| format!("{error:#}"))?, problem)),
        });
        let (row, words) = match solved {
            Ok((answer, problem)) => {
                (ProblemRow::of(&problem, &answer), describe(&problem, &answer))
            }
            Err(cause) => (
                ProblemRow { error: Some(cause.clone()), ..ProblemRow::default() },
                format!(": {cause}"),
            ),
        };
        if !json {
            output::line(format!("game {}{words}", games.games()))?;
        }
        report.add(ProblemRow { game: games.games(), ..row });
    }
    if json {
        output::json(&report)?
    } else {
        output::line(report.summary())?
    }
    if let Some(error) = failure {
        bail!("cannot read the rest of the file: {error}");
    }
    ensure!(report.faulty == 0, "faulty problems: {} of {}", report.faulty, report.problems.len());
    Ok(())
}

impl ProblemRow {
    fn of(problem: &Exercise, answer: &SolverAnswer) -> Self {
        let for_mover = |outcome| match outcome {
            Outcome::Win(side) if side == problem.board.side_to_move() => "win",
            Outcome::Win(_) => "loss",
            Outcome::Draw => "draw",
        };
        Self {
            name: problem.name.clone(),
            ply: Some(problem.board.played().len()),
            position: Some(problem.board.position().to_string()),
            result: Some(answer.outcome.map_or("unknown", for_mover)),
            plies: answer.plies,
            best: answer.best.clone(),
            given: problem.given.map(for_mover),
            agrees: problem.agrees_with(answer.outcome),
            ..Self::default()
        }
    }
}

fn describe(problem: &Exercise, answer: &SolverAnswer) -> String {
    let Exercise { board, name, given, .. } = problem;
    let words = |outcome| match outcome {
        Outcome::Win(side) => format!("{} wins", board.side_title(side)),
        Outcome::Draw => "drawn".to_owned(),
    };
    let parts = [
        Some(format!(", ply {}", board.played().len())),
        name.as_ref().map(|name| format!(" ({name})")),
        Some(format!(": {}", answer.outcome.map_or("unknown".to_owned(), words))),
        answer.plies.map(|plies| format!(" in {plies}")),
        answer.best.as_ref().map(|best| format!(", starting {best}")),
        given.map(|given| match problem.agrees_with(answer.outcome) {
            Some(true) => ", as the file says".to_owned(),
            Some(false) => format!("; DIFFERS from the file: {}", words(given)),
            None => format!("; the file says: {}", words(given)),
        }),
    ];
    parts.into_iter().flatten().collect()
}

impl ProblemsReport {
    fn add(&mut self, row: ProblemRow) {
        *match row.result {
            None => &mut self.faulty,
            Some("unknown") => &mut self.unknown,
            Some(_) => &mut self.solved,
        } += 1;
        self.agree += u64::from(row.agrees == Some(true));
        self.differ += u64::from(row.agrees == Some(false));
        self.problems.push(row);
    }

    fn summary(&self) -> String {
        let Self { solved, agree, differ, unknown, faulty, .. } = self;
        format!(
            "{}: {solved} solved ({agree} as the file says, {differ} not), {unknown} unknown, \
             {faulty} faulty{}",
            output::counted(self.problems.len() as u64, "problem"),
            if self.stopped { "; stopped before the end of the file" } else { "" }
        )
    }
}
