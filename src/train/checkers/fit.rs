//! Fits the net in floating point, by Adam over small batches.
//!
//! Every sum is taken in a fixed order with no fused operation, so all processors agree.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use smallvec::SmallVec;

use super::sample::{Sample, squash};
use crate::checkers::Network;
use crate::checkers::network::{Features, Layers, MAN, NARROW, PARTS, PRODUCTS, SCALES, WIDE};
use crate::runtime::cpu::Cpu;
use crate::train::adam::Adam;
use crate::train::arithmetic::{add_scaled, clip, dot, through};
use crate::train::learner::Lesson;

/// The samples in a batch, and the peak rate.
type Pace = (usize, f32);

const FIRST_PACE: Pace = (2048, 0.002);
/// For weights that were given. At the first pace they would lose more than new games teach.
const LATER_PACE: Pace = (8192, 0.001);
const WEIGHT_DECAY: f32 = 0.01;

type Floats = Box<Layers<f32>>;

pub(super) struct Optimiser {
    weights: Floats,
    gradient: Floats,
    adam: Adam<PARTS>,
    pace: Pace,
}

/// What the forward pass leaves for the backward one.
struct Pass {
    factors: [f32; 2 * PRODUCTS],
    products: [f32; PRODUCTS],
    /// The wide units, then the narrow ones.
    units: [f32; WIDE + NARROW],
    score: f32,
}

impl Optimiser {
    fn new(weights: Floats, pace: Pace) -> Self {
        let adam = Adam::new(weights.parts(), WEIGHT_DECAY, SCALES.map(|(_, limit)| limit));
        Self { adam, pace, gradient: Layers::zeroes(), weights }
    }

    /// Knows material and nothing else.
    pub(super) fn untrained(random: &mut Xoshiro256PlusPlus) -> Self {
        let mut weights = Layers::<f32>::zeroes();
        let ranges = [-0.08..0.11, 0.2..0.21, -0.15..0.15, -0.3..0.35, -0.001..0.001];
        for (part, range) in weights.parts_mut().into_iter().zip(ranges) {
            part.fill_with(|| random.random_range(range.clone()));
        }
        Self::new(weights, FIRST_PACE)
    }

    pub(super) fn resuming(network: &Network) -> Self {
        let mut weights = Layers::<f32>::zeroes();
        let parts = weights.parts_mut().into_iter().zip(network.layers.parts());
        for ((to, from), (one, _)) in parts.zip(SCALES) {
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = f32::from(from) / one);
        }
        Self::new(weights, LATER_PACE)
    }

    pub(super) fn quantised(&self) -> Network {
        let mut layers = Layers::<i16>::zeroes();
        let parts = layers.parts_mut().into_iter().zip(self.weights.parts());
        for ((to, from), (one, _)) in parts.zip(SCALES) {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = (from * one).round() as i16);
        }
        Network::new(layers)
    }

    pub(super) fn fit(&mut self, lesson: Lesson<Sample>) {
        let (size, peak) = self.pace;
        lesson.in_batches(size, |mut batch, share| {
            // One phase at a time, so that its weights stay in the cache.
            batch.sort_by_cached_key(|sample| sample.position.piece_count());
            Cpu::detect().run(
                #[inline(always)]
                || {
                    for sample in &batch {
                        self.study(sample);
                    }
                },
            );
            self.adam.step(self.weights.parts_mut(), self.gradient.parts_mut(), peak * share);
        });
    }

    #[inline(always)]
    fn forward(&self, features: &Features, rows: &[usize]) -> Pass {
        let (weights, phase) = (&*self.weights, usize::from(features.phase));
        let mut factors = [0.0; 2 * PRODUCTS];
        // A part at a time, so that its sums stay in registers.
        for (part, factors) in factors.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut sums = [0.0; 64];
            for &row in rows {
                add_scaled(&mut sums, 1.0, &weights.inputs[row].as_chunks().0[part]);
            }
            for unit in 0..64 {
                factors[unit] = clip(sums[unit]);
            }
        }
        let mut products = [0.0; PRODUCTS];
        for unit in 0..PRODUCTS {
            products[unit] = factors[unit] * factors[unit + PRODUCTS];
        }
        let mut units = [0.0; WIDE + NARROW];
        let mut wide = weights.wide[phase][NARROW];
        for unit in 0..NARROW {
            let bias = weights.contexts[usize::from(features.context)][unit];
            units[WIDE + unit] = clip(bias + dot(&products, &weights.narrow[phase][unit]));
            add_scaled(&mut wide, units[WIDE + unit], &weights.wide[phase][unit]);
        }
        for unit in 0..WIDE {
            units[unit] = clip(wide[unit]);
        }
        let score = f32::from(features.material) + MAN as f32 * dot(&units, &weights.output[phase]);
        Pass { factors, products, units, score }
    }

    /// Adds one sample's share to the gradient.
    #[inline(always)]
    fn study(&mut self, sample: &Sample) {
        let features = Features::of(&sample.position);
        let mut rows = SmallVec::<[usize; 64]>::new();
        features.for_each_row(|row| rows.push(row));
        let Pass { factors, products, units, score } = self.forward(&features, &rows);
        let (weights, gradient) = (&*self.weights, &mut *self.gradient);
        let phase = usize::from(features.phase);
        let (expected, slope) = squash(score);
        let at_output = (expected - sample.target) * slope * MAN as f32;
        add_scaled(&mut gradient.output[phase], at_output, &units);

        let mut at_wide = [0.0; WIDE];
        for unit in 0..WIDE {
            at_wide[unit] = through(units[unit], at_output * weights.output[phase][unit]);
        }
        add_scaled(&mut gradient.wide[phase][NARROW], 1.0, &at_wide);
        let mut at_products = [0.0; PRODUCTS];
        for (unit, &value) in units[WIDE..].iter().enumerate() {
            add_scaled(&mut gradient.wide[phase][unit], value, &at_wide);
            let direct = at_output * weights.output[phase][WIDE + unit];
            let at_narrow = through(value, direct + dot(&at_wide, &weights.wide[phase][unit]));
            gradient.contexts[usize::from(features.context)][unit] += at_narrow;
            add_scaled(&mut gradient.narrow[phase][unit], at_narrow, &products);
            add_scaled(&mut at_products, at_narrow, &weights.narrow[phase][unit]);
        }
        let mut at_sums = [0.0; 2 * PRODUCTS];
        for unit in 0..PRODUCTS {
            let (first, second) = (factors[unit], factors[unit + PRODUCTS]);
            at_sums[unit] = through(first, at_products[unit] * second);
            at_sums[unit + PRODUCTS] = through(second, at_products[unit] * first);
        }
        for (part, at_sums) in at_sums.as_chunks::<64>().0.iter().enumerate() {
            for &row in &rows {
                add_scaled(&mut gradient.inputs[row].as_chunks_mut().0[part], 1.0, at_sums);
            }
        }
    }
}
