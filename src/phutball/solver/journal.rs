//! One side's lemmas with their reasons, in the order of their discovery. The search never reads
//! them, so they are packed in batches, which leave memory once a checkpoint has them.

use std::sync::Arc;

use super::ledger::{Contents, Ledger, Part, PartKind};
use super::record::{LemmaRecord, read, read_side};
use crate::game::Side;
use crate::phutball::Size;
use crate::store::{self, Error::Damaged};

/// The most lemmas in a batch.
const BATCH: u32 = 1024;

enum LemmaBatch {
    Held(Part),
    Filed(Arc<Ledger>, u64),
}

/// What a batch says of itself.
pub(super) struct Label {
    pub(super) winner: Side,
    pub(super) first: u32,
    pub(super) count: u32,
}

impl Label {
    pub(super) fn read(input: &mut Contents) -> Result<Self, store::Error> {
        let (winner, first, count) = (read_side(input)?, read(input, 4)?, read(input, 4)?);
        if count > BATCH {
            return Err(Damaged("a batch has too many lemmas"));
        }
        Ok(Self { winner, first, count })
    }
}

pub(super) struct LemmaJournal {
    size: Size,
    /// Of the batch that is being filled.
    label: Label,
    open: Vec<u8>,
    batches: Vec<LemmaBatch>,
    held_bytes: u64,
}

impl LemmaJournal {
    pub(super) fn new(size: Size, winner: Side) -> Self {
        let label = Label { winner, first: 0, count: 0 };
        Self { size, label, open: Vec::new(), batches: Vec::new(), held_bytes: 0 }
    }

    pub(super) fn len(&self) -> u32 {
        self.label.first + self.label.count
    }

    /// The memory that a save would free.
    pub(super) fn bytes(&self) -> u64 {
        self.held_bytes + self.open.len() as u64
    }

    /// Returns the lemma's number.
    pub(super) fn push(&mut self, record: &LemmaRecord) -> u32 {
        record.encode(self.size, &mut self.open);
        self.label.count += 1;
        if self.label.count == BATCH {
            self.seal();
        }
        self.len() - 1
    }

    /// Takes note of the next `count` lemmas, which are in a file already.
    pub(super) fn push_filed(&mut self, ledger: &Arc<Ledger>, place: u64, count: u32) {
        self.batches.push(LemmaBatch::Filed(Arc::clone(ledger), place));
        self.label.first += count;
    }

    /// Ends the batch that is being filled.
    pub(super) fn seal(&mut self) {
        let Label { winner, first, count } = self.label;
        if count > 0 {
            let part = Part::new(PartKind::Lemmas, |out| {
                out.bytes(&[winner as u8])?;
                out.bytes([first, count].map(u32::to_le_bytes).as_flattened())?;
                out.bytes(&self.open)
            });
            self.held_bytes += part.len();
            self.batches.push(LemmaBatch::Held(part));
            self.open.clear();
            self.label = Label { winner, first: first + count, count: 0 };
        }
    }

    /// The sealed batches that no file has yet.
    pub(super) fn held(&self) -> impl Iterator<Item = &Part> {
        self.batches.iter().filter_map(|batch| match batch {
            LemmaBatch::Held(part) => Some(part),
            LemmaBatch::Filed(..) => None,
        })
    }

    /// Drops the held batches, which `ledger` now has at `places`.
    pub(super) fn release(&mut self, ledger: &Arc<Ledger>, places: impl Iterator<Item = u64>) {
        let held = self.batches.iter_mut().filter(|batch| matches!(batch, LemmaBatch::Held(_)));
        held.zip(places).for_each(|(batch, at)| *batch = LemmaBatch::Filed(Arc::clone(ledger), at));
        self.held_bytes = 0;
    }

    /// The lemmas of each sealed batch, with their numbers.
    pub(super) fn batches(
        &self,
    ) -> impl DoubleEndedIterator<Item = Result<Vec<(usize, LemmaRecord)>, store::Error>> {
        self.batches.iter().map(|batch| {
            let (_, mut input) = match batch {
                LemmaBatch::Held(part) => part.clone().open()?,
                LemmaBatch::Filed(ledger, place) => ledger.part(*place)?.open()?,
            };
            let Label { first, count, .. } = Label::read(&mut input)?;
            let numbers = (first as usize..).take(count as usize);
            numbers.map(|number| Ok((number, LemmaRecord::read(self.size, &mut input)?))).collect()
        })
    }
}
