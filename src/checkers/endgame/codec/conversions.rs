//! The few positions that are far from a *conversion*: a capture, or the move of a man.
//!
//! They are listed in the order of their indices, each as the gap from the one before and its plies.

use std::ops::Range;

use crate::checkers::endgame::word::each;
use crate::store::{Error, Fields, Sealed};

/// The indices of a block, which is read from its start.
const BLOCK: u64 = 1 << 16;

/// How long the winner needs to force a conversion that keeps the win, by the position alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conversion {
    /// The tables do not say.
    Unknown,
    /// At most [`Conversion::SOON`] plies, unless the position is drawn.
    Soon,
    /// So many plies, or one less. The winner has a move to a smaller number, and the loser has
    /// no other.
    Plies(u8),
}

impl Conversion {
    /// Nearer conversions are left to a search.
    pub(crate) const SOON: u8 = 16;
}

/// Positions of one word of a tile that are so many `plies` from a conversion.
#[derive(Clone, Copy)]
pub(in super::super) struct LateLanes {
    pub(in super::super) word: u32,
    pub(in super::super) lanes: u64,
    pub(in super::super) plies: u8,
}

/// Packs the late positions of a tile of `len` indices.
pub(in super::super) fn pack_conversions(late: &mut [LateLanes], len: u64) -> Vec<u8> {
    late.sort_unstable_by_key(|it| it.word);
    let mut words = late.chunk_by(|a, b| a.word == b.word).peekable();
    let (mut ends, mut codes) = (Vec::new(), Vec::new());
    for mut last in (0..len).step_by(BLOCK as usize) {
        let end = last + BLOCK;
        while let Some(word) = words.next_if(|word| 64 * u64::from(word[0].word) < end) {
            let mut plies = [0; 64];
            word.iter().for_each(|it| each(it.lanes).for_each(|lane| plies[lane] = it.plies));
            for lane in each(word.iter().fold(0, |lanes, it| lanes | it.lanes)) {
                let index = 64 * u64::from(word[0].word) + lane as u64;
                let mut gap = index - std::mem::replace(&mut last, index);
                while gap >= 0x80 {
                    codes.push(gap as u8 | 0x80);
                    gap >>= 7;
                }
                codes.extend([gap as u8, plies[lane]]);
            }
        }
        ends.extend((codes.len() as u32).to_le_bytes());
    }
    [&(codes.len() as u32).to_le_bytes()[..], &ends, &codes].concat()
}

/// Finds the late positions of one tile in the body of a file.
pub(in super::super) struct ConversionReader {
    ends: Range<usize>,
    codes: Range<usize>,
}

impl ConversionReader {
    /// Takes the section for `len` indices from `fields`.
    pub(in super::super) fn parse(
        file: &Sealed,
        fields: &mut Fields,
        len: u64,
    ) -> Result<Self, Error> {
        let codes = fields.u32()?;
        file.vouch(fields.taken - 4..fields.taken)?;
        Ok(Self {
            ends: fields.span(len.div_ceil(BLOCK), 4)?,
            codes: fields.span(codes.into(), 1)?,
        })
    }

    /// `None` means a damaged file.
    pub(in super::super) fn conversion(&self, file: &Sealed, index: u64) -> Option<Conversion> {
        Some(match self.block(file, (index / BLOCK) as usize)?.find(|&(at, _)| at >= index) {
            Some((at, plies)) if at == index => Conversion::Plies(plies),
            _ => Conversion::Soon,
        })
    }

    /// The index and the plies of every late position. `None` means a damaged file.
    pub(in super::super) fn all(&self, file: &Sealed) -> Option<impl Iterator<Item = (u64, u8)>> {
        let blocks = (0..self.ends.len() / 4).map(|block| self.block(file, block));
        Some(blocks.collect::<Option<Vec<_>>>()?.into_iter().flatten())
    }

    fn block(&self, file: &Sealed, block: usize) -> Option<impl Iterator<Item = (u64, u8)>> {
        let mut bytes = file.item_by_ends(&self.ends, &self.codes, block)?.iter();
        let mut index = block as u64 * BLOCK;
        Some(std::iter::from_fn(move || {
            for shift in [0, 7, 14] {
                let byte = *bytes.next()?;
                index += u64::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    break;
                }
            }
            Some((index, *bytes.next()?))
        }))
    }
}
