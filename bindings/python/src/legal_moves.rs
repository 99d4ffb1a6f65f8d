//! `Board.legal_moves`: a list in effect, though a Phutball position can have billions of moves.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice};
use saltus::engine::Board;
use saltus::perft::{self, Counting};
use saltus::runtime::{Control, usable_memory};

use crate::convert::{Object, Remade};
use crate::failure::{Result, refusal};
use crate::job::{self, Stream};

/// More moves than this are found only as they are asked for.
const LISTED: usize = 4096;
/// About what a long jump takes as a Python string.
const BYTES_PER_MOVE: u64 = 256;
/// The most that `repr` shows.
const SHOWN: usize = 40;

/// The moves of one position, as a sequence that later play does not change.
#[pyclass(module = "saltus", frozen, sequence)]
pub struct LegalMoves {
    listed: Vec<String>,
    /// The position, if it has more moves than those.
    crowded: Option<Box<Board>>,
}

fn for_each(
    board: &Board,
    control: &Control,
    mut visit: impl FnMut(String) -> ControlFlow<()>,
) -> Result<()> {
    Ok(board.for_each_move(Counting::Paths, 0, control, &mut visit)?)
}

impl LegalMoves {
    pub fn of(board: &Board) -> Result<Self> {
        static NEVER_STOPPED: LazyLock<Control> = LazyLock::new(Control::default);
        let mut listed = Vec::with_capacity(16);
        for_each(board, &NEVER_STOPPED, |mv| {
            listed.push(mv);
            if listed.len() < LISTED { Continue(()) } else { Break(()) }
        })?;
        let crowded = (listed.len() == LISTED).then(|| board.without_history().into());
        Ok(Self { listed, crowded })
    }

    fn nth(&self, py: Python, index: usize) -> Result<Option<String>> {
        let (None, Some(board)) = (self.listed.get(index), &self.crowded) else {
            return Ok(self.listed.get(index).cloned());
        };
        job::run(py, None, |control, _| {
            let (mut places, mut found) = (0.., None);
            for_each(board, control, |mv| {
                found = Some(mv).filter(|_| places.next() == Some(index));
                if found.is_none() { Continue(()) } else { Break(()) }
            })?;
            Ok(found)
        })
    }
}

#[pymethods]
impl LegalMoves {
    /// How many there are, which may be more than `len` can say.
    fn count(&self, py: Python) -> Result<u128> {
        let Some(board) = &self.crowded else { return Ok(self.listed.len() as u128) };
        job::run(py, None, |control, _| {
            Ok(board.perft(1, perft::Options::default(), control)?.nodes)
        })
    }

    /// The place of a move.
    fn index(this: &Bound<Self>, r#move: &Object) -> Result<usize> {
        Ok(this.py().import("operator")?.call_method1("indexOf", (this, r#move))?.extract()?)
    }

    fn __len__(&self, py: Python) -> Result<usize> {
        let count = self.count(py)?;
        // `list` asks this first, and would go on until the system ended the interpreter.
        if self.crowded.is_some() && count > u128::from(usable_memory() / BYTES_PER_MOVE) {
            let cause = format!("{count} moves are too many for a list: iterate, or use count()");
            return Err(PyMemoryError::new_err(cause).into());
        }
        Ok(count as usize)
    }

    fn __bool__(&self) -> bool {
        !self.listed.is_empty()
    }

    fn __contains__(&self, mv: &Object) -> bool {
        let Ok(text) = mv.extract::<&str>() else { return false };
        let is_named = |board: &Board| board.parse_move(text).is_ok_and(|mv| mv == *text);
        self.crowded.as_deref().map_or_else(|| self.listed.iter().any(|mv| mv == text), is_named)
    }

    fn __getitem__<'py>(&self, py: Python<'py>, index: &Object<'py>) -> Result<Object<'py>> {
        if let Ok(slice) = index.cast::<PySlice>() {
            let range = slice.indices(self.count(py)?.try_into().unwrap_or(isize::MAX))?;
            if range.slicelength > 0 && range.start.max(range.stop - 1) >= LISTED as isize {
                return Err(refusal(format!(
                    "a slice takes from the first {LISTED} moves: iterate for more"
                )));
            }
            let places =
                (0..range.slicelength as isize).map(|step| range.start + step * range.step);
            return Ok(PyList::new(py, places.map(|at| &self.listed[at as usize]))?.into_any());
        }
        let index = match index.extract::<isize>()? {
            ahead @ 0.. => Some(ahead as usize),
            back => usize::try_from(self.count(py)?)?.checked_add_signed(back),
        };
        let mv = index.map(|index| self.nth(py, index)).transpose()?.flatten();
        Ok(mv
            .ok_or_else(|| PyIndexError::new_err("there are not so many legal moves"))?
            .into_bound_py_any(py)?)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let Some(board) = self.crowded.clone() else {
            return Ok(PyList::new(py, &self.listed)?.try_iter()?.into_any());
        };
        let moves = Stream::start(move |control, moves| {
            for_each(&board, control, |mv| moves.send(Ok(mv)).map_or(Break(()), Continue))
        });
        Ok(ManyMoves(moves?).into_bound_py_any(py)?)
    }

    fn __eq__(&self, other: &Object) -> Result<bool> {
        let Ok(other) = other.cast::<Self>().map(Bound::get) else {
            return Ok(self.crowded.is_none() && PyList::new(other.py(), &self.listed)?.eq(other)?);
        };
        let position = |moves: &Self| moves.crowded.as_ref().map(|board| board.position());
        Ok(self.listed == other.listed && position(self) == position(other))
    }

    /// It is pickled and copied as a list.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Result<Remade<'py>> {
        let list = this.py().get_type::<PyList>().into_any();
        Ok((list.clone(), (list.call1((this,))?,).into_pyobject(this.py())?))
    }

    fn __repr__(&self) -> String {
        let (shown, rest) = self.listed.split_at(self.listed.len().min(SHOWN));
        format!("<LegalMoves ({}{})>", shown.join(", "), if rest.is_empty() { "" } else { ", ..." })
    }
}

#[pyclass(module = "saltus")]
struct ManyMoves(Stream<String>);

#[pymethods]
impl ManyMoves {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> Result<Option<String>> {
        self.0.next(py)
    }
}
