//! `saltus best`: the best move.

use anyhow::{Context, Result, ensure};
use saltus::engine::{Engine, Evaluation, Level, Report, Settings, Variation};
use serde_json::{Value, json};

use super::flags::{EngineFlags, SearchFlags};
use super::position::{PositionFlags, picture};
use super::{output, progress};

/// A solved peg game can have a line of millions.
const MOVES_SHOWN: usize = 24;

/// Find the best move; with no limit, think for one second
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus best phutball --moves \"h11 h9\"
  saltus best checkers --position W:WK19,K23:B12,K28 --time 5s --threads 2
  saltus best checkers --searchmoves 9-13 11-15 --depth 10
  saltus best pegs --file examples/pegs/tower.toml --json")]
pub struct Args {
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    search: SearchFlags,
    /// How many of the best moves to find
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Settings::MAX_MULTIPV as i64))]
    multipv: u16,
    /// How well to play, from 0 (at random) to 6, such as 1.4
    #[arg(long, value_name = "N", default_value_t = Level::FULL)]
    level: Level,
    /// Decides the errors of a level below 6
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Search only these moves, with spaces between them
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    searchmoves: Vec<String>,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let board = self.position.board()?;
        let mut limits = self.search.limits();
        let mut settings = self.engine.settings(Some(board.variant().kind()))?;
        settings.multipv = self.multipv.into();
        (settings.level, settings.seed) = (self.level, self.seed);
        let only = self.searchmoves.iter().flat_map(|it| it.split([' ', ',', '\t', '\n']));
        let only = only.filter(|it| !it.is_empty()).map(|text| board.parse_move(text));
        let only = only.collect::<Result<Vec<_>, _>>().context("--searchmoves")?;
        ensure!(only.is_empty() == self.searchmoves.is_empty(), "--searchmoves needs a move");
        settings.fit_table_to(limits);
        let mut engine = Engine::new(settings)?;
        if !json {
            output::line(picture(&board))?;
        }
        if board.outcome().is_none() {
            limits = progress::watch("solving", |control| {
                engine.prepare_within(&board, limits, control)
            })?;
        }
        limits = self.level.limits_or_usual(limits);
        let control = progress::interruptible();
        let (mut printed, mut deepest) = (Ok(()), 0);
        let mut heading = "\ndepth        score         nodes  seconds  line\n";
        let mut print = |report: &Report, variations: &[Variation]| {
            let rows = variations.iter().filter(|it| !json && !it.moves.is_empty());
            rows.map(|variation| row(report, variation))
                .try_for_each(|row| output::line(std::mem::take(&mut heading).to_owned() + &row))
        };
        let report = engine.search_among(&board, &only, limits, &control, |report| {
            deepest = report.depth;
            if printed.is_ok() {
                printed = print(report, report.variations()).inspect_err(|_| control.stop());
            }
        })?;
        printed?;
        // A depth that was cut short may still have reached some lines.
        let unfinished = report.variations().iter().filter(|it| it.depth > deepest);
        print(&report, &Vec::from_iter(unfinished.cloned()))?;
        if json { output::json(&to_json(&report)) } else { conclude(&report, !only.is_empty()) }
    }
}

fn to_json(report: &Report) -> Value {
    let line = |variation: &Variation| {
        json!({
            "move": variation.moves.first(),
            "score": variation.evaluation.score(),
            "win_in": variation.win_in,
            "pv": variation.moves,
            "depth": variation.depth,
        })
    };
    let mut answer = line(report.best());
    answer["exact"] = json!(report.exact);
    answer["unchecked"] = json!(report.unchecked);
    answer["nodes"] = json!(report.nodes);
    answer["seconds"] = json!(report.elapsed.as_secs_f64());
    answer["lines"] = report.variations().iter().map(line).collect();
    answer
}

fn row(report: &Report, variation: &Variation) -> String {
    let shown = &variation.moves[..variation.moves.len().min(MOVES_SHOWN)];
    format!(
        "{:>5} {:>12} {:>13} {:>8.3}  {}{}",
        variation.depth,
        variation.evaluation,
        output::grouped(report.nodes),
        report.elapsed.as_secs_f64(),
        shown.join(" "),
        if shown.len() < variation.moves.len() { " ..." } else { "" },
    )
}

fn conclude(report: &Report, is_limited: bool) -> Result<()> {
    let Some(best_move) = report.best_move() else { return Ok(()) };
    let worth = report.best().evaluation;
    let verdict = match worth {
        _ if report.exact => format!("{worth}, proven"),
        Evaluation::Table(_) => format!("a {worth}, but for the 80-ply rule"),
        _ if worth.is_proven() => format!("{worth} or sooner, proven"),
        _ => format!("{worth}, an estimate from depth {}", report.depth),
    };
    let doubt = if report.unchecked { format!("; {}", Report::UNCHECKED) } else { String::new() };
    let among = if is_limited { " of those given" } else { "" };
    output::line(format!("\nBest move{among}: {best_move} ({verdict}{doubt})"))
}
