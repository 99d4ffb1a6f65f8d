//! Drives an outside engine, trusting it with nothing.

mod dialogue;
mod hub;
mod process;
mod ugi;
mod watchdog;

use std::time::Duration;

pub(crate) use dialogue::Info;
pub(crate) use process::EngineFault;
pub use watchdog::Watchdog;

use crate::engine::{Board, Move, Variant};
use crate::phutball::Options;
use crate::runtime::{Control, Limits};
use crate::text::excerpt;
use dialogue::{Dialogue, Exchange, Introduction};
use process::Process;

/// The least time given for taking in a position, which is not charged to the clock.
const READY_TIME: Duration = Duration::from_secs(2);

/// How an engine is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The Universal Game Interface, for any game.
    Ugi,
    /// Version 2 of Scan's protocol, as pydraughts speaks it for English checkers.
    Hub,
}

/// How to run another program as an engine.
#[derive(Clone, Debug)]
pub struct OutsideEngine {
    /// What it speaks.
    pub protocol: Protocol,
    /// The program and its arguments.
    pub command: Vec<String>,
    /// The names and values of the options that it is given.
    pub options: Vec<(String, String)>,
}

/// A running engine. It ends when this does, and so does all that it has started.
pub(crate) struct Client {
    pub process: Process,
    dialogue: &'static dyn Dialogue,
    said: Introduction,
}

impl Client {
    /// Starts the program, or says why it cannot be run.
    pub fn spawn(
        engine: &OutsideEngine,
        watchdog: Option<&Watchdog>,
        control: &Control,
    ) -> Result<Self, String> {
        let (program, arguments) = engine.command.split_first().ok_or("the command is empty")?;
        let process = Process::spawn(program, arguments, watchdog, control.clone())
            .map_err(|error| format!("{program}: {error}"))?;
        let said = Introduction { name: program.clone(), options: Vec::new() };
        let dialogue: &dyn Dialogue = match engine.protocol {
            Protocol::Ugi => &ugi::Ugi,
            Protocol::Hub => &hub::Hub,
        };
        Ok(Self { process, dialogue, said })
    }

    /// Sets the options and starts a game. Gives what the engine may not have taken in, each
    /// worded to follow its name.
    pub fn shake_hands(
        &mut self,
        engine: &OutsideEngine,
        variant: &Variant,
        timeout: Duration,
    ) -> Exchange<Vec<String>> {
        let (Self { process, dialogue, said }, mut warnings) = (&mut *self, Vec::new());
        process.allow(timeout);
        dialogue.greet(process, variant, said)?;
        for (name, value) in &engine.options {
            dialogue.set_option(process, name, value)?;
            if !said.declares(name) {
                warnings.push(format!("declares no option `{}`, and may ignore it", excerpt(name)));
            }
        }
        // The size needs no option, since the position shows it.
        if let Variant::Phutball { options, .. } = variant {
            let rules = options.list().into_iter().zip(Options::default().list());
            let changed = rules.filter(|(rule, usual)| rule != usual).map(|(rule, _)| rule.name);
            for name in changed.filter(|name| !said.declares(name)) {
                warnings
                    .push(format!("declares no option `{name}`, so it is not told of that rule"));
            }
        }
        dialogue.initialise(process)?;
        let is_error =
            |line: &&str| line.starts_with("error") || line.starts_with("info string error");
        warnings.extend(process.last_lines().filter(is_error).map(|line| format!("says: {line}")));
        self.new_game(timeout).map(|()| warnings)
    }

    /// What the engine calls itself, or else its program.
    pub fn name(&self) -> String {
        excerpt(&self.said.name)
    }

    pub fn new_game(&mut self, timeout: Duration) -> Exchange {
        self.process.allow(timeout);
        self.dialogue.new_game(&mut self.process)
    }

    /// Asks for a move, which must arrive within `deadline` of the asking.
    pub fn best_move(
        &mut self,
        board: &Board,
        limits: [Limits; 2],
        deadline: Duration,
    ) -> Exchange<(Move, Info)> {
        self.process.allow(deadline.max(READY_TIME));
        self.dialogue.set_position(&mut self.process, board, &self.said)?;
        self.process.allow(deadline);
        let (mv, info) = self.dialogue.go(&mut self.process, board, limits)?;
        Ok((mv, Info { elapsed: self.process.elapsed, ..info }))
    }
}
