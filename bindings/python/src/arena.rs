//! Matches, their openings, and Python functions as engines.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use saltus::arena::{EngineSpec, Entrant, Model, Plan, Sprt};
use saltus::engine::{self, Agent, Move, Settings};
use saltus::openings::{BOOKS, OpeningSet};
use saltus::protocol::{Server, Watchdog};
use saltus::runtime::Limits;

use crate::board::{self, Board};
use crate::convert::{self, Keywords, Object, object, within};
use crate::engine::Engine;
use crate::failure::{Failure, Result, refusal, wrong_type};
use crate::job::{self, Callback, Stream};
use crate::records;

fn ask(function: &Object, board: &engine::Board) -> Result<Move> {
    board::parse(board, &function.call1((Board(board.clone()),))?)
}

fn settings_with(agent: Agent) -> Settings {
    let mut settings = Settings::default();
    (settings.hash_mb, settings.agent) = (0, Some(agent));
    settings
}

/// Speaks UGI on standard input and output, with `function` to choose the moves.
#[pyfunction]
#[pyo3(signature = (function, game, **options))]
pub fn serve_ugi(function: &Object, game: &Object, options: Option<&Keywords>) -> Result<()> {
    let server = Server::Ugi(Board::of(game, options)?.variant());
    // Not a job, since nothing can stop a read of standard input.
    let mut questions = Stream::start(move |_, questions| {
        let questions = questions.clone();
        let agent = Agent::new(move |board| {
            let (reply, answer) = mpsc::channel();
            questions.send(Ok((board.clone(), reply))).ok()?;
            answer.recv().ok()
        });
        Ok(server.run(settings_with(agent), io::stdin().lock(), io::stdout())?)
    })?;
    while let Some((board, reply)) = questions.next(function.py())? {
        match ask(function, &board) {
            Ok(mv) => drop(reply.send(mv)),
            Err(failure) => {
                // The server is left waiting, or it would cover the fault with a move of its own.
                std::mem::forget(reply);
                return Err(failure);
            }
        }
    }
    Ok(())
}

enum Player {
    Spec(EngineSpec),
    Engine(Settings),
    Function(Arc<Py<PyAny>>),
}

impl Player {
    /// With the name that it goes by, unless a spec is to give that.
    fn of(player: &Object) -> Result<(Option<String>, Self)> {
        Ok(if let Ok(engine) = player.cast::<Engine>() {
            (Some(engine.get().name()), Self::Engine(engine.get().settings()))
        } else if player.is_callable() {
            let name =
                player.getattr("__name__").or_else(|_| player.get_type().getattr("__name__"))?;
            (Some(convert::text(&name)?), Self::Function(player.clone().unbind().into()))
        } else if player.is_instance_of::<PyString>() {
            (None, Self::Spec(convert::text(player)?.parse()?))
        } else {
            let wanted =
                |_| wrong_type("an engine is a level, an Engine, a function or a spec", player);
            (
                None,
                Self::Spec(format!("level={}", player.extract::<f64>().map_err(wanted)?).parse()?),
            )
        })
    }

    fn spec(&self) -> Option<&EngineSpec> {
        if let Self::Spec(spec) = self { Some(spec) } else { None }
    }
}

fn players(engines: &Object) -> Result<Vec<(Option<String>, Player)>> {
    match engines.cast::<PyDict>() {
        Ok(named) => named
            .items()
            .extract::<Vec<(String, Object)>>()?
            .into_iter()
            .map(|(name, player)| Ok((Some(name), Player::of(&player)?.1)))
            .collect(),
        Err(_) => convert::list("engines", engines)?.iter().map(Player::of).collect(),
    }
}

fn entrants(
    players: Vec<(Option<String>, Player)>,
    game: engine::GameKind,
    limits: Limits,
    caller: &job::Caller,
) -> Result<Vec<Entrant>> {
    let specs = Vec::from_iter(players.iter().filter_map(|(_, player)| player.spec().cloned()));
    let limits = match (limits == Limits::default(), specs.iter().any(EngineSpec::is_outside)) {
        (false, _) => limits,
        (true, false) => Limits::nodes(20_000),
        (true, true) => Limits::time(Duration::from_millis(100)),
    };
    let (mut of_specs, mut names) =
        (EngineSpec::entrants(&specs, game, limits)?.into_iter(), HashSet::new());
    let entrants = players.into_iter().filter_map(|(name, player)| {
        let mut entrant = match player {
            Player::Spec(_) => of_specs.next()?,
            Player::Engine(settings) => Entrant::built_in("", settings, limits),
            Player::Function(function) => {
                let caller = caller.clone();
                let agent = Agent::new(move |board| {
                    let (function, board) = (function.clone(), board.clone());
                    caller.ask(move |py| ask(function.bind(py), &board))
                });
                Entrant::built_in("", settings_with(agent), limits)
            }
        };
        let name = name.unwrap_or(entrant.name);
        let mut numbered =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        entrant.name = numbered.find(|name| names.insert(name.clone()))?;
        Some(entrant)
    });
    Ok(entrants.collect())
}

/// Plays `games` games between each two engines, each opening with both colours.
///
/// An engine is a level, an `Engine`, a function from a board to a move, or a spec as for
/// `saltus match --engine`. A dict names them. With no limit a move has 20,000 nodes, or 100 ms if
/// there is an outside engine. `clock` is like "10+0.1", `openings` are boards to start from, and
/// `sprt=(0, 10)` ends the match once it is clear which of those the first engine's lead is.
#[pyfunction(name = "match")]
#[pyo3(signature = (game, engines, games = 10, *, time = None, depth = None, nodes = None, clock = None, openings = None, max_plies = None, sprt = None, seed = 1, concurrency = 1, progress = None, **options))]
pub fn play_match<'py>(
    game: &Object<'py>,
    engines: &Object,
    games: i128,
    time: Option<&Object>,
    depth: Option<i128>,
    nodes: Option<i128>,
    clock: Option<&str>,
    openings: Option<&Object>,
    max_plies: Option<i128>,
    sprt: Option<[f64; 2]>,
    seed: i128,
    concurrency: i128,
    progress: Option<&Object>,
    options: Option<&Keywords>,
) -> Result<Object<'py>> {
    let (py, start, players) = (game.py(), Board::of(game, options)?, players(engines)?);
    let limits = Limits {
        clock: clock.map(str::parse).transpose()?,
        ..convert::limits(time, depth, nodes)?
    };
    let mut plan = Plan::new(start.variant(), Vec::new(), within("games", games, 1..=u32::MAX)?);
    match (openings, start.unusual_start().is_some() || !start.played().is_empty()) {
        (Some(_), true) => {
            return Err(refusal("give openings or a position to start from, not both"));
        }
        (Some(boards), _) => {
            let boards = convert::list("openings", boards)?.into_iter();
            let boards = boards.map(|board| Ok(Board::take(board.extract().map_err(PyErr::from)?)));
            plan.set_openings(&boards.collect::<Result<Vec<_>>>()?)?
        }
        (None, true) => plan.set_openings(std::slice::from_ref(&start))?,
        (None, false) => {}
    }
    if let Some(plies) = max_plies {
        plan.adjudication.max_plies = Some(within("max_plies", plies, 1..=u32::MAX)?);
    }
    plan.sprt = sprt.map(|[elo0, elo1]| Sprt::new(elo0, elo1, Model::Normalized)).transpose()?;
    (plan.seed, plan.concurrency) =
        (convert::seed(seed)?, convert::thread_count("concurrency", concurrency)?);
    if cfg!(unix)
        && players.iter().filter_map(|(_, player)| player.spec()).any(EngineSpec::is_outside)
    {
        let (program, arguments): (OsString, Vec<OsString>) =
            py.import("saltus.command")?.call_method0("itself")?.extract()?;
        let mut command = Command::new(program);
        command.args(arguments).arg("watchdog");
        plan.watchdog = Some(Watchdog::start(command)?);
    }
    let progress = Callback::of(progress)?;
    let (summary, mut played) = job::run(py, None, move |control, caller| {
        plan.entrants = entrants(players, start.variant().kind(), limits, &caller)?;
        let (mut standings, mut played) = (plan.blank_standings()?, Vec::new());
        let warn = |warning: &str| {
            let warning = warning.to_owned();
            caller.post(|py| {
                Ok(py.import("warnings")?.call_method1("warn", (warning,)).map(drop)?)
            });
        };
        plan.resume(&mut standings, control, &warn, &mut |game, so_far| {
            let (done, total) = (so_far.games(), so_far.scheduled());
            progress.post(&caller, move |py| job::progress(py, done, Some(total)));
            played.push((game.result.game, game.record.clone()));
            Ok::<_, Failure>(())
        })?;
        Ok((standings.to_json(false), played))
    })?;
    played.sort_by_key(|&(number, _)| number);
    let played = played.iter().map(|(_, record)| records::to_python(py, record));
    let summary = convert::from_json(py, &summary)?;
    let field = |name| summary.get_item(name);
    Ok(object!(py, results.MatchResult {
        wins: field("wins")?,
        losses: field("losses")?,
        draws: field("draws")?,
        elo: field("elo")?,
        elo_interval: field("elo_interval")?,
        records: played.collect::<Result<Vec<_>>>()?,
        details: &summary,
    }))
}

/// The openings of a built-in book, such as "three-move", each as the board after it.
#[pyfunction]
pub fn openings(book: &str) -> Result<Vec<Board>> {
    let names = || Vec::from_iter(BOOKS.iter().map(|book| book.name)).join(", ");
    let book = OpeningSet::named(book)
        .ok_or_else(|| refusal(format!("the books are {}, not {book:?}", names())))?;
    let is_checkers = book.game == engine::GameKind::Checkers;
    let variant = if is_checkers { engine::Variant::Checkers } else { engine::Variant::phutball() };
    book.openings().iter().map(|opening| Ok(Board(opening.board(&variant)?))).collect()
}
