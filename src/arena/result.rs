//! How one game went.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::Board;
use crate::game::{Outcome, Side};
use crate::record::Record;

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// Won under the rules of the game.
    Won,
    /// Drawn by the third occurrence of a position.
    Repetition,
    /// Drawn by the 80-ply rule of checkers.
    NoProgress,
    /// Adjudicated a win, since both engines' scores said so.
    ScoreWin,
    /// Adjudicated a draw, since both engines' scores said so.
    ScoreDraw,
    /// Adjudicated a draw at the cap on its length.
    MoveCap,
    /// Forfeited by a move that is illegal or unreadable.
    IllegalMove,
    /// Forfeited by an engine that exited.
    Crash,
    /// Forfeited by an engine that stopped answering.
    Hang,
    /// Forfeited by an engine that wrote without end.
    Flood,
    /// Forfeited by an engine that overstepped its time.
    Time,
}

impl Ending {
    /// Whether the loser was at fault, rather than outplayed.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::IllegalMove | Self::Crash | Self::Hang | Self::Flood | Self::Time)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Won => "won by the rules",
            Self::Repetition => "repetition",
            Self::NoProgress => "80-ply rule",
            Self::ScoreWin => "win adjudicated by score",
            Self::ScoreDraw => "draw adjudicated by score",
            Self::MoveCap => "draw adjudicated by move cap",
            Self::IllegalMove => "forfeit by illegal move",
            Self::Crash => "forfeit by crash",
            Self::Hang => "forfeit by hang",
            Self::Flood => "forfeit by flood of output",
            Self::Time => "forfeit on time",
        })
    }
}

/// The end of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Termination {
    /// The side that won, unless it was a draw.
    // A missing winner is damage, not a draw.
    #[serde(deserialize_with = "Option::deserialize")]
    pub winner: Option<Side>,
    /// Why.
    pub ending: Ending,
    /// The particulars of a forfeit or an adjudication.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

impl Termination {
    /// How the rules have ended the game, if they have.
    pub(super) fn by_the_rules(board: &Board) -> Option<Self> {
        let (winner, ending) = match board.outcome()? {
            Outcome::Win(side) => (Some(side), Ending::Won),
            Outcome::Draw if board.is_threefold_repetition() => (None, Ending::Repetition),
            Outcome::Draw => (None, Ending::NoProgress),
        };
        Some(Self { winner, ending, detail: String::new() })
    }

    /// Whether there is a winner just where the ending calls for one.
    pub(super) fn is_coherent(&self) -> bool {
        let is_won =
            self.ending.is_forfeit() || matches!(self.ending, Ending::Won | Ending::ScoreWin);
        is_won == self.winner.is_some()
    }

    /// FNV-1a of the game that ended so. It is stored, and has only the bits that any reader of
    /// JSON keeps.
    pub(super) fn fingerprint(&self, board: &Board) -> u64 {
        let (start, moves) = (board.start_position(), board.played().join(" "));
        let game = format!("{start:#} {moves} {}", self.half_points(Side::First));
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        game.bytes().fold(0xcbf2_9ce4_8422_2325, step) & ((1 << f64::MANTISSA_DIGITS) - 1)
    }

    /// The side that forfeited, if one did.
    pub fn offender(&self) -> Option<Side> {
        self.winner.filter(|_| self.ending.is_forfeit()).map(Side::opponent)
    }

    /// The result alone.
    pub fn outcome(&self) -> Outcome {
        self.winner.map_or(Outcome::Draw, Outcome::Win)
    }

    pub(super) fn half_points(&self, side: Side) -> usize {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.ending)?;
        if self.detail.is_empty() { Ok(()) } else { write!(f, ": {}", self.detail) }
    }
}

/// The work that an engine did, with its times as the referee measured them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchStats {
    pub(super) moves: u64,
    micros: u64,
    pub(super) longest_micros: u64,
    pub(super) nodes: u64,
    /// The time of those moves for which the engine gave a node count.
    counted_micros: u64,
}

impl SearchStats {
    pub(super) fn of_move(taken: Duration, nodes: Option<u64>) -> Self {
        let micros = u64::try_from(taken.as_micros()).unwrap_or(u64::MAX);
        let (nodes, counted_micros) = nodes.map_or((0, 0), |nodes| (nodes, micros));
        Self { moves: 1, micros, longest_micros: micros, nodes, counted_micros }
    }

    pub(super) fn add(&mut self, more: Self) {
        self.moves = self.moves.saturating_add(more.moves);
        self.micros = self.micros.saturating_add(more.micros);
        self.longest_micros = self.longest_micros.max(more.longest_micros);
        self.nodes = self.nodes.saturating_add(more.nodes);
        self.counted_micros = self.counted_micros.saturating_add(more.counted_micros);
    }

    /// The mean time of a move, if it made any.
    pub fn time_per_move(&self) -> Option<Duration> {
        self.micros.checked_div(self.moves).map(Duration::from_micros)
    }

    /// Its speed, if it reports node counts.
    pub fn nodes_per_second(&self) -> Option<u64> {
        let speed = (u128::from(self.nodes) * 1_000_000).checked_div(self.counted_micros.into())?;
        speed.try_into().ok()
    }
}

/// A finished game, without its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    /// Its number in the schedule, counted from 1.
    pub game: u64,
    /// When an engine is being rated, which level of the ladder it met, counted from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rung: Option<usize>,
    /// How it ended.
    #[serde(flatten)]
    pub termination: Termination,
    /// Its length, the opening included.
    pub plies: u32,
    /// The work of the first side and of the second.
    #[serde(rename = "effort")]
    pub stats: [SearchStats; 2],
    /// The forfeits that were set aside by playing the game again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replayed: Vec<Termination>,
    /// The same for games with the same start, moves and winner. The JSON of a shard may lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<u64>,
}

/// A game that has ended.
#[derive(Clone, Debug)]
pub struct FinishedGame {
    /// How it went.
    pub result: GameResult,
    /// Its tags and moves.
    pub record: Record,
}
