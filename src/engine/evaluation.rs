//! What a position is worth: as a type, in words, and as a chance of winning.

use std::fmt;
use std::ops::Neg;

use super::{Board, GameKind};
use crate::game::Side;
use crate::search::Score;

/// What a position is worth to one side, as a rule the side to move. It displays as `+0.25`,
/// `win in 7`, `loss in 4`, `draw`, `table win` or `likely loss`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// A guess, within 18,000. A checkers man is 100, and so is a Phutball row.
    Estimate(i32),
    /// Best play reaches a position that the endgame tables know to be won, or lost if this score
    /// is negative. The 80-ply rule may still make a draw of it.
    Table(i32),
    /// Proven, in at most so many plies.
    Win(u32),
    /// Proven, in at most so many plies.
    Loss(u32),
    /// Proven.
    Draw,
}

impl Evaluation {
    /// As one number, higher for better. A win in `n` plies is 30,000 - `n`, and at least 20,000.
    pub fn score(self) -> i32 {
        match self {
            Self::Estimate(score) | Self::Table(score) => score,
            Self::Win(plies) => Score::win(plies as usize).value(),
            Self::Loss(plies) => Score::loss(plies as usize).value(),
            Self::Draw => 0,
        }
    }

    /// The plies to a proven end: positive for a win, negative or zero for a loss.
    pub fn win_in(self) -> Option<i64> {
        match self {
            Self::Win(plies) => Some(plies.into()),
            Self::Loss(plies) => Some(-i64::from(plies)),
            _ => None,
        }
    }

    /// Whether it is a win, a loss or a draw.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Win(_) | Self::Loss(_) | Self::Draw)
    }

    /// The share of the point that the side can expect, from 0 to 1.
    pub fn chance(self, game: GameKind) -> f64 {
        // The score that puts the odds at e to 1. Each evaluation is trained to about its scale.
        let scale = if game == GameKind::Phutball { 300.0 } else { 60.0 };
        match self {
            Self::Win(_) => 1.0,
            Self::Loss(_) => 0.0,
            _ => 1.0 / (1.0 + (-f64::from(self.score()) / scale).exp()),
        }
    }

    /// From the first side's view to that of `side`, or back.
    pub fn turned_for(self, side: Side) -> Self {
        if side == Side::First { self } else { -self }
    }

    /// The words for an evaluation that is for the first side, with the leader named: `+0.25`,
    /// `White wins in 7`, `decisive for Up` or `draw`.
    pub fn naming_sides(self, board: &Board) -> String {
        let leader = board.side_title(if self.score() > 0 { Side::First } else { Side::Second });
        match self {
            Self::Win(0) | Self::Loss(0) => format!("{leader} wins"),
            Self::Win(plies) | Self::Loss(plies) => format!("{leader} wins in {plies}"),
            _ if Score::is_decisive(self.score()) => format!("decisive for {leader}"),
            _ => self.to_string(),
        }
    }

    /// The same for the same side, with the end so many plies further off.
    pub(crate) fn delayed(self, by: i32) -> Self {
        match self {
            Self::Win(plies) => Self::Win(plies.saturating_add_signed(by)),
            Self::Loss(plies) => Self::Loss(plies.saturating_add_signed(by)),
            other => other,
        }
    }

    /// The nearest guess, for a result that cannot be claimed.
    pub(super) fn unproven(self) -> Self {
        Self::Estimate(Score::estimate(self.score()).value())
    }
}

impl From<Score> for Evaluation {
    fn from(score: Score) -> Self {
        match score.win_in() {
            Some(plies) if score.value() > 0 => Self::Win(plies.unsigned_abs()),
            Some(plies) => Self::Loss(plies.unsigned_abs()),
            None if score.plies_to_decision().is_some() => Self::Table(score.value()),
            None => Self::Estimate(score.value()),
        }
    }
}

/// The same position, for the other side.
impl Neg for Evaluation {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Estimate(score) => Self::Estimate(score.saturating_neg()),
            Self::Table(score) => Self::Table(score.saturating_neg()),
            Self::Win(plies) => Self::Loss(plies),
            Self::Loss(plies) => Self::Win(plies),
            Self::Draw => Self::Draw,
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = if self.score() > 0 { "win" } else { "loss" };
        f.pad(&match *self {
            Self::Win(plies) | Self::Loss(plies) => format!("{result} in {plies}"),
            Self::Draw => "draw".to_owned(),
            Self::Table(_) => format!("table {result}"),
            Self::Estimate(score) if Score::is_decisive(score) => format!("likely {result}"),
            Self::Estimate(0) => "0.00".to_owned(),
            Self::Estimate(score) => format!("{:+.2}", f64::from(score) / 100.0),
        })
    }
}
