//! The library's errors as Python's exceptions.

use std::path::Path;
use std::{fmt, io};

use pyo3::exceptions::{PyMemoryError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use saltus::engine::{self, SettingError};
use saltus::game::NotationError;
use saltus::perft::CountError;
use saltus::phutball::solver::VerifyError;
use saltus::record::{Cause, ReadError, RefusedMove};
use saltus::{OutOfMemory, arena, learning, pegs};

pyo3::import_exception!(saltus.errors, AmbiguousMoveError);
pyo3::import_exception!(saltus.errors, IllegalMoveError);
pyo3::import_exception!(saltus.errors, InvalidMoveError);
pyo3::import_exception!(saltus.errors, ProofError);
pyo3::import_exception!(saltus.errors, RecordError);

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception. `?` makes one of any error, with or without the interpreter.
pub struct Failure(PyErr);

/// A `ValueError`.
pub fn refusal(cause: impl fmt::Display) -> Failure {
    Failure(PyValueError::new_err(cause.to_string()))
}

/// A `TypeError` that says what was `wanted` in place of `value`.
pub fn wrong_type(wanted: &str, value: &Bound<PyAny>) -> Failure {
    let name = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    Failure(PyTypeError::new_err(format!("{wanted}, not {name}")))
}

/// The same as Python's own `open` would raise.
pub fn about_file(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| match error.raw_os_error() {
        Some(_) => {
            Failure(io::Error::new(error.kind(), format!("{}: {error}", path.display())).into())
        }
        None => refusal(format!("{}: {error}", path.display())),
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(anyhow::Error::new(error).downcast().unwrap_or_else(|error| {
            let message = format!("{error:#}");
            let cause = error.chain().find_map(|cause| exception(cause, &message));
            cause.unwrap_or_else(|| PyValueError::new_err(message))
        }))
    }
}

/// The exception for an error, unless that is a plain `ValueError`.
fn exception(error: &(dyn std::error::Error + 'static), message: &str) -> Option<PyErr> {
    let text = message.to_owned();
    // A transparent error does not give what it wraps as its source.
    macro_rules! wrapping {
        ($($variant:path),*) => {$(
            if let Some($variant(inner)) = error.downcast_ref() {
                return exception(inner, message);
            }
        )*};
    }
    wrapping!(engine::Error::Notation, engine::Error::Memory, engine::Error::Pegs);
    wrapping!(engine::Error::Endgames, engine::Error::Setting, CountError::Memory);
    wrapping!(arena::Error::Engine, learning::Error::Engine, Cause::Move);
    if let Some(RefusedMove { cause, .. }) = error.downcast_ref() {
        return exception(cause, message);
    }
    if let Some(SettingError::File { cause, .. }) = error.downcast_ref() {
        return exception(&**cause, message);
    }
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(NotationError::MalformedMove { .. }), _) => {
            return Some(InvalidMoveError::new_err(text));
        }
        (Some(NotationError::AmbiguousMove { .. }), _) => {
            return Some(AmbiguousMoveError::new_err(text));
        }
        (Some(NotationError::IllegalMove { .. }), _)
        | (_, Some(learning::Error::IllegalAction { .. })) => {
            return Some(IllegalMoveError::new_err(text));
        }
        (_, Some(learning::Error::TooManyGames)) => return Some(PyMemoryError::new_err(text)),
        _ => {}
    }
    if let Some(error) = error.downcast_ref::<io::Error>().filter(|it| it.raw_os_error().is_some())
    {
        Some(io::Error::new(error.kind(), text).into())
    } else if matches!(error.downcast_ref(), Some(arena::Error::Launch { .. })) {
        Some(PyOSError::new_err(text))
    } else if error.is::<OutOfMemory>()
        || matches!(error.downcast_ref(), Some(pegs::Error::TooLarge { .. }))
    {
        Some(PyMemoryError::new_err(text))
    } else if error.is::<ReadError>() {
        Some(RecordError::new_err(text))
    } else {
        error.is::<VerifyError>().then(|| ProofError::new_err(text))
    }
}
