//! Ending a game whose result is no longer in doubt.

use serde::{Deserialize, Serialize};

use super::{Ending, Termination};
use crate::game::Side;

/// A score that both engines must report for some plies in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// In hundredths of a checkers man or of a Phutball row.
    pub score: u32,
    /// Taken as two if it is less, so that one engine's word is never enough.
    pub plies: u32,
}

/// When the referee ends a game early. By default it never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// A game is drawn at this length, its opening included.
    pub max_plies: Option<u32>,
    /// A game is won once one side is agreed to be at least this far ahead.
    pub win: Option<Streak>,
    /// A game is drawn once neither side is more than this far ahead.
    pub draw: Option<Streak>,
    /// No game is drawn by score before this ply.
    pub draw_after: u32,
}

impl Adjudication {
    /// Judges a game of `plies` whose engines gave `scores`, each for the first side.
    pub(super) fn judge(&self, plies: usize, scores: &[Option<i64>]) -> Option<Termination> {
        let held = |streak: Option<Streak>, test: fn(i64, i64) -> bool| {
            let Streak { score: bar, plies } = streak?;
            let latest = &scores[scores.len().checked_sub(plies.max(2) as usize)?..];
            let agreed = latest.iter().all(|score| score.is_some_and(|s| test(s, bar.into())));
            agreed.then(|| format!("{bar} for {} plies", latest.len()))
        };
        let termination = |winner, ending, detail| Some(Termination { winner, ending, detail });
        if let Some(streak) = held(self.win, |score, bar| score >= bar) {
            return termination(Some(Side::First), Ending::ScoreWin, format!("at least {streak}"));
        }
        if let Some(streak) = held(self.win, |score, bar| score <= -bar) {
            return termination(Some(Side::Second), Ending::ScoreWin, format!("at least {streak}"));
        }
        let draw = self.draw.filter(|_| plies >= self.draw_after as usize);
        if let Some(streak) = held(draw, |score, bar| score.abs() <= bar) {
            return termination(None, Ending::ScoreDraw, format!("at most {streak}"));
        }
        let cap = self.max_plies.filter(|&cap| plies >= cap as usize)?;
        termination(None, Ending::MoveCap, format!("{cap} plies"))
    }
}
