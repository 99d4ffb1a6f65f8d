//! Arguments on their way in, and results on their way out.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use saltus::engine::Move;
use saltus::game::Outcome;
use saltus::record::Record;
use saltus::runtime::{Limits, MAX_THREADS, parse_duration};
use saltus::search::MAX_DEPTH;

use crate::failure::{Result, about_file, refusal, wrong_type};

/// As for a position that the command reads.
const MAX_FILE_MB: u64 = 1024;
/// In all the lists of one argument.
const MAX_ITEMS: usize = 5_000_000;

/// Any Python value.
pub type Object<'py> = Bound<'py, PyAny>;
/// What `__reduce__` returns.
pub type Remade<'py> = (Object<'py>, Bound<'py, PyTuple>);
/// The `**keywords` of a call.
pub type Keywords<'py> = Bound<'py, PyDict>;

/// An instance of a dataclass, such as `object!(py, results.Progress { done: 1, total: 2 })`.
macro_rules! object {
    ($py:expr, $module:ident.$class:ident { $($field:tt: $value:expr),* $(,)? }) => {{
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(pyo3::intern!($py, stringify!($field)), $value)?;)*
        static CLASS: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        let module = concat!("saltus.", stringify!($module));
        CLASS.import($py, module, stringify!($class))?.call((), Some(&fields))?
    }};
}
pub(crate) use object;

/// Whole numbers arrive as `i128`, so that a refusal can give the argument's name and range.
pub fn within<T>(name: &str, number: i128, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    T::try_from(number).ok().filter(|it| range.contains(it)).ok_or_else(|| {
        refusal(format!("{name} is from {} to {}, not {number}", range.start(), range.end()))
    })
}

pub fn thread_count(name: &str, threads: i128) -> Result<usize> {
    within(name, threads, 1..=MAX_THREADS)
}

pub fn megabytes(name: &str, megabytes: i128) -> Result<usize> {
    within(name, megabytes, 0..=1 << 20)
}

/// The bytes of `memory=`, which is in megabytes.
pub fn bytes(memory: Option<i128>, usual: u64) -> Result<u64> {
    memory.map_or(Ok(usual), |memory| Ok((megabytes("memory", memory)? as u64) << 20))
}

pub fn seed(seed: i128) -> Result<u64> {
    within("seed", seed, 0..=u64::MAX)
}

/// `time` is seconds, a `timedelta`, or text such as `200ms`.
pub fn limits(time: Option<&Object>, depth: Option<i128>, nodes: Option<i128>) -> Result<Limits> {
    let duration = |time: &Object| -> Result<Duration> {
        let text = text(time)?;
        let duration = time.extract().or_else(|_| parse_duration(&text));
        duration.map_err(|cause| refusal(format!("time cannot be {text}: {cause}")))
    };
    Ok(Limits {
        time: time.map(duration).transpose()?,
        depth: depth.map(|depth| within("depth", depth, 1..=MAX_DEPTH)).transpose()?,
        nodes: nodes.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()?,
        clock: None,
    })
}

/// Reads the lists of one argument, up to a number of items in all. PyO3's own conversion trusts
/// `len`, and so aborts on `range(10**12)`.
#[derive(Default)]
pub struct Lists {
    items: usize,
}

impl Lists {
    pub fn read<'py>(&mut self, name: &str, list: &Object<'py>) -> Result<Vec<Object<'py>>> {
        let items = list.try_iter().ok().filter(|_| !list.is_instance_of::<PyString>());
        let items = items.ok_or_else(|| wrong_type(&format!("{name} is a list"), list))?;
        list.py().check_signals()?;
        let counted = items.map(|item| {
            self.items += 1;
            if self.items > MAX_ITEMS {
                return Err(refusal(format!(
                    "{name} has more than the limit of {MAX_ITEMS} items"
                )));
            }
            Ok(item?)
        });
        counted.collect()
    }

    pub fn numbers(&mut self, name: &str, list: &Object) -> Result<Vec<i64>> {
        self.read(name, list)?.iter().map(|item| number(name, item)).collect()
    }

    pub fn rows(&mut self, name: &str, rows: &Object) -> Result<Vec<Vec<i64>>> {
        let each = format!("each of the {name}");
        self.read(name, rows)?.iter().map(|row| self.numbers(&each, row)).collect()
    }
}

pub fn list<'py>(name: &str, list: &Object<'py>) -> Result<Vec<Object<'py>>> {
    Lists::default().read(name, list)
}

pub fn number(name: &str, number: &Object) -> Result<i64> {
    let whole =
        number.extract().map_err(|_| wrong_type(&format!("{name} takes whole numbers"), number))?;
    within(name, whole, i64::MIN..=i64::MAX)
}

/// What Python's `str` gives.
pub fn text(value: &Object) -> Result<String> {
    Ok(value.str()?.to_str()?.to_owned())
}

/// A string itself, or the text of the file that a `Path` names.
pub fn text_or_file(name: &str, value: &Object) -> Result<String> {
    if value.is_instance_of::<PyString>() {
        let text = text(value)?;
        // Such a name can pass for a formula of one variable.
        if text.contains(['.', '/']) && Path::new(&text).is_file() {
            return Err(refusal(format!("{text:?} names a file: give pathlib.Path({text:?})")));
        }
        return Ok(text);
    }
    let path: PathBuf =
        value.extract().map_err(|_| wrong_type(&format!("{name} is text or a Path"), value))?;
    let read = || saltus::text::read_within(std::fs::File::open(&path)?, MAX_FILE_MB);
    value.py().detach(read).map_err(about_file(&path))
}

pub fn texts(moves: &[Move]) -> Vec<&str> {
    moves.iter().map(Move::as_str).collect()
}

/// How to pickle an object that `class(**keywords)` makes again.
pub fn remade<'py>(class: Object<'py>, keywords: &Bound<'py, PyDict>) -> Result<Remade<'py>> {
    let partial = class.py().import("functools")?.getattr("partial")?;
    Ok((partial.call((class,), Some(keywords))?, PyTuple::empty(partial.py())))
}

/// Dicts and lists, as the command's `--json` would give.
pub fn from_json<'py>(py: Python<'py>, value: &impl serde::Serialize) -> Result<Object<'py>> {
    Ok(py.import("json")?.call_method1("loads", (serde_json::to_string(value)?,))?)
}

/// As a record spells it.
pub fn result_text(outcome: Option<Outcome>) -> String {
    let mut record = Record::default();
    record.set_result(outcome);
    record.tag("Result").unwrap_or_default().to_owned()
}
