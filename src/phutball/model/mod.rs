//! The learned part of Phutball play: what a position is worth, and which moves deserve a search.

mod anchors;
mod file;
mod layers;
pub(super) mod policy;
mod prospects;
mod value;
mod view;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub(super) use anchors::{Anchors, Changes};
pub(super) use layers::Context;
pub(crate) use layers::{Feature, HIDDEN, Layers, MOVE_UNITS, MoveFeatures, NARROW};
pub(super) use view::View;

/// What 1.0 is stored as, in every weight.
pub(crate) const ONE: i32 = 256;

/// A score of this much puts the odds of winning at e to 1.
pub(crate) const SCORE_PER_LOGIT: i32 = 300;

/// Trained weights. The default is the set that is built in; clones share them.
#[derive(Clone)]
pub struct Weights {
    layers: Arc<Layers<i16>>,
    /// The checksum of a file of version 1, by which saved matches know it.
    stored_checksum: Option<u32>,
}

impl Weights {
    pub(crate) fn new(layers: Box<Layers<i16>>) -> Self {
        Self { layers: layers.into(), stored_checksum: None }
    }

    /// Values a position by the rows within reach alone, and favours no move.
    pub(crate) fn untrained() -> Self {
        Self::new(Layers::zeroes())
    }

    /// The weaker weights of the levels. They never change, so that a level keeps its rating.
    pub(crate) fn of_levels() -> Self {
        static WEIGHTS: LazyLock<Weights> =
            LazyLock::new(|| built_in(include_bytes!("levels.bin")));
        WEIGHTS.clone()
    }

    #[inline(always)]
    pub(crate) fn layers(&self) -> &Layers<i16> {
        &self.layers
    }
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.layers == other.layers
    }
}

impl Eq for Weights {}

impl Default for Weights {
    fn default() -> Self {
        static WEIGHTS: LazyLock<Weights> =
            LazyLock::new(|| built_in(include_bytes!("weights.bin")));
        WEIGHTS.clone()
    }
}

fn built_in(file: &[u8]) -> Weights {
    Weights::read(file).expect("the built-in weights are sound")
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Weights({:08x})", self.checksum())
    }
}
