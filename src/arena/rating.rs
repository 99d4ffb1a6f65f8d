//! Ratings from all the games at once: the logistic model of Bradley and Terry, as in Ordo.

use std::f64::consts::LN_10;

use super::score::{Score, Z_95};

/// The fit works in the logarithm of the odds, of which one is so many Elo.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// Holds a rating in place, or the mean of those at the origin.
const STIFFNESS: f64 = 1e6;
/// Keeps the fit finite after a clean sweep, and is too weak to move any other rating.
const RIDGE: f64 = 1e-8;
/// The variance that is supposed before any game: that of eight even games with no draws.
const PRIOR_VARIANCE: f64 = 2.0;

/// An engine's strength in Elo.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The likeliest, unless there is none, as after a clean sweep.
    pub elo: Option<f64>,
    /// The 95% interval. An end is `None` if the games put no bound on that side.
    pub interval: (Option<f64>, Option<f64>),
}

impl Rating {
    /// Fits the ratings of `count` engines to the scores of some against others, as a match's
    /// [standings](super::Standings::ratings) do. Scores of unknown engines are refused.
    pub fn fit(count: usize, scores: &[([usize; 2], Score)]) -> Option<Vec<Self>> {
        let links = scores.iter().map(|&(engines @ [a, b], score)| {
            (a != b && a.max(b) < count).then_some(Pairing { engines, score, offset: 0.0 })
        });
        Some(fit(count, &links.collect::<Option<Vec<_>>>()?, None))
    }

    /// Half the width of the interval, which may be infinite.
    pub fn margin(&self) -> f64 {
        self.interval.0.zip(self.interval.1).map_or(f64::INFINITY, |(low, high)| (high - low) / 2.0)
    }
}

/// The games between two engines.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub engines: [usize; 2],
    /// Of the former.
    pub score: Score,
    /// The Elo by which the opponent in these games is known to be above the latter.
    pub offset: f64,
}

impl Pairing {
    fn lead(&self, logits: &[f64]) -> f64 {
        logits[self.engines[0]] - logits[self.engines[1]] - self.offset / ELO_PER_LOGIT
    }

    /// Minus the logarithm of the score's likelihood. A draw is half a win and half a loss.
    pub fn surprise(&self, logits: &[f64]) -> f64 {
        let (lead, points) = (self.lead(logits), self.score.points());
        let softplus = |x: f64| x.max(0.0) + (-x.abs()).exp().ln_1p();
        points * softplus(-lead) + (self.score.games() as f64 - points) * softplus(lead)
    }

    fn expected_share(&self, logits: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.lead(logits)).exp())
    }
}

/// The rating of each of `count` engines. The engine `origin` is at 0, or else the mean of the
/// largest group that the games hold at finite distances from each other.
pub(super) fn fit(count: usize, links: &[Pairing], origin: Option<usize>) -> Vec<Rating> {
    let holds = holds(count, links);
    let group = |of: usize| Vec::from_iter((0..count).filter(|&it| holds[of][it] && holds[it][of]));
    let off_centre = |of: usize| {
        (0..count).map(|it| i32::from(holds[of][it]) - i32::from(holds[it][of])).sum::<i32>().abs()
    };
    let central = || (0..count).min_by_key(|&it| (count - group(it).len(), off_centre(it)));
    let origin = origin.map_or_else(|| central().map(group).unwrap_or_default(), |it| vec![it]);
    // Repeated games count in the rating, as in the score, but do not narrow the interval.
    let model = Likelihood { links, origin: &origin, weight: Score::weight };
    let (mut likeliest, mut centre) = (vec![0.0; count], vec![0.0; count]);
    Likelihood { weight: |_| 1.0, ..model }.minimise(&mut likeliest, None);
    let least = model.minimise(&mut centre, None);
    let dispersion = dispersion(links, &likeliest);
    let rate = |engine: usize| {
        if origin == [engine] {
            return Rating { elo: Some(0.0), interval: (Some(0.0), Some(0.0)) };
        }
        let (has_low, has_high) = (holds[engine][origin[0]], holds[origin[0]][engine]);
        let elo = (has_low && has_high).then_some(likeliest[engine] * ELO_PER_LOGIT);
        // A sweep has no variance to go by. Its bound is where as many pairs, each counted as one
        // game, would be swept one time in twenty.
        let rise = if elo.is_some() { dispersion * Z_95 * Z_95 / 2.0 } else { -2.0 * 0.05f64.ln() };
        let end = |sign| model.reach(&centre, engine, sign, least + rise) * ELO_PER_LOGIT;
        let low = has_low.then(|| end(-1.0).min(elo.unwrap_or(f64::MAX)));
        Rating { elo, interval: (low, has_high.then(|| end(1.0).max(elo.unwrap_or(f64::MIN)))) }
    };
    (0..count).map(rate).collect()
}

/// Whether each engine took points from each other, or from one that did, and so on. It then
/// cannot be infinitely weaker.
fn holds(count: usize, links: &[Pairing]) -> Vec<Vec<bool>> {
    let mut holds = Vec::from_iter((0..count).map(|a| Vec::from_iter((0..count).map(|b| a == b))));
    for &Pairing { engines: [a, b], score, .. } in links {
        holds[a][b] |= score.losses < score.games();
        holds[b][a] |= score.wins < score.games();
    }
    for via in 0..count {
        for (a, b) in (0..count * count).map(|at| (at / count, at % count)) {
            holds[a][b] |= holds[a][via] && holds[via][b];
        }
    }
    holds
}

/// The variance of the pairs, over what the model supposes. Draws and one-sided openings lower it.
fn dispersion(links: &[Pairing], logits: &[f64]) -> f64 {
    let (mut seen, mut supposed) = (PRIOR_VARIANCE, PRIOR_VARIANCE);
    for link @ Pairing { score, .. } in links {
        let share = link.expected_share(logits);
        seen += score.weight() * score.squares_about(share);
        supposed += score.weight() * score.games() as f64 * share * (1.0 - share);
    }
    seen / supposed
}

#[derive(Clone, Copy)]
struct Likelihood<'a> {
    links: &'a [Pairing],
    origin: &'a [usize],
    weight: fn(&Score) -> f64,
}

impl Likelihood<'_> {
    /// How far an engine's rating can go in the direction `sign`, with the others fitted round it,
    /// before the surprise passes `most`.
    fn reach(&self, centre: &[f64], engine: usize, sign: f64, most: f64) -> f64 {
        let (mut logits, mut inside, mut step) = (centre.to_vec(), centre[engine], sign);
        let mut is_bracketed = false;
        while (1e-4..1e4).contains(&step.abs()) {
            let is_inside = self.minimise(&mut logits, Some((engine, inside + step))) <= most;
            inside += if is_inside { step } else { 0.0 };
            is_bracketed |= !is_inside;
            step *= if is_bracketed { 0.5 } else { 2.0 };
        }
        inside
    }

    /// Newton's method, with one engine perhaps `pinned`. Gives the least surprise.
    fn minimise(&self, logits: &mut Vec<f64>, pinned: Option<(usize, f64)>) -> f64 {
        let (mut least, mut system) = self.expand(logits, pinned);
        for _ in 0..200 {
            let step = solve(system);
            // Far from its minimum the surprise is nearly straight, so a whole step can overshoot.
            let longest = step.iter().fold(8.0, |longest: f64, it| longest.max(it.abs()));
            let mut tries = (0..20).map(|halvings| {
                let scale = 8.0 / longest / f64::from(1 << halvings);
                let next = Vec::from_iter(logits.iter().zip(&step).map(|(x, dx)| x - dx * scale));
                (self.expand(&next, pinned), next)
            });
            match tries.find(|((surprise, _), _)| *surprise <= least + 1e-9) {
                Some((found, next)) if found.0 < least - 1e-9 => {
                    ((least, system), *logits) = (found, next)
                }
                _ => break,
            }
        }
        least
    }

    /// The surprise, and a row for each engine: its second derivatives, and then its first.
    fn expand(&self, logits: &[f64], pinned: Option<(usize, f64)>) -> (f64, Vec<Vec<f64>>) {
        let count = logits.len();
        let (mut total, mut rows) = (0.0, vec![vec![0.0; count + 1]; count]);
        let mut add = |terms: &[(usize, f64)], [value, slope, curve]: [f64; 3]| {
            total += value;
            for &(row, factor) in terms {
                rows[row][count] += factor * slope;
                terms.iter().for_each(|&(column, by)| rows[row][column] += factor * by * curve);
            }
        };
        let spring = |stiffness: f64, x: f64| [stiffness * x * x / 2.0, stiffness * x, stiffness];
        for link @ Pairing { engines: [a, b], score, .. } in self.links {
            let (share, games) = (link.expected_share(logits), score.games() as f64);
            let parts = [
                link.surprise(logits),
                games * share - score.points(),
                games * share * (1.0 - share),
            ];
            add(&[(*a, 1.0), (*b, -1.0)], parts.map(|it| it * (self.weight)(score)));
        }
        (0..count).for_each(|it| add(&[(it, 1.0)], spring(RIDGE, logits[it])));
        let mean =
            Vec::from_iter(self.origin.iter().map(|&it| (it, 1.0 / self.origin.len() as f64)));
        add(&mean, spring(STIFFNESS, mean.iter().map(|&(it, by)| logits[it] * by).sum()));
        if let Some((engine, at)) = pinned {
            add(&[(engine, 1.0)], spring(STIFFNESS, logits[engine] - at));
        }
        (total, rows)
    }
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for at in 0..rows.len() {
        let pivot = std::mem::take(&mut rows[at]);
        for row in rows.iter_mut().filter(|row| row.get(at).is_some_and(|&it| it != 0.0)) {
            let factor = row[at] / pivot[at];
            row[at..].iter_mut().zip(&pivot[at..]).for_each(|(it, by)| *it -= factor * by);
        }
        rows[at] = pivot;
    }
    rows.iter().enumerate().map(|(at, row)| row[rows.len()] / row[at]).collect()
}
