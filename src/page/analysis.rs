//! The engine's moves, and its live analysis.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::job::Job;
use super::picture::Shape;
use super::refusal::{Refusal, Result};
use crate::engine::{
    Board, Engine, Evaluation, Level, Move, Report, Settings, UnknownLevel, Variation,
};
use crate::runtime::{Clock, Limits};

const UNTIMED_MOVE: Duration = Duration::from_secs(1);
const LONGEST_SEARCH: Duration = Duration::from_secs(600);
const THREAT_TIME: Duration = Duration::from_millis(200);
const MAX_LINES: usize = 5;
/// How many moves of a line get a shape, to be drawn.
const MOVES_DRAWN: usize = 4;

#[derive(Deserialize)]
pub(super) struct Turn {
    game: Game,
    level: usize,
    seed: u64,
    /// The milliseconds left on the mover's clock, and those added after each move.
    clock: Option<[u32; 2]>,
}

#[derive(Serialize)]
pub(super) struct Choice {
    text: String,
    doubt: Option<&'static str>,
}

fn doubt(report: &Report) -> Option<&'static str> {
    report.unchecked.then_some(Report::UNCHECKED)
}

pub(super) fn choose_move(turn: Turn, job: &Job) -> Result<Choice> {
    let level = Level::new(turn.level).ok_or(UnknownLevel)?;
    let mut limits = Limits::time(UNTIMED_MOVE);
    if let Some(clock) = turn.clock {
        let [remaining, increment] = clock.map(|ms| Duration::from_millis(ms.into()));
        limits.clock = Some(Clock { remaining, increment, moves_to_go: None });
        limits.time = Some(LONGEST_SEARCH);
    }
    let mut settings = Settings { level, seed: turn.seed, ..job.settings.clone() };
    settings.fit_table_to(limits);
    let mut engine = Engine::new(settings)?;
    let board = turn.game.board()?;
    if level == Level::FULL {
        limits = engine.prepare_within(&board, limits, job.control)?;
    }
    let report = engine.choose(&board, limits, job.control, |_| ())?;
    let text = report.best_move().ok_or_else(|| Refusal::new("the game is over"))?;
    Ok(Choice { text: text.to_owned(), doubt: doubt(&report) })
}

#[derive(Deserialize)]
pub(super) struct Study {
    game: Game,
    lines: usize,
    seconds: u64,
    threat: bool,
}

#[derive(Serialize)]
pub(super) struct Analysis {
    depth: u32,
    nodes: u64,
    seconds: f64,
    exact: bool,
    doubt: Option<&'static str>,
    lines: Vec<Line>,
    /// What the opponent would do if the mover could pass.
    threat: Option<Line>,
    /// Every move of a checkers ending that the tables cover, best first.
    table: Option<Vec<TableRow>>,
}

#[derive(Clone, Serialize)]
struct TableRow {
    #[serde(flatten)]
    shape: Shape,
    /// For the player of the move.
    result: &'static str,
    plies: Option<u64>,
}

/// Its values are for the first player, whoever is to move.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    win_in: Option<i64>,
    /// The evaluation in words.
    worth: String,
    chance: f64,
    depth: u32,
    moves: Vec<Move>,
    shapes: Vec<Shape>,
}

pub(super) fn analyse(study: Study, job: &Job) -> Result<Analysis> {
    let board = study.game.board()?;
    let multipv = study.lines.min(MAX_LINES);
    let mut engine = Engine::new(Settings { multipv, ..job.settings.clone() })?;
    let limits = Limits::time(Duration::from_secs(study.seconds).min(LONGEST_SEARCH));
    let limits = engine.prepare_within(&board, limits, job.control)?;
    let threat = if study.threat { threat(&board, job)? } else { None };
    let table = engine.tables().and_then(|tables| board.table_moves(tables));
    let table = table.map(|moves| Vec::from_iter(moves.iter().filter_map(table_row)));
    let describe = |report: &Report| Analysis {
        depth: report.depth,
        nodes: report.nodes,
        seconds: report.elapsed.as_secs_f64(),
        exact: report.exact,
        doubt: doubt(report),
        lines: report.variations().iter().filter_map(|found| Line::new(&board, found)).collect(),
        threat: threat.clone(),
        table: table.clone(),
    };
    let announce = |report: &Report| job.send(&describe(report));
    Ok(describe(&engine.search(&board, limits, job.control, announce)?))
}

fn table_row(known: &Variation) -> Option<TableRow> {
    let result = match known.evaluation {
        Evaluation::Draw => "draw",
        other if other.score() > 0 => "win",
        _ => "loss",
    };
    let plies = known.win_in.map(i64::unsigned_abs);
    Some(TableRow { shape: Shape::of(known.moves.first()?), result, plies })
}

fn threat(board: &Board, job: &Job) -> Result<Option<Line>> {
    if board.outcome().is_some() {
        return Ok(None);
    }
    let passed = board.passed()?;
    let mut settings = job.settings.clone();
    settings.fit_table_to(Limits::time(THREAT_TIME));
    let mut engine = Engine::new(settings)?;
    let limits = engine.prepare_within(&passed, Limits::time(THREAT_TIME), job.control)?;
    let report = engine.search(&passed, limits, job.control, |_| ())?;
    Ok(Line::new(&passed, report.best()))
}

impl Line {
    /// None if the game is over.
    fn new(board: &Board, found: &Variation) -> Option<Self> {
        let evaluation = found.evaluation.turned_for(board.side_to_move());
        (!found.moves.is_empty()).then(|| Self {
            win_in: evaluation.win_in(),
            worth: evaluation.naming_sides(board),
            chance: evaluation.chance(board.variant().kind()),
            depth: found.depth,
            moves: found.moves.clone(),
            shapes: found.moves.iter().take(MOVES_DRAWN).map(Shape::of).collect(),
        })
    }
}
