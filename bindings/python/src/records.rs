//! Between the library's records and the dataclasses of `saltus.records`.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use saltus::engine::{self, load::Loader};
use saltus::record::{self, Line, Note, ReadError, Record};

use crate::board::Board;
use crate::convert::{self, Lists, Object, object, within};
use crate::failure::{Result, about_file, refusal, wrong_type};

/// As deep as a file may nest its variations.
const MAX_NESTING: usize = 100;
/// As many tags as a file may give a game.
const MAX_TAGS: usize = 1000;

/// Yields `(record, warnings)` for each game, with no record if the game is at fault.
#[pyclass(module = "saltus._native")]
pub struct Reader(Mutex<record::Reader<Box<dyn Read + Send>>>);

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python, source: &Object, like: Option<PyRef<Board>>, skip_i: bool) -> Result<Self> {
        let mut loader = Loader::default();
        (loader.variant, loader.skips_i) = (like.map(|board| board.0.variant()), skip_i);
        let (input, path): (Box<dyn Read + Send>, PathBuf) = match source.cast::<PyBytes>() {
            Ok(bytes) => (Box::new(Cursor::new(bytes.as_bytes().to_vec())), "the text".into()),
            Err(_) => {
                let path: PathBuf = source.extract()?;
                (Box::new(py.detach(|| File::open(&path)).map_err(about_file(&path))?), path)
            }
        };
        Ok(Self(py.detach(|| loader.games(input)).map_err(about_file(&path))?.into()))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(
        &mut self,
        py: Python<'py>,
    ) -> Result<Option<(Option<Object<'py>>, Vec<String>)>> {
        let reader = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let record = match py.detach(|| reader.next()) {
            None => return Ok(None),
            Some(Err(ReadError::Game(fault))) => return Ok(Some((None, vec![fault.to_string()]))),
            Some(read) => read?,
        };
        let replaced = record.tags().filter(|&(name, value)| {
            !value.trim().is_empty() && record.tag(name) != Some(value.trim())
        });
        let replaced = replaced.map(|(name, value)| {
            format!(
                "game {}: the {name} tag is given again, so {value:?} is dropped",
                reader.games()
            )
        });
        let warnings = reader.warnings().iter().map(ToString::to_string).chain(replaced).collect();
        Ok(Some((Some(to_python(py, &record)?), warnings)))
    }
}

/// The record of a board's rules and first position.
#[pyfunction]
pub fn blank_record<'py>(py: Python<'py>, board: PyRef<Board>) -> Result<Object<'py>> {
    to_python(py, &board.0.blank_record())
}

/// The board that a record's headers set up.
#[pyfunction]
pub fn record_start(record: &Object) -> Result<Board> {
    Ok(Board(engine::Board::before(&with_headers(record)?)?))
}

/// What a record's headers say of its result, in the usual spelling.
#[pyfunction]
pub fn record_result(record: &Object) -> Result<String> {
    Ok(convert::result_text(with_headers(record)?.result()))
}

/// A record as PDN.
#[pyfunction]
pub fn record_text(record: &Object) -> Result<String> {
    Ok(from_python(record)?.to_string())
}

pub fn to_python<'py>(py: Python<'py>, record: &Record) -> Result<Object<'py>> {
    let headers = PyDict::new(py);
    for (name, value) in record.tags() {
        headers.set_item(name, record.tag(name).unwrap_or(value))?;
    }
    Ok(
        object!(py, records.Record { headers: headers, main_line: line_to_python(py, &record.main_line)? }),
    )
}

fn line_to_python<'py>(py: Python<'py>, line: &Line) -> Result<Object<'py>> {
    let note = |note: &Note| match note {
        Note::Comment(text) => Ok(text.into_bound_py_any(py)?),
        Note::Glyph(number) => Ok(number.into_bound_py_any(py)?),
        Note::Variation(line) => line_to_python(py, line),
    };
    let plies = line.plies.iter().map(|ply| {
        let notes = ply.notes.iter().map(note).collect::<Result<Vec<_>>>()?;
        Ok(object!(py, records.Ply { move: &ply.text, mark: &ply.mark, notes: notes }))
    });
    Ok(
        object!(py, records.Line { plies: plies.collect::<Result<Vec<_>>>()?, comments: &line.comments }),
    )
}

pub fn from_python(record: &Object) -> Result<Record> {
    let mut converted = with_headers(record)?;
    converted.main_line =
        line_from_python(&record.getattr("main_line")?, 0, &mut Lists::default())?;
    Ok(converted)
}

fn with_headers(record: &Object) -> Result<Record> {
    let headers =
        record.getattr("headers").map_err(|_| wrong_type("a game is a Record", record))?;
    within("the number of headers", headers.len()? as i128, 0..=MAX_TAGS)?;
    let mut converted = Record::default();
    for header in headers.call_method0("items")?.try_iter()? {
        let (name, value): (String, Object) = header?.extract()?;
        converted.set_tag(&name, convert::text(&value)?);
    }
    Ok(converted)
}

fn line_from_python(line: &Object, nesting: usize, lists: &mut Lists) -> Result<Line> {
    if nesting > MAX_NESTING {
        return Err(refusal(format!("variations nest at most {MAX_NESTING} deep")));
    }
    let note = |note: Object, lists: &mut Lists| -> Result<Note> {
        Ok(match note.extract() {
            Ok(number) => Note::Glyph(within("a glyph", number, 0..=u16::MAX)?),
            Err(_) if note.is_instance_of::<PyString>() => Note::Comment(note.extract()?),
            Err(_) if note.hasattr("plies")? => {
                Note::Variation(line_from_python(&note, nesting + 1, lists)?)
            }
            Err(_) => return Err(wrong_type("a note is text, a number or a Line", &note)),
        })
    };
    let mut converted = Line::default();
    let comments = lists.read("comments", &line.getattr("comments")?)?;
    converted.comments = comments.iter().map(convert::text).collect::<Result<_>>()?;
    for (at, ply) in lists.read("plies", &line.getattr("plies")?)?.into_iter().enumerate() {
        converted.push(ply.getattr("move")?.extract::<String>()?, None);
        converted.plies[at].mark = ply.getattr("mark")?.extract()?;
        let notes = lists.read("notes", &ply.getattr("notes")?)?;
        converted.plies[at].notes =
            notes.into_iter().map(|it| note(it, lists)).collect::<Result<_>>()?;
    }
    Ok(converted)
}
