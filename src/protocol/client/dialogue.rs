//! What a client says to an engine and makes of its answers, apart from how the lines travel.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::engine::{Board, Evaluation, Move, Variant};
use crate::game::NotationError;
use crate::game::setting::is_same_name;
use crate::runtime::Clock;

/// What an engine may spend on a move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Go {
    /// Indexed by `Side as usize`.
    pub clocks: Option<[Clock; 2]>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

/// The last that an engine has said of its search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Info {
    /// For the mover.
    pub evaluation: Option<Evaluation>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

/// How an engine failed. It is then of no more use.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EngineFault {
    #[error("{0}")]
    Crashed(String),
    /// The deadline passed.
    #[error("did not answer in time")]
    Hung,
    #[error("flooded its output")]
    Flood,
    #[error("sent a bad reply: `{0}`")]
    BadReply(String),
    #[error(transparent)]
    Illegal(#[from] NotationError),
    /// The caller's control was stopped, which is no fault of the engine.
    #[error("was stopped")]
    Stopped,
}

/// What an engine says of itself in the handshake.
#[derive(Default)]
pub(crate) struct Introduction {
    pub name: String,
    /// Each option's name, and whether it takes `true` and `false`.
    pub options: Vec<(String, bool)>,
}

impl Introduction {
    pub fn declares(&self, name: &str) -> bool {
        self.options.iter().any(|(option, _)| is_same_name(option, name))
    }
}

/// A protocol's fixed lines. A pair is a line to send, and the word that answers it.
pub(crate) struct Commands {
    pub greeting: &'static str,
    pub initialise: (&'static str, &'static str),
    pub new_game: &'static str,
    /// Waits until the engine has caught up, if the protocol has a way to.
    pub ping: Option<(&'static str, &'static str)>,
}

/// The words of one protocol.
pub(crate) trait Dialogue {
    fn commands(&self) -> Commands;

    /// Breaks at the line that ends the introduction.
    fn hear_introduction(&self, line: &str, said: &mut Introduction) -> ControlFlow<()>;

    /// Sets those of the game's rules that the engine has an option for.
    fn set_rules(&self, variant: &Variant, said: &Introduction) -> Vec<String>;

    fn set_option(&self, name: &str, value: &str) -> String;

    fn position(&self, board: &Board, said: &Introduction) -> String;

    fn go(&self, board: &Board, go: &Go) -> Vec<String>;

    /// The move, if this line gives it.
    fn hear_search(
        &self,
        line: &str,
        board: &Board,
        info: &mut Info,
    ) -> Result<Option<Move>, EngineFault>;
}
