//! An entrant at the board: the built-in engine and outside programs behind one face.

use std::time::{Duration, Instant};

use super::{Ending, Entrant, Error, Mind};
use crate::engine::{self, Board, Engine};
use crate::protocol::{Client, Fault, Go, Reply};
use crate::runtime::{Control, Limits};

/// Why a player has not moved.
pub(super) enum Setback {
    /// It forfeits the game.
    Fault(Ending, String),
    /// The match is being stopped.
    Interrupted,
    /// The match cannot go on.
    Failed(Error),
}

impl From<engine::Error> for Setback {
    fn from(error: engine::Error) -> Self {
        Self::Failed(error.into())
    }
}

enum Seated {
    BuiltIn(Box<Engine>),
    Outside(Box<Client>),
}

/// An entrant whose engine is started when it is needed, and kept from game to game.
pub(super) struct Player<'a> {
    pub(super) entrant: &'a Entrant,
    seated: Option<Seated>,
    warn: &'a dyn Fn(String),
}

impl<'a> Player<'a> {
    pub(super) fn new(entrant: &'a Entrant, warn: &'a dyn Fn(String)) -> Self {
        Self { entrant, seated: None, warn }
    }

    /// What an outside engine calls itself, once it has started.
    pub(super) fn program(&self) -> Option<String> {
        match &self.seated {
            Some(Seated::Outside(client)) => Some(client.name().to_owned()),
            _ => None,
        }
    }

    /// Ends the engine.
    pub(super) fn dismiss(&mut self) {
        self.seated = None;
    }

    /// Does all that must not be charged to the clock, and forgets earlier games.
    pub(super) fn get_ready(
        &mut self,
        board: &Board,
        patience: Duration,
        control: &Control,
    ) -> Result<(), Setback> {
        let entrant = self.entrant;
        // An engine that has ended between two games has lost neither, so it is started again.
        if let Some(Seated::Outside(client)) = &mut self.seated {
            if client.new_game(control).is_ok() {
                return Ok(());
            }
            self.dismiss();
        }
        let seated = match (self.seated.take(), &entrant.mind) {
            (Some(seated), _) => seated,
            (None, Mind::BuiltIn(settings)) => {
                Seated::BuiltIn(Engine::new(settings.clone())?.into())
            }
            (None, Mind::Outside { protocol, command, options }) => {
                let client =
                    Client::start(*protocol, command, options, &board.variant(), patience, control);
                let client = client.map_err(|fault| setback(fault, entrant))?;
                for warning in client.warnings() {
                    (self.warn)(format!("engine `{}` {warning}", entrant.name));
                }
                Seated::Outside(client.into())
            }
        };
        match self.seated.insert(seated) {
            Seated::BuiltIn(engine) => {
                engine.new_game();
                // Only a match against the clock alone has a use for tables that were not named.
                let Limits { depth, nodes, .. } = entrant.limits;
                engine.prepare_within(
                    board,
                    Limits { depth, nodes, ..Limits::default() },
                    control,
                )?;
                Ok(())
            }
            Seated::Outside(client) => {
                client.new_game(control).map_err(|fault| setback(fault, entrant))
            }
        }
    }

    /// Chooses a move under the mover's `limits`. An outside engine is given up after `patience`.
    pub(super) fn think(
        &mut self,
        board: &Board,
        limits: [Limits; 2],
        patience: Duration,
        control: &Control,
    ) -> Result<Reply, Setback> {
        let own = limits[board.side_to_move() as usize];
        match self.seated.as_mut().ok_or(Setback::Interrupted)? {
            Seated::BuiltIn(engine) => {
                let started = Instant::now();
                let report = engine.choose(board, own, control, |_| ())?;
                Ok(Reply {
                    mv: report.best_move().unwrap_or_default().to_owned(),
                    score: Some(report.best().evaluation.score()),
                    depth: Some(report.depth),
                    // A solved table is looked up, and its size is no measure of work.
                    nodes: (board.variant().kind() != engine::GameKind::Pegs)
                        .then_some(report.nodes),
                    elapsed: started.elapsed(),
                })
            }
            Seated::Outside(client) => {
                // The protocol wants two clocks, even if the opponent plays without one.
                let clocks = own.clock.map(|clock| limits.map(|side| side.clock.unwrap_or(clock)));
                let go = Go { clocks, move_time: own.time, nodes: own.nodes, depth: own.depth };
                let reply = client.best_move(board, &go, patience, control);
                reply.map_err(|fault| setback(fault, self.entrant))
            }
        }
    }
}

fn setback(fault: Fault, entrant: &Entrant) -> Setback {
    match fault {
        Fault::Start(cause) => Setback::Failed(Error::Launch { name: entrant.name.clone(), cause }),
        Fault::Stopped => Setback::Interrupted,
        Fault::Crashed(how) => Setback::Fault(Ending::Crash, how),
        Fault::Hung => Setback::Fault(Ending::Hang, fault.to_string()),
        Fault::Flood => Setback::Fault(Ending::Flood, String::new()),
        Fault::BadReply(_) => Setback::Fault(Ending::IllegalMove, fault.to_string()),
    }
}
