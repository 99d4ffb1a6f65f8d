//! Adam with weight decay, which fits the nets of both games.

/// What is remembered of the gradients of one part of a net.
pub(super) struct Adam {
    momentum: Vec<f32>,
    variance: Vec<f32>,
    decay: f32,
    /// No weight grows past this.
    limit: f32,
}

impl Adam {
    pub(super) fn new(part: &[f32], decay: f32, limit: f32) -> Self {
        Self { momentum: vec![0.0; part.len()], variance: vec![0.0; part.len()], decay, limit }
    }

    /// Moves every weight against its gradient, and clears that.
    #[inline(always)]
    pub(super) fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        let moments = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, gradient), (momentum, variance)) in
            weights.iter_mut().zip(gradient).zip(moments)
        {
            // The tiny terms keep unused weights away from denormal numbers, which are slow.
            *momentum += 0.1 * (*gradient - *momentum) + 1e-20;
            *variance += 0.002 * (*gradient * *gradient - *variance) + 1e-10;
            let change = *momentum / (variance.sqrt() + 1e-3) + self.decay * *weight;
            *weight = (*weight - rate * change).clamp(-self.limit, self.limit);
            *gradient = 0.0;
        }
    }
}
