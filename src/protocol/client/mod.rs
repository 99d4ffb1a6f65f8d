//! Drives an outside engine, trusting it with nothing.

mod dialogue;
mod hub;
mod process;
mod ugi;
mod watchdog;

use std::time::Duration;

pub(crate) use dialogue::{EngineFault, Go, Info};
pub use watchdog::Watchdog;

use crate::engine::{Board, Move, Variant};
use crate::phutball::Options;
use crate::runtime::Control;
use crate::text::excerpt;
use dialogue::{Dialogue, Introduction};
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

impl Protocol {
    fn dialogue(self) -> &'static dyn Dialogue {
        match self {
            Self::Ugi => &ugi::Ugi,
            Self::Hub => &hub::Hub,
        }
    }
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

/// An engine's move.
pub(crate) struct Reply {
    pub mv: Move,
    pub info: Info,
    /// From the sending of `go` to the arrival of the move.
    pub elapsed: Duration,
}

/// A running engine. It ends when this does, and so does all that it has started.
pub(crate) struct Client {
    process: Process,
    dialogue: &'static dyn Dialogue,
    said: Introduction,
}

impl Client {
    /// Starts the program, or says why it cannot be run.
    pub fn spawn(engine: &OutsideEngine, watchdog: Option<&Watchdog>) -> Result<Self, String> {
        let (program, arguments) = engine.command.split_first().ok_or("the command is empty")?;
        let process = Process::spawn(program, arguments, watchdog)
            .map_err(|error| format!("{program}: {error}"))?;
        let said = Introduction { name: program.clone(), options: Vec::new() };
        Ok(Self { process, dialogue: engine.protocol.dialogue(), said })
    }

    /// Sets the options and starts a game. Gives what the engine may not have taken in, each
    /// worded to follow its name.
    pub fn shake_hands(
        &mut self,
        engine: &OutsideEngine,
        variant: &Variant,
        timeout: Duration,
        control: &Control,
    ) -> Result<Vec<String>, EngineFault> {
        let (Self { process, dialogue, said }, mut warnings) = (&mut *self, Vec::new());
        process.allow(timeout, control);
        process.send(dialogue.commands().greeting)?;
        while dialogue.hear_introduction(&process.receive()?, said).is_continue() {}
        dialogue.set_rules(variant, said).iter().try_for_each(|line| process.send(line))?;
        for (name, value) in &engine.options {
            process.send(&dialogue.set_option(name, value))?;
            if !said.declares(name) {
                warnings.push(format!("declares no option `{}`, and may ignore it", excerpt(name)));
            }
        }
        // The size needs no option, since the position shows it.
        if let Variant::Phutball { options, .. } = variant {
            let rules = options.list().into_iter().zip(Options::default().list());
            for (rule, _) in
                rules.filter(|(rule, usual)| rule != usual && !said.declares(rule.name))
            {
                warnings.push(format!(
                    "declares no option `{}`, so it is not told of that rule",
                    rule.name
                ));
            }
        }
        process.ask(dialogue.commands().initialise)?;
        let is_error =
            |line: &&str| line.starts_with("error") || line.starts_with("info string error");
        warnings.extend(process.last_lines().filter(is_error).map(|line| format!("says: {line}")));
        self.new_game(timeout, control).map(|()| warnings)
    }

    /// Ends an engine that has failed in its handshake, and gives all that is known of why.
    pub fn explain(mut self, fault: &EngineFault) -> String {
        self.process.explain(fault)
    }

    /// What the engine calls itself, or else its program.
    pub fn name(&self) -> String {
        excerpt(&self.said.name)
    }

    pub fn new_game(&mut self, timeout: Duration, control: &Control) -> Result<(), EngineFault> {
        self.process.allow(timeout, control);
        self.process.send(self.dialogue.commands().new_game)?;
        self.catch_up()
    }

    /// Drops whatever the engine has said unasked.
    fn catch_up(&mut self) -> Result<(), EngineFault> {
        match self.dialogue.commands().ping {
            Some(ping) => return self.process.ask(ping),
            None => self.process.discard_pending(),
        }
        Ok(())
    }

    /// Asks for a move, which must arrive within `deadline` of the asking.
    pub fn best_move(
        &mut self,
        board: &Board,
        go: &Go,
        deadline: Duration,
        control: &Control,
    ) -> Result<Reply, EngineFault> {
        self.process.allow(deadline.max(READY_TIME), control);
        self.process.send(&self.dialogue.position(board, &self.said))?;
        self.catch_up()?;
        self.process.allow(deadline, control);
        self.dialogue.go(board, go).iter().try_for_each(|line| self.process.send(line))?;
        let mut info = Info::default();
        loop {
            let line = self.process.receive()?;
            if let Some(mv) = self.dialogue.hear_search(&line, board, &mut info)? {
                return Ok(Reply { mv, info, elapsed: self.process.elapsed() });
            }
        }
    }
}
