//! An engine in a match, and how long it may think.

use std::fmt;
use std::time::Duration;

use crate::engine::Settings;
use crate::protocol::Protocol;
use crate::runtime::Limits;

/// What chooses an [`Entrant`]'s moves.
#[derive(Clone, Debug)]
pub enum Mind {
    BuiltIn(Settings),
    Outside {
        protocol: Protocol,
        /// The program and its arguments.
        command: Vec<String>,
        /// The names and values of the options that it is given.
        options: Vec<(String, String)>,
    },
}

impl Mind {
    fn outside(protocol: Protocol, command: &[&str], options: &[(&str, &str)]) -> Self {
        Self::Outside {
            protocol,
            command: command.iter().map(|&word| word.into()).collect(),
            options: options.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        }
    }
}

/// An engine in a match, with its name and its limits for each move. A clock is given as it stands
/// at the start of a game.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub name: String,
    pub(crate) mind: Mind,
    /// Its settings in words. They are saved, and must be the same to resume or merge a match.
    pub setup: String,
    pub(crate) limits: Limits,
    /// How often a game that it forfeits is played again before the forfeit is scored.
    pub replays: u32,
}

impl Entrant {
    /// saltus itself, in this process.
    pub fn built_in(name: &str, settings: Settings, limits: Limits) -> Self {
        Self::new(name, Mind::BuiltIn(settings), limits)
    }

    /// A program that speaks the Universal Game Interface. `command` is the program and its
    /// arguments, and `options` are the names and values to set before play.
    pub fn ugi(name: &str, command: &[&str], options: &[(&str, &str)], limits: Limits) -> Self {
        Self::new(name, Mind::outside(Protocol::Ugi, command, options), limits)
    }

    /// A checkers program that speaks Hub, given as for [`Entrant::ugi`].
    pub fn hub(name: &str, command: &[&str], options: &[(&str, &str)], limits: Limits) -> Self {
        Self::new(name, Mind::outside(Protocol::Hub, command, options), limits)
    }

    pub fn new(name: &str, mind: Mind, limits: Limits) -> Self {
        Self { name: name.to_owned(), mind, setup: String::new(), limits, replays: 0 }
    }

    /// Whether its moves depend on how fast the machine is.
    pub fn is_timed(&self) -> bool {
        self.limits.time.is_some() || self.limits.clock.is_some()
    }

    /// Its limits, as in `clock=10+0.1,depth=8`.
    pub(super) fn pace(&self) -> String {
        let Limits { time, depth, nodes, clock } = self.limits;
        let limits = [
            clock.map(|c| format!("clock={}+{}", Seconds(c.remaining), Seconds(c.increment))),
            time.map(|time| format!("time={}", Seconds(time))),
            nodes.map(|nodes| format!("nodes={nodes}")),
            depth.map(|depth| format!("depth={depth}")),
        ];
        limits.into_iter().flatten().collect::<Vec<_>>().join(",")
    }
}

struct Seconds(Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.0.as_nanos() as f64 / 1e9)
    }
}
