//! The shape of the net, which play holds in integers and training in floating point.
//!
//! A position's rows are summed and clipped to 0..=1, which gives its [`Units`]. The value reads
//! those directly and through a narrow layer. A move adds its own rows to a context that the units
//! give, so that the same move can be good in one position and poor in another.

use bytemuck::Zeroable;

use super::ONE;
use crate::runtime::cpu::Cpu;

pub(crate) const HIDDEN: usize = 128;
pub(crate) const NARROW: usize = 32;
pub(crate) const MOVE_UNITS: usize = 32;

// The file format fixes these. Computed, they send an optimising rustc into a query cycle.
pub(crate) const VALUE_FEATURES: usize = 5606;
pub(crate) const POLICY_FEATURES: usize = 8301;
const _: () = assert!(VALUE_FEATURES == super::value::FEATURES);
const _: () = assert!(POLICY_FEATURES == super::policy::FEATURES);

/// The index of a row of weights.
pub(crate) type Feature = u16;

/// The features of one move.
pub(crate) type MoveFeatures = [Feature; 10];

#[derive(Clone, PartialEq, Eq, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Layers<T> {
    pub(crate) input: [[T; HIDDEN]; VALUE_FEATURES],
    pub(crate) direct: [T; HIDDEN],
    pub(crate) narrow: [[T; HIDDEN]; NARROW],
    pub(crate) bias: [T; NARROW],
    pub(crate) value: [T; NARROW],
    pub(crate) context: [[T; HIDDEN]; MOVE_UNITS],
    pub(crate) moves: [[T; MOVE_UNITS]; POLICY_FEATURES],
    pub(crate) logit: [T; MOVE_UNITS],
}

impl<T: Zeroable> Layers<T> {
    pub(crate) fn zeroes() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Every weight, in the order of the file.
    pub(crate) fn parts(&self) -> [&[T]; 8] {
        let Self { input, direct, narrow, bias, value, context, moves, logit } = self;
        let [input, narrow, context] = [&input[..], narrow, context].map(<[_]>::as_flattened);
        [input, direct, narrow, bias, value, context, moves.as_flattened(), logit]
    }

    pub(crate) fn parts_mut(&mut self) -> [&mut [T]; 8] {
        let Self { input, direct, narrow, bias, value, context, moves, logit } = self;
        let [input, narrow, context] =
            [&mut input[..], narrow, context].map(<[_]>::as_flattened_mut);
        [input, direct, narrow, bias, value, context, moves.as_flattened_mut(), logit]
    }
}

/// The first layer's output for one position.
#[repr(align(64))]
pub(super) struct Units([i16; HIDDEN]);

impl Units {
    #[inline(always)]
    pub(super) fn of(mut sums: Sums) -> Self {
        for sum in &mut sums {
            *sum = (*sum).clamp(0, ONE as i16);
        }
        Self(sums)
    }
}

pub(super) type Sums = [i16; HIDDEN];

/// The sums of a position that each of its moves starts from.
pub(in crate::phutball) type Context = [i16; MOVE_UNITS];

impl Layers<i16> {
    /// Adds the row of each feature, times its sign.
    #[inline(always)]
    pub(super) fn update(
        &self,
        kept: &mut Sums,
        changes: impl IntoIterator<Item = (Feature, i16)>,
    ) {
        let mut sums = *kept;
        for (feature, sign) in changes {
            let row = &self.input[usize::from(feature)];
            for unit in 0..HIDDEN {
                sums[unit] = sums[unit].wrapping_add(row[unit].wrapping_mul(sign));
            }
        }
        *kept = sums;
    }

    /// The log-odds of a win, in units of [`ONE`].
    #[inline(always)]
    pub(super) fn value(&self, units: &Units, cpu: Cpu) -> i32 {
        let mut narrow = project(&self.narrow, units, cpu);
        for (unit, &bias) in narrow.iter_mut().zip(&self.bias) {
            *unit = unit.saturating_add(bias).min(ONE as i16);
        }
        (cpu.rectified_dot(&units.0, &self.direct) + cpu.rectified_dot(&narrow, &self.value)) / ONE
    }

    #[inline(always)]
    pub(super) fn context(&self, units: &Units, cpu: Cpu) -> Context {
        project(&self.context, units, cpu)
    }

    /// In units of [`ONE`].
    #[inline(always)]
    pub(super) fn logit(&self, context: &Context, features: MoveFeatures, cpu: Cpu) -> i32 {
        let mut sums = *context;
        for feature in features {
            add(&mut sums, &self.moves[usize::from(feature)]);
        }
        cpu.rectified_dot(&sums, &self.logit) >> ONE.ilog2()
    }
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [i16; N], row: &[i16; N]) {
    for index in 0..N {
        sums[index] = sums[index].wrapping_add(row[index]);
    }
}

#[inline(always)]
fn project<const N: usize>(rows: &[[i16; HIDDEN]; N], units: &Units, cpu: Cpu) -> [i16; N] {
    let mut sums = [0; N];
    for (sums, rows) in sums.as_chunks_mut::<8>().0.iter_mut().zip(rows.as_chunks().0) {
        let dots = cpu.dots(&units.0, rows);
        for unit in 0..8 {
            sums[unit] = (dots[unit] >> ONE.ilog2()) as i16;
        }
    }
    sums
}
