//! The engine, playing in an environment.

use super::{Environment, Error};
use crate::engine::{self, Engine, Evaluation, Level, Settings};
use crate::runtime::{Control, Limits};

/// In place of the full level's usual second, so that games are quick and can be repeated.
const DEFAULT_NODES: u64 = 20_000;

pub(super) struct Player {
    pub engine: Engine,
    limits: Limits,
}

impl Player {
    pub fn new(settings: Settings, limits: Limits) -> Result<Self, Error> {
        let is_timed = settings.level == Level::FULL && limits == Limits::default();
        let limits = if is_timed {
            Limits::nodes(DEFAULT_NODES)
        } else {
            settings.level.limits_or_usual(limits)
        };
        Ok(Self { engine: Engine::new(settings)?, limits })
    }

    /// The actions of its move, and what that is worth. With one `seed` for all moves, a weak
    /// level would repeat the same errors in every game.
    pub fn choose(
        &mut self,
        game: &mut Environment,
        seed: u64,
        control: &Control,
    ) -> Result<(Vec<usize>, Evaluation), Error> {
        self.engine.configure(Settings { seed, ..self.engine.settings().clone() })?;
        let report = self.engine.choose(game.board(), self.limits, control, |_| ())?;
        if control.is_stopped() {
            return Err(Error::Stopped);
        }
        let actions = report.best().moves.first().and_then(|mv| game.actions_for(mv));
        Ok((actions.ok_or(engine::Error::Agent)?, report.best().evaluation))
    }

    /// Makes a whole move, unless the game is over.
    pub fn play(
        &mut self,
        game: &mut Environment,
        seed: u64,
        control: &Control,
    ) -> Result<(), Error> {
        if game.is_over() {
            return Ok(());
        }
        self.choose(game, seed, control)?.0.into_iter().try_for_each(|action| game.act(action))
    }
}
