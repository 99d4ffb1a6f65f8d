//! Decides whether a Phutball position is won within a few moves, by trying every move of both
//! sides. The solver proves wins too, but not how soon they come.

use super::{Move, Phutball, Position};
use crate::game::{Game, Outcome};
use crate::runtime::{Budget, Meter, Stop};

/// The longest puzzle, in the winner's moves.
pub const MAX_MOVES: usize = 4;
/// The moves of a position are held all at once, and a crowded board has billions.
const MAX_LISTED: usize = 1_000_000;
const STEPS_PER_POLL: u64 = 1 << 12;

type Result<T> = std::result::Result<T, Stop>;

pub(crate) struct PuzzleProver<'a> {
    pub(crate) game: Phutball,
    meter: Meter<'a>,
    /// For each ply before the end, the last moves that succeeded there, newest first.
    killers: [Vec<Move>; 2 * MAX_MOVES + 1],
}

impl<'a> PuzzleProver<'a> {
    pub(crate) fn new(game: Phutball, budget: Budget<'a>) -> Self {
        Self { game, meter: budget.meter(STEPS_PER_POLL), killers: <_>::default() }
    }

    /// A move that scores within `moves` of the mover's own, this one included.
    pub(crate) fn winning_move(&mut self, at: &Position, moves: usize) -> Result<Option<Move>> {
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
    pub(crate) fn is_lost(&mut self, at: &Position, moves: usize) -> Result<bool> {
        if let Some(outcome) = self.game.outcome(at) {
            return Ok(outcome == Outcome::Win(self.game.side_to_move(at).opponent()));
        }
        Ok(self.scoring_jump(at)?.is_none() && self.defence(at, moves)?.is_none())
    }

    /// A move after which the opponent cannot score within `moves`.
    pub(crate) fn defence(&mut self, at: &Position, moves: usize) -> Result<Option<Move>> {
        self.find(at, 2 * moves, |prover, next| prover.holds(next, moves))
    }

    /// Whether the side that has just moved is safe for the next `moves` of the other.
    pub(crate) fn holds(&mut self, at: &Position, moves: usize) -> Result<bool> {
        Ok(match self.game.outcome(at) {
            Some(outcome) => outcome != Outcome::Win(self.game.side_to_move(at)),
            None => self.winning_move(at, moves)?.is_none(),
        })
    }

    fn every_move(&mut self, at: &Position) -> Result<Vec<Move>> {
        let moves = self.game.moves(at).enumerate().map(|(earlier, mv)| match earlier {
            MAX_LISTED => Err(Stop::Memory),
            _ => self.meter.admit().map(|()| mv),
        });
        moves.collect()
    }

    fn scoring_jump(&mut self, at: &Position) -> Result<Option<Move>> {
        let goal = Some(Outcome::Win(self.game.side_to_move(at)));
        for jump in self.game.moves(at).filter(Move::is_jump) {
            self.meter.admit()?;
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
