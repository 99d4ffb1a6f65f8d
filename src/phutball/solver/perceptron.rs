//! A small neural network over sparse features, trained by stochastic gradient descent.

use bytemuck::{Pod, Zeroable};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::runtime::cpu::Cpu;

const FIRST: usize = 64;
const SECOND: usize = 16;

/// The sum of the weights of some features.
pub(super) type Sums = [f32; FIRST];

/// The layers after the first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    middle: [[f32; SECOND]; FIRST],
    bias: [f32; SECOND],
    out: [f32; SECOND],
    /// Straight from the first layer to the output.
    skip: Sums,
}

#[derive(Clone)]
pub(super) struct Perceptron {
    rows: Vec<Sums>,
    head: Box<Head>,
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
    lanes.iter().sum()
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

impl Perceptron {
    pub(super) const NOTHING: Sums = [0.0; FIRST];

    pub(super) fn new(features: usize, random: &mut Xoshiro256PlusPlus) -> Self {
        let mut network = Self {
            rows: vec![Self::NOTHING; features],
            head: Box::new(Head::zeroed()),
            cpu: Cpu::detect(),
        };
        for (weights, spread) in network.weights_mut().into_iter().zip([0.05, 0.2]) {
            weights.fill_with(|| random.random_range(-spread..spread));
        }
        network
    }

    pub(super) fn weights(&self) -> [&[f32]; 2] {
        [self.rows.as_flattened(), bytemuck::cast_slice(std::slice::from_ref(&*self.head))]
    }

    pub(super) fn weights_mut(&mut self) -> [&mut [f32]; 2] {
        let head = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *self.head));
        [self.rows.as_flattened_mut(), head]
    }

    #[inline(always)]
    fn add(&self, mut sums: Sums, features: &[u16]) -> Sums {
        for &feature in features {
            add_scaled(&mut sums, &self.rows[usize::from(feature)], 1.0);
        }
        sums
    }

    /// Both hidden layers and the output.
    #[inline(always)]
    fn forward(&self, sums: Sums) -> (Sums, [f32; SECOND], f32) {
        let first = rectified(sums);
        // Four sums, so that each addition need not wait for the last.
        let mut parts = [self.head.bias, [0.0; SECOND], [0.0; SECOND], [0.0; SECOND]];
        for (inputs, rows) in
            first.as_chunks::<4>().0.iter().zip(self.head.middle.as_chunks::<4>().0)
        {
            for part in 0..4 {
                add_scaled(&mut parts[part], &rows[part], inputs[part]);
            }
        }
        let [mut second, rest @ ..] = parts;
        for part in &rest {
            add_scaled(&mut second, part, 1.0);
        }
        let second = rectified(second);
        (first, second, dot(&second, &self.head.out) + dot(&first, &self.head.skip))
    }

    pub(super) fn sums(&self, features: &[u16]) -> Sums {
        self.cpu.run(
            #[inline(always)]
            || self.add(Self::NOTHING, features),
        )
    }

    /// The output for `features` and those already summed.
    pub(super) fn logit(&self, sums: &Sums, features: &[u16]) -> f32 {
        self.cpu.run(
            #[inline(always)]
            || self.forward(self.add(*sums, features)).2,
        )
    }

    /// Takes one step on the cross-entropy between the output and `target`.
    pub(super) fn learn(&mut self, features: &[u16], target: f32, rate: f32) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (first, second, logit) = self.forward(self.add(Self::NOTHING, features));
                let step = (target - sigmoid(logit)) * rate;
                let head = &mut *self.head;
                let mut to_second = [0.0; SECOND];
                for unit in 0..SECOND {
                    to_second[unit] = if second[unit] > 0.0 { head.out[unit] * step } else { 0.0 };
                }
                let mut to_first = Self::NOTHING;
                for unit in (0..FIRST).filter(|&unit| first[unit] > 0.0) {
                    to_first[unit] = dot(&head.middle[unit], &to_second) + head.skip[unit] * step;
                    add_scaled(&mut head.middle[unit], &to_second, first[unit]);
                }
                add_scaled(&mut head.bias, &to_second, 1.0);
                add_scaled(&mut head.out, &second, step);
                add_scaled(&mut head.skip, &first, step);
                for &feature in features {
                    add_scaled(&mut self.rows[usize::from(feature)], &to_first, 1.0);
                }
            },
        )
    }
}
