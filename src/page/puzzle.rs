//! The requests of the puzzle view.

use serde::Deserialize;
use serde_json::Value;

use super::game::{PageGame, Start};
use super::job::Job;
use super::picture::shape;
use super::refusal::{Refusal, Result};
use crate::engine::Engine;
use crate::study::Error;
use crate::study::puzzle::{self, Defence};

#[derive(Deserialize)]
pub(super) struct Order {
    moves: usize,
    seed: u64,
}

#[derive(Deserialize)]
pub(super) struct Attempt {
    game: PageGame,
    /// The moves that the attacker still has.
    left: usize,
}

pub(super) fn compose(Order { moves, seed }: Order, job: &Job) -> Result<Start> {
    Ok(Start::of(&puzzle::compose(moves, seed, job.control).map_err(refusal)?))
}

pub(super) fn hint(Attempt { game, left }: Attempt, job: &Job) -> Result<Value> {
    let found = puzzle::hint(&game.board()?, left, job.control).map_err(refusal)?;
    found.as_ref().map(shape).ok_or_else(|| Refusal::new("there is no such win from here"))
}

pub(super) fn defend(Attempt { game, left }: Attempt, job: &Job) -> Result<Defence> {
    let mut engine = Engine::new(job.settings.clone())?;
    puzzle::defend(&game.board()?, left, &mut engine, job.control).map_err(refusal)
}

fn refusal(error: Error) -> Refusal {
    match error {
        Error::Stopped(_) => Refusal::new("that is too much to prove: try another puzzle"),
        other => other.into(),
    }
}
