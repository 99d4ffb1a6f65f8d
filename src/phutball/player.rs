//! Phutball, with what the search knows about it.

use super::{Model, Phutball};

/// The rules of [`Phutball`], and the weights to search them with.
pub(crate) struct Player<const WORDS: usize = 7> {
    pub(crate) rules: Phutball<WORDS>,
    pub(crate) model: Model,
}
