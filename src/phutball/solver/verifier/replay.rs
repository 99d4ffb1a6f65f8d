//! Plays a strategy against every legal move, by the engine's own rules.
//!
//! A zone serves only to look up the winner's next move, so a wrong one cannot pass unnoticed.

use ahash::AHashSet;

use super::VerifyError;
use super::lemmas::{Knowledge, Lemmas};
use crate::game::{Game, Notation, Outcome};
use crate::phutball::solver::record::{LemmaRecord, Reference};
use crate::phutball::{Move, Phutball, Position};
use crate::runtime::Control;

/// The most memory for positions that are remembered as won. Others are played again.
const REMEMBERED_BYTES: u64 = 500 << 20;
const BYTES_PER_POSITION: u64 = 150;

/// The most that a line takes for each ply, when every jump of the loser has hundreds of hops.
const BYTES_PER_PLY: u64 = 1 << 16;

/// A position, and the lemma that covers it.
pub(in crate::phutball::solver) type Covered = (Position<11>, Reference);

/// The lemmas of a proof that has been checked, and where they start from.
pub(in crate::phutball::solver) struct ProofReplay {
    pub(in crate::phutball::solver) game: Phutball<11>,
    pub(in crate::phutball::solver) root: Covered,
    pub(super) lemmas: Lemmas,
    /// The records of the last lemmas, or of all, and how many come before those.
    pub(super) records: Vec<LemmaRecord>,
    pub(super) dropped: usize,
}

impl ProofReplay {
    pub(in crate::phutball::solver) fn refuted(&self, position: &Position<11>) -> VerifyError {
        VerifyError::Refuted(self.game.setup(position).to_string())
    }

    /// The most plies that are left, in a game that may be over.
    pub(in crate::phutball::solver) fn plies(&self, reached: Option<Covered>) -> u32 {
        reached.map_or(0, |(_, lemma)| self.lemmas.plies(lemma))
    }

    pub(in crate::phutball::solver) fn reply(
        &self,
        (position, lemma): &Covered,
    ) -> Result<Move, VerifyError> {
        let action = &self.records[lemma.number() - self.dropped].action;
        let text = action.text(self.game.size, lemma.is_mirrored());
        self.game.parse_move(position, &text).map_err(|_| self.refuted(position))
    }

    /// Where a move leads, unless the winner has then scored.
    pub(in crate::phutball::solver) fn follow(
        &self,
        (position, lemma): &Covered,
        mv: &Move,
    ) -> Result<Option<Covered>, VerifyError> {
        let next = self.game.play(position, mv);
        match self.game.outcome(&next) {
            Some(outcome) if outcome == Outcome::Win(self.lemmas.winner) => return Ok(None),
            Some(_) => return Err(self.refuted(&next)),
            None => {}
        }
        let known = Knowledge::of(&self.game.setup(&next));
        let cites = self.records[lemma.number() - self.dropped].cites.iter();
        let mut cites = cites.map(|cited| cited.mirrored_if(lemma.is_mirrored()));
        let cited = cites.find(|&cited| self.lemmas.covers(cited, &known));
        Ok(Some((next, cited.ok_or_else(|| self.refuted(&next))?)))
    }

    /// Returns the number of the loser's moves that were played. Each step goes to an earlier
    /// lemma, so every line ends.
    pub(super) fn play_out(&self, memory: u64, control: &Control) -> Result<u64, VerifyError> {
        let spare = memory.checked_sub(u64::from(self.lemmas.plies(self.root.1)) * BYTES_PER_PLY);
        // A set is held twice while it grows.
        let most =
            (spare.ok_or(VerifyError::Memory)? / 2).min(REMEMBERED_BYTES) / BYTES_PER_POSITION;
        control.begin(None);
        let (mut seen, mut may_remember, mut defences) = (AHashSet::new(), true, 0);
        // The loser may have billions of jump sequences, so they are never listed.
        let (mut line, mut reached) = (Vec::new(), Some(self.root));
        while !control.is_stopped() {
            match reached.take() {
                Some(here @ (position, _)) if position.side == self.lemmas.winner => {
                    reached = self.follow(&here, &self.reply(&here)?)?;
                }
                Some(here) if seen.contains(&here) => {}
                Some(here) => {
                    may_remember =
                        may_remember && (seen.len() as u64) < most && seen.try_reserve(1).is_ok();
                    if may_remember {
                        seen.insert(here);
                    }
                    line.push((here, self.game.moves_of(here.0)));
                }
                None => {
                    let Some((here, untried)) = line.last_mut() else { return Ok(defences) };
                    let Some(defence) = untried.next() else {
                        line.pop();
                        continue;
                    };
                    reached = self.follow(here, &defence)?;
                    defences += 1;
                    control.advance(1);
                }
            }
        }
        Err(VerifyError::Stopped)
    }
}
