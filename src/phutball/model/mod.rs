//! The learned part of Phutball play: what a position is worth, and which moves deserve a search.

mod file;
pub(super) mod policy;
pub(super) mod value;
mod view;

use std::fmt;
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

pub(super) use view::View;

/// The width of the value net's one hidden layer.
pub(crate) const HIDDEN: usize = 64;

// The file format fixes these. Computed, they send an optimising rustc into a query cycle.
pub(crate) const VALUE_FEATURES: usize = 2520;
pub(crate) const POLICY_FEATURES: usize = 7275;
const _: () = assert!(VALUE_FEATURES == value::FEATURES && POLICY_FEATURES == policy::FEATURES);

/// What 1.0 is stored as, in every weight.
pub(crate) const ONE: i32 = 256;

/// A score of this much puts the odds of winning at e to 1.
pub(crate) const SCORE_PER_LOGIT: i32 = 300;

/// The index of a weight, or of a row of weights.
pub(crate) type Feature = u16;

/// The features of one move, whose weights add up to its logit.
pub(crate) type MoveFeatures = [Feature; 8];

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Weights {
    pub(crate) input: [[i16; HIDDEN]; VALUE_FEATURES],
    pub(crate) output: [i16; HIDDEN],
    pub(crate) policy: [i16; POLICY_FEATURES],
}

impl Weights {
    pub(crate) fn zeroes() -> Box<Self> {
        Box::new(Self::zeroed())
    }
}

/// Trained weights. The default is the set that is built in; clones share them.
#[derive(Clone, PartialEq, Eq)]
pub struct Model(Arc<Weights>);

impl Model {
    pub(crate) fn new(weights: Box<Weights>) -> Self {
        Self(weights.into())
    }

    /// Values a position by the rows within reach alone, and favours no move.
    pub(crate) fn untrained() -> Self {
        Self::new(Weights::zeroes())
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> &Weights {
        &self.0
    }
}

impl Default for Model {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Model> = LazyLock::new(|| {
            Model::read(&include_bytes!("weights.bin")[..]).expect("the built-in weights are sound")
        });
        BUILT_IN.clone()
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Model({:08x})", self.checksum())
    }
}
