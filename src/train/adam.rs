//! Adam with weight decay, which fits the nets of both games.

use crate::runtime::cpu::Cpu;

/// What is remembered of the gradients of each part of a net.
pub(super) struct Adam<const PARTS: usize> {
    momenta: [Vec<f32>; PARTS],
    variances: [Vec<f32>; PARTS],
    decay: f32,
    /// No weight of a part grows past its limit.
    limits: [f32; PARTS],
}

impl<const PARTS: usize> Adam<PARTS> {
    pub(super) fn new(parts: [&[f32]; PARTS], decay: f32, limits: [f32; PARTS]) -> Self {
        let zeroes = parts.map(|part| vec![0.0; part.len()]);
        Self { momenta: zeroes.clone(), variances: zeroes, decay, limits }
    }

    /// Moves every weight against its gradient, and clears that.
    pub(super) fn step(
        &mut self,
        weights: [&mut [f32]; PARTS],
        gradients: [&mut [f32]; PARTS],
        rate: f32,
    ) {
        for (part, (weights, gradients)) in weights.into_iter().zip(gradients).enumerate() {
            let (decay, limit) = (self.decay, self.limits[part]);
            let moments = self.momenta[part].iter_mut().zip(&mut self.variances[part]);
            let all = weights.iter_mut().zip(gradients).zip(moments);
            Cpu::detect().run(
                #[inline(always)]
                move || {
                    for ((weight, gradient), (momentum, variance)) in all {
                        // The tiny terms keep unused weights from denormal numbers, which are slow.
                        *momentum += 0.1 * (*gradient - *momentum) + 1e-20;
                        *variance += 0.002 * (*gradient * *gradient - *variance) + 1e-10;
                        let change = *momentum / (variance.sqrt() + 1e-3) + decay * *weight;
                        *weight = (*weight - rate * change).clamp(-limit, limit);
                        *gradient = 0.0;
                    }
                },
            );
        }
    }
}
