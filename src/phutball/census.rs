//! Counts jump sequences without listing them: those that go on from one outcome are counted once.

use super::bits::{Bits, Cell};
use super::board::{Openings, hop};
use super::seen::{Arrival, Novelty, Seen, Taken};
use super::{Phutball, Position};
use crate::perft::{CountContext, CountError, Counting};
use crate::runtime::cpu::Cpu;

/// How often a long enumeration looks whether it should stop.
pub(super) const JUMPS_PER_POLL: u64 = 1 << 12;

pub(super) struct JumpCensus<'a, const WORDS: usize> {
    game: &'a Phutball<WORDS>,
    position: &'a Position<WORDS>,
    context: &'a CountContext<'a>,
    /// How many sequences go on from each outcome.
    continuations: Seen<WORDS, u64>,
    pub(super) distinct: u64,
    pub(super) landings: Bits<WORDS>,
    cpu: Cpu,
}

impl<'a, const WORDS: usize> JumpCensus<'a, WORDS> {
    /// With [`Counting::Paths`], `distinct` may come out too high once the table is full.
    pub(super) fn new(
        game: &'a Phutball<WORDS>,
        position: &'a Position<WORDS>,
        context: &'a CountContext,
    ) -> Self {
        let continuations = Seen::new(position.men, context.scratch_bytes);
        Self {
            game,
            position,
            context,
            continuations,
            distinct: 0,
            landings: Bits::EMPTY,
            cpu: Cpu::detect(),
        }
    }

    pub(super) fn paths(&mut self) -> Result<u128, CountError> {
        let Position { ref men, ball, .. } = *self.position;
        match self.paths_from(men, ball, Taken::default(), self.game.openings(men, ball)) {
            Some(paths) => Ok(paths.into()),
            None => self
                .context
                .keep_going()
                .and(Err(CountError::TooManyMoves { found: self.distinct })),
        }
    }

    /// `None` if the count was stopped, or is too large to make.
    #[inline(always)]
    fn paths_from(
        &mut self,
        men: &Bits<WORDS>,
        ball: Cell,
        taken: Taken,
        mut untried: Openings,
    ) -> Option<u64> {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (game, mover) = (self.game, self.position.side);
                let mut paths = 0u64;
                while let Some(step) = game.next_step(&mut untried, mover) {
                    let (mut men, mut taken) = (*men, taken);
                    let landing =
                        hop(&mut men, ball, step, |man| self.continuations.take(&mut taken, man));
                    if game.may_land(landing, step, Some(mover)) {
                        let onward =
                            self.continuations_of(Arrival { landing, taken, men: &men })?;
                        paths = paths.checked_add(onward)?.checked_add(1)?;
                    }
                }
                Some(paths)
            },
        )
    }

    #[inline(always)]
    fn continuations_of(&mut self, arrival: Arrival<WORDS>) -> Option<u64> {
        let openings = self.game.openings(arrival.men, arrival.landing);
        let paths = if openings.is_empty() {
            0
        } else if let Some(known) = self.continuations.get(arrival) {
            return Some(known);
        } else {
            self.paths_from(arrival.men, arrival.landing, arrival.taken, openings)?
        };
        let counts_outcomes = self.context.counting == Counting::Distinct;
        match self.continuations.insert(arrival, paths) {
            Novelty::Repeated => return Some(paths),
            Novelty::Unrecorded if counts_outcomes => return None,
            Novelty::Unrecorded | Novelty::New => self.distinct += 1,
        }
        self.landings.insert(arrival.landing);
        if self.distinct.is_multiple_of(JUMPS_PER_POLL) {
            self.context.keep_going().ok()?;
            self.context.control.advance(if counts_outcomes { JUMPS_PER_POLL } else { 0 });
        }
        Some(paths)
    }
}
