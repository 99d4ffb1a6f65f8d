//! Decides whether a Phutball position is won within a few moves, by trying every move of both
//! sides. The solver proves wins too, but not how soon they come.

use std::time::Duration;

use crate::game::{Game, Outcome};
use crate::page::refusal::{Refusal, Result};
use crate::phutball::{Move, Phutball, Position};
use crate::runtime::{Control, Instant};

/// The longest puzzle, in the winner's moves.
pub(super) const MAX_MOVES: usize = 4;
const TIME: Duration = Duration::from_secs(30);
/// The moves of a position are held all at once, and a crowded board has billions.
const MAX_LISTED: usize = 1_000_000;
const STEPS_PER_POLL: u32 = 1 << 12;

pub(super) struct Prover<'a> {
    pub(super) game: Phutball,
    control: &'a Control,
    deadline: Instant,
    steps: u32,
    /// For each ply before the end, the last moves that succeeded there, newest first.
    killers: [Vec<Move>; 2 * MAX_MOVES + 1],
}

impl<'a> Prover<'a> {
    pub(super) fn new(game: Phutball, control: &'a Control) -> Self {
        Self { game, control, deadline: Instant::now() + TIME, steps: 0, killers: <_>::default() }
    }

    /// A move that scores within `moves` of the mover's own, this one included.
    pub(super) fn winning_move(&mut self, at: &Position, moves: usize) -> Result<Option<Move>> {
        if moves == 0 {
            return Ok(None);
        }
        match self.scoring_jump(at)? {
            None if moves > 1 => {
                self.find(at, 2 * moves - 1, |prover, next| prover.is_lost(next, moves - 1))
            }
            jump => Ok(jump),
        }
    }

    /// Whether the mover cannot stop the opponent from scoring within `moves` more of theirs.
    pub(super) fn is_lost(&mut self, at: &Position, moves: usize) -> Result<bool> {
        if let Some(outcome) = self.game.outcome(at) {
            return Ok(outcome == Outcome::Win(self.game.side_to_move(at).opponent()));
        }
        Ok(self.scoring_jump(at)?.is_none() && self.defence(at, moves)?.is_none())
    }

    /// A move after which the opponent cannot score within `moves`.
    pub(super) fn defence(&mut self, at: &Position, moves: usize) -> Result<Option<Move>> {
        self.find(at, 2 * moves, |prover, next| prover.holds(next, moves))
    }

    /// Whether the side that has just moved is safe for the next `moves` of the other.
    pub(super) fn holds(&mut self, at: &Position, moves: usize) -> Result<bool> {
        Ok(match self.game.outcome(at) {
            Some(outcome) => outcome != Outcome::Win(self.game.side_to_move(at)),
            None => self.winning_move(at, moves)?.is_none(),
        })
    }

    fn every_move(&mut self, at: &Position) -> Result<Vec<Move>> {
        let Self { game, control, deadline, steps, .. } = self;
        let moves = game.moves(at).enumerate().map(|(earlier, mv)| match earlier {
            MAX_LISTED => Err(Refusal::new("the position has too many jumps for a puzzle")),
            _ => step(steps, *deadline, control).map(|()| mv),
        });
        moves.collect()
    }

    fn scoring_jump(&mut self, at: &Position) -> Result<Option<Move>> {
        let goal = Some(Outcome::Win(self.game.side_to_move(at)));
        for jump in self.game.moves(at).filter(Move::is_jump) {
            step(&mut self.steps, self.deadline, self.control)?;
            if self.game.outcome(&self.game.play(at, &jump)) == goal {
                return Ok(Some(jump));
            }
        }
        Ok(None)
    }

    /// Any move that leads to a position that `succeeds`.
    fn find(
        &mut self,
        at: &Position,
        ply: usize,
        succeeds: impl Fn(&mut Self, &Position) -> Result<bool>,
    ) -> Result<Option<Move>> {
        const KILLERS: usize = 3;
        let mut moves = self.every_move(at)?;
        // Jumps come last, and are the likeliest to matter.
        moves.reverse();
        for killer in self.killers[ply].iter().rev() {
            if let Some(index) = moves.iter().position(|mv| mv == killer) {
                moves[..=index].rotate_right(1);
            }
        }
        for mv in moves {
            if succeeds(self, &self.game.play(at, &mv))? {
                let killers = &mut self.killers[ply];
                killers.retain(|killer| *killer != mv);
                killers.insert(0, mv.clone());
                killers.truncate(KILLERS);
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}

fn step(steps: &mut u32, deadline: Instant, control: &Control) -> Result<()> {
    *steps = steps.wrapping_add(1);
    if steps.is_multiple_of(STEPS_PER_POLL) && (control.is_stopped() || Instant::now() > deadline) {
        return Err(Refusal::new("the proof took too long: try another puzzle"));
    }
    Ok(())
}
