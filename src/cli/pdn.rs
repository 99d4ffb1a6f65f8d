//! `saltus pdn`: game records.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::input::{self, ColumnsFlag};
use super::output;
use saltus::record::{Cause, Fault, ReadError, Record};

const EXAMPLE: &str = "Example:\n  saltus pdn check examples/checkers/games.pdn";

const GAMES_PER_TICK: u64 = 4096;

/// Check and rewrite PDN files, and the records of Phutball and peg games
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Replay every game of a file, and list the faults; exits with 1 if there are any
    #[command(after_help = EXAMPLE)]
    Check {
        #[command(flatten)]
        source: Source,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print the legal games of a file as PDN 3.0; exits with 1 if any had to be left out
    #[command(after_help = "Example:\n  saltus pdn format examples/checkers/games.pdn > clean.pdn")]
    Format {
        #[command(flatten)]
        source: Source,
    },
}

#[derive(clap::Args)]
struct Source {
    /// Games as PDN, as records of the other games, or as a list; `-` is standard input
    path: PathBuf,
    #[command(flatten)]
    columns: ColumnsFlag,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Tally {
    games: u64,
    ok: u64,
}

#[derive(Default, Serialize)]
struct Findings {
    #[serde(flatten)]
    tally: Tally,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    game: u64,
    ply: Option<usize>,
    line: u64,
    kind: &'static str,
    message: String,
}

impl From<&Fault> for Finding {
    fn from(fault: &Fault) -> Self {
        let kind = match fault.cause {
            Cause::Syntax(_) | Cause::MovesInComment(_) => "syntax",
            Cause::Tag { .. } | Cause::TwoResults(..) => "tag",
            _ => "move",
        };
        let Fault { game, ply, line, .. } = *fault;
        Self { game, ply, line, kind, message: fault.cause.to_string() }
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::Check { source, json: true } => {
                let mut findings = Findings::default();
                let tally = read(&source, |event| {
                    match event {
                        Event::Game(_) => {}
                        Event::Error(fault) => findings.errors.push(fault.into()),
                        Event::Warning(fault) => findings.warnings.push(fault.into()),
                    }
                    Ok(())
                })?;
                output::json(&Findings { tally, ..findings })?;
                tally.require_legal(&source.path)
            }
            Action::Check { source, json: false } => {
                let tally = read(&source, |event| event.message().map_or(Ok(()), output::line))?;
                let (games, ok) = (output::counted(tally.games, "game"), output::grouped(tally.ok));
                output::line(format!("{games}, {ok} legal"))?;
                tally.require_legal(&source.path)
            }
            Action::Format { source } => {
                let tally = read(&source, |event| {
                    event.message().into_iter().for_each(output::note);
                    let Event::Game(record) = event else { return Ok(()) };
                    output::stream(|out| write!(out, "{record}"))
                })?;
                tally.require_legal(&source.path)
            }
        }
    }
}

enum Event<'a> {
    Game(&'a Record),
    Error(&'a Fault),
    Warning(&'a Fault),
}

impl Event<'_> {
    fn message(&self) -> Option<String> {
        match self {
            Self::Game(_) => None,
            Self::Error(fault) => Some(fault.to_string()),
            Self::Warning(fault) => Some(format!("warning: {fault}")),
        }
    }
}

/// Reads a whole file, and hands over each game and fault as it comes.
fn read(
    Source { path, columns }: &Source,
    mut visit: impl FnMut(Event) -> Result<()>,
) -> Result<Tally> {
    let style = ProgressStyle::with_template("{spinner} {human_pos} games after {elapsed}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let mut reader = columns.games(path)?;
    let mut ok = 0;
    while let Some(game) = reader.next() {
        match game {
            Ok(record) => {
                ok += 1;
                visit(Event::Game(&record))?;
            }
            Err(ReadError::Game(fault)) => bar.suspend(|| visit(Event::Error(&fault)))?,
            Err(ReadError::Io(error)) => bail!("cannot read {}: {error}", input::name(path)),
        }
        for warning in reader.warnings() {
            bar.suspend(|| visit(Event::Warning(warning)))?;
        }
        if reader.games().is_multiple_of(GAMES_PER_TICK) {
            bar.set_position(reader.games());
        }
    }
    bar.finish_and_clear();
    Ok(Tally { games: reader.games(), ok })
}

impl Tally {
    fn require_legal(self, path: &Path) -> Result<()> {
        let (name, failed) = (input::name(path), self.games - self.ok);
        ensure!(self.games > 0, "{name} holds no games");
        ensure!(failed == 0, "{name}: faulty games: {failed} of {}", self.games);
        Ok(())
    }
}
