//! Finds one engine's place on a ladder: which level it should meet next, and when to stop.

use serde::{Deserialize, Serialize};

use super::rating::{self, ELO_PER_LOGIT, Pairing};
use super::{Ladder, Rating, Score};

/// An engine that is this far beyond an end of the ladder, in Elo, is given only a bound.
const REACH: f64 = 300.0;

/// However many shards share the work, each plays until its own margin is this small.
const WIDEST_SHARD_MARGIN: f64 = 120.0;

/// Shards aim at this share of their margin, since each flatters itself by stopping when it is met.
const SHARD_ALLOWANCE: f64 = 0.85;

/// The search for an engine's rating, by games against the levels of a ladder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// It ends when half the width of the 95% interval is at most so many Elo.
    pub precision: f64,
    /// The [board](Ladder::board) of the ladder.
    pub ladder: String,
    /// Each level and its rating, in the order of the opponents.
    pub(super) levels: Vec<(f64, f64)>,
    /// Shards never talk, so each searches by itself. Merged, they are still so many searches.
    pub searches: u32,
}

/// Where an engine stands on a ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Above level 0, with the ladder's ratings taken as exact.
    pub rating: Rating,
    /// The level that has this rating, unless it is beyond the ladder.
    pub level: Option<f64>,
    /// The levels within its interval. An end is `None` if it may be beyond the ladder there.
    pub level_interval: (Option<f64>, Option<f64>),
}

impl Placement {
    pub(super) fn new(ladder: &Ladder, precision: f64) -> Self {
        let levels = ladder.rungs.iter().filter_map(|it| Some((it.level.number(), it.rating.elo?)));
        Self { precision, ladder: ladder.board.clone(), levels: levels.collect(), searches: 1 }
    }

    fn links(&self, scores: &[Score]) -> Vec<Pairing> {
        let played = scores.iter().zip(&self.levels).filter(|(score, _)| score.games() > 0);
        played.map(|(&score, &(_, offset))| Pairing { engines: [0, 1], score, offset }).collect()
    }

    /// The place that these `scores` show, of which there is one against each level.
    pub(super) fn place(&self, scores: &[Score]) -> Place {
        let rating = rating::fit(2, &self.links(scores), Some(1))[0];
        // Where levels are close, chance can put a higher one below a lower. The interval then
        // runs from the first level that reaches it to the last that has not left it.
        let (up, down) =
            (self.levels.iter().copied(), self.levels.iter().rev().map(|it| (it.0, -it.1)));
        let lowest = |elo: f64| first_to_reach(up.clone(), elo);
        let highest = |elo: f64| first_to_reach(down.clone(), -elo);
        let (bottom, top) = self.range();
        let level = rating.elo.filter(|elo| (bottom..=top).contains(elo));
        let level = level.and_then(|elo| Some(f64::midpoint(lowest(elo)?, highest(elo)?)));
        let low = rating.interval.0.filter(|&elo| elo >= bottom).and_then(lowest);
        let high = rating.interval.1.filter(|&elo| elo <= top).and_then(highest);
        Place { rating, level, level_interval: (low, high) }
    }

    fn range(&self) -> (f64, f64) {
        let ratings = self.levels.iter().map(|&(_, elo)| elo);
        (ratings.clone().fold(f64::MAX, f64::min), ratings.fold(f64::MIN, f64::max))
    }

    /// Whether one of the searches, which has these `scores`, need play no more.
    pub(super) fn is_found(&self, scores: &[Score]) -> bool {
        let (rating, (bottom, top)) = (self.place(scores).rating, self.range());
        let shared = self.precision * f64::from(self.searches).sqrt() * SHARD_ALLOWANCE;
        rating.margin() <= shared.min(WIDEST_SHARD_MARGIN).max(self.precision)
            || rating.interval.0.is_some_and(|low| low > top + REACH)
            || rating.interval.1.is_some_and(|high| high < bottom - REACH)
    }

    /// Gives the opponent for any pair. It is one of the two levels on either side of the mean of
    /// the likely ratings, each so often that an error in the step between them cancels out.
    pub(super) fn opponents(&self, scores: &[Score]) -> impl Fn(u64) -> usize {
        const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
        let (links, (bottom, top)) = (self.links(scores), self.range());
        let grid = (0..=1000)
            .map(|at| bottom - REACH + (top - bottom + 2.0 * REACH) * f64::from(at) / 1e3);
        let surprise =
            |elo: f64| links.iter().map(|it| it.surprise(&[elo / ELO_PER_LOGIT, 0.0])).sum();
        let grid: Vec<(f64, f64)> = grid.map(|elo| (elo, surprise(elo))).collect();
        let least = grid.iter().fold(f64::MAX, |least, it| least.min(it.1));
        let weigh =
            |by: fn(f64) -> f64| grid.iter().map(|it| by(it.0) * (least - it.1).exp()).sum::<f64>();
        let mean = weigh(|elo| elo) / weigh(|_| 1.0);
        let mut order = Vec::from_iter(self.levels.iter().map(|it| it.1).enumerate());
        order.sort_by(|a, b| a.1.total_cmp(&b.1));
        let above = order.partition_point(|it| it.1 < mean).clamp(1, order.len() - 1);
        let (low, high) = (order[above - 1], order[above]);
        move |pair| {
            let is_high = (pair as f64 * GOLDEN_RATIO).fract() * (high.1 - low.1) < mean - low.1;
            if is_high { high.0 } else { low.0 }
        }
    }
}

/// The first level, between the rungs too, whose rating is `elo` or more; or else the last.
fn first_to_reach(mut rungs: impl Iterator<Item = (f64, f64)>, elo: f64) -> Option<f64> {
    let mut last = rungs.next()?;
    while last.1 < elo
        && let Some(next) = rungs.next()
    {
        if next.1 >= elo {
            return Some(last.0 + (next.0 - last.0) * (elo - last.1) / (next.1 - last.1));
        }
        last = next;
    }
    Some(last.0)
}
