//! `saltus solve pegs`, and what it shares with `saltus solve pebbles`.

mod common;
mod pebbles;
mod report;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::flags::OverwriteFlag;
use super::position::{RecordFlags, Recorded};
use super::{UsageError, input, output, progress};
pub use common::read_game;
use common::{Common, unless_stopped};
pub use pebbles::Args as PebbleArgs;
use report::SolvedJson;
use saltus::engine::{self, Variant};
use saltus::game::Notation;
use saltus::pegs::{Pegs, Position, Solution, SolveOptions, Solver, Stop};
use saltus::store::FileKind;

/// Solve a k-peg game exactly: the result, the distance and the line of best play
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    saltus solve pegs --file examples/pegs/tower.toml\n  \
    saltus solve pegs --file examples/pegs/tower.toml --all --save tower.table\n  \
    saltus solve pegs --load tower.table --position 3,2,1,0,0")]
pub struct Args {
    /// The game's TOML, or a file of recorded games; `-` is standard input
    #[arg(long, value_name = "PATH", required_unless_present = "load")]
    file: Option<PathBuf>,
    #[command(flatten)]
    record: RecordFlags,
    /// The disks on each peg, such as 1,1,0 [default: the start]
    #[arg(long, value_name = "COUNTS", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    common: Common,
    /// Solve every position, and count the wins, losses and draws
    #[arg(long)]
    all: bool,
    /// Solve the one-player game: a shortest way to the goal
    #[arg(long, conflicts_with_all = ["all", "save", "csv", "load"])]
    solo: bool,
    /// Which positions to solve
    #[arg(long, value_enum, default_value_t, conflicts_with = "load")]
    solver: SolverName,
    /// Save the solved table
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    /// Answer from a saved table instead of solving
    #[arg(long, value_name = "PATH")]
    load: Option<PathBuf>,
    /// Export the solved table as CSV; - prints it instead of the answer
    #[arg(long, value_name = "PATH")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum SolverName {
    /// Whichever suits the game
    #[default]
    Auto,
    /// Every way to put the disks on the pegs
    Dense,
    /// Only those that play can reach
    Reachable,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        if self.all && self.solver == SolverName::Reachable {
            bail!(UsageError(
                "--all counts every position, so it cannot use --solver reachable".into()
            ));
        }
        if self.prints_csv() && json {
            bail!(UsageError("--csv - and --json both need standard output".into()));
        }
        let mut outputs = self.overwrite.outputs(self.file.iter().chain(&self.load));
        let table = outputs.claim_any(self.save.as_deref(), FileKind::PegTable)?;
        let csv = self.csv.as_deref().filter(|_| !self.prints_csv());
        let csv = outputs.claim_any(csv, FileKind::PegCsv)?;
        let started = Instant::now();
        let (game, recorded) = self.read_file()?;
        let (solution, position) = match (&self.load, game) {
            (Some(path), game) => {
                let solution = self.load(path, game.as_ref())?;
                let position = self.position(solution.game(), recorded)?;
                (solution, position)
            }
            (None, Some(game)) => {
                let position = self.position(&game, recorded)?;
                if self.solo {
                    let solve = |control: &_| game.solve_solo(&position, &self.options(), control);
                    let path = unless_stopped(progress::watch("solving", solve))?;
                    return report::print_solo(position.to_string(), path, started, json);
                }
                let solved = progress::watch("solving", |control| {
                    Solution::solve(&game, &position, &self.options(), control)
                });
                match unless_stopped(solved)? {
                    Ok(solution) => (solution, position),
                    Err(stop) => {
                        self.explain(&game, stop);
                        return SolvedJson::unknown(position.to_string(), stop, started)
                            .print(json);
                    }
                }
            }
            (None, None) => bail!(UsageError("give --file or --load".to_owned())),
        };
        let value = solution.value(&position).with_context(|| {
            format!(
                "the table holds only the positions reachable from where it was solved, and \
                 {position} is not one; solve from it, or save a table with --all"
            )
        })?;
        let (text, line, states) =
            (position.to_string(), solution.line(&position), solution.states());
        let mut report = SolvedJson::new(text, value, line, solution.solver(), states, started);
        report.tally = self.all.then(|| solution.tally());
        // The answer is still worth printing if the disk is full.
        let written = progress::watch("writing", |control| {
            table.map_or(Ok(()), |mut file| file.write(|out| solution.save(out, control)))?;
            csv.map_or(Ok(()), |mut file| file.write(|out| solution.write_csv(out, control)))
        });
        if self.prints_csv() {
            let print = |control: &_| output::stream(|out| solution.write_csv(out, control));
            written?;
            return progress::watch("writing", print);
        }
        report.print(json)?;
        Ok(written?)
    }

    fn prints_csv(&self) -> bool {
        self.csv.as_ref().is_some_and(|path| path == "-")
    }

    /// The game in `--file`. A record also gives the position to start from.
    fn read_file(&self) -> Result<(Option<Pegs>, Option<Position>)> {
        let Some(path) = &self.file else { return Ok((None, None)) };
        let (Variant::Pegs(game), contents) = self.record.read_pegs(path)? else {
            bail!("it is not a peg game")
        };
        let recorded = match contents {
            Some(Recorded::Game(board, _)) if let engine::Position::Pegs(at) = board.position() => {
                Some(at)
            }
            _ => None,
        };
        Ok((Some(game.rules().clone()), recorded))
    }

    fn options(&self) -> SolveOptions {
        let mut options = self.common.options();
        options.solver = match self.solver {
            SolverName::Auto => self.all.then_some(Solver::Dense),
            SolverName::Dense => Some(Solver::Dense),
            SolverName::Reachable => Some(Solver::Reachable),
        };
        options
    }

    fn position(&self, game: &Pegs, recorded: Option<Position>) -> Result<Position> {
        let first = match (&self.position, recorded) {
            (Some(_), Some(_)) => {
                bail!(UsageError("give --position or a recorded game, not both".into()))
            }
            (Some(text), None) => game.parse_position(text)?,
            (None, recorded) => recorded.unwrap_or_else(|| game.start()),
        };
        self.common.play(game, first, |position, text| game.parse_move(position, text))
    }

    fn load(&self, path: &Path, game: Option<&Pegs>) -> Result<Solution> {
        let (name, file) = (input::name(path), input::open(path)?);
        let solution =
            progress::watch("loading", |control| Solution::load(file, &self.options(), control))
                .with_context(|| format!("cannot load {name}"))?;
        ensure!(
            game.is_none_or(|game| game == solution.game()),
            "{name} is a table of another game"
        );
        ensure!(
            !self.all || solution.solver() == Solver::Dense,
            "{name} holds only reachable positions, so it cannot answer --all"
        );
        Ok(solution)
    }

    fn explain(&self, game: &Pegs, stop: Stop) {
        if stop == Stop::Memory {
            let positions = game.positions();
            output::note(format!("out of memory (see --hash); the game has {positions} positions"));
        }
        for path in self.save.iter().chain(&self.csv).filter(|path| *path != "-") {
            output::note(format!("{} was not written", path.display()));
        }
    }
}
