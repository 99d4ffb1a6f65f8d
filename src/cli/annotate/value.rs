//! What a position is worth, and how bad it is to give some of that away.

use saltus::engine::{Board, GameKind, Report};
use saltus::game::Side;

/// A side with this chance or less, both before and after a move, was lost anyway.
const HOPELESS: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// For the first side. A man or a row is 100.
    Estimate(i32),
    /// Proven, in at most this many plies.
    Win(Side, u64),
    /// Proven.
    Draw,
}

impl Value {
    pub fn of(report: &Report, mover: Side) -> Self {
        let best = report.best();
        match best.win_in {
            Some(plies @ 1..) => Self::Win(mover, plies.unsigned_abs()),
            Some(plies) => Self::Win(mover.opponent(), plies.unsigned_abs()),
            None if report.exact && best.evaluation.score() == 0 => Self::Draw,
            None if mover == Side::First => Self::Estimate(best.evaluation.score()),
            None => Self::Estimate(-best.evaluation.score()),
        }
    }

    /// The same value, counted from one ply earlier.
    pub fn earlier(self) -> Self {
        match self {
            Self::Win(side, plies) => Self::Win(side, plies + 1),
            other => other,
        }
    }

    /// The same value, counted from one ply later.
    pub fn later(self) -> Self {
        match self {
            Self::Win(side, plies) => Self::Win(side, plies.saturating_sub(1)),
            other => other,
        }
    }

    pub fn is_proven(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    /// The share of the point that `side` can expect, from 0 to 1.
    pub fn chance(self, side: Side, game: GameKind) -> f64 {
        // The score that puts the odds at e to 1. Each evaluation is trained to about its scale.
        let scale = if game == GameKind::Phutball { 300.0 } else { 60.0 };
        let for_first = match self {
            Self::Estimate(score) => 1.0 / (1.0 + (-f64::from(score) / scale).exp()),
            Self::Win(winner, _) => f64::from(u8::from(winner == Side::First)),
            Self::Draw => 0.5,
        };
        if side == Side::First { for_first } else { 1.0 - for_first }
    }

    /// As in `+0.25`, `White wins in 7` or `draw`.
    pub fn text(self, board: &Board) -> String {
        match self {
            Self::Estimate(score) if score.abs() >= 18_000 => {
                let leader = if score > 0 { Side::First } else { Side::Second };
                format!("decisive for {}", board.side_title(leader))
            }
            Self::Estimate(0) => "0.00".to_owned(),
            Self::Estimate(score) => format!("{:+.2}", f64::from(score) / 100.0),
            Self::Win(side, 0) => format!("{} wins", board.side_title(side)),
            Self::Win(side, plies) => format!("{} wins in {plies}", board.side_title(side)),
            Self::Draw => "draw".to_owned(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges a move that leaves the mover the chance `played`, where `best` was to be had.
    pub fn of(best: f64, played: f64) -> Option<Self> {
        match best - played {
            _ if best <= HOPELESS || played >= 1.0 - HOPELESS => None,
            0.3.. => Some(Self::Blunder),
            0.2.. => Some(Self::Mistake),
            0.1.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// As in `2 inaccuracies`.
    pub fn counted(self, count: u64) -> String {
        let plural = ["inaccuracies", "mistakes", "blunders"][self as usize];
        format!("{count} {}", if count == 1 { self.name() } else { plural })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(best: i32, played: i32) -> Option<Severity> {
        let chance = |score| Value::Estimate(score).chance(Side::First, GameKind::Checkers);
        Severity::of(chance(best), chance(played))
    }

    #[test]
    fn the_same_loss_matters_less_as_the_game_is_decided() {
        assert_eq!(judged(0, -20), None);
        assert_eq!(judged(0, -40), Some(Severity::Inaccuracy));
        assert_eq!(judged(0, -70), Some(Severity::Mistake));
        assert_eq!(judged(50, -50), Some(Severity::Blunder));
        assert_eq!(judged(300, 200), None);
        assert_eq!(judged(2000, 130), None);
        assert_eq!(judged(-130, -2000), None);
    }
}
