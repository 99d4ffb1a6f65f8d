//! Drives an outside engine, trusting it with nothing.

mod dialogue;
mod hub;
mod log;
mod process;
mod ugi;
mod watchdog;

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub(crate) use dialogue::Info;
pub use log::Log;
pub(crate) use process::EngineFault;
pub use watchdog::Watchdog;

use crate::engine::{Board, Move, Variant};
use crate::phutball::Options;
use crate::runtime::{Control, Limits};
use crate::text::excerpt;
use dialogue::{Dialogue, Exchange, Introduction};
use process::Process;
use ugi::Division;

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
    /// Its working folder, unless that is ours. Its program is looked for there first.
    pub folder: Option<PathBuf>,
}

impl OutsideEngine {
    fn to_command(&self, program: &str) -> std::io::Result<Command> {
        let Some(folder) = &self.folder else { return Ok(Command::new(program)) };
        // Systems differ in where they look for a relative program once the folder is changed.
        let is_path = program.contains(path::is_separator);
        let mut command = match folder.join(program) {
            beside if beside.is_file() => Command::new(path::absolute(beside)?),
            _ if is_path => Command::new(path::absolute(Path::new(program))?),
            _ => Command::new(program),
        };
        command.current_dir(folder);
        Ok(command)
    }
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
        log: Option<Log>,
        control: &Control,
    ) -> Result<Self, String> {
        let (program, arguments) = engine.command.split_first().ok_or("the command is empty")?;
        let failed = |error| format!("{program}: {error}");
        let mut command = engine.to_command(program).map_err(failed)?;
        command.args(arguments);
        let process = Process::spawn(command, watchdog, log, control.clone()).map_err(failed)?;
        let said = Introduction { name: program.clone(), options: Vec::new() };
        let dialogue: &dyn Dialogue = match engine.protocol {
            Protocol::Ugi => &ugi::Ugi,
            Protocol::Hub => &hub::HubClient,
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

    /// A UGI engine's count below each move, and its total.
    pub fn perft(&mut self, board: &Board, depth: u32, timeout: Duration) -> Exchange<Division> {
        self.process.allow(timeout);
        self.dialogue.set_position(&mut self.process, board, &self.said)?;
        ugi::perft(&mut self.process, depth)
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
