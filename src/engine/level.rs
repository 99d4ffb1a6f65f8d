//! Weaker play, for people: a shallow search, and a choice among its best moves that errs.

use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Report;

/// How well to play, from 1 for a beginner to [`Level::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

pub(super) struct Handicap {
    pub(super) depth: u32,
    /// How many of the best moves it chooses among.
    pub(super) choices: usize,
    /// The most by which it can overrate a move.
    error: i32,
}

const HANDICAPS: [Handicap; 5] = [
    Handicap { depth: 1, choices: 24, error: 1500 },
    Handicap { depth: 2, choices: 8, error: 350 },
    Handicap { depth: 3, choices: 4, error: 120 },
    Handicap { depth: 5, choices: 2, error: 30 },
    Handicap { depth: 9, choices: 1, error: 0 },
];

/// A proven loss looks no worse than this, so that the lowest level can overlook a threat.
const WORST_SCORE: i32 = -1000;

impl Level {
    /// The strongest level, 6, which has no handicap.
    pub const FULL: Self = Self(HANDICAPS.len() as u8 + 1);

    /// The level with this number, if there is one.
    pub fn new(number: usize) -> Option<Self> {
        (1..=Self::FULL.number()).contains(&number).then_some(Self(number as u8))
    }

    /// From 1.
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    pub(super) fn handicap(self) -> Option<&'static Handicap> {
        HANDICAPS.get(self.number() - 1)
    }
}

impl Handicap {
    /// Puts first the variation that looks best after errors that `seed` decides.
    pub(super) fn choose(&self, report: &mut Report, seed: u64) {
        if report.best().win_in.is_some_and(|plies| plies > 0) {
            return;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let considered = report.variations.iter().take(self.choices).enumerate().rev();
        let sees_threats = self.depth > 1;
        let considered =
            considered.filter(|(_, it)| !(sees_threats && matches!(it.win_in, Some(-2..0))));
        let chosen = considered.max_by_key(|(_, variation)| {
            variation.evaluation.score().max(WORST_SCORE) + random.random_range(0..=self.error)
        });
        if let Some((index @ 1.., _)) = chosen {
            report.variations[..=index].rotate_right(1);
            // A loss after a worse move is no proof that the position is lost.
            let chosen = &mut report.variations[0];
            chosen.reevaluate(chosen.evaluation.unproven());
            (report.depth, report.exact) = (chosen.depth, false);
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The text names no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels go from 1 to {}", Level::FULL)]
#[non_exhaustive]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        text.trim().parse().ok().and_then(Self::new).ok_or(UnknownLevel)
    }
}
