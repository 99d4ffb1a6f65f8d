//! An engine that goes through a game, a position at a time, for `play` and `annotate`.

use anyhow::Result;

use super::progress;
use saltus::engine::{Board, Engine, Error, Level, Report, Settings};
use saltus::runtime::{Control, Limits};

/// An engine with its limits.
pub struct Thinker {
    engine: Engine,
    limits: Limits,
}

impl Thinker {
    pub fn new(settings: Settings, limits: Limits) -> Result<Self> {
        Ok(Self { engine: Engine::new(settings)?, limits })
    }

    /// Gets ready for a game, which must not depend on those before it.
    pub fn begin(&mut self, board: &Board) -> Result<()> {
        self.engine.new_game();
        self.prepare(board)
    }

    pub fn prepare(&mut self, board: &Board) -> Result<()> {
        if board.outcome().is_none() {
            // Only the limits on work are passed: they may rule the tables out, and time must not.
            let mut work = self.limits;
            work.time = None;
            progress::watch("preparing", |control| match work == Limits::default() {
                true => self.engine.prepare(board, control),
                false => self.engine.prepare_within(board, work, control).map(drop),
            })?;
        }
        Ok(())
    }

    pub fn set_level(&mut self, level: Level) -> Result<()> {
        Ok(self.engine.set("level", &level.to_string())?)
    }

    /// The engine's answer, unless Ctrl-C has cut it short.
    pub fn think(&mut self, board: &Board) -> Result<Option<Report>> {
        unless_interrupted(|control| self.engine.search(board, self.limits, control, |_| ()))
    }

    /// The same with four times the time or nodes, or two more plies.
    pub fn think_harder(&mut self, board: &Board) -> Result<Option<Report>> {
        let mut limits = self.limits;
        limits.time = limits.time.map(|time| time.saturating_mul(4));
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(4));
        limits.depth = limits.depth.map(|depth| depth + 2);
        unless_interrupted(|control| self.engine.search(board, limits, control, |_| ()))
    }

    /// The engine's move in a game, which may come from its book.
    pub fn choose(&mut self, board: &Board) -> Result<Option<Report>> {
        unless_interrupted(|control| self.engine.choose(board, self.limits, control, |_| ()))
    }
}

fn unless_interrupted(
    work: impl FnOnce(&Control) -> Result<Report, Error>,
) -> Result<Option<Report>> {
    let control = progress::interruptible();
    let report = work(&control)?;
    Ok((!control.is_stopped()).then_some(report))
}
