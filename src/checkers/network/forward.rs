//! The net in integers. [`plain`] says what is computed, and `vectors` computes the same faster.

use super::features::{PHASES, SETS};
use super::layers::SUMS;
use super::{Features, Layers, MAN, NARROW, Network, PRODUCTS, WIDE};
use crate::checkers::Position;
use crate::runtime::cpu::Cpu;
use crate::search::{EvaluationCache, Score};

/// Just under 1.0 in a sum, so that a product fits in seven bits.
pub(super) const SATURATED: i16 = 2043;

/// What one thread keeps from one evaluation to the next. It must serve only one net.
pub(crate) struct Scratch {
    /// For each phase and side to move. The next position in a search differs in a few inputs, and
    /// one that is never evaluated costs nothing.
    last: [[Accumulator; 2]; PHASES],
    values: EvaluationCache,
    cpu: Cpu,
}

/// Some inputs, and the sum of their rows.
#[repr(C, align(64))]
pub(super) struct Accumulator {
    pub(super) sums: [i16; SUMS],
    pub(super) sets: [u128; SETS],
}

impl Accumulator {
    const EMPTY: Self = Self { sums: [0; SUMS], sets: [0; SETS] };
}

impl Default for Scratch {
    fn default() -> Self {
        let last = [const { [Accumulator::EMPTY; 2] }; PHASES];
        Self { last, values: EvaluationCache::default(), cpu: Cpu::detect() }
    }
}

impl Network {
    /// The value for a mover who has no capture.
    #[inline(always)]
    pub(crate) fn evaluate(&self, position: &Position, scratch: &mut Scratch) -> i32 {
        let key = position.key();
        if let Some(value) = scratch.values.recall(key) {
            return value.value();
        }
        let features = Features::of(position);
        let last = &mut scratch.last[usize::from(features.phase)][position.side as usize];
        let output = self.output(&features, last, scratch.cpu) >> 10;
        last.sets = features.sets;
        let value = i32::from(features.material) + ((output * MAN + (1 << 9)) >> 10);
        let value = value.clamp(-9999, 9999);
        scratch.values.remember(key, Score::estimate(value));
        value
    }

    #[inline(always)]
    fn output(&self, features: &Features, last: &mut Accumulator, _cpu: Cpu) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if _cpu.has_avx2() {
            // SAFETY: `has_avx2` vouches for AVX2 and BMI1, which are all that `output` needs.
            return unsafe { super::vectors::output(&self.layers, &self.packed, features, last) };
        }
        #[cfg(target_feature = "simd128")]
        return super::vectors::output(&self.layers, &self.packed, features, last);
        #[cfg_attr(target_feature = "simd128", expect(unreachable_code))]
        plain(&self.layers, features, last)
    }
}

/// The product over 2^15, rounded.
fn scaled(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16
}

fn dot(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |total, (&a, &b)| total.wrapping_add(i32::from(a) * i32::from(b)))
}

/// 1.0 is 2^11 in the sums, 2^7 in the products, 2^13 in the narrow units, 2^10 in the wide ones
/// and 2^20 in the result.
#[inline(never)]
fn plain(layers: &Layers<i16>, features: &Features, last: &mut Accumulator) -> i32 {
    let (phase, sums) = (usize::from(features.phase), &mut last.sums);
    features.for_each_change(&last.sets, |row, sign| {
        for (sum, weight) in sums.iter_mut().zip(&layers.inputs[row]) {
            *sum = sum.wrapping_add(weight.wrapping_mul(sign));
        }
    });
    let factor = |unit: usize| sums[unit].clamp(0, SATURATED);
    let products: [i16; PRODUCTS] =
        std::array::from_fn(|unit| scaled(factor(unit), factor(unit + PRODUCTS)));
    let biases = &layers.contexts[usize::from(features.context)];
    let narrow: [i16; NARROW] = std::array::from_fn(|unit| {
        let total = dot(&products, &layers.narrow[phase][unit]).clamp(-1 << 15, (1 << 15) - 1);
        (total as i16).saturating_add(biases[unit]).clamp(0, 1 << 13)
    });
    let mut wide = layers.wide[phase][NARROW].map(|bias| bias >> 2);
    for (&input, weights) in narrow.iter().zip(&layers.wide[phase]) {
        for (sum, &weight) in wide.iter_mut().zip(weights) {
            *sum = sum.wrapping_add(scaled(input, weight));
        }
    }
    let (from_wide, from_narrow) = layers.output[phase].split_at(WIDE);
    let wide = wide.map(|sum| sum.clamp(0, 1 << 10));
    dot(&wide, from_wide).wrapping_add(dot(&narrow.map(|unit| unit >> 3), from_narrow))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::super::SCALES;
    use super::*;

    #[test]
    fn both_code_paths_agree_up_to_the_limits_of_the_weights() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let extremes = [vec![1.0], vec![-1.0], vec![1.0, -1.0, 0.02, 1.0, -0.4]];
        let others = (1..60).map(|len| (0..len).map(|_| random.random_range(-1.0..1.0)).collect());
        for pattern in Vec::from_iter(extremes.into_iter().chain(others)) {
            let mut layers = Layers::<i16>::zeroes();
            for (part, (one, limit)) in layers.parts_mut().into_iter().zip(SCALES) {
                for (weight, share) in part.iter_mut().zip(pattern.iter().cycle()) {
                    *weight = ((one * limit).round() * share) as i16;
                }
            }
            let (network, crowded) = (Network::new(layers), "W:WK1-16:BK17-32".parse().unwrap());
            for position in (0..8).map(|_| Position::strewn(&mut random)).chain([crowded]) {
                let features = Features::of(&position);
                let empty = || Accumulator::EMPTY;
                let chosen = network.output(&features, &mut empty(), Cpu::detect());
                assert_eq!(chosen, plain(&network.layers, &features, &mut empty()), "{position}");
            }
        }
    }
}
