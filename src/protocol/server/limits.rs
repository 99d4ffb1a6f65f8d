//! Reads the limits of a search as a client sends them.

use std::time::Duration;

use crate::text::excerpt;

/// Reads the number that a limit is given. Casts from it saturate, so any size is safe.
pub(super) fn number(name: &str, text: &str) -> Result<f64, String> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| format!("`{name}` takes a number, not `{}`", excerpt(text)))
}

/// A negative time is none at all.
pub(super) fn duration(seconds: f64) -> Duration {
    const LONGEST: f64 = 1e9;
    Duration::from_secs_f64(seconds.clamp(0.0, LONGEST))
}
