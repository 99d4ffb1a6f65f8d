//! A position and what it is worth.

use crate::checkers::Position;

/// Sets the scale of scores: a lead of one man then comes to about 100.
const HALF_WON: f32 = 120.0;

/// The expected result of a score, from -1 to 1, and its slope. The curve's tails are long, so
/// that the net still learns to tell one won position from another.
#[inline(always)]
pub(super) fn squash(score: f32) -> (f32, f32) {
    let inverse = 1.0 / (score * score + HALF_WON * HALF_WON).sqrt();
    (score * inverse, HALF_WON * HALF_WON * inverse * inverse * inverse)
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) position: Position,
    /// The mover's expected result, from -1 to 1.
    pub(super) target: f32,
}

impl Sample {
    pub(super) fn to_words(self) -> [u32; 5] {
        let [mover, opponent, kings, side] = self.position.to_words();
        [mover, opponent, kings, side, self.target.to_bits()]
    }

    pub(super) fn from_words([position @ .., target]: [u32; 5]) -> Option<Self> {
        let target = Some(f32::from_bits(target)).filter(|target| target.is_finite())?;
        Some(Self { position: Position::from_words(position)?, target })
    }
}
