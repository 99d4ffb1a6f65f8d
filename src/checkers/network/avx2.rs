//! The net in AVX2. The search is nearly three times as fast with it as with the portable code.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::cast;

use super::features::PHASES;
use super::forward::{Accumulator, SATURATED};
use super::layers::SUMS;
use super::{Features, Layers, NARROW, PRODUCTS, WIDE};

/// How many `i16`s a vector holds.
const LANES: usize = 16;

/// The narrow layer's weights as bytes: for each four products, the four weights of each unit.
#[derive(PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Packed([[[[i8; 4]; NARROW]; PRODUCTS / 4]; PHASES]);

/// Packing two vectors into one of narrower lanes swaps the middle quarters of the result.
fn swapped(index: usize, quarter: usize) -> usize {
    let crosses = usize::from(matches!(index / quarter % 4, 1 | 2));
    index ^ (3 * quarter * crosses)
}

impl Packed {
    pub(super) fn of(layers: &Layers<i16>) -> Self {
        Self(layers.narrow.map(|rows| {
            let weight = |unit, product| rows[swapped(unit, 4)][swapped(product, 8)] as i8;
            from_fn(|group| from_fn(|unit| from_fn(|byte| weight(unit, 4 * group + byte))))
        }))
    }
}

#[inline(always)]
fn vector(row: &[i16], index: usize) -> __m256i {
    cast(row.as_chunks::<LANES>().0[index])
}

#[target_feature(enable = "avx2,bmi1")]
#[inline]
fn clipped(sums: __m256i, most: i16) -> __m256i {
    _mm256_min_epi16(_mm256_max_epi16(sums, _mm256_setzero_si256()), _mm256_set1_epi16(most))
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn output(
    layers: &Layers<i16>,
    packed: &Packed,
    features: &Features,
    last: &mut Accumulator,
) -> i32 {
    let phase = usize::from(features.phase) % PHASES;
    let mut sums: [__m256i; SUMS / LANES] = cast(last.sums);
    features.for_each_change(&last.sets, |row, sign| {
        let (row, sign) = (&layers.inputs[row], _mm256_set1_epi16(sign));
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = _mm256_add_epi16(*sum, _mm256_mullo_epi16(vector(row, index), sign));
        }
    });
    last.sums = cast(sums);

    // A negative product is packed to zero, so one factor needs no lower limit.
    let product = |index: usize| {
        let partner =
            _mm256_min_epi16(sums[index + PRODUCTS / LANES], _mm256_set1_epi16(SATURATED));
        _mm256_mulhrs_epi16(clipped(sums[index], SATURATED), partner)
    };
    let mut products = [_mm256_setzero_si256(); PRODUCTS / LANES / 2];
    for (index, bytes) in products.iter_mut().enumerate() {
        *bytes = _mm256_packus_epi16(product(2 * index), product(2 * index + 1));
    }
    // From memory each group is broadcast by a load, which is cheaper than a shuffle.
    let groups: &[i32; PRODUCTS / 4] = bytemuck::cast_ref(std::hint::black_box(&products));
    let mut totals = [_mm256_setzero_si256(); 2];
    for (groups, weights) in
        groups.as_chunks::<2>().0.iter().zip(packed.0[phase].as_chunks::<2>().0)
    {
        for (half, total) in totals.iter_mut().enumerate() {
            let pairs = |index: usize| {
                let weights = cast::<_, [__m256i; 2]>(weights[index])[half];
                _mm256_maddubs_epi16(_mm256_set1_epi32(groups[index]), weights)
            };
            // Four products of at most 127 * 64 fit in 16 bits.
            let fours = _mm256_add_epi16(pairs(0), pairs(1));
            *total = _mm256_add_epi32(*total, _mm256_madd_epi16(fours, _mm256_set1_epi16(1)));
        }
    }
    let biases = cast(layers.contexts[usize::from(features.context)]);
    let narrow = _mm256_adds_epi16(_mm256_packs_epi32(totals[0], totals[1]), biases);
    let narrow = clipped(narrow, 1 << 13);

    let (rows, output) = (&layers.wide[phase], &layers.output[phase]);
    let inputs: &[i16; NARROW] = bytemuck::cast_ref(std::hint::black_box(&narrow));
    let mut total = _mm256_madd_epi16(_mm256_srai_epi16::<3>(narrow), vector(output, WIDE / LANES));
    for index in 0..WIDE / LANES {
        let mut wide = _mm256_srai_epi16::<2>(vector(&rows[NARROW], index));
        for (&input, row) in inputs.iter().zip(rows) {
            let share = _mm256_mulhrs_epi16(_mm256_set1_epi16(input), vector(row, index));
            wide = _mm256_add_epi16(wide, share);
        }
        let share = _mm256_madd_epi16(clipped(wide, 1 << 10), vector(output, index));
        total = _mm256_add_epi32(total, share);
    }
    cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
}
