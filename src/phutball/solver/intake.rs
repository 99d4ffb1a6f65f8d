//! Takes lemmas from a file into a campaign. Each is verified first, so no file can bring about a
//! wrong result.

use std::io::Read;

use super::campaign::Campaign;
use super::library::Citation;
use super::record::{LemmaRecord, Reference, mirror};
use super::verifier::Lemmas;
use crate::game::Side;
use crate::runtime::{Budget, Stop};
use crate::store::{self, ContainerReader, Error::Damaged};

/// Why reading ended early.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) enum Rejection {
    File(#[from] store::Error),
    Stopped(#[from] Stop),
}

/// Where the lemmas come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LemmaOrigin {
    /// The file that holds the campaign's own journal, so they keep their numbers.
    Journal,
    /// Any other. They are copied to the journal, unless one that is known says as much.
    Elsewhere,
}

/// The lemmas of one side in one file.
pub(super) struct Intake {
    winner: Side,
    source: LemmaOrigin,
    checked: Lemmas,
    /// What the campaign calls each of them.
    listed: Vec<Citation>,
}

impl Intake {
    pub(super) fn new<const W: usize>(
        campaign: &Campaign<W>,
        winner: Side,
        source: LemmaOrigin,
    ) -> Self {
        let game = &campaign.provers[0].theory.pitch.game;
        let checked = Lemmas::new(game.size, game.options, winner);
        Self { winner, source, checked, listed: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.listed.len()
    }

    /// Reads `count` more lemmas. The time limit is for the search, and does not end this.
    pub(super) fn read<const W: usize>(
        &mut self,
        campaign: &mut Campaign<W>,
        input: &mut ContainerReader<impl Read>,
        count: u64,
        budget: &Budget,
    ) -> Result<(), Rejection> {
        // A checkpoint must resume under the cap that made it, so only the machine limits its check.
        let machine = budget.with_memory(u64::MAX);
        for number in 0..count {
            if number.is_multiple_of(256) {
                if budget.control.is_stopped() {
                    return Err(Stop::Interrupted.into());
                }
                campaign.make_room(budget.bytes)?;
                machine.afford(self.len() as u64 * self.checked.bytes_each())?;
            }
            let theory = &campaign.provers[self.winner as usize].theory;
            let pitch = &theory.pitch;
            let record = LemmaRecord::read(pitch.game.size, input)?;
            if record.ball.column > mirror(pitch.game.size, record.ball).column {
                return Err(Damaged("a lemma has the ball right of centre").into());
            }
            self.checked.admit(&record).map_err(|_| Damaged("a lemma does not hold"))?;
            let (state, zone) = pitch.unpack(&record);
            if theory.fits_drawn(&state, zone).is_some() {
                return Err(Damaged("a lemma overlooks a draw by repetition").into());
            }
            let cite = |it: &Reference| self.listed[it.number()].mirrored_if(it.is_mirrored());
            let cites: Vec<_> = record.cites.iter().map(cite).collect();
            self.listed.push(match self.source {
                LemmaOrigin::Journal => theory.shelve(&state, zone, self.len() as u32, &cites),
                LemmaOrigin::Elsewhere => match theory.library.best(pitch, &state, zone) {
                    Some((known, pattern)) if (pattern.zone() & !zone).is_empty() => known,
                    _ => theory.enter(&state, zone, record.action, &cites),
                },
            });
        }
        Ok(())
    }
}
