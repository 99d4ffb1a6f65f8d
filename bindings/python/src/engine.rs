//! `saltus.Engine`, and its reports.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use saltus::engine::{self, Endgames, GameKind, Report, SettingError, Settings, Variation};
use saltus::runtime::{Control, Limits};

use crate::board::{self, Board};
use crate::convert::{self, Keywords, Object, Remade, object, texts, within};
use crate::failure::{Failure, Result, refusal};
use crate::job::{self, Callback, Stream};

/// Finds the best move in any of the games, and remembers what it has searched.
///
/// The settings are `level` (0 to 6), `hash` (megabytes), `threads`, `multipv`, `seed`, `endgames`
/// (a folder, "auto" or None), `book` (a file or None) and `weights` (a file).
#[pyclass(module = "saltus", frozen)]
pub struct Engine {
    shared: Shared,
    /// A copy, which can be read while the engine is busy, and the keywords that made it.
    settings: Mutex<(Settings, Vec<(String, String)>)>,
    /// Stops the last analysis.
    analysis: Mutex<Control>,
}

/// An engine for which threads take turns.
#[derive(Clone)]
pub struct Shared(Arc<Mutex<engine::Engine>>);

impl Shared {
    pub fn take_turn(&self, control: &Control) -> Result<MutexGuard<'_, engine::Engine>> {
        loop {
            match self.0.try_lock() {
                Ok(engine) => return Ok(engine),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(_) if control.is_stopped() => return Err(refusal("the engine was stopped")),
                Err(_) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One search, as it was asked for.
struct Question {
    board: engine::Board,
    limits: Limits,
    multipv: usize,
    among: Option<Vec<engine::Move>>,
}

impl Question {
    fn answer(
        self,
        engine: &Shared,
        control: &Control,
        on_depth: impl FnMut(&Report),
    ) -> Result<Report> {
        let mut engine = engine.take_turn(control)?;
        let limits = self.prepare(&mut engine, control)?;
        Ok(match &self.among {
            Some(moves) => engine.search_among(&self.board, moves, limits, control, on_depth)?,
            None => engine.search(&self.board, limits, control, on_depth)?,
        })
    }

    /// Returns the limits that are left.
    fn prepare(&self, engine: &mut engine::Engine, control: &Control) -> Result<Limits> {
        engine.set("multipv", &self.multipv.to_string())?;
        let is_over = self.board.outcome().is_some();
        Ok(if is_over {
            self.limits
        } else {
            engine.prepare_within(&self.board, self.limits, control)?
        })
    }
}

impl Engine {
    pub fn settings(&self) -> Settings {
        lock(&self.settings).0.clone()
    }

    /// What a match calls it.
    pub fn name(&self) -> String {
        let given = lock(&self.settings).1.clone();
        given
            .iter()
            .fold("saltus".to_owned(), |words, (name, value)| format!("{words} {name}={value}"))
    }

    /// The engine for new work, which ends any analysis.
    pub fn claim(&self) -> Shared {
        lock(&self.analysis).stop();
        self.shared.clone()
    }

    fn question(
        &self,
        board: PyRef<Board>,
        limits: Limits,
        multipv: Option<i128>,
        root_moves: Option<&Object>,
    ) -> Result<Question> {
        let multipv = multipv.map(|lines| within("multipv", lines, 1..=Settings::MAX_MULTIPV));
        let among = root_moves.map(|moves| -> Result<Vec<_>> {
            let moves = convert::list("root_moves", moves)?;
            let moves =
                moves.iter().map(|mv| board::parse(&board.0, mv)).collect::<Result<Vec<_>>>()?;
            if moves.is_empty() { Err(refusal("root_moves has no move")) } else { Ok(moves) }
        });
        let multipv = multipv.transpose()?.unwrap_or(self.settings().multipv);
        Ok(Question { board: board.0.clone(), limits, multipv, among: among.transpose()? })
    }

    fn limits_or_usual(&self, limits: Limits) -> Limits {
        self.settings().level.limits_or_usual(limits)
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (**settings))]
    pub fn new(py: Python, settings: Option<&Keywords>) -> Result<Self> {
        let mut usual = Settings::default();
        let mut idle = usual.clone();
        (usual.endgames, idle.hash_mb) = (Endgames::Automatic, 0);
        let shared = Shared(Arc::new(engine::Engine::new(idle)?.into()));
        let engine =
            Self { shared, settings: (usual, Vec::new()).into(), analysis: Mutex::default() };
        engine.configure(py, settings).map(|()| engine)
    }

    /// Changes settings. A refusal changes none of them.
    #[pyo3(signature = (**settings))]
    fn configure(&self, py: Python, settings: Option<&Keywords>) -> Result<()> {
        let mut changes = Vec::new();
        for (name, value) in settings.into_iter().flatten() {
            let name = convert::text(&name)?;
            if !value.is_none() || name == "endgames" || name == "book" {
                changes.push((name, convert::text(&value)?));
            }
        }
        let shared = self.claim();
        job::run(py, None, |control, _| {
            let (mut engine, mut settings) = (shared.take_turn(control)?, self.settings());
            for (name, value) in &changes {
                settings.set(name, value).map_err(|error| match error {
                    SettingError::Unknown(_) => PyTypeError::new_err(error.to_string()).into(),
                    _ => Failure::from(error),
                })?;
            }
            engine.configure(settings.clone())?;
            let (current, given) = &mut *lock(&self.settings);
            *current = settings;
            given.retain(|old| changes.iter().all(|new| new.0 != old.0));
            given.extend(changes);
            Ok(())
        })
    }

    /// Each setting, as text.
    #[getter(settings)]
    fn settings_by_name<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let settings = self.settings().list(GameKind::Checkers).into_iter();
        Ok(settings.map(|setting| (setting.name, setting.value)).into_py_dict(py)?)
    }

    /// Forgets earlier searches, so that the next does not depend on them.
    fn new_game(&self, py: Python) -> Result<()> {
        let shared = self.claim();
        job::run(py, None, |control, _| {
            shared.take_turn(control).map(|mut engine| engine.new_game())
        })
    }

    /// The best move, or the `multipv` best, among `root_moves` if those are given.
    ///
    /// It thinks until a limit is reached or the result is proven, and with no limit for about a
    /// second. `progress` is given a `Report` as each depth is finished.
    #[pyo3(signature = (board, *, time = None, depth = None, nodes = None, multipv = None, root_moves = None, progress = None))]
    fn search<'py>(
        &self,
        board: PyRef<'py, Board>,
        time: Option<&Object>,
        depth: Option<i128>,
        nodes: Option<i128>,
        multipv: Option<i128>,
        root_moves: Option<&Object>,
        progress: Option<&Object>,
    ) -> Result<Object<'py>> {
        let (py, game) = (board.py(), board.0.variant().kind());
        let limits = self.limits_or_usual(convert::limits(time, depth, nodes)?);
        let progress = Callback::of(progress)?;
        let (question, shared) = (self.question(board, limits, multipv, root_moves)?, self.claim());
        let found = job::run(py, None, |control, caller| {
            question.answer(&shared, control, |found| {
                let found = found.clone();
                progress.post(&caller, move |py| report(py, &found, game));
            })
        })?;
        report(py, &found, game)
    }

    /// As `search`, for a move in a game: against `time` it uses the opening book, and is quick
    /// when there is only one move.
    #[pyo3(signature = (board, *, time = None, depth = None, nodes = None))]
    fn play<'py>(
        &self,
        board: PyRef<'py, Board>,
        time: Option<&Object>,
        depth: Option<i128>,
        nodes: Option<i128>,
    ) -> Result<Object<'py>> {
        let (py, game) = (board.py(), board.0.variant().kind());
        let limits = self.limits_or_usual(convert::limits(time, depth, nodes)?);
        let (question, shared) = (self.question(board, limits, Some(1), None)?, self.claim());
        let found = job::run(py, None, |control, _| {
            let mut engine = shared.take_turn(control)?;
            let limits = question.prepare(&mut engine, control)?;
            Ok(engine.choose(&question.board, limits, control, |_| ())?)
        })?;
        report(py, &found, game)
    }

    /// As `search`, but in the background, and with no limit unless one is given. Iterate for a
    /// `Report` at each depth. It ends when it is stopped or dropped, or the engine is used again.
    #[pyo3(signature = (board, *, time = None, depth = None, nodes = None, multipv = None, root_moves = None))]
    fn analysis(
        &self,
        board: PyRef<Board>,
        time: Option<&Object>,
        depth: Option<i128>,
        nodes: Option<i128>,
        multipv: Option<i128>,
        root_moves: Option<&Object>,
    ) -> Result<Analysis> {
        let (game, limits) = (board.0.variant().kind(), convert::limits(time, depth, nodes)?);
        let (question, shared) = (self.question(board, limits, multipv, root_moves)?, self.claim());
        let reports = Stream::start(move |control, reports| {
            let mut last = None;
            let found = question.answer(&shared, control, |found| {
                last = Some(found.variations().to_vec());
                let _ = reports.try_send(Ok(found.clone()));
            })?;
            // A depth that was cut short may have changed the answer.
            if last.as_deref() != Some(found.variations()) {
                let _ = reports.send(Ok(found));
            }
            Ok(())
        })?;
        *lock(&self.analysis) = reports.control.clone();
        Ok(Analysis { control: reports.control.clone(), reports: reports.into(), game })
    }

    fn __repr__(&self) -> String {
        let given = &lock(&self.settings).1;
        format!(
            "Engine({})",
            Vec::from_iter(given.iter().map(|(name, value)| format!("{name}={value:?}")))
                .join(", ")
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Remade<'py>> {
        let given = lock(&self.settings).1.clone();
        convert::remade(py.get_type::<Self>().into_any(), &given.into_py_dict(py)?)
    }
}

/// A search in the background, which yields a `Report` as each depth is finished.
#[pyclass(module = "saltus", frozen)]
pub struct Analysis {
    reports: Mutex<Stream<Report>>,
    control: Control,
    game: GameKind,
}

#[pymethods]
impl Analysis {
    /// Ends the search, from any thread. What it has found can still be read.
    fn stop(&self) {
        self.control.stop();
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        let mut reports = self
            .reports
            .try_lock()
            .map_err(|_| refusal("another thread is reading this analysis"))?;
        reports.next(py)?.map(|found| report(py, &found, self.game)).transpose()
    }

    fn __enter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, _exception: &Object) {
        self.stop();
    }
}

pub fn variation<'py>(py: Python<'py>, line: &Variation, game: GameKind) -> Result<Object<'py>> {
    Ok(object!(py, results.Variation {
        pv: texts(&line.moves),
        score: line.evaluation.score(),
        win_in: line.win_in,
        chance: line.evaluation.chance(game),
        evaluation: line.evaluation.to_string(),
        depth: line.depth,
    }))
}

fn report<'py>(py: Python<'py>, found: &Report, game: GameKind) -> Result<Object<'py>> {
    let (best, lines) =
        (found.best(), found.variations().iter().map(|line| variation(py, line, game)));
    Ok(object!(py, results.Report {
        pv: texts(&best.moves),
        score: best.evaluation.score(),
        win_in: best.win_in,
        chance: best.evaluation.chance(game),
        evaluation: best.evaluation.to_string(),
        depth: found.depth,
        nodes: found.nodes,
        seconds: found.elapsed.as_secs_f64(),
        exact: found.exact,
        unchecked: found.unchecked,
        lines: lines.collect::<Result<Vec<_>>>()?,
    }))
}
