//! The engine's moves, and its live analysis.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::game::PageGame;
use super::job::Job;
use super::picture::shape;
use super::refusal::{Refusal, Result};
use crate::engine::{
    Board, Engine, Error, Evaluation, Level, Report, Settings, UnknownLevel, Variation,
};
use crate::runtime::{Clock, Control, Limits, Stop};

const LONGEST_SEARCH: Duration = Duration::from_secs(600);
const THREAT_TIME: Duration = Duration::from_millis(200);
const MAX_LINES: usize = 5;
const ENGINES_KEPT: usize = 4;
const HANDOVER_POLL: Duration = Duration::from_millis(2);
/// How many moves of a line get a shape, to be drawn.
const MOVES_DRAWN: usize = 4;

#[derive(Deserialize)]
pub(super) struct TurnRequest {
    game: PageGame,
    level: f64,
    seed: u64,
    /// The milliseconds left on the mover's clock, and those added after each move.
    clock: Option<[u32; 2]>,
}

fn doubt(report: &Report) -> Option<&'static str> {
    report.unchecked.then_some(Report::UNCHECKED)
}

pub(super) fn choose_move(turn: TurnRequest, job: &Job) -> Result<Value> {
    let level = Level::new(turn.level).ok_or(UnknownLevel)?;
    let mut limits = level.limits_or_usual(Limits::default());
    if let Some(clock) = turn.clock {
        let [remaining, increment] = clock.map(|ms| Duration::from_millis(ms.into()));
        limits = Limits {
            time: Some(LONGEST_SEARCH),
            ..Limits::clock(Clock::new(remaining, increment))
        };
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
    Ok(json!({ "text": text, "doubt": doubt(&report) }))
}

#[derive(Deserialize)]
pub(super) struct Study {
    /// The same for all the requests of one view of one tab, of which only the last is wanted.
    #[serde(default)]
    asker: u64,
    game: PageGame,
    lines: usize,
    seconds: u64,
    threat: bool,
}

/// An engine, by who asks it and under which rules.
type Analyst = (String, Arc<Mutex<Engine>>);

/// The engines that analysed last, newest last, so that a step through a game finds a warm table.
#[derive(Default)]
pub(super) struct Analysts(Mutex<Vec<Analyst>>);

impl Analysts {
    fn engine(&self, key: String, settings: &Settings) -> Result<Arc<Mutex<Engine>>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let engine = match kept.iter().position(|(other, _)| *other == key) {
            Some(place) => kept.remove(place).1,
            None => Arc::new(Mutex::new(Engine::new(settings.clone())?)),
        };
        if kept.len() == ENGINES_KEPT {
            kept.remove(0);
        }
        kept.push((key, Arc::clone(&engine)));
        Ok(engine)
    }
}

/// Waits for the search that the asker has just abandoned, unless this one is abandoned too.
fn when_free<'a>(engine: &'a Mutex<Engine>, control: &Control) -> Result<MutexGuard<'a, Engine>> {
    while !control.is_stopped() {
        match engine.try_lock() {
            Ok(engine) => return Ok(engine),
            Err(TryLockError::Poisoned(engine)) => return Ok(engine.into_inner()),
            Err(TryLockError::WouldBlock) => std::thread::sleep(HANDOVER_POLL),
        }
    }
    Err(Stop::Interrupted.into())
}

pub(super) fn analyse(study: Study, analysts: &Analysts, job: &Job) -> Result<Value> {
    let board = study.game.board()?;
    let engine = analysts.engine(format!("{} {:?}", study.asker, board.variant()), job.settings)?;
    let mut engine = when_free(&engine, job.control)?;
    engine.configure(Settings { multipv: study.lines.min(MAX_LINES), ..job.settings.clone() })?;
    let limits = Limits::time(Duration::from_secs(study.seconds).min(LONGEST_SEARCH));
    let limits = engine.prepare_within(&board, limits, job.control)?;
    let threat = if study.threat { threat(&board, job)? } else { None };
    let table = engine.tables().and_then(|tables| board.table_moves(tables));
    engine.tables().map(|tables| tables.check()).transpose().map_err(Error::from)?;
    let table = table.map(|moves| Vec::from_iter(moves.iter().filter_map(table_row)));
    let describe = |report: &Report| {
        json!({
            "depth": report.depth,
            "nodes": report.nodes,
            "seconds": report.elapsed.as_secs_f64(),
            "exact": report.exact,
            "doubt": doubt(report),
            "lines": Vec::from_iter(report.variations().iter().filter_map(|it| line(&board, it))),
            "threat": threat,
            "table": table,
        })
    };
    let announce = |report: &Report| (job.on_progress)(describe(report).to_string());
    Ok(describe(&engine.search(&board, limits, job.control, announce)?))
}

/// A move of a checkers ending that the tables cover, with its result for whoever plays it.
fn table_row(known: &Variation) -> Option<Value> {
    let mut row = shape(known.moves.first()?);
    let result = match known.evaluation {
        Evaluation::Draw => "draw",
        other if other.score() > 0 => "win",
        _ => "loss",
    };
    row["result"] = json!(result);
    row["plies"] = json!(known.win_in.map(i64::unsigned_abs));
    Some(row)
}

/// What the opponent would do if the mover could pass.
fn threat(board: &Board, job: &Job) -> Result<Option<Value>> {
    if board.outcome().is_some() {
        return Ok(None);
    }
    let passed = board.passed()?;
    let mut settings = job.settings.clone();
    settings.fit_table_to(Limits::time(THREAT_TIME));
    let mut engine = Engine::new(settings)?;
    let limits = engine.prepare_within(&passed, Limits::time(THREAT_TIME), job.control)?;
    let report = engine.search(&passed, limits, job.control, |_| ())?;
    Ok(line(&passed, report.best()))
}

/// Its values are for the first player, whoever is to move. None if the game is over.
fn line(board: &Board, found: &Variation) -> Option<Value> {
    let evaluation = found.evaluation.turned_for(board.side_to_move());
    (!found.moves.is_empty()).then(|| {
        json!({
            "winIn": evaluation.win_in(),
            "worth": evaluation.naming_sides(board),
            "chance": evaluation.chance(board.variant().kind()),
            "depth": found.depth,
            "moves": found.moves,
            "shapes": Vec::from_iter(found.moves.iter().take(MOVES_DRAWN).map(shape)),
        })
    })
}
