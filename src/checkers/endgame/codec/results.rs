//! Wins, draws and losses, packed so that a probe reads one cache line of tokens.

use std::ops::Range;

use rayon::prelude::*;

use super::dictionary::Dictionary;
use super::planes::{ANY, Planes, Window, worth_at};
use crate::checkers::endgame::lineup::Lineup;
use crate::checkers::endgame::word::Results;
use crate::store::{Error, Fields, Sealed};

/// A thread spells so many results at a time, from a new block on.
const STRETCH: u64 = 1 << 22;
/// The tokens of a block.
const BLOCK: usize = 64;
/// About so many blocks share an entry of the directory.
const BLOCKS_AN_ENTRY: u64 = 8;

/// Packs the `values` of one tile, and spoils them. The length is a multiple of [`BLOCK`].
pub(in super::super) fn pack_results(
    [movers, opponents]: [&Lineup; 2],
    values: &mut [Results],
) -> Vec<u8> {
    movers.map(opponents, values, |word, _, quiet| word.or_else(quiet, ANY));
    pack(&Planes(values))
}

fn pack(planes: &Planes) -> Vec<u8> {
    let dictionary = Dictionary::fit(planes);
    let spell = |stretch: u64| {
        let (mut tokens, mut starts) = (Vec::new(), Vec::new());
        let range = stretch * STRETCH..planes.len().min((stretch + 1) * STRETCH);
        dictionary.spell(planes, range, |token, index| {
            if tokens.len() % BLOCK == 0 {
                starts.push(index);
            }
            tokens.push(token);
        });
        tokens.resize(starts.len() * BLOCK, 0);
        (tokens, starts)
    };
    let stretches = (0..planes.len().div_ceil(STRETCH)).into_par_iter();
    let (tokens, starts): (Vec<_>, Vec<_>) = stretches.map(spell).unzip();
    let (tokens, starts) = (tokens.concat(), starts.concat());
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
    shift: u32,
    directory: Range<usize>,
    starts: Range<usize>,
    blocks: Range<usize>,
}

impl ResultReader {
    /// Takes a section of `len` results from `fields`.
    pub(in super::super) fn parse(
        file: &Sealed,
        fields: &mut Fields,
        len: u64,
    ) -> Result<Self, Error> {
        let start = fields.taken;
        let blocks = fields.u32()?.into();
        let shift = u32::from(fields.u8()?).min(31);
        let (mut lengths, mut patterns) = ([0; 256], [[0; 2]; 256]);
        for token in 0..=usize::from(fields.u8()?) {
            lengths[token] = fields.u16()?;
            patterns[token] = [fields.u64()?, fields.u64()?];
        }
        file.vouch(start..fields.taken)?;
        let directory = fields.span(directory_len(len, shift), 4)?;
        let starts = fields.span(blocks, 4)?;
        fields.bytes(fields.taken.next_multiple_of(BLOCK) - fields.taken)?;
        let blocks = fields.span(blocks, BLOCK as u64)?;
        Ok(Self { lengths, patterns, shift, directory, starts, blocks })
    }

    /// What it is worth to move into the position at `index`. `None` means a damaged file.
    #[inline(always)]
    pub(in super::super) fn worth(&self, file: &Sealed, index: u64) -> Option<u8> {
        let entry = (index >> self.shift) as usize;
        let entry = file.items::<4>(&self.directory, entry..entry + 2)?.first_chunk::<2>()?;
        let [first, last] = entry.map(|block| u32::from_le_bytes(block) as usize);
        let starts = file.items(&self.starts, first..last.checked_add(1)?)?;
        let past = |start: &[u8; 4]| (index as u32).wrapping_sub(u32::from_le_bytes(*start));
        let later = starts.get(1..)?.partition_point(|start| past(start) as i32 >= 0);
        let mut offset = past(&starts[later]);
        let tokens =
            file.items::<BLOCK>(&self.blocks, first + later..first + later + 1)?.first()?;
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

    /// Fills the zeroed `words` of a tile with every result. `None` means a damaged file.
    pub(in super::super) fn unpack(&self, file: &Sealed, words: &mut [Results]) -> Option<()> {
        let starts = file.get(self.starts.clone())?.as_chunks().0;
        let len = 64 * words.len();
        let start =
            |block| starts.get(block).map_or(len, |it| len.min(u32::from_le_bytes(*it) as usize));
        for (block, tokens) in file.get(self.blocks.clone())?.chunks(BLOCK).enumerate() {
            let (mut at, block_end) = (start(block), start(block + 1));
            for token in tokens.iter().map(|&token| usize::from(token)) {
                let end = block_end.min(at + usize::from(self.lengths[token]));
                let pattern = self.patterns[token].map(|plane| plane.rotate_left(at as u32));
                while at < end {
                    let count = (end - at).min(64 - at % 64);
                    let (word, lanes) =
                        (&mut words[at / 64].0, u64::MAX >> (64 - count) << (at % 64));
                    *word = [word[0] | pattern[0] & lanes, word[1] | pattern[1] & lanes];
                    at += count;
                }
            }
            (at == block_end).then_some(())?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkers::endgame::word::Word;
    use crate::store::Format;

    #[test]
    #[ignore = "takes over a gigabyte of memory"]
    fn indices_go_past_32_bits() {
        let len = (1_u64 << 32) + (1 << 20);
        let word = |index: u64| {
            let is_mixed = index >= len - (1 << 21);
            Word([u64::MAX, if is_mixed { crate::runtime::hash::mix(index) } else { 0 }])
        };
        let words = Vec::from_iter((0..len).step_by(64).map(word));
        let format = Format { tag: *b"ckrs-wdl", name: "results", version: 2 };
        let file = format.seal(Default::default(), pack(&Planes(&words)));
        let reader = ResultReader::parse(&file, &mut file.unchecked_fields(), len).unwrap();
        for index in (0..len).step_by(1 << 16).chain(len - (1 << 22)..len) {
            let worth = worth_at(words[(index / 64) as usize].0, index);
            assert_eq!(reader.worth(&file, index), Some(worth), "{index}");
        }
    }
}
