//! The steps of a game with an engine, which each protocol words in its own way.

use std::time::Duration;

use super::process::{EngineFault, Process};
use crate::engine::{Board, Evaluation, Move, Variant};
use crate::game::setting::is_same_name;
use crate::runtime::Limits;

/// The last that an engine has said of its search, and how long that took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Info {
    /// For the mover.
    pub evaluation: Option<Evaluation>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// From the sending of `go` to the arrival of the move.
    pub elapsed: Duration,
}

/// What an engine says of itself in the handshake.
pub(super) struct Introduction {
    pub name: String,
    pub options: Vec<String>,
}

impl Introduction {
    pub fn declares(&self, name: &str) -> bool {
        self.options.iter().any(|option| is_same_name(option, name))
    }
}

pub(super) type Exchange<T = ()> = Result<T, EngineFault>;

pub(super) trait Dialogue {
    /// Hears the introduction, and sets those of the game's rules that it has an option for.
    fn greet(&self, engine: &mut Process, variant: &Variant, said: &mut Introduction) -> Exchange;

    fn set_option(&self, engine: &mut Process, name: &str, value: &str) -> Exchange;

    /// Waits until the options have been taken in.
    fn initialise(&self, engine: &mut Process) -> Exchange;

    fn new_game(&self, engine: &mut Process) -> Exchange;

    /// Also drops whatever the engine has said unasked.
    fn set_position(&self, engine: &mut Process, board: &Board, said: &Introduction) -> Exchange;

    /// Asks for a move, and waits for it. `limits` are indexed by `Side as usize`.
    fn go(
        &self,
        engine: &mut Process,
        board: &Board,
        limits: [Limits; 2],
    ) -> Exchange<(Move, Info)>;
}
