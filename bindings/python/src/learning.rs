//! `saltus.BatchEnv` and `saltus.self_play`: the library's vectors become NumPy's arrays uncopied.

use std::hash::{BuildHasher, RandomState};

use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray1, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use saltus::engine::Settings;
use saltus::game::Side;
use saltus::learning::{Batch, BatchOptions, Environment, SelfPlay, Shape, Step};
use saltus::runtime::{Control, Limits};

use crate::board::{self, Board};
use crate::convert::{self, Keywords, Object, object, within};
use crate::engine::Engine;
use crate::failure::{Result, refusal, wrong_type};
use crate::job;

/// For an engine that is given by its level. Its searches are short, and its table is often cleared.
const HASH_MB: usize = 2;

/// The settings of an `Engine`, or of a level.
fn player(name: &str, player: &Object) -> Result<Settings> {
    if let Ok(engine) = player.cast::<Engine>() {
        return Ok(engine.get().settings());
    }
    let level: f64 = player
        .extract()
        .map_err(|_| wrong_type(&format!("{name} is a level or an Engine"), player))?;
    let mut settings = Settings::default();
    settings.hash_mb = HASH_MB;
    settings.set("level", &level.to_string())?;
    Ok(settings)
}

fn environment(
    game: &Object,
    max_plies: Option<i128>,
    options: Option<&Keywords>,
) -> Result<Environment> {
    let max_plies = max_plies.map(|plies| within("max_plies", plies, 1..=100_000)).transpose()?;
    Ok(Environment::new(&Board::of(game, options)?, max_plies)?)
}

/// So that two workers, or two calls, do not play the same games unless they are told to.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::process::id())
}

fn array<T: Element>(py: Python, values: Vec<T>) -> Bound<PyArray1<T>> {
    PyArray1::from_vec(py, values)
}

fn planes(py: Python, values: Vec<i8>, shape: Shape) -> Result<Object> {
    let axes = [values.len() / shape.values(), shape.rows, shape.columns, shape.planes];
    Ok(array(py, values).reshape(axes)?.into_any())
}

fn masks(py: Python, values: Vec<bool>, shape: Shape) -> Result<Object> {
    let axes = [values.len() / shape.actions, shape.actions];
    Ok(array(py, values).reshape(axes)?.into_any())
}

/// `num_envs` games of Phutball or checkers, which each take one action in a call.
///
/// `game` is a name with its options, or a `Board` to start from. A game that ends starts again in
/// the same step, unless `autoreset` is off. With an `opponent`, a level or an `Engine`, each of
/// your moves is answered within `depth` or `nodes`, and you play `side` (0 or 1), or a side that
/// is drawn for each game.
#[pyclass(module = "saltus")]
pub struct BatchEnv {
    batch: Batch,
    shape: Shape,
    has_opponent: bool,
    is_seeded: bool,
    /// How many games there are.
    #[pyo3(get)]
    num_envs: usize,
}

impl BatchEnv {
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        work: impl FnOnce(&mut Batch, &Control) -> Result<Step> + Send,
    ) -> Result<Object<'py>> {
        let step = if self.has_opponent {
            job::run(py, None, |control, _| work(&mut self.batch, control))?
        } else {
            py.detach(|| work(&mut self.batch, &Control::default()))?
        };
        Ok(object!(py, arrays.Step {
            observations: planes(py, step.observations, self.shape)?,
            masks: masks(py, step.masks, self.shape)?,
            sides: array(py, step.sides),
            rewards: array(py, step.rewards),
            terminated: array(py, step.terminated),
            truncated: array(py, step.truncated),
            final_observations: planes(py, step.final_observations, self.shape)?,
        }))
    }

    fn game(&mut self, index: i128) -> Result<&mut Environment> {
        let missing = || {
            PyIndexError::new_err(format!("there is no game {index} of {}", self.num_envs)).into()
        };
        usize::try_from(index)
            .ok()
            .and_then(|at| self.batch.games().get_mut(at))
            .ok_or_else(missing)
    }
}

fn side_numbered(side: i128) -> Result<Side> {
    Ok([Side::First, Side::Second][within("side", side, 0..=1usize)?])
}

#[pymethods]
impl BatchEnv {
    #[new]
    #[pyo3(signature = (game, num_envs, *, opponent = None, side = None, depth = None, nodes = None, max_plies = None, autoreset = true, **options))]
    fn new(
        game: &Object,
        num_envs: i128,
        opponent: Option<&Object>,
        side: Option<i128>,
        depth: Option<i128>,
        nodes: Option<i128>,
        max_plies: Option<i128>,
        autoreset: bool,
        options: Option<&Keywords>,
    ) -> Result<Self> {
        let limits = convert::limits(None, depth, nodes)?;
        if opponent.is_none() && (side.is_some() || limits != Limits::default()) {
            return Err(refusal("side, depth and nodes are for play against an opponent"));
        }
        let opponent =
            opponent.map(|it| player("opponent", it)).transpose()?.map(|it| (it, limits));
        let (num_envs, has_opponent) =
            (within("num_envs", num_envs, 1..=1 << 30)?, opponent.is_some());
        let how = BatchOptions {
            restarts: autoreset,
            opponent,
            side: side.map(side_numbered).transpose()?,
        };
        let (py, game) = (game.py(), environment(game, max_plies, options)?);
        let shape = game.shape();
        Ok(Self {
            batch: py.detach(|| Batch::new(game, num_envs, how))?,
            shape,
            has_opponent,
            is_seeded: false,
            num_envs,
        })
    }

    /// The rows, columns and planes of one observation.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        (self.shape.rows, self.shape.columns, self.shape.planes)
    }

    /// Actions are numbered from 0 to one less than this.
    #[getter]
    fn num_actions(&self) -> usize {
        self.shape.actions
    }

    /// Starts every game again. The `seed` decides the opponent's play, the sides and `sample`.
    #[pyo3(signature = (seed = None))]
    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<i128>) -> Result<Object<'py>> {
        let is_first = !std::mem::replace(&mut self.is_seeded, true);
        let seed = seed.map(convert::seed).transpose()?.or_else(|| is_first.then(fresh_seed));
        self.advance(py, |batch, control| Ok(batch.reset(seed, control)?))
    }

    /// Takes one action in each game. If any is illegal, no game changes.
    fn step<'py>(&mut self, py: Python<'py>, actions: &Object) -> Result<Object<'py>> {
        let given = py.import("numpy")?.call_method1("asarray", (actions,))?;
        let given = given.cast::<PyUntypedArray>().map_err(PyErr::from)?;
        if given.ndim() != 1 || !matches!(given.dtype().kind(), b'i' | b'u') && !given.is_empty() {
            let (kind, shape) = (given.dtype(), given.shape());
            let cause = format!(
                "actions are one whole number for each game, not {kind} of shape {shape:?}"
            );
            return Err(PyTypeError::new_err(cause).into());
        }
        let actions = given.call_method1("astype", ("int64",))?;
        let actions = actions.extract::<PyReadonlyArray1<i64>>()?;
        let actions = actions.as_slice()?;
        self.advance(py, |batch, control| Ok(batch.step(actions, control)?))
    }

    /// A random legal action for each game.
    fn sample<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        array(py, py.detach(|| self.batch.sample()))
    }

    /// The planes of one game, as either side sees them.
    fn observe<'py>(&mut self, py: Python<'py>, index: i128, side: i128) -> Result<Object<'py>> {
        let mut values = Vec::new();
        self.game(index)?.observe(side_numbered(side)?, &mut values);
        Ok(planes(py, values, self.shape)?.get_item(0)?)
    }

    /// A copy of one game, through its last whole move.
    fn board(&mut self, index: i128) -> Result<Board> {
        Ok(Board(self.game(index)?.board().clone()))
    }

    /// The jump that is under way in one game, if any is.
    fn move_so_far(&mut self, index: i128) -> Result<Option<String>> {
        Ok(self.game(index)?.move_so_far().map(|mv| mv.to_string()))
    }

    /// The actions that remain to make a move in one game.
    fn actions_for(&mut self, index: i128, r#move: &Object) -> Result<Vec<usize>> {
        let game = self.game(index)?;
        let mv = board::parse(game.board(), r#move)?;
        game.actions_for(&mv)
            .ok_or_else(|| refusal(format!("`{mv}` cannot follow the actions so far")))
    }
}

/// Has an engine, or a level, play itself, and gives a sample for each action that it took.
///
/// `game` is a name with its options, or a `Board` to start from. So that games differ, level 1
/// makes the first `opening_plies` moves, which give no samples. The same `seed` gives the same
/// samples, however many games are played at once.
#[pyfunction]
#[pyo3(signature = (game, games, *, engine = None, depth = None, nodes = None, opening_plies = 6, max_plies = None, seed = None, concurrency = 1, progress = None, **options))]
pub fn self_play<'py>(
    game: &Object<'py>,
    games: i128,
    engine: Option<&Object>,
    depth: Option<i128>,
    nodes: Option<i128>,
    opening_plies: i128,
    max_plies: Option<i128>,
    seed: Option<i128>,
    concurrency: i128,
    progress: Option<&Object>,
    options: Option<&Keywords>,
) -> Result<Object<'py>> {
    let (py, game) = (game.py(), environment(game, max_plies, options)?);
    let full = saltus::engine::Level::FULL.number().into_pyobject(py)?.into_any();
    let plan = SelfPlay {
        games: within("games", games, 0..=1 << 30)?,
        settings: player("engine", engine.unwrap_or(&full))?,
        limits: convert::limits(None, depth, nodes)?,
        opening_plies: within("opening_plies", opening_plies, 0..=1000)?,
        seed: seed.map_or_else(|| Ok(fresh_seed()), convert::seed)?,
        concurrency: convert::thread_count("concurrency", concurrency)?,
    };
    let samples = job::run(py, progress, |control, _| Ok(plan.play(&game, control)?))?;
    Ok(object!(py, arrays.Samples {
        positions: planes(py, samples.positions, game.shape())?,
        masks: masks(py, samples.masks, game.shape())?,
        moves: array(py, samples.moves),
        scores: array(py, samples.scores),
        results: array(py, samples.results),
        truncated: array(py, samples.truncated),
        games: array(py, samples.games),
    }))
}
