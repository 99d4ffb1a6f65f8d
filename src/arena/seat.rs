//! An entrant at the board: the built-in engine and outside programs behind one face.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::entrant::Backend;
use super::{Ending, Entrant, Error, Plan, Termination};
use crate::engine::{Board, Engine, GameKind, Move, Settings};
use crate::game::Side;
use crate::protocol::client::{Client, EngineFault, Info};
use crate::protocol::{Log, OutsideEngine};
use crate::runtime::{Control, Limits};

const START_TIMEOUT: Duration = Duration::from_secs(10);

/// Why a player has not moved.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Fault(#[from] EngineFault),
    #[error("{0}")]
    Time(String),
    /// The match cannot go on.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl Failure {
    /// How the game ends when the player of `side` fails so. An interrupted game has no end.
    pub fn charge_to(self, side: Side) -> Result<Option<Termination>, Error> {
        let ending = match self {
            Self::Failed(error) => return Err(error),
            Self::Fault(EngineFault::Stopped) => return Ok(None),
            Self::Fault(EngineFault::Flood) => Ending::Flood,
            Self::Fault(EngineFault::Crashed(_)) => Ending::Crash,
            Self::Fault(EngineFault::Hung) => Ending::Hang,
            Self::Fault(EngineFault::BadReply(_) | EngineFault::Illegal(_)) => Ending::IllegalMove,
            Self::Time(_) => Ending::Time,
        };
        let detail = if ending == Ending::Flood { String::new() } else { self.to_string() };
        Ok(Some(Termination { winner: Some(side.opponent()), ending, detail }))
    }
}

pub(super) enum Seated {
    BuiltIn(Box<Engine>),
    Outside(Box<Client>),
}

/// An entrant whose engine is started when it is needed, and kept from game to game.
pub(super) struct Seat<'a> {
    pub entrant: &'a Entrant,
    /// Taking it away ends the engine.
    pub seated: Option<Seated>,
    pub plan: &'a Plan,
    pub control: &'a Control,
    /// Whether it has got through a handshake, on any thread.
    pub has_started: &'a AtomicBool,
    pub warn: &'a dyn Fn(String),
    pub log: Option<Log>,
    /// The number of the game that it is to play.
    pub game: u64,
}

impl Seat<'_> {
    /// Does all that must not be charged to the clock, and forgets earlier games.
    pub(super) fn get_ready(&mut self, board: &Board) -> Result<(), Failure> {
        let timeout = self.plan.timeout.unwrap_or(START_TIMEOUT);
        // An engine that has ended between two games has lost neither, so it is started again.
        if let Some(Seated::Outside(client)) = &mut self.seated
            && client.new_game(timeout).is_err()
        {
            self.seated = None;
        }
        let seated = match (self.seated.take(), &self.entrant.backend) {
            (Some(seated), _) => seated,
            (None, Backend::BuiltIn(settings)) => {
                Seated::BuiltIn(Engine::new(settings.clone()).map_err(Error::from)?.into())
            }
            (None, Backend::Outside(engine)) => {
                Seated::Outside(self.start(engine, timeout)?.into())
            }
        };
        if let Seated::BuiltIn(engine) = self.seated.insert(seated) {
            if self.entrant.is_rung {
                let seed = self.plan.seed.rotate_left(32) ^ self.game;
                engine
                    .configure(Settings { seed, ..engine.settings().clone() })
                    .map_err(Error::from)?;
            }
            engine.new_game();
            // Only a match against the clock alone has a use for tables that were not named.
            let limits = Limits { time: None, clock: None, ..self.entrant.limits };
            engine.prepare_within(board, limits, self.control).map_err(Error::from)?;
        }
        Ok(())
    }

    /// Tells the log of something that is no line of a protocol.
    pub(super) fn note(&self, text: std::fmt::Arguments) {
        self.log.iter().for_each(|log| log.write('#', &text.to_string()));
    }

    /// An engine that has never started has no strength to measure, so its failure is the match's.
    fn start(&self, engine: &OutsideEngine, timeout: Duration) -> Result<Client, Failure> {
        let (name, Plan { variant, watchdog, .. }) = (&self.entrant.name, self.plan);
        let failed = |cause| Failure::Failed(Error::Launch { name: name.clone(), cause });
        let mut client = Client::spawn(engine, watchdog.as_ref(), self.log.clone(), self.control)
            .map_err(failed)?;
        match client.shake_hands(engine, variant, timeout) {
            Ok(warnings) => {
                warnings.iter().for_each(|it| (self.warn)(format!("engine `{name}` {it}")))
            }
            Err(fault) if self.has_started.load(Relaxed) || self.control.is_stopped() => {
                return Err(fault.into());
            }
            Err(fault) => return Err(failed(client.process.explain(&fault))),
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
    ) -> Result<(Move, Info), Failure> {
        match self.seated.as_mut().ok_or(EngineFault::Stopped)? {
            Seated::BuiltIn(engine) => {
                let (own, started) = (limits[board.side_to_move() as usize], Instant::now());
                let report =
                    engine.choose(board, own, self.control, |_| ()).map_err(Error::from)?;
                let info = Info {
                    evaluation: Some(report.best().evaluation),
                    depth: Some(report.depth),
                    // A solved table is looked up, and its size is no measure of work.
                    nodes: (board.variant().kind() != GameKind::Pegs).then_some(report.nodes),
                    elapsed: started.elapsed(),
                };
                let mv = report.best().moves.first().ok_or(EngineFault::BadReply("none".into()))?;
                self.note(format_args!("plays {mv}"));
                Ok((mv.clone(), info))
            }
            Seated::Outside(client) => Ok(client.best_move(board, limits, patience)?),
        }
    }
}
