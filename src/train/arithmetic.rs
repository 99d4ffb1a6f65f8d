//! Floating-point work that gives the same bits on every machine.

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + exp(-logit))
}

/// `(1 + x / 4096) ^ 4096`. The system's `exp` rounds differently from one machine to the next,
/// and training would drift apart with it.
#[inline(always)]
pub(super) fn exp(x: f32) -> f32 {
    (0..12).fold(1.0 + f64::from(x.clamp(-30.0, 30.0)) / 4096.0, |power, _| power * power) as f32
}

#[inline(always)]
pub(super) fn clip(sum: f32) -> f32 {
    let sum = if sum > 0.0 { sum } else { 0.0 };
    if sum < 1.0 { sum } else { 1.0 }
}

/// The gradient that passes back through a clipped unit.
#[inline(always)]
pub(super) fn through(unit: f32, gradient: f32) -> f32 {
    if (unit > 0.0) & (unit < 1.0) { gradient } else { 0.0 }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(to: &mut [f32; N], scale: f32, from: &[f32; N]) {
    for index in 0..N {
        to[index] += scale * from[index];
    }
}

#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    lanes[0]
}
