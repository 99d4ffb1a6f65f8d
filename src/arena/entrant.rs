//! An engine in a match, and how long it may think.

use std::fmt;
use std::time::Duration;

use crate::engine::Settings;
use crate::protocol::{OutsideEngine, Protocol};
use crate::runtime::Limits;

/// What chooses an [`Entrant`]'s moves.
#[derive(Clone, Debug)]
pub(super) enum Backend {
    BuiltIn(Settings),
    Outside(OutsideEngine),
}

impl Backend {
    fn outside(protocol: Protocol, command: &[&str], options: &[(&str, &str)]) -> Self {
        Self::Outside(OutsideEngine {
            protocol,
            command: command.iter().map(|&word| word.into()).collect(),
            options: options.iter().map(|&(name, value)| (name.into(), value.into())).collect(),
        })
    }
}

/// An engine in a match, with its name and its limits for each move. A clock is given as it stands
/// at the start of a game.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What reports and records call it.
    pub name: String,
    /// Whether that was chosen for it, and so gives way to the name in a saved match.
    pub(super) has_default_name: bool,
    pub(super) backend: Backend,
    /// Its settings in words. They are saved, and must be the same to resume or merge a match.
    pub(super) setup: String,
    pub(super) limits: Limits,
    /// How often a game that it forfeits is played again before the forfeit is scored.
    pub replays: u32,
}

impl Entrant {
    /// saltus itself, in this process.
    pub fn built_in(name: &str, settings: Settings, limits: Limits) -> Self {
        Self::new(name, Backend::BuiltIn(settings), limits)
    }

    /// A program that speaks the Universal Game Interface. `command` is the program and its
    /// arguments, and `options` are the names and values to set before play.
    pub fn ugi(name: &str, command: &[&str], options: &[(&str, &str)], limits: Limits) -> Self {
        Self::new(name, Backend::outside(Protocol::Ugi, command, options), limits)
    }

    /// A checkers program that speaks Hub, given as for [`Entrant::ugi`].
    pub fn hub(name: &str, command: &[&str], options: &[(&str, &str)], limits: Limits) -> Self {
        Self::new(name, Backend::outside(Protocol::Hub, command, options), limits)
    }

    pub(super) fn new(name: &str, backend: Backend, limits: Limits) -> Self {
        Self {
            name: name.to_owned(),
            has_default_name: false,
            backend,
            setup: String::new(),
            limits,
            replays: 0,
        }
    }

    /// Whether it is another program.
    pub fn is_outside(&self) -> bool {
        matches!(self.backend, Backend::Outside(_))
    }

    /// Whether its moves depend on how fast the machine is.
    pub fn is_timed(&self) -> bool {
        self.limits.time.is_some() || self.limits.clock.is_some()
    }

    /// Its limits, as in `clock=10+0.1,depth=8`.
    pub(super) fn limits_in_words(&self) -> String {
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
