//! The shape of the net, which play holds in integers and training in floating point.
//!
//! The inputs' rows are summed. Each sum is clipped to 0..=1 and multiplied by a partner, so that
//! one unit can ask for two things at once. Two narrow clipped layers and the output follow.

use bytemuck::Zeroable;

use super::features::{CONTEXTS, PHASES, ROWS, SETS};

/// How many sums the inputs feed.
pub(crate) const SUMS: usize = 2 * PRODUCTS;
pub(crate) const PRODUCTS: usize = 128;
pub(crate) const NARROW: usize = 16;
pub(crate) const WIDE: usize = 32;
pub(crate) const PARTS: usize = 6;

/// For each of [`Layers::parts`], what 1.0 is stored as, and the largest weight that is allowed.
/// Within these limits only the sums of inputs could overflow, and those wrap.
pub(crate) const SCALES: [(f32, f32); PARTS] =
    [(2048.0, 1.98), (8192.0, 3.0), (64.0, 1.0), (4096.0, 1.8), (1024.0, 16.0), (2048.0, 1.98)];

#[derive(Clone, PartialEq, Eq, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Layers<T> {
    /// By set, then phase, then row.
    pub(crate) inputs: [[T; SUMS]; SETS * PHASES * ROWS],
    pub(crate) narrow: [[[T; PRODUCTS]; NARROW]; PHASES],
    /// A row for each narrow unit, and then the bias.
    pub(crate) wide: [[[T; WIDE]; NARROW + 1]; PHASES],
    /// The output reads the wide units and then the narrow ones.
    pub(crate) output: [[T; WIDE + NARROW]; PHASES],
    /// The narrow layer's bias.
    pub(crate) contexts: [[T; NARROW]; CONTEXTS],
}

impl<T: Zeroable> Layers<T> {
    pub(crate) fn zeroes() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Every weight, in the order of the file.
    pub(crate) fn parts(&self) -> [&[T]; PARTS] {
        let (pieces, steps) = self.inputs.split_at(PHASES * ROWS);
        [
            pieces.as_flattened(),
            self.contexts.as_flattened(),
            self.narrow.as_flattened().as_flattened(),
            self.wide.as_flattened().as_flattened(),
            self.output.as_flattened(),
            steps.as_flattened(),
        ]
    }

    pub(crate) fn parts_mut(&mut self) -> [&mut [T]; PARTS] {
        let (pieces, steps) = self.inputs.split_at_mut(PHASES * ROWS);
        [
            pieces.as_flattened_mut(),
            self.contexts.as_flattened_mut(),
            self.narrow.as_flattened_mut().as_flattened_mut(),
            self.wide.as_flattened_mut().as_flattened_mut(),
            self.output.as_flattened_mut(),
            steps.as_flattened_mut(),
        ]
    }
}
