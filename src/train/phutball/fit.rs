//! Stochastic gradient descent on the value net and the move policy.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::self_play::Sample;
use crate::phutball::model::{
    HIDDEN, ONE, POLICY_FEATURES, SCORE_PER_LOGIT, VALUE_FEATURES, Weights,
};
use crate::phutball::{Description, Model, Player};
use crate::runtime::cpu::Cpu;
use crate::train::arithmetic::{add_scaled, exp, sigmoid};

const INPUT_RATE: f32 = 0.02;
const OUTPUT_RATE: f32 = 0.008;
const POLICY_RATE: f32 = 0.03;

/// [`Weights`] in floating point.
pub(super) struct Net {
    input: Vec<[f32; HIDDEN]>,
    output: [f32; HIDDEN],
    policy: Vec<f32>,
}

impl Net {
    pub(super) fn new(random: &mut Xoshiro256PlusPlus) -> Self {
        let mut row = || std::array::from_fn(|_| random.random_range(-0.02..0.03));
        Self {
            input: (0..VALUE_FEATURES).map(|_| row()).collect(),
            output: std::array::from_fn(|unit| if unit % 2 == 0 { 0.25 } else { -0.25 }),
            policy: vec![0.0; POLICY_FEATURES],
        }
    }

    /// Learns from one sample, and returns its value loss and its policy loss, where it has them.
    pub(super) fn study(
        &mut self,
        board: &Player,
        sample: &Sample,
        mirrored: bool,
        pace: f32,
        seen: &mut Description,
    ) -> (Option<f32>, Option<f32>) {
        Cpu::detect().run(
            #[inline(always)]
            || {
                board.describe(&sample.position, &sample.best, mirrored, seen);
                let value = (!seen.value.is_empty()).then(
                    #[inline(always)]
                    || self.study_value(seen, sample.target, pace),
                );
                let chosen = seen.chosen.filter(|_| !sample.is_lost);
                let policy = chosen.map(
                    #[inline(always)]
                    |chosen| self.study_policy(seen, chosen, pace),
                );
                (value, policy)
            },
        )
    }

    #[inline(always)]
    fn study_value(&mut self, seen: &Description, target: f32, pace: f32) -> f32 {
        let mut sums = [0.0; HIDDEN];
        for &feature in &seen.value {
            add_scaled(&mut sums, 1.0, &self.input[usize::from(feature)]);
        }
        let units = sums.map(|sum: f32| sum.clamp(0.0, 1.0));
        let learnt: f32 = units.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum();
        let error = sigmoid(seen.baseline as f32 / SCORE_PER_LOGIT as f32 + learnt) - target;
        let changes: [f32; HIDDEN] = std::array::from_fn(|unit| {
            let slope = if units[unit] == sums[unit] { 1.0 } else { 0.0 };
            pace * INPUT_RATE * error * self.output[unit] * slope
        });
        for &feature in &seen.value {
            add_scaled(&mut self.input[usize::from(feature)], -1.0, &changes);
        }
        add_scaled(&mut self.output, -pace * OUTPUT_RATE * error, &units);
        error * error
    }

    #[inline(always)]
    fn study_policy(&mut self, seen: &Description, chosen: usize, pace: f32) -> f32 {
        let logit = |features: &[u16]| {
            features.iter().map(|&feature| self.policy[usize::from(feature)]).sum::<f32>()
        };
        let logits: Vec<f32> = seen.moves.iter().map(|features| logit(features)).collect();
        let odds: Vec<f32> = logits.iter().map(|logit| exp(logit - logits[chosen])).collect();
        let total: f32 = odds.iter().sum();
        for (index, features) in seen.moves.iter().enumerate() {
            let error = odds[index] / total - f32::from(index == chosen);
            features.iter().for_each(|&feature| {
                self.policy[usize::from(feature)] -= pace * POLICY_RATE * error
            });
        }
        total.ln()
    }

    pub(super) fn quantised(&self) -> Model {
        let mut weights = Weights::zeroes();
        let round = |from: &[f32], to: &mut [i16]| {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = (from * ONE as f32).round() as i16);
        };
        round(self.input.as_flattened(), weights.input.as_flattened_mut());
        round(&self.output, &mut weights.output);
        round(&self.policy, &mut weights.policy);
        Model::new(weights)
    }
}
