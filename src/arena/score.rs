//! One engine's results, and the difference in strength that they show.

use std::f64::consts::LN_10;

/// The standard deviations that hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// Normalised Elo for each standard deviation of a pair's score.
pub(super) const NORMALISED_SCALE: f64 = 800.0 / LN_10 / std::f64::consts::SQRT_2;

/// Wins, draws and losses, and how they fell in the pairs of games that share an opening.
///
/// ```
/// let elo = saltus::arena::Score::of_pairs([34, 54, 63, 64, 75]).elo();
/// assert_eq!(format!("{:.1} +/- {:.1}", elo.difference, elo.error), "55.6 +/- 27.7");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The pairs that gave 0, 1/2, 1, 3/2 and 2 points.
    pub pentanomial: [u64; 5],
    /// The losses, draws and wins that have no return game.
    unpaired: [u64; 3],
    /// How many of the games differ in their moves.
    pub distinct_games: u64,
    /// The games that had been played before, and from the same side. They are no new evidence.
    pub repeats: u64,
}

/// An estimate of how much stronger one engine is. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// On the logistic scale. A clean sweep is rated as though one more game had been drawn.
    pub difference: f64,
    /// Half the width of the 95% interval, with an open end placed where a clean sweep would be.
    pub error: f64,
    /// The 95% interval. An end is `None` if the games put no bound on that side.
    pub interval: (Option<f64>, Option<f64>),
    /// Normalised Elo, unless every pair ended alike.
    pub normalized: Option<f64>,
}

impl Score {
    /// The score with these pentanomial counts, taking each level pair as two draws.
    pub fn of_pairs(pentanomial: [u64; 5]) -> Self {
        let [both_lost, one_lost, level, one_won, both_won] = pentanomial;
        Self {
            distinct_games: total(pentanomial).saturating_mul(2),
            repeats: 0,
            wins: total([one_won, both_won, both_won]),
            draws: total([one_lost, level, level, one_won]),
            losses: total([both_lost, both_lost, one_lost]),
            pentanomial,
            unpaired: [0; 3],
        }
    }

    /// Counts a game that gave `halves` half-points, and pairs it if its return game is counted.
    pub(super) fn add(&mut self, halves: usize, return_game: Option<usize>) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][halves] += 1;
        match return_game {
            Some(earlier) => {
                self.unpaired[earlier] -= 1;
                self.pentanomial[earlier + halves] += 1;
            }
            None => self.unpaired[halves] += 1,
        }
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        total([self.wins, self.draws, self.losses])
    }

    /// One for a win and a half for a draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, which is a half before any game.
    pub fn share(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }

    /// What a game is worth as evidence: the share of the games that are not repeats.
    pub(super) fn weight(&self) -> f64 {
        let games = self.games().max(1);
        games.saturating_sub(self.repeats).max(1) as f64 / games as f64
    }

    /// The sum of the squares by which the points of each pair, or lone game, miss this `share`.
    pub(super) fn squares_about(&self, share: f64) -> f64 {
        let squares = |counts: &[u64], size: f64| -> f64 {
            let deviation = |halves: usize| halves as f64 / 2.0 - size * share;
            counts.iter().enumerate().map(|(halves, &n)| n as f64 * deviation(halves).powi(2)).sum()
        };
        squares(&self.pentanomial, 2.0) + squares(&self.unpaired, 1.0)
    }

    /// The difference in strength. The interval allows for the two games of a pair not being
    /// independent, and does not narrow when games are repeated.
    pub fn elo(&self) -> Elo {
        let (share, games, weight) = (self.share(), self.games() as f64, self.weight());
        let samples = total(self.pentanomial.into_iter().chain(self.unpaired)) as f64 * weight;
        let spread = self.squares_about(share).sqrt();
        let (low, high) = if spread > 0.0 {
            let reach = Z_95 * spread / games / weight.sqrt();
            (share - reach, share + reach)
        } else {
            // Results that never varied do not show certainty: this share of others could be missed.
            let unseen = 1.0 - 0.05f64.powf(samples.recip());
            (share * (1.0 - unseen), 1.0 - (1.0 - share) * (1.0 - unseen))
        };
        let sweep = logistic_elo(1.0 - 0.5 / (games * weight + 1.0)).unwrap_or(0.0);
        let sweep = sweep.max(logistic_elo(share).map_or(0.0, f64::abs));
        // One pair has no spread to judge by.
        let bound = |share| logistic_elo(share).filter(|_| samples > 1.5);
        let finite = |share: f64| logistic_elo(share).unwrap_or(sweep.copysign(share - 0.5));
        let pair_deviation = spread / (2.0 * games).sqrt();
        Elo {
            difference: finite(share),
            error: (finite(high) - finite(low)) / 2.0,
            interval: (bound(low), bound(high)),
            normalized: (spread > 0.0).then(|| (share - 0.5) / pair_deviation * NORMALISED_SCALE),
        }
    }
}

fn total(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}

fn logistic_elo(share: f64) -> Option<f64> {
    (0.0 < share && share < 1.0).then(|| 400.0 * (share / (1.0 - share)).log10())
}
