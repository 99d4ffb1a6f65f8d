//! Perft for Phutball, and the counts of one position's jumps.

use super::census::{JUMPS_PER_POLL, JumpCensus};
use super::jumps::Jumps;
use super::position::MoveKind;
use super::sweep::sweep;
use super::{Move, Phutball, Position};
use crate::game::Game;
use crate::perft::{CountContext, CountError, Countable, Counting};
use crate::runtime::Control;

/// Sequences are only worth remembering on a board that has more of them than this.
const FEW_JUMPS: u128 = 256;

/// The jumps of one position. Placements are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JumpCounts {
    /// Every sequence.
    pub paths: u128,
    /// Sequences that differ in their final point or in the men that they remove.
    pub distinct: u64,
    /// The points on which a sequence ends.
    pub landings: u32,
    /// False if the count was stopped, which makes the rest lower bounds.
    pub complete: bool,
}

impl<const WORDS: usize> Phutball<WORDS> {
    /// Counts the jumps exactly, in `memory_mb` megabytes, or in 64 if that is more.
    pub(crate) fn count_jumps(
        &self,
        position: &Position<WORDS>,
        memory_mb: usize,
        control: &Control,
    ) -> Result<JumpCounts, CountError> {
        if self.outcome(position).is_some() {
            return Ok(JumpCounts { complete: true, ..JumpCounts::default() });
        }
        let context = CountContext::new(Counting::Distinct, memory_mb, control);
        control.begin(None);
        if let Some(counts) = sweep(self, position, &context) {
            return Ok(counts);
        }
        let mut census = JumpCensus::new(self, position, &context);
        let paths = census.paths();
        let JumpCensus { distinct, landings, .. } = census;
        let counts =
            |paths, complete| JumpCounts { paths, distinct, landings: landings.len(), complete };
        match paths {
            Err(CountError::Stopped) => Ok(counts(distinct.into(), false)),
            paths => Ok(counts(paths?, true)),
        }
    }

    /// Counts the jumps one by one, and gives up past the `most`.
    #[inline(always)]
    fn count_listed(
        &self,
        position: &Position<WORDS>,
        context: &CountContext,
        most: u128,
    ) -> Result<u128, CountError> {
        let mut jumps = 0;
        self.for_each_jump(position, context, |_| {
            jumps += 1;
            if jumps > most { Err(CountError::Stopped) } else { Ok(()) }
        })?;
        Ok(jumps)
    }

    /// Calls `visit` at each jump that counts.
    #[inline(always)]
    fn for_each_jump(
        &self,
        position: &Position<WORDS>,
        context: &CountContext,
        mut visit: impl FnMut(&Jumps<WORDS>) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        let mut jumps = match context.counting {
            Counting::Paths => Jumps::every(self, position),
            Counting::Distinct => Jumps::distinct(self, position, context.scratch_bytes),
        };
        let mut found = 0;
        while jumps.advance().is_some() {
            if jumps.overflowed {
                return Err(CountError::TooManyMoves { found });
            }
            visit(&jumps)?;
            found += 1;
            if found % JUMPS_PER_POLL == 0 {
                context.keep_going()?;
            }
        }
        Ok(())
    }
}

impl<const WORDS: usize> Countable for Phutball<WORDS> {
    const KEY_WORDS: usize = WORDS + 1;

    fn exact_key(&self, position: &Position<WORDS>) -> impl Iterator<Item = u64> {
        position.men.0.into_iter().chain([u64::from(position.ball) << 1 | position.side as u64])
    }

    fn for_each_move(
        &self,
        position: &Position<WORDS>,
        context: &CountContext,
        mut visit: impl FnMut(Move) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        if self.outcome(position).is_some() {
            return Ok(());
        }
        self.vacant(position).cells().try_for_each(|cell| visit(Move(MoveKind::Place(cell))))?;
        self.for_each_jump(position, context, |jumps| visit(jumps.current()))
    }

    #[inline(always)]
    fn count_shallow(
        &self,
        position: &Position<WORDS>,
        _depth: u32,
        context: &CountContext,
    ) -> Result<u128, CountError> {
        if self.outcome(position).is_some() {
            return Ok(0);
        }
        let placements = u128::from(self.vacant(position).len());
        if self.openings(&position.men, position.ball).is_empty() {
            return Ok(placements);
        }
        let jumps = self.count_listed(position, context, FEW_JUMPS).or_else(|_| {
            match (sweep(self, position, context), context.counting) {
                (Some(counts), Counting::Paths) => Ok(counts.paths),
                (Some(counts), Counting::Distinct) => Ok(counts.distinct.into()),
                (None, Counting::Paths) => JumpCensus::new(self, position, context).paths(),
                (None, Counting::Distinct) => self.count_listed(position, context, u128::MAX),
            }
        });
        Ok(placements + jumps?)
    }
}
