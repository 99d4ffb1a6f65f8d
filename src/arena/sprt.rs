//! The generalised sequential probability ratio test, on pentanomial counts.
//!
//! Each hypothesis is represented by the likeliest distribution of pair scores that satisfies it,
//! which is Michel Van den Bergh's method.

use std::array;

use serde::{Deserialize, Serialize};

use super::score::{NORMALISED_SCALE, Score};

/// A pair's share of its two points.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Stands in for a count of zero, so that no result is taken to be impossible.
const UNSEEN: f64 = 1e-3;

type Distribution = [f64; 5];

/// A function that falls from a pole at one end of a range to a pole at the other.
type Falling<'a> = &'a dyn Fn(f64) -> f64;

/// The scale on which the hypotheses of an [`Sprt`] are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// Normalised Elo: the test's length does not depend on how often games are drawn.
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// The hypothesis that an [`Sprt`] accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The first engine is at most `elo0` stronger.
    H0,
    /// The first engine is at least `elo1` stronger.
    H1,
}

/// The numbers given make no test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SprtError {
    /// The hypotheses are out of order or out of range.
    #[error("the test needs -{0} <= ELO0 < ELO1 <= {0}", Sprt::MAX_ELO)]
    Hypotheses,
    /// An error rate is out of range.
    #[error("alpha and beta must be above 0 and below 0.5")]
    Rates,
}

/// A test that ends a match as soon as the games tell two strengths apart.
///
/// ```
/// use saltus::arena::{Hypothesis, Model, Sprt};
///
/// let test = Sprt::new(0.0, 20.0, Model::Logistic)?;
/// assert_eq!(test.decide([34, 54, 63, 64, 75]), Some(Hypothesis::H1));
/// # Ok::<(), saltus::arena::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    model: Model,
    alpha: f64,
    beta: f64,
}

impl Sprt {
    /// The largest difference that a hypothesis may name.
    pub const MAX_ELO: f64 = 200.0;

    /// Tests `elo0` against `elo1`, with a 5% chance of either error.
    pub fn new(elo0: f64, elo1: f64, model: Model) -> Result<Self, SprtError> {
        let ordered = -Self::MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= Self::MAX_ELO;
        let test = Self { elo0, elo1, model, alpha: 0.05, beta: 0.05 };
        ordered.then_some(test).ok_or(SprtError::Hypotheses)
    }

    /// Sets the chances of wrongly accepting H1 (`alpha`) and H0 (`beta`).
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Self, SprtError> {
        let sound = [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        sound.then_some(Self { alpha, beta, ..self }).ok_or(SprtError::Rates)
    }

    /// Refuses a test from a file as a new one would be.
    pub(super) fn checked(self) -> Result<Self, SprtError> {
        Self::new(self.elo0, self.elo1, self.model)?.with_error_rates(self.alpha, self.beta)
    }

    /// `elo0` and `elo1`, and their scale.
    pub fn hypotheses(&self) -> (f64, f64, Model) {
        (self.elo0, self.elo1, self.model)
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pentanomial: [u64; 5]) -> f64 {
        if pentanomial == [0; 5] {
            return 0.0;
        }
        let counts = pentanomial.map(|count| (count as f64).max(UNSEEN));
        let pairs: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / pairs);
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Normalized => with_normalised_elo(observed, elo),
            Model::Logistic => with_logistic_elo(observed, elo),
        });
        pairs * mean(observed, array::from_fn(|i| (h1[i] / h0[i]).ln()))
    }

    /// The hypothesis that these counts accept, if they are enough.
    pub fn decide(&self, pentanomial: [u64; 5]) -> Option<Hypothesis> {
        self.accepted_at(self.llr(pentanomial))
    }

    /// The log-likelihood ratio of a match's score, to which repeated games add nothing.
    pub fn llr_of(&self, score: &Score) -> f64 {
        self.llr(score.pentanomial) * score.weight()
    }

    pub(super) fn accepted_at(&self, llr: f64) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

fn mean(distribution: Distribution, values: [f64; 5]) -> f64 {
    distribution.iter().zip(values).map(|(chance, value)| chance * value).sum()
}

fn with_logistic_elo(observed: Distribution, elo: f64) -> Distribution {
    let expected = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    likeliest_with_zero_mean(observed, SHARES.map(|share| share - expected), interpolate)
}

/// The constraint involves the deviation, so it is made linear about each estimate in turn.
fn with_normalised_elo(observed: Distribution, elo: f64) -> Distribution {
    const ROUNDS: usize = 16;
    (0..ROUNDS).fold([0.2; 5], |estimate, _| {
        let centre = mean(estimate, SHARES);
        let deviation = mean(estimate, SHARES.map(|share| (share - centre).powi(2))).sqrt();
        let constraint = SHARES.map(|share| {
            let tangent = deviation * (1.0 + ((share - centre) / deviation).powi(2)) / 2.0;
            share - 0.5 - elo / NORMALISED_SCALE * tangent
        });
        likeliest_with_zero_mean(observed, constraint, bisect)
    })
}

/// The distribution under which `observed` is likeliest, of those in which `values` average zero.
fn likeliest_with_zero_mean(
    observed: Distribution,
    values: [f64; 5],
    find_root: fn(Falling, f64, f64) -> f64,
) -> Distribution {
    let tilted = |tilt: f64| array::from_fn(|i| observed[i] / (1.0 + tilt * values[i]));
    // Every chance is positive between these tilts, and the mean falls all the way.
    let low = -values.into_iter().fold(f64::MIN, f64::max).recip();
    let high = -values.into_iter().fold(f64::MAX, f64::min).recip();
    tilted(find_root(&|tilt| mean(tilted(tilt), values), low, high))
}

fn bisect(falling: Falling, mut low: f64, mut high: f64) -> f64 {
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        if falling(middle) > 0.0 { low = middle } else { high = middle }
    }
    low.midpoint(high)
}

/// False position, with each guess pulled towards the middle as in the ITP method. The pull and
/// the coarse tolerance are those of fastchess, so that the two print the same digits.
fn interpolate(falling: Falling, mut low: f64, mut high: f64) -> f64 {
    const TOLERANCE: f64 = 1e-3;
    let (mut at_low, mut at_high) = (f64::INFINITY, f64::NEG_INFINITY);
    while high - low > 2.0 * TOLERANCE {
        let (middle, pull) = (low.midpoint(high), 0.1 * (high - low).powi(2));
        // Not a number while an end is still a pole, which makes the step a bisection.
        let chord = (at_low * high - at_high * low) / (at_low - at_high);
        let gap = middle - chord;
        let guess = if pull <= gap.abs() { chord + pull.copysign(gap) } else { middle };
        match falling(guess) {
            value if value > 0.0 => (low, at_low) = (guess, value),
            value if value < 0.0 => (high, at_high) = (guess, value),
            _ => return guess,
        }
    }
    low.midpoint(high)
}
