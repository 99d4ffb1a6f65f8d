//! Phutball puzzles: positions that are won in exactly so many moves.

mod composer;
mod prover;

use serde::{Deserialize, Serialize};

use super::game::{Game, Start};
use super::job::Job;
use super::picture::Shape;
use super::refusal::{Refusal, Result};
use crate::engine::{Board, Engine, Variant};
use crate::game::{Game as _, Notation};
use crate::phutball::{Phutball, Position};
use crate::runtime::Limits;
use prover::{MAX_MOVES, Prover};

const DEFENCE_DEPTH: u32 = 4;

#[derive(Deserialize)]
pub(super) struct Order {
    moves: usize,
    seed: u64,
}

pub(super) fn compose(Order { moves, seed }: Order, job: &Job) -> Result<Start> {
    Ok(Start::of(&composer::compose(checked(moves)?, seed, job.control)?))
}

#[derive(Deserialize)]
pub(super) struct Attempt {
    game: Game,
    /// The moves that the attacker still has.
    left: usize,
}

impl Attempt {
    fn open<'a>(&self, job: &'a Job) -> Result<(Board, Prover<'a>, Position)> {
        checked(self.left.max(1))?;
        let board = self.game.board()?;
        let (Variant::Phutball { options, .. }, Some(setup)) =
            (board.variant(), board.position().phutball())
        else {
            return Err(Refusal::new("the puzzles are of Phutball"));
        };
        let game = Phutball::new(setup.size(), options)?;
        let position = game.position(&setup)?;
        Ok((board, Prover::new(game, job.control), position))
    }
}

/// A move that wins in time, with the attacker to move.
pub(super) fn hint(attempt: Attempt, job: &Job) -> Result<Shape> {
    let (mut board, mut prover, at) = attempt.open(job)?;
    let found = prover.winning_move(&at, attempt.left)?;
    let mv = found.ok_or_else(|| Refusal::new("there is no such win from here"))?;
    Ok(Shape::of(board.play(&prover.game.write_move(&at, &mv))?))
}

#[derive(Serialize)]
pub(super) struct Defence {
    /// Whether the attacker's last move keeps the win in time.
    correct: bool,
    /// The refutation, or else the longest resistance. None if the game is over.
    reply: Option<String>,
}

/// Judges the attacker's last move, and answers it.
pub(super) fn defend(attempt: Attempt, job: &Job) -> Result<Defence> {
    let (board, mut prover, at) = attempt.open(job)?;
    let mut engine = Engine::new(job.settings.clone())?;
    let report = engine.search(&board, Limits::depth(DEFENCE_DEPTH), job.control, |_| ())?;
    let Some(preferred) = report.best_move() else {
        return Ok(Defence { correct: prover.is_lost(&at, attempt.left)?, reply: None });
    };
    let after_preferred = prover.game.play(&at, &prover.game.parse_move(&at, preferred)?);
    for survived in (0..=attempt.left).rev() {
        let reply = match prover.holds(&after_preferred, survived)? {
            true => Some(preferred.to_owned()),
            false => prover.defence(&at, survived)?.map(|mv| prover.game.write_move(&at, &mv)),
        };
        if reply.is_some() {
            return Ok(Defence { correct: survived < attempt.left, reply });
        }
    }
    Ok(Defence { correct: true, reply: Some(preferred.to_owned()) })
}

fn checked(moves: usize) -> Result<usize> {
    let refusal = || Refusal::new(format!("a puzzle has from 1 to {MAX_MOVES} moves"));
    (1..=MAX_MOVES).contains(&moves).then_some(moves).ok_or_else(refusal)
}
