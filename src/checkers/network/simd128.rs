//! The net in WebAssembly's SIMD. That cannot multiply bytes, so the narrow layer makes up for it
//! by skipping the products that are zero, as most are.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::{cast, cast_mut, cast_ref};

use super::features::PHASES;
use super::forward::{Accumulator, SATURATED};
use super::layers::SUMS;
use super::{Features, Layers, NARROW, PRODUCTS, WIDE};

/// How many `i16`s a vector holds.
const LANES: usize = 8;

/// The narrow layer's weights: for each two products, the two weights of each unit.
#[derive(PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Packed([[[[i16; 2]; NARROW]; PRODUCTS / 2]; PHASES]);

impl Packed {
    pub(super) fn of(layers: &Layers<i16>) -> Self {
        let packed = |rows: [[i16; PRODUCTS]; NARROW]| {
            from_fn(|pair| from_fn(|unit| rows[unit].as_chunks().0[pair]))
        };
        Self(layers.narrow.map(packed))
    }
}

#[inline(always)]
fn vector(row: &[i16], index: usize) -> v128 {
    cast(row.as_chunks::<LANES>().0[index])
}

#[inline(always)]
fn clipped(sums: v128, most: i16) -> v128 {
    i16x8_min(i16x8_max(sums, i16x8_splat(0)), i16x8_splat(most))
}

#[inline(always)]
fn update<const QUARTER: usize>(sums: &mut [v128; SUMS / LANES], row: &[i16], sign: v128) {
    for index in QUARTER * sums.len() / 4..(QUARTER + 1) * sums.len() / 4 {
        sums[index] = i16x8_add(sums[index], i16x8_mul(vector(row, index), sign));
    }
}

#[inline(never)]
pub(super) fn output(
    layers: &Layers<i16>,
    packed: &Packed,
    features: &Features,
    last: &mut Accumulator,
) -> i32 {
    let phase = usize::from(features.phase) % PHASES;
    let sums: &mut [v128; SUMS / LANES] = cast_mut(&mut last.sums);
    features.for_each_change(
        &last.sets,
        #[inline(always)]
        |row, sign| {
            let (row, sign) = (&layers.inputs[row], i16x8_splat(sign));
            // The compiler unrolls only short loops.
            update::<0>(sums, row, sign);
            update::<1>(sums, row, sign);
            update::<2>(sums, row, sign);
            update::<3>(sums, row, sign);
        },
    );

    let (mut products, mut nonzero) = ([i16x8_splat(0); PRODUCTS / LANES], 0u64);
    const { assert!(PRODUCTS / 2 <= 64) };
    for (group, products) in products.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let factor = |index: usize| clipped(sums[4 * group + index], SATURATED);
        for (index, product) in products.iter_mut().enumerate() {
            *product = i16x8_q15mulr_sat(factor(index), factor(index + PRODUCTS / LANES));
        }
        let [a, b, c, d] = *products;
        let pairs = i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d));
        nonzero |= u64::from(i8x16_bitmask(i8x16_gt(pairs, i8x16_splat(0)))) << (16 * group);
    }
    let pairs: &[i32; PRODUCTS / 2] = cast_ref(&products);
    let mut totals = [i32x4_splat(0); NARROW / 4];
    while nonzero != 0 {
        let pair = nonzero.trailing_zeros() as usize % pairs.len();
        let (inputs, weights) = (i32x4_splat(pairs[pair]), packed.0[phase][pair].as_flattened());
        for (index, total) in totals.iter_mut().enumerate() {
            *total = i32x4_add(*total, i32x4_dot_i16x8(inputs, vector(weights, index)));
        }
        nonzero &= nonzero - 1;
    }
    let biases = &layers.contexts[usize::from(features.context)];
    let narrow: [v128; NARROW / LANES] = from_fn(|index| {
        let total = i16x8_narrow_i32x4(totals[2 * index], totals[2 * index + 1]);
        clipped(i16x8_add_sat(total, vector(biases, index)), 1 << 13)
    });

    let (rows, output) = (&layers.wide[phase], &layers.output[phase]);
    let mut wide: [v128; WIDE / LANES] = from_fn(|it| i16x8_shr(vector(&rows[NARROW], it), 2));
    for (&input, row) in cast_ref::<_, [i16; NARROW]>(&narrow).iter().zip(rows) {
        for (index, sum) in wide.iter_mut().enumerate() {
            *sum = i16x8_add(*sum, i16x8_q15mulr_sat(i16x8_splat(input), vector(row, index)));
        }
    }
    let units =
        wide.map(|it| clipped(it, 1 << 10)).into_iter().chain(narrow.map(|it| i16x8_shr(it, 3)));
    let shares =
        units.enumerate().map(|(index, unit)| i32x4_dot_i16x8(unit, vector(output, index)));
    let total = shares.fold(i32x4_splat(0), |total, share| i32x4_add(total, share));
    cast::<_, [i32; 4]>(total).into_iter().fold(0, i32::wrapping_add)
}
