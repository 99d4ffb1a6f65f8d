//! The logistic curve, the same on every machine.

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + exp(-logit))
}

/// `(1 + x / 4096) ^ 4096`. The system's `exp` rounds differently from one machine to the next,
/// and training would drift apart with it.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    (0..12).fold(1.0 + f64::from(x.clamp(-30.0, 30.0)) / 4096.0, |power, _| power * power) as f32
}
