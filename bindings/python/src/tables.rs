//! `saltus.Tables`.

use std::path::PathBuf;

use pyo3::prelude::*;
use saltus::checkers::Position;
use saltus::checkers::endgame::{self, MAX_PIECES, Wdl};
use saltus::engine::{self, Endgames, GameKind, Settings, Variant};

use crate::board::Board;
use crate::convert::{self, Object, object, within};
use crate::engine::variation;
use crate::failure::{Result, refusal};
use crate::job;

/// The checkers endgame tables of a folder. With no folder, those of the cache, where the tables
/// of four pieces are built on first use.
#[pyclass(module = "saltus", frozen)]
pub struct Tables(endgame::Tables);

pub fn result_name(result: Wdl) -> &'static str {
    match result {
        Wdl::Win => "win",
        Wdl::Draw => "draw",
        Wdl::Loss => "loss",
    }
}

fn position(board: &Board) -> Result<Position> {
    board.0.position().checkers().ok_or_else(|| refusal("the endgame tables are for checkers"))
}

/// Rayon's own pool would not survive a fork, and would take every core.
fn pool(threads: i128) -> Result<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(convert::thread_count("threads", threads)?)
        .build()?)
}

#[pymethods]
impl Tables {
    #[new]
    #[pyo3(signature = (folder = None))]
    fn new(py: Python, folder: Option<PathBuf>) -> Result<Self> {
        let mut settings = Settings::default();
        (settings.hash_mb, settings.endgames) =
            (0, folder.map_or(Endgames::Automatic, Endgames::Folder));
        job::run(py, None, |control, _| {
            let mut engine = engine::Engine::new(settings)?;
            engine.prepare(&engine::Board::start(&Variant::Checkers)?, control)?;
            engine.tables().cloned().map(Self).ok_or_else(|| refusal("the tables were not built"))
        })
    }

    /// Makes the tables through so many pieces that `folder` lacks. A stopped build goes on.
    #[staticmethod]
    #[pyo3(signature = (folder, pieces, *, threads = 1, progress = None))]
    fn build(
        py: Python,
        folder: PathBuf,
        pieces: i128,
        threads: i128,
        progress: Option<&Object>,
    ) -> Result<Self> {
        let (pieces, pool) = (within("pieces", pieces, 2..=MAX_PIECES)?, pool(threads)?);
        job::run(py, progress, |control, _| {
            Ok(Self(pool.install(|| {
                endgame::Tables::build_within(&folder, pieces, u64::MAX, control, &mut |_| ())
            })?))
        })
    }

    /// Every position of up to this many pieces is covered.
    #[getter]
    fn pieces(&self) -> u32 {
        self.0.pieces()
    }

    /// The result for the side to move, which ignores the 80-ply rule and earlier play, or None if
    /// the tables lack the position.
    fn probe<'py>(&self, py: Python<'py>, board: PyRef<Board>) -> Result<Option<Object<'py>>> {
        let position = position(&board)?;
        let (result, plies) = (self.0.result(&position), self.0.plies(&position));
        self.0.check()?;
        result
            .map(|result| {
                Ok(object!(py, results.Probe { result: result_name(result), plies: plies }))
            })
            .transpose()
    }

    /// Every legal move with its value, best first, or None if the tables lack the position.
    fn moves<'py>(&self, py: Python<'py>, board: PyRef<Board>) -> Result<Option<Vec<Object<'py>>>> {
        position(&board)?;
        let lines = board.0.table_moves(&self.0);
        self.0.check()?;
        lines
            .map(|lines| lines.iter().map(|line| variation(py, line, GameKind::Checkers)).collect())
            .transpose()
    }

    /// Checks every entry against the positions one move later, and raises at the first fault.
    #[pyo3(signature = (*, threads = 1, progress = None))]
    fn verify(&self, py: Python, threads: i128, progress: Option<&Object>) -> Result<()> {
        let pool = pool(threads)?;
        job::run(py, progress, |control, _| {
            Ok(pool.install(|| self.0.verify(control)).map(drop)?)
        })
    }

    fn __repr__(&self) -> String {
        format!("<Tables of {} pieces>", self.0.pieces())
    }
}
