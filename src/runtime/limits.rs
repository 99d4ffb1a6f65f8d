//! How long to think.

use std::str::FromStr;
use std::time::Duration;

/// When a search or a solver must stop. The first limit reached ends it; the default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Time for this one answer.
    pub time: Option<Duration>,
    /// Depth in plies.
    pub depth: Option<u32>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// The mover's game clock, of which the search takes a share.
    pub clock: Option<Clock>,
}

/// What a player has left in a timed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time on the clock now.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before more time is given, if that will happen.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}

impl Limits {
    /// Stops after `time`.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// Stops when the search to `depth` is complete.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Stops after `nodes` positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Spends a share of a game clock.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }
}

/// The text is no time, or no clock.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TimeError(String);

/// Reads `200ms`, `1.5s` or `2min`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, TimeError> {
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|it| TimeError(it.to_string())),
        Err(_) => humantime::parse_duration(text).map_err(|it| TimeError(it.to_string())),
    }
}

/// Reads `10+0.1` or `1s+10ms`: the time for the game, and what is added after each move.
impl FromStr for Clock {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let explain = |cause| TimeError(format!("{cause}; a clock is like 10s+100ms"));
        let [base, increment] =
            [base, increment].map(|it| parse_duration(it.trim()).map_err(explain));
        let clock = Some(Self::new(base?, increment?)).filter(|clock| !clock.remaining.is_zero());
        clock.ok_or_else(|| TimeError("a clock must start above zero".to_owned()))
    }
}
