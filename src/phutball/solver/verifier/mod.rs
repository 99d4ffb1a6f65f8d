//! Checks a proof. Nothing here comes from the search: the two share only the file's format.

mod lemmas;
mod replay;

use std::io::Read;

use super::record::{Header, LemmaRecord, PROOF, Reference};
use crate::game::{Notation, Side};
use crate::phutball::{Options, Phutball, Setup};
use crate::runtime::{Budget, Control, Limits};
use crate::store;
use lemmas::Knowledge;
pub(super) use lemmas::Lemmas;
use replay::ProofReplay;

/// How much of a proof to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// That each lemma follows from earlier ones, whatever is outside its zone.
    Zones,
    /// That too, and then play the strategy against every legal move, in real positions.
    Full,
}

/// What a valid proof shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The position, with no history.
    pub position: Setup,
    /// The rule options.
    pub rules: Options,
    /// Who wins.
    pub winner: Side,
    /// The winner's first move, if the winner is to move.
    pub first_move: Option<String>,
    /// How many lemmas were checked.
    pub lemmas: u64,
    /// The strategy wins within this many plies.
    pub longest_line: u32,
    /// How many of the loser's moves [`Check::Full`] played.
    pub defences: Option<u64>,
}

/// Why a proof was not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The file could not be read as a proof.
    #[error(transparent)]
    File(#[from] store::Error),
    /// A lemma does not follow.
    #[error("lemma {number} does not hold: {cause}")]
    #[non_exhaustive]
    Lemma {
        /// Counted from 0.
        number: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// The lemmas hold, but are not about the position.
    #[error("its last lemma does not cover its position")]
    Unrelated,
    /// The strategy failed in play.
    #[error("the strategy fails in `{0}`")]
    Refuted(String),
    /// The [`Control`] was stopped.
    #[error("the check was interrupted")]
    Stopped,
    /// The check would take more memory than it may.
    #[error("the check does not fit in memory")]
    Memory,
}

/// Checks the proof that `input` holds.
pub fn verify(input: impl Read, check: Check, control: &Control) -> Result<Verified, VerifyError> {
    verify_within(input, check, u64::MAX, control)
}

/// Like [`verify`], in at most `memory` bytes.
pub fn verify_within(
    mut input: impl Read,
    check: Check,
    memory: u64,
    control: &Control,
) -> Result<Verified, VerifyError> {
    let budget = Budget::new(control, Limits::default()).with_memory(memory);
    Ok(Checked::read(&mut input, check, check == Check::Full, budget)?.verified)
}

/// A valid proof.
pub(super) struct Checked {
    pub(super) verified: Verified,
    pub(super) replay: ProofReplay,
}

impl Checked {
    /// Only a proof that is `kept` can be played beyond its first move.
    pub(super) fn read(
        input: &mut dyn Read,
        check: Check,
        kept: bool,
        budget: Budget,
    ) -> Result<Self, VerifyError> {
        let control = budget.control;
        let mut input = PROOF.open(input)?;
        let Header { position, rules, winner, lemmas: count, mirrored } = Header::read(&mut input)?;
        let mut lemmas = Lemmas::new(position.size(), rules, winner);
        let (mut records, mut taken) = (Vec::new(), 0);
        // Half as much again covers a list while it is copied to grow.
        let mut take = |bytes: u64| {
            taken += bytes + bytes / 2;
            budget.afford(taken).map_err(|_| VerifyError::Memory)
        };
        control.begin(Some(count));
        for number in 0..count {
            if control.is_stopped() {
                return Err(VerifyError::Stopped);
            }
            let record = LemmaRecord::read(position.size(), &mut input)?;
            take(lemmas.bytes_each())?;
            lemmas.admit(&record).map_err(|cause| VerifyError::Lemma { number, cause })?;
            if kept || number + 1 == count {
                take(2 * record.bytes())?;
                records.push(record);
            }
            control.advance(1);
        }
        input.finish()?;
        if count == 0 || position.outcome().is_some() {
            return Err(VerifyError::Unrelated);
        }
        let root = Reference::new((count - 1) as u32, mirrored);
        if !lemmas.covers(root, &Knowledge::of(&position)) {
            return Err(VerifyError::Unrelated);
        }
        let game = Phutball::new(position.size(), rules).map_err(|_| VerifyError::Unrelated)?;
        let start = game.position(&position).map_err(|_| VerifyError::Unrelated)?;
        let (longest_line, dropped) = (lemmas.plies(root), count as usize - records.len());
        let replay = ProofReplay { game, root: (start, root), lemmas, records, dropped };
        let first_move = (position.side_to_move() == winner).then(|| replay.reply(&replay.root));
        let first_move = first_move.transpose()?.map(|mv| replay.game.write_move(&start, &mv));
        let defences =
            (check == Check::Full).then(|| replay.play_out(budget.bytes - taken, control));
        let defences = defences.transpose()?;
        let verified =
            Verified { position, rules, winner, first_move, lemmas: count, longest_line, defences };
        Ok(Self { verified, replay })
    }
}
