//! The jump generator: a depth-first search that stops after each jump and can be resumed.

use smallvec::SmallVec;

use super::bits::{Bits, Cell, Step};
use super::board::{Openings, hop};
use super::position::MoveKind;
use super::seen::{Arrival, Novelty, Seen, Taken};
use super::{Move, Phutball, Position};
use crate::game::Side;

/// A point that the ball has reached, and from which it can go on.
#[derive(Clone, Copy)]
struct Waypoint<const WORDS: usize> {
    men: Bits<WORDS>,
    taken: Taken,
    untried: Openings,
    ball: Cell,
    /// The direction last tried from here.
    step: Step,
}

/// Every prefix of a sequence is a move, so each is given before its continuations.
pub(super) struct Jumps<'a, const WORDS: usize> {
    game: &'a Phutball<WORDS>,
    mover: Side,
    waypoints: SmallVec<[Waypoint<WORDS>; 4]>,
    /// How many of the waypoints lie on the jump last given.
    hops: usize,
    seen: Option<Seen<WORDS, ()>>,
    /// Whether an outcome may have come twice.
    pub(super) overflowed: bool,
}

impl<'a, const WORDS: usize> Jumps<'a, WORDS> {
    /// Every sequence, in a game that is not over.
    #[inline(always)]
    pub(super) fn every(game: &'a Phutball<WORDS>, position: &Position<WORDS>) -> Self {
        let Position { men, ball, side: mover, .. } = *position;
        let mut waypoints = SmallVec::new();
        let untried = game.openings(&men, ball);
        waypoints.push(Waypoint { men, taken: Taken::default(), untried, ball, step: 0 });
        Self { game, mover, waypoints, hops: 0, seen: None, overflowed: false }
    }

    /// One sequence for each landing and set of men removed. Once the table has grown to
    /// `max_bytes`, an outcome may come twice, but none is left out.
    #[inline(always)]
    pub(super) fn distinct(
        game: &'a Phutball<WORDS>,
        position: &Position<WORDS>,
        max_bytes: usize,
    ) -> Self {
        Self { seen: Some(Seen::new(position.men, max_bytes)), ..Self::every(game, position) }
    }

    /// Goes on to the next jump, and returns where it ends.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<Cell> {
        let game = self.game;
        loop {
            self.hops = self.waypoints.len();
            let waypoint = self.waypoints.last_mut()?;
            let Some(step) = game.next_step(&mut waypoint.untried, self.mover) else {
                self.waypoints.pop();
                continue;
            };
            waypoint.step = step;
            let (mut men, mut taken) = (waypoint.men, waypoint.taken);
            let landing = hop(&mut men, waypoint.ball, step, |man| {
                if let Some(seen) = &self.seen {
                    seen.take(&mut taken, man);
                }
            });
            if !game.may_land(landing, step, Some(self.mover)) {
                continue;
            }
            // No other sequence removes just the men of one hop, so most boards need no table.
            if self.hops > 1
                && let Some(seen) = &mut self.seen
            {
                match seen.insert(Arrival { landing, taken, men: &men }, ()) {
                    // Its continuations have been given too.
                    Novelty::Repeated => continue,
                    Novelty::Unrecorded => self.overflowed = true,
                    Novelty::New => {}
                }
            }
            let untried = game.openings(&men, landing);
            if !untried.is_empty() {
                self.waypoints.push(Waypoint { men, taken, untried, ball: landing, step: 0 });
            }
            return Some(landing);
        }
    }

    /// The jump that [`Jumps::advance`] last reached.
    #[inline(always)]
    pub(super) fn current(&self) -> Move {
        Move(MoveKind::Jump(
            self.waypoints[..self.hops].iter().map(|waypoint| waypoint.step).collect(),
        ))
    }
}

impl<const WORDS: usize> Iterator for Jumps<'_, WORDS> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.advance().map(|_| self.current())
    }
}
