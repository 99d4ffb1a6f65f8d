//! Fits the value and the policy in floating point, by Adam over small batches.
//!
//! Every sum is taken in a fixed order with no fused operation, so all processors agree.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::self_play::Sample;
use crate::phutball::model::{HIDDEN, Layers, MOVE_UNITS, NARROW, ONE, SCORE_PER_LOGIT};
use crate::phutball::{Description, Player, Weights};
use crate::runtime::cpu::Cpu;
use crate::train::adam::Adam;
use crate::train::arithmetic::{add_scaled, clip, dot, exp, sigmoid, through};

const WEIGHT_DECAY: f32 = 0.08;
const LIMIT: f32 = 16.0;

/// The policy's share of the loss. It is small, since the units that it takes are lost to the value.
const POLICY_SHARE: f32 = 0.06;

/// A move that is so many nats behind the chosen one is not worth the time to correct.
const NEGLIGIBLE: f32 = 7.0;

pub(super) struct Optimiser {
    weights: Box<Layers<f32>>,
    gradient: Box<Layers<f32>>,
    adam: Adam<8>,
    seen: Description,
    /// The units of each move of the sample in hand, and its odds against the chosen one.
    moves: Vec<([f32; MOVE_UNITS], f32)>,
}

/// A sample's squared error in the chance of winning, and the nats of its move, where it has them.
pub(super) type Losses = (Option<f32>, Option<f32>);

impl Optimiser {
    pub(super) fn untrained(random: &mut Xoshiro256PlusPlus) -> Self {
        let mut weights = Layers::<f32>::zeroes();
        let ranges = [
            -0.02..0.025,
            -0.05..0.05,
            -0.1..0.1,
            0.3..0.5,
            -0.2..0.2,
            -0.05..0.05,
            -0.05..0.08,
            -0.5..0.5,
        ];
        for (part, range) in weights.parts_mut().into_iter().zip(ranges) {
            part.fill_with(|| random.random_range(range.clone()));
        }
        let adam = Adam::new(weights.parts(), WEIGHT_DECAY, [LIMIT; 8]);
        let gradient = Layers::zeroes();
        Self { weights, gradient, adam, seen: Description::default(), moves: Vec::new() }
    }

    /// Takes over the weights of `model`. Its zeroes stay random, or unused units could not learn.
    pub(super) fn resume(&mut self, model: &Weights) {
        for (to, from) in self.weights.parts_mut().into_iter().zip(model.layers().parts()) {
            for (to, &from) in to.iter_mut().zip(from).filter(|(_, from)| **from != 0) {
                *to = f32::from(from) / ONE as f32;
            }
        }
    }

    pub(super) fn quantised(&self) -> Weights {
        let mut layers = Layers::<i16>::zeroes();
        for (to, from) in layers.parts_mut().into_iter().zip(self.weights.parts()) {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = (from * ONE as f32).round() as i16);
        }
        Weights::new(layers)
    }

    /// Moves the weights against the gradient of the samples studied since the last step.
    pub(super) fn step(&mut self, rate: f32) {
        self.adam.step(self.weights.parts_mut(), self.gradient.parts_mut(), rate);
    }

    /// Adds a sample's gradient, times `share`, to that of the batch.
    pub(super) fn study(
        &mut self,
        board: &Player,
        sample: &Sample,
        mirrored: bool,
        with_move: bool,
        share: f32,
    ) -> Losses {
        Cpu::detect().run(
            #[inline(always)]
            || {
                let chosen = Some(&sample.best).filter(|_| with_move && !sample.is_lost);
                board.describe(&sample.position, chosen, mirrored, &mut self.seen);
                let units = self.units();
                let (mut at_units, mut losses) = ([0.0; HIDDEN], (None, None));
                if self.seen.is_quiet {
                    losses.0 = Some(self.study_value(&units, sample.target, share, &mut at_units));
                }
                if let Some(chosen) = self.seen.chosen {
                    let share = share * POLICY_SHARE;
                    losses.1 = Some(self.study_policy(&units, chosen, share, &mut at_units));
                }
                for unit in 0..HIDDEN {
                    at_units[unit] = through(units[unit], at_units[unit]);
                }
                for (part, at_sums) in at_units.as_chunks::<64>().0.iter().enumerate() {
                    for &feature in &self.seen.features {
                        let row = &mut self.gradient.input[usize::from(feature)];
                        add_scaled(&mut row.as_chunks_mut().0[part], 1.0, at_sums);
                    }
                }
                losses
            },
        )
    }

    #[inline(always)]
    fn units(&self) -> [f32; HIDDEN] {
        let mut units = [0.0; HIDDEN];
        // A part at a time, so that its sums stay in registers.
        for (part, units) in units.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut sums = [0.0; 64];
            for &feature in &self.seen.features {
                let row = &self.weights.input[usize::from(feature)];
                add_scaled(&mut sums, 1.0, &row.as_chunks().0[part]);
            }
            for unit in 0..64 {
                units[unit] = clip(sums[unit]);
            }
        }
        units
    }

    #[inline(always)]
    fn study_value(
        &mut self,
        units: &[f32; HIDDEN],
        target: f32,
        share: f32,
        at_units: &mut [f32; HIDDEN],
    ) -> f32 {
        let (weights, gradient) = (&*self.weights, &mut *self.gradient);
        let mut narrow = [0.0; NARROW];
        for (unit, value) in narrow.iter_mut().enumerate() {
            *value = clip(weights.bias[unit] + dot(units, &weights.narrow[unit]));
        }
        let learnt = dot(units, &weights.direct) + dot(&narrow, &weights.value);
        let error = sigmoid(self.seen.baseline as f32 / SCORE_PER_LOGIT as f32 + learnt) - target;
        let at_output = share * error;
        add_scaled(&mut gradient.direct, at_output, units);
        add_scaled(&mut gradient.value, at_output, &narrow);
        add_scaled(at_units, at_output, &weights.direct);
        for (unit, &value) in narrow.iter().enumerate() {
            let at_narrow = through(value, at_output * weights.value[unit]);
            if at_narrow != 0.0 {
                gradient.bias[unit] += at_narrow;
                add_scaled(&mut gradient.narrow[unit], at_narrow, units);
                add_scaled(at_units, at_narrow, &weights.narrow[unit]);
            }
        }
        error * error
    }

    #[inline(always)]
    fn study_policy(
        &mut self,
        units: &[f32; HIDDEN],
        chosen: usize,
        share: f32,
        at_units: &mut [f32; HIDDEN],
    ) -> f32 {
        let (weights, gradient) = (&*self.weights, &mut *self.gradient);
        let mut context = [0.0; MOVE_UNITS];
        for (sum, row) in context.iter_mut().zip(&weights.context) {
            *sum = dot(units, row);
        }
        self.moves.clear();
        for features in &self.seen.moves {
            let mut sums = context;
            for &feature in features {
                add_scaled(&mut sums, 1.0, &weights.moves[usize::from(feature)]);
            }
            for sum in &mut sums {
                *sum = if *sum > 0.0 { *sum } else { 0.0 };
            }
            self.moves.push((sums, dot(&sums, &weights.logit)));
        }
        let (best, mut total) = (self.moves[chosen].1, 0.0);
        for (_, odds) in &mut self.moves {
            *odds = if *odds + NEGLIGIBLE < best { 0.0 } else { exp(*odds - best) };
            total += *odds;
        }
        let mut at_context = [0.0; MOVE_UNITS];
        for (index, (features, (sums, odds))) in self.seen.moves.iter().zip(&self.moves).enumerate()
        {
            if *odds == 0.0 {
                continue;
            }
            let at_logit = share * (odds / total - f32::from(index == chosen));
            add_scaled(&mut gradient.logit, at_logit, sums);
            let mut at_sums = [0.0; MOVE_UNITS];
            for unit in 0..MOVE_UNITS {
                at_sums[unit] = if sums[unit] > 0.0 { at_logit * weights.logit[unit] } else { 0.0 };
            }
            add_scaled(&mut at_context, 1.0, &at_sums);
            for &feature in features {
                add_scaled(&mut gradient.moves[usize::from(feature)], 1.0, &at_sums);
            }
        }
        for (unit, &at_sum) in at_context.iter().enumerate() {
            add_scaled(&mut gradient.context[unit], at_sum, units);
            add_scaled(at_units, at_sum, &weights.context[unit]);
        }
        total.ln()
    }
}
