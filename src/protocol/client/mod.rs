//! Drives an outside engine, trusting it with nothing.

mod guard;
mod hub;
mod process;
mod ugi;

use std::time::Duration;

use super::{Protocol, is_same_name};
use crate::engine::{Board, Variant};
use crate::phutball::Options;
use crate::runtime::{Clock, Control};
use crate::text::excerpt;
use process::Process;

/// What an engine may spend on a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Go {
    /// Indexed by `Side as usize`.
    pub clocks: Option<[Clock; 2]>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

/// An engine's move, and the last that it said of its search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reply {
    /// In saltus's notation, and not checked.
    pub mv: String,
    /// For the mover, on the scale of [`crate::search::Score::value`].
    pub score: Option<i32>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// From the sending of `go` to the arrival of the move.
    pub elapsed: Duration,
}

/// How an engine failed. Its [`Client`] is then of no more use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("could not start: {0}")]
    Start(String),
    #[error("crashed: {0}")]
    Crashed(String),
    /// The deadline passed.
    #[error("did not answer in time")]
    Hung,
    #[error("flooded its output")]
    Flood,
    #[error("sent a bad reply: `{0}`")]
    BadReply(String),
    /// The caller's [`Control`] was stopped, which is no fault of the engine.
    #[error("was stopped")]
    Stopped,
}

/// The lines to and from an engine.
pub(crate) trait Wire {
    /// Starts an exchange that must be over in `time`.
    fn allow(&mut self, time: Duration, control: &Control);

    /// How long after the start of the exchange the last line arrived.
    fn elapsed(&self) -> Duration;

    fn send(&mut self, line: &str) -> Result<(), Fault>;

    /// Drops what the engine has said unasked.
    fn discard_pending(&mut self);

    fn receive(&mut self) -> Result<String, Fault>;
}

/// What an engine says of itself in the handshake.
#[derive(Default)]
struct Introduction {
    name: String,
    /// The names of the options that can be set.
    options: Vec<String>,
}

impl Introduction {
    /// The settings and rules that the engine has no option for.
    fn warnings(&self, options: &[(String, String)], variant: &Variant) -> Vec<String> {
        let lacks = |name: &str| !self.options.iter().any(|option| is_same_name(option, name));
        let unknown = options.iter().filter(|(name, _)| lacks(name));
        let mut warnings: Vec<_> = unknown
            .map(|(name, _)| format!("declares no option `{}`, and may ignore it", excerpt(name)))
            .collect();
        // The size needs no option, since the position shows it.
        if let Variant::Phutball { options: rules, .. } = variant {
            let usual = Options::default();
            let changed = [
                ("goal", rules.goal != usual.goal),
                ("corner-exit", rules.corner_exit != usual.corner_exit),
            ];
            let untold =
                changed.into_iter().filter(|&(rule, is_changed)| is_changed && lacks(rule));
            warnings.extend(untold.map(|(rule, _)| {
                format!("declares no option `{rule}`, so it is not told of that rule")
            }));
        }
        warnings
    }
}

enum Dialect {
    Ugi(ugi::Dialogue),
    Hub(hub::Dialogue),
}

/// A running engine. It ends when this does, with those of its offspring that the guard can find.
pub(crate) struct Client {
    wire: Box<dyn Wire>,
    dialect: Dialect,
    name: String,
    warnings: Vec<String>,
    handshake_timeout: Duration,
}

impl Client {
    /// Starts `command`, sets its options and waits until it is ready.
    pub fn start(
        protocol: Protocol,
        command: &[String],
        options: &[(String, String)],
        variant: &Variant,
        handshake_timeout: Duration,
        control: &Control,
    ) -> Result<Self, Fault> {
        let (program, arguments) =
            command.split_first().ok_or_else(|| Fault::Start("the command is empty".into()))?;
        let process = Process::spawn(program, arguments)
            .map_err(|error| Fault::Start(format!("{program}: {error}")))?;
        let wire = Box::new(process);
        let mut client = Self::open(protocol, wire, options, variant, handshake_timeout, control)?;
        if client.name.is_empty() {
            client.name = excerpt(program);
        }
        Ok(client)
    }

    /// Shakes hands with the engine at the other end of `wire`.
    pub fn open(
        protocol: Protocol,
        mut wire: Box<dyn Wire>,
        options: &[(String, String)],
        variant: &Variant,
        handshake_timeout: Duration,
        control: &Control,
    ) -> Result<Self, Fault> {
        wire.allow(handshake_timeout, control);
        let (dialect, said) = match protocol {
            Protocol::Ugi => ugi::Dialogue::open(&mut *wire, options, variant)
                .map(|(dialogue, said)| (Dialect::Ugi(dialogue), said)),
            Protocol::Hub => hub::Dialogue::open(&mut *wire, options, variant)
                .map(|(dialogue, said)| (Dialect::Hub(dialogue), said)),
        }?;
        let warnings = said.warnings(options, variant);
        Ok(Self { wire, dialect, name: excerpt(&said.name), warnings, handshake_timeout })
    }

    /// What the engine calls itself, or else its program.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the engine may not have taken in, each worded to follow its name.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn new_game(&mut self, control: &Control) -> Result<(), Fault> {
        self.wire.allow(self.handshake_timeout, control);
        match &self.dialect {
            Dialect::Ugi(dialogue) => dialogue.new_game(&mut *self.wire),
            Dialect::Hub(dialogue) => dialogue.new_game(&mut *self.wire),
        }
    }

    /// Asks for a move, which must arrive within `deadline` of the asking.
    pub fn best_move(
        &mut self,
        board: &Board,
        go: &Go,
        deadline: Duration,
        control: &Control,
    ) -> Result<Reply, Fault> {
        let wire = &mut *self.wire;
        match &self.dialect {
            Dialect::Ugi(dialogue) => dialogue.best_move(wire, board, go, deadline, control),
            Dialect::Hub(dialogue) => dialogue.best_move(wire, board, go, deadline, control),
        }
    }
}
