//! A small neural network over sparse features, trained by stochastic gradient descent.

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::runtime::cpu::Cpu;

const FIRST: usize = 128;
const SECOND: usize = 16;

/// The sum of the weights of some features, aligned so that no load straddles two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Sums([f32; FIRST]);

/// The layers after the first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Head {
    middle: [[f32; SECOND]; FIRST],
    bias: [f32; SECOND],
    out: [f32; SECOND],
    /// Straight from the first layer to the output.
    skip: [f32; FIRST],
}

#[derive(Clone)]
pub(super) struct Perceptron {
    rows: Vec<Sums>,
    /// Positions of different kinds may share the first layer and have heads of their own.
    heads: Vec<Head>,
    cpu: Cpu,
}

#[inline(always)]
fn add_scaled<const N: usize>(to: &mut [f32; N], from: &[f32; N], scale: f32) {
    for index in 0..N {
        to[index] += from[index] * scale;
    }
}

/// Adds in eight lanes, so that it is vectorised and gives the same result on every processor.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let [a, b, c, d] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (a + c) + (b + d)
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Sums {
    pub(super) const NOTHING: Self = Self([0.0; FIRST]);
}

impl Head {
    /// Both hidden layers and the output.
    #[inline(always)]
    fn forward(&self, sums: Sums, cpu: Cpu) -> ([f32; FIRST], [f32; SECOND], f32) {
        let first = rectified(sums.0);
        // Four sums, so that each addition need not wait for the last.
        let mut parts = [self.bias, [0.0; SECOND], [0.0; SECOND], [0.0; SECOND]];
        for (inputs, rows) in first.as_chunks::<4>().0.iter().zip(self.middle.as_chunks::<4>().0) {
            for part in 0..4 {
                cpu.add_scaled(&mut parts[part], &rows[part], inputs[part]);
            }
        }
        let [mut second, rest @ ..] = parts;
        for part in &rest {
            add_scaled(&mut second, part, 1.0);
        }
        let second = rectified(second);
        (first, second, dot(&second, &self.out) + dot(&first, &self.skip))
    }
}

/// The features of a position, told as changes to some that are summed already.
pub(super) struct Input<'a> {
    pub(super) summed: &'a Sums,
    pub(super) added: &'a [u16],
    pub(super) removed: &'a [u16],
}

impl<'a> Input<'a> {
    pub(super) fn whole(features: &'a [u16]) -> Self {
        Self { summed: &Sums::NOTHING, added: features, removed: &[] }
    }
}

impl Perceptron {
    pub(super) fn zeroed(features: usize, heads: usize) -> Self {
        let (rows, heads) = (vec![Sums::NOTHING; features], vec![Head::zeroed(); heads]);
        Self { rows, heads, cpu: Cpu::detect() }
    }

    /// The heads start alike, so that they ask the same of the first layer.
    pub(super) fn randomise(&mut self, random: &mut Xoshiro256PlusPlus) {
        for (weights, spread) in self.weights_mut().into_iter().zip([0.05, 0.15]) {
            weights.fill_with(|| random.random_range(-spread..spread));
        }
        let head = self.heads[0];
        self.heads.fill(head);
    }

    pub(super) fn weights(&self) -> [&[f32]; 2] {
        [bytemuck::cast_slice(&self.rows), bytemuck::cast_slice(&self.heads)]
    }

    pub(super) fn weights_mut(&mut self) -> [&mut [f32]; 2] {
        [bytemuck::cast_slice_mut(&mut self.rows), bytemuck::cast_slice_mut(&mut self.heads)]
    }

    #[inline(always)]
    fn add(&self, input: &Input) -> Sums {
        /// As many as the vector registers hold.
        const PART: usize = 64;
        let mut sums = Sums::NOTHING;
        for part in 0..FIRST / PART {
            let of = |sums: &Sums| sums.0.as_chunks::<PART>().0[part];
            let mut total = of(input.summed);
            for &feature in input.added {
                add_scaled(&mut total, &of(&self.rows[usize::from(feature)]), 1.0);
            }
            for &feature in input.removed {
                add_scaled(&mut total, &of(&self.rows[usize::from(feature)]), -1.0);
            }
            sums.0.as_chunks_mut::<PART>().0[part] = total;
        }
        sums
    }

    pub(super) fn sums(&self, input: &Input) -> Sums {
        self.cpu.run(
            #[inline(always)]
            || self.add(input),
        )
    }

    pub(super) fn logit(&self, input: &Input, head: usize) -> f32 {
        self.cpu.run(
            #[inline(always)]
            || self.heads[head].forward(self.add(input), self.cpu).2,
        )
    }

    /// Takes one step on the cross-entropy between the output and `target`.
    pub(super) fn learn(&mut self, features: &[u16], head: usize, target: f32, rate: f32) {
        self.cpu.run(
            #[inline(always)]
            || {
                let sums = self.add(&Input::whole(features));
                let head = &mut self.heads[head];
                let (first, second, logit) = head.forward(sums, self.cpu);
                let step = (target - sigmoid(logit)) * rate;
                let mut to_second = [0.0; SECOND];
                for unit in 0..SECOND {
                    to_second[unit] = if second[unit] > 0.0 { head.out[unit] * step } else { 0.0 };
                }
                // Listing the active units first spares a branch that cannot be predicted.
                let (mut active, mut count) = ([0; FIRST], 0);
                for (unit, &value) in first.iter().enumerate() {
                    active[count % FIRST] = unit as u8;
                    count += usize::from(value > 0.0);
                }
                let mut to_first = [0.0; FIRST];
                for unit in active[..count].iter().map(|&unit| usize::from(unit) % FIRST) {
                    to_first[unit] = dot(&head.middle[unit], &to_second) + head.skip[unit] * step;
                    add_scaled(&mut head.middle[unit], &to_second, first[unit]);
                }
                add_scaled(&mut head.bias, &to_second, 1.0);
                add_scaled(&mut head.out, &second, step);
                add_scaled(&mut head.skip, &first, step);
                for &feature in features {
                    add_scaled(&mut self.rows[usize::from(feature)].0, &to_first, 1.0);
                }
            },
        )
    }
}
