//! An entrant at the board: the built-in engine and outside programs behind one face.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::entrant::Backend;
use super::{Ending, Entrant, Error, Plan};
use crate::engine::{self, Board, Engine, GameKind};
use crate::protocol::OutsideEngine;
use crate::protocol::client::{Client, EngineFault, Go, Info, Reply};
use crate::runtime::{Control, Limits};

const START_TIMEOUT: Duration = Duration::from_secs(10);

/// Why a player has not moved.
pub(super) enum Failure {
    /// It forfeits the game.
    Fault(Ending, String),
    /// The match is being stopped.
    Interrupted,
    /// The match cannot go on.
    Failed(Error),
}

impl From<engine::Error> for Failure {
    fn from(error: engine::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<EngineFault> for Failure {
    fn from(fault: EngineFault) -> Self {
        let ending = match fault {
            EngineFault::Stopped => return Self::Interrupted,
            EngineFault::Flood => return Self::Fault(Ending::Flood, String::new()),
            EngineFault::Crashed(_) => Ending::Crash,
            EngineFault::Hung => Ending::Hang,
            EngineFault::BadReply(_) | EngineFault::Illegal(_) => Ending::IllegalMove,
        };
        Self::Fault(ending, fault.to_string())
    }
}

enum Seated {
    BuiltIn(Box<Engine>),
    Outside(Box<Client>),
}

/// An entrant whose engine is started when it is needed, and kept from game to game.
pub(super) struct Seat<'a> {
    pub(super) entrant: &'a Entrant,
    plan: &'a Plan,
    seated: Option<Seated>,
    /// Whether it has got through a handshake, on any thread.
    has_started: &'a AtomicBool,
    warn: &'a dyn Fn(String),
}

impl<'a> Seat<'a> {
    pub(super) fn new(
        entrant: &'a Entrant,
        plan: &'a Plan,
        has_started: &'a AtomicBool,
        warn: &'a dyn Fn(String),
    ) -> Self {
        Self { entrant, plan, seated: None, has_started, warn }
    }

    /// What an outside engine calls itself, once it has started.
    pub(super) fn program(&self) -> Option<String> {
        match &self.seated {
            Some(Seated::Outside(client)) => Some(client.name()),
            _ => None,
        }
    }

    /// Ends the engine.
    pub(super) fn dismiss(&mut self) {
        self.seated = None;
    }

    /// Does all that must not be charged to the clock, and forgets earlier games.
    pub(super) fn get_ready(&mut self, board: &Board, control: &Control) -> Result<(), Failure> {
        let timeout = self.plan.timeout.unwrap_or(START_TIMEOUT);
        // An engine that has ended between two games has lost neither, so it is started again.
        if let Some(Seated::Outside(client)) = &mut self.seated
            && client.new_game(timeout, control).is_err()
        {
            self.dismiss();
        }
        let seated = match (self.seated.take(), &self.entrant.backend) {
            (Some(seated), _) => seated,
            (None, Backend::BuiltIn(settings)) => {
                Seated::BuiltIn(Engine::new(settings.clone())?.into())
            }
            (None, Backend::Outside(engine)) => {
                Seated::Outside(self.start(engine, timeout, control)?.into())
            }
        };
        if let Seated::BuiltIn(engine) = self.seated.insert(seated) {
            engine.new_game();
            // Only a match against the clock alone has a use for tables that were not named.
            let Limits { depth, nodes, .. } = self.entrant.limits;
            engine.prepare_within(board, Limits { depth, nodes, ..Limits::default() }, control)?;
        }
        Ok(())
    }

    /// An engine that has never started has no strength to measure, so its failure is the match's.
    fn start(
        &self,
        engine: &OutsideEngine,
        timeout: Duration,
        control: &Control,
    ) -> Result<Client, Failure> {
        let (name, Plan { variant, watchdog, .. }) = (&self.entrant.name, self.plan);
        let failed = |cause| Failure::Failed(Error::Launch { name: name.clone(), cause });
        let mut client = Client::spawn(engine, watchdog.as_ref()).map_err(failed)?;
        match client.shake_hands(engine, variant, timeout, control) {
            Ok(warnings) => {
                warnings.iter().for_each(|it| (self.warn)(format!("engine `{name}` {it}")))
            }
            Err(fault) if self.has_started.load(Relaxed) || control.is_stopped() => {
                return Err(fault.into());
            }
            Err(fault) => return Err(failed(client.explain(&fault))),
        }
        self.has_started.store(true, Relaxed);
        Ok(client)
    }

    /// Chooses a move under the mover's `limits`. An outside engine is given up after `patience`.
    pub(super) fn think(
        &mut self,
        board: &Board,
        limits: [Limits; 2],
        patience: Duration,
        control: &Control,
    ) -> Result<Reply, Failure> {
        let own = limits[board.side_to_move() as usize];
        match self.seated.as_mut().ok_or(Failure::Interrupted)? {
            Seated::BuiltIn(engine) => {
                let started = Instant::now();
                let report = engine.choose(board, own, control, |_| ())?;
                let info = Info {
                    evaluation: Some(report.best().evaluation),
                    depth: Some(report.depth),
                    // A solved table is looked up, and its size is no measure of work.
                    nodes: (board.variant().kind() != GameKind::Pegs).then_some(report.nodes),
                };
                let mv = report.best().moves.first().ok_or(EngineFault::BadReply("none".into()))?;
                Ok(Reply { mv: mv.clone(), info, elapsed: started.elapsed() })
            }
            Seated::Outside(client) => {
                // The protocol wants two clocks, even if the opponent plays without one.
                let clocks = own.clock.map(|clock| limits.map(|side| side.clock.unwrap_or(clock)));
                let go = Go { clocks, move_time: own.time, nodes: own.nodes, depth: own.depth };
                Ok(client.best_move(board, &go, patience, control)?)
            }
        }
    }
}
