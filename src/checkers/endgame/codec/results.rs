//! Wins, draws and losses, packed so that a probe reads one cache line of tokens.

use std::ops::Range;

use super::dictionary::Dictionary;
use super::for_each_row;
use super::planes::{Planes, Window, worth_at};
use crate::checkers::endgame::retrograde::{Results, Solved};
use crate::game::Side;
use crate::runtime::cpu::Cpu;
use crate::store::{Error, Fields};

/// The tokens of a block.
const BLOCK: usize = 64;
/// About so many blocks share an entry of the directory.
const BLOCKS_AN_ENTRY: u64 = 8;

/// Packs the results for one side to move. The length is a multiple of [`BLOCK`].
pub(in super::super) fn pack_results(table: &Solved<Results>, side: Side) -> Vec<u8> {
    let mut planes = Planes::with_capacity(table.layout.index.len());
    Cpu::detect().run(
        #[inline(always)]
        || {
            for_each_row(
                table,
                side,
                #[inline(always)]
                |row, width, quiet| {
                    let [safe, won] = row.halves();
                    planes.push([(safe & quiet).into(), (won | !quiet).into()], width);
                },
            );
        },
    );
    pack(&planes)
}

fn pack(planes: &Planes) -> Vec<u8> {
    let dictionary = Dictionary::fit(planes);
    let (mut tokens, mut starts) = (Vec::new(), Vec::new());
    dictionary.spell(planes, 0..planes.len(), |token, index| {
        if tokens.len() % BLOCK == 0 {
            starts.push(index);
        }
        tokens.push(token);
    });
    tokens.resize(starts.len() * BLOCK, 0);
    let shift = (planes.len() * BLOCKS_AN_ENTRY / starts.len() as u64).ilog2();

    let mut out = Vec::new();
    out.extend((starts.len() as u32).to_le_bytes());
    out.extend([shift as u8, (dictionary.phrases.len() - 1) as u8]);
    for phrase in &dictionary.phrases {
        out.extend(phrase.len.to_le_bytes());
        out.extend(phrase.pattern.map(u64::to_le_bytes).as_flattened());
    }
    for entry in 0..directory_len(planes.len(), shift) {
        let block = starts.partition_point(|&start| start <= entry << shift) - 1;
        out.extend((block as u32).to_le_bytes());
    }
    // The directory leaves so few blocks to choose from that the low bits tell them apart.
    out.extend(starts.iter().flat_map(|&start| (start as u32).to_le_bytes()));
    out.resize(out.len().next_multiple_of(BLOCK), 0);
    out.extend(tokens);
    out
}

fn directory_len(len: u64, shift: u32) -> u64 {
    (len >> shift) + 2
}

/// Finds the results for one side to move in the body of a file.
pub(in super::super) struct ResultReader {
    lengths: [u16; 256],
    patterns: [Window; 256],
    len: u64,
    shift: u32,
    directory: Range<usize>,
    starts: Range<usize>,
    blocks: Range<usize>,
}

impl ResultReader {
    /// Takes a section of `len` results from `fields`.
    pub(in super::super) fn parse(fields: &mut Fields, len: u64) -> Result<Self, Error> {
        let blocks = fields.u32()?.into();
        let shift = u32::from(fields.u8()?).min(31);
        let (mut lengths, mut patterns) = ([0; 256], [[0; 2]; 256]);
        for token in 0..=usize::from(fields.u8()?) {
            lengths[token] = fields.u16()?;
            patterns[token] = [fields.u64()?, fields.u64()?];
        }
        let directory = fields.span(directory_len(len, shift), 4)?;
        let starts = fields.span(blocks, 4)?;
        fields.bytes(fields.taken.next_multiple_of(BLOCK) - fields.taken)?;
        let blocks = fields.span(blocks, BLOCK as u64)?;
        Ok(Self { lengths, patterns, len, shift, directory, starts, blocks })
    }

    /// What it is worth to move into the position at `index`. `None` means a malformed file.
    #[inline(always)]
    pub(in super::super) fn worth(&self, body: &[u8], index: u64) -> Option<u8> {
        let numbers = |range: &Range<usize>| body[range.clone()].as_chunks::<4>().0;
        let (directory, starts) = (numbers(&self.directory), numbers(&self.starts));
        let entry = directory.get((index >> self.shift) as usize..)?.first_chunk::<2>()?;
        let [first, last] = entry.map(|block| u32::from_le_bytes(block) as usize);
        let past = |start: &[u8; 4]| (index as u32).wrapping_sub(u32::from_le_bytes(*start));
        let later = starts.get(first..=last)?.get(1..)?;
        let block = first + later.partition_point(|start| past(start) as i32 >= 0);
        let mut offset = past(starts.get(block)?);
        let tokens = body[self.blocks.clone()].as_chunks::<BLOCK>().0.get(block)?;
        let length = |token: u8| u32::from(self.lengths[usize::from(token)]);
        for group in tokens.as_chunks::<8>().0 {
            // Counting the tokens that end before the offset spares a branch that no one predicts.
            let (mut end, mut passed, mut start) = (0, 0, 0);
            for &token in group {
                end += length(token);
                passed += usize::from(end <= offset);
                start = if end <= offset { end } else { start };
            }
            if let Some(&token) = group.get(passed) {
                return Some(worth_at(self.patterns[usize::from(token)], (offset - start).into()));
            }
            offset -= end;
        }
        None
    }

    /// Every result at once, with "any" where a malformed file has too few.
    pub(in super::super) fn unpack(&self, body: &[u8]) -> Planes {
        let mut planes = Planes::with_capacity(self.len + 64);
        for &token in &body[self.blocks.clone()] {
            let length = u64::from(self.lengths[usize::from(token)]);
            let end = self.len.min(planes.len() + length);
            while planes.len() < end {
                planes.push(self.patterns[usize::from(token)], (end - planes.len()).min(64) as u32);
            }
        }
        while planes.len() < self.len {
            planes.push(planes.window(planes.len()), 64);
        }
        planes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "takes over a gigabyte of memory"]
    fn indices_go_past_32_bits() {
        let (len, mut planes) = ((1 << 32) + (1 << 20), Planes::default());
        while planes.len() < len {
            let is_mixed = planes.len() >= len - (1 << 21);
            planes.push(
                [u64::MAX, if is_mixed { crate::runtime::hash::mix(planes.len()) } else { 0 }],
                64,
            );
        }
        let body = pack(&planes);
        let reader = ResultReader::parse(&mut Fields::new(&body), len).unwrap();
        for index in (0..len).step_by(1 << 16).chain(len - (1 << 22)..len) {
            assert_eq!(reader.worth(&body, index), Some(planes.worth(index)), "{index}");
        }
    }
}
