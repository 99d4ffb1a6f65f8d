//! All that defines a level. A whole level is a shallow search, and a choice among its best moves
//! that errs. A level between two whole ones plays each move as one or the other.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{GameKind, Report};
use crate::runtime::Limits;

/// How well to play: any number from 0, which moves at random, to [`Level::FULL`].
///
/// ```
/// let level: saltus::engine::Level = "1.40".parse()?;
/// assert_eq!((level.number(), level.to_string()), (1.4, "1.4".to_owned()));
/// # Ok::<(), saltus::engine::UnknownLevel>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    millionths: u32,
}

const WHOLE: u32 = 1_000_000;
const STEP: u32 = WHOLE / 5;

/// How one move is chosen.
pub(super) enum Strength {
    Random,
    Handicapped(Handicap),
    Full,
}

#[derive(Clone, Copy)]
pub(super) struct Handicap {
    pub(super) depth: u32,
    /// How many of the best moves it chooses among.
    pub(super) choices: usize,
    /// The most by which it can overrate a move.
    error: i32,
}

/// Levels 1 to 5. Above that, each step of 0.2 adds a ply.
const HANDICAPS: [Handicap; 5] = [
    Handicap { depth: 1, choices: 24, error: 1500 },
    Handicap { depth: 2, choices: 8, error: 350 },
    Handicap { depth: 3, choices: 4, error: 120 },
    Handicap { depth: 5, choices: 2, error: 30 },
    Handicap { depth: 9, choices: 1, error: 0 },
];

/// For each whole level from 0, how many moves in 1,000 are played as by the next one, at 0.2, 0.4,
/// 0.6 and 0.8 above it. They are tuned so that the five steps gain about as much as each other.
const CHECKERS_MIX: [[u32; 4]; 5] =
    [[200, 400, 600, 800], USUAL_MIX, USUAL_MIX, USUAL_MIX, USUAL_MIX];
const PHUTBALL_MIX: [[u32; 4]; 5] =
    [[90, 255, 465, 715], USUAL_MIX, USUAL_MIX, USUAL_MIX, USUAL_MIX];
/// Of two equal cuts in the share of weaker moves, the later gains more.
const USUAL_MIX: [u32; 4] = [220, 440, 650, 840];

/// Ends a weak level's search where its depth would be out of reach, as on a crowded board.
const MOST_NODES: u64 = 2_000_000;

/// A proven loss looks no worse than this, so that level 1 can overlook a threat.
const WORST_SCORE: i32 = -1000;

/// A Phutball position can have billions of jumps. Its placements come first, and all fit.
const MOST_RANDOM_MOVES: usize = 4096;

impl Level {
    /// The strongest level, 6, which has no handicap.
    pub const FULL: Self = Self { millionths: 6 * WHOLE };

    /// The level with this number, to six decimal places, if it is from 0 to 6.
    pub fn new(number: impl Into<f64>) -> Option<Self> {
        let (number, full) = (number.into(), Self::FULL.number());
        let highest = Self::FULL.millionths - u32::from(number < full);
        let millionths = ((number * f64::from(WHOLE)).round() as u32).min(highest);
        (0.0..=full).contains(&number).then_some(Self { millionths })
    }

    /// From 0 to 6.
    pub const fn number(self) -> f64 {
        self.millionths as f64 / WHOLE as f64
    }

    /// The limits that were `given`, or if there are none, those of a move at this level: a second
    /// at full strength, and below that only work, so that the machine makes no difference.
    pub fn limits_or_usual(self, given: Limits) -> Limits {
        match self {
            _ if given != Limits::default() => given,
            Self::FULL => Limits::time(Duration::from_secs(1)),
            _ => Limits::nodes(MOST_NODES),
        }
    }

    /// How to choose the move that `seed` is for.
    pub(super) fn strength(self, game: GameKind, seed: u64) -> Strength {
        if self == Self::FULL {
            return Strength::Full;
        }
        // The seed itself decides the move, which must not go with this choice.
        let roll = Xoshiro256PlusPlus::seed_from_u64(!seed).random_range(0..WHOLE);
        let (whole, part) = ((self.millionths / WHOLE) as usize, self.millionths % WHOLE);
        let mix = if game == GameKind::Phutball { &PHUTBALL_MIX } else { &CHECKERS_MIX };
        let Some(&[a, b, c, d]) = mix.get(whole) else {
            let top = HANDICAPS[whole - 1];
            let depth = top.depth + (part + roll % STEP) / STEP;
            return Strength::Handicapped(Handicap { depth, ..top });
        };
        let (shares, step) = ([0, a, b, c, d, 1000], (part / STEP) as usize);
        let rise = (shares[step + 1] - shares[step]) * (part % STEP) / (STEP / 1000);
        match whole + usize::from(roll < shares[step] * 1000 + rise) {
            0 => Strength::Random,
            level => Strength::Handicapped(HANDICAPS[level - 1]),
        }
    }
}

/// The moves in an order that `seed` decides.
pub(super) fn shuffled<M>(moves: impl Iterator<Item = M>, seed: u64) -> Vec<M> {
    let mut moves = Vec::from_iter(moves.take(MOST_RANDOM_MOVES));
    moves.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    moves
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
        self.number().fmt(f)
    }
}

/// The text names no [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from 0 to {}, such as 1.4", Level::FULL)]
#[non_exhaustive]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        text.trim().parse::<f64>().ok().and_then(Self::new).ok_or(UnknownLevel)
    }
}
