//! `saltus pdn`: game records.

mod find;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::input::{self, ColumnsFlag};
use super::output::{self, counted, grouped};
use saltus::record::{Cause, Fault, ReadError};

const EXAMPLE: &str = "Example:\n  saltus pdn check examples/checkers/games.pdn";

const GAMES_PER_TICK: u64 = 4096;

/// Check, rewrite and search PDN files, and the records of Phutball and peg games
#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLE)]
pub enum Command {
    /// Replay every game of a file, and list the faults; exits with 1 if there are any
    #[command(after_help = EXAMPLE)]
    Check(PdnFile),
    /// Print the legal games of a file as PDN 3.0; exits with 1 if any had to be left out
    #[command(after_help = "Example:\n  saltus pdn format examples/checkers/games.pdn > clean.pdn")]
    Format(PdnFile),
    /// Find the games that reach a position by any order of moves, and what was played next
    #[command(after_help = "Examples:
  saltus pdn find examples/checkers/games.pdn --moves \"11-15\"
  saltus pdn find examples/checkers/games.pdn --position B:W21-32:B1-12 --reversed --json")]
    Find(Box<find::Args>),
}

#[derive(clap::Args)]
pub struct PdnFile {
    /// Games as PDN, as records of the other games, or as a list; `-` is standard input
    path: PathBuf,
    #[command(flatten)]
    columns: ColumnsFlag,
}

#[derive(Default, Serialize)]
struct CheckResults {
    games: u64,
    ok: u64,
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

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let (PdnFile { path, columns }, is_check) = match self {
            Self::Check(source) => (source, true),
            Self::Format(source) => (source, false),
            Self::Find(args) => return args.run(json),
        };
        let (name, mut reader) = (input::name(&path), columns.games(&path)?);
        let style = ProgressStyle::with_template("{spinner} {human_pos} games after {elapsed}")?;
        let bar = ProgressBar::no_length().with_style(style);
        let report = |fault: &Fault, label: &str, list: &mut Vec<Finding>| {
            match is_check {
                _ if json => list.push(fault.into()),
                true => bar.suspend(|| output::line(format!("{label}{fault}")))?,
                false => bar.suspend(|| output::note(format!("{label}{fault}"))),
            }
            anyhow::Ok(())
        };
        let mut findings = CheckResults::default();
        while let Some(game) = reader.next() {
            findings.games = reader.games();
            match game {
                Ok(record) => {
                    findings.ok += 1;
                    if !is_check {
                        output::stream(|out| write!(out, "{record}"))?;
                    }
                }
                Err(ReadError::Game(fault)) => report(&fault, "", &mut findings.errors)?,
                Err(ReadError::Io(error)) => bail!("cannot read {name}: {error}"),
            }
            for warning in reader.warnings() {
                report(warning, "warning: ", &mut findings.warnings)?;
            }
            if findings.games.is_multiple_of(GAMES_PER_TICK) {
                bar.set_position(findings.games);
            }
        }
        bar.finish_and_clear();

        let CheckResults { games, ok, .. } = findings;
        if json {
            output::json(&findings)?;
        } else if is_check {
            output::line(format!("{}, {} legal", counted(games, "game"), grouped(ok)))?;
        }
        ensure!(games > 0, "{name} holds no games");
        ensure!(ok == games, "{name}: faulty games: {} of {games}", games - ok);
        Ok(())
    }
}
