//! Distances to the end, with Black to move. Only the root of a search reads them, so they are
//! packed for size: by rANS (Duda, 2013), with the previous distance as the context.

use std::cmp::Reverse;
use std::ops::Range;

use crate::checkers::endgame::index::{Index, king_sets};
use crate::checkers::endgame::lineup::Lineup;
use crate::checkers::endgame::material::{Formation, Material, turned};
use crate::checkers::endgame::word::Distances;
use crate::store::{Error, Sealed};

/// The distances of a block, which is decoded from its start.
const BLOCK: usize = 1024;
/// A distance is half the plies to the end, rounded down, and is less than this.
const SYMBOLS: usize = 128;
/// The shares of one context add up to `1 << PRECISION`.
const PRECISION: u32 = 12;
/// The coder's state stays at or above this, and below 256 times this.
const FLOOR: u32 = 1 << 16;

/// The distances that follow one distance, each with its share, the most common first.
type Shares = Vec<(u8, u16)>;

/// Packs the `values` of a whole material with Black to move, and spoils them.
pub(in super::super) fn pack_distances(
    [movers, opponents]: [&Lineup; 2],
    values: &mut [Distances],
) -> Vec<u8> {
    movers.map(opponents, values, |word, _, quiet| word.or_else(quiet, Distances::DRAWN));
    let [black, white] = [movers.band.force, opponents.band.force];
    let (index, width) = (Index::new(Material::of([black, white])), opponents.band.words());
    let (mut distances, mut last) = (Vec::with_capacity(index.len() as usize), 0);
    let black_sets = king_sets(black.kings).count();
    for men in index.placements() {
        let first = black.rank(Formation { men: men[0], kings: 0 }) as usize;
        for kings in king_sets(white.kings) {
            let lane = white.rank(Formation { men: turned(men[1]), kings: turned(kings) }) as usize;
            distances.extend((first..first + black_sets).map(|row| {
                last = values[row * width + lane / 64].moves_left(lane % 64).unwrap_or(last);
                last
            }));
        }
    }
    pack(&distances)
}

/// Each distance of a block with its context, last first.
fn backwards(block: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let later = block.windows(2).rev().map(|pair| (pair[0].into(), pair[1].into()));
    later.chain([(0, block[0].into())])
}

fn pack(distances: &[u8]) -> Vec<u8> {
    let mut counts = vec![[0_u64; SYMBOLS]; SYMBOLS];
    for block in distances.chunks(BLOCK) {
        backwards(block).for_each(|(context, distance)| counts[context][distance] += 1);
    }
    let mut out = Vec::new();
    let mut intervals = vec![[(0, 0); SYMBOLS]; SYMBOLS];
    for (counts, intervals) in counts.iter().zip(&mut intervals) {
        let shares = shares(counts);
        out.push(shares.len() as u8);
        let mut start = 0;
        for (distance, share) in shares {
            out.push(distance);
            out.extend(share.to_le_bytes());
            intervals[usize::from(distance)] = (start, u32::from(share));
            start += u32::from(share);
        }
    }
    let mut codes = Vec::new();
    for block in distances.chunks(BLOCK) {
        let mut state = FLOOR;
        backwards(block).for_each(|(context, distance)| {
            let (start, share) = intervals[context][distance];
            while state >= (FLOOR >> PRECISION << 8) * share {
                codes.push(state as u8);
                state >>= 8;
            }
            state = ((state / share) << PRECISION) + state % share + start;
        });
        codes.extend(&state.to_le_bytes()[..3]);
        out.extend((codes.len() as u32).to_le_bytes());
    }
    out.extend(codes);
    out
}

fn shares(counts: &[u64; SYMBOLS]) -> Shares {
    let mut seen = Vec::from_iter((0..).zip(counts).filter(|(_, count)| **count > 0));
    seen.sort_by_key(|(_, count)| Reverse(**count));
    let (total, spare) = (counts.iter().sum::<u64>(), (1 << PRECISION) - seen.len() as u64);
    let share = |&(distance, count): &(u8, &u64)| (distance, 1 + (count * spare / total) as u16);
    let mut shares = Shares::from_iter(seen.iter().map(share));
    let left = (1 << PRECISION) - shares.iter().map(|(_, share)| share).sum::<u16>();
    if let Some((_, share)) = shares.first_mut() {
        *share += left;
    }
    shares
}

/// Finds distances in the body of a file.
pub(in super::super) struct DistanceReader {
    contexts: Vec<Shares>,
    len: u64,
    ends: Range<usize>,
    codes: Range<usize>,
}

impl DistanceReader {
    /// Reads the start of a body of `len` distances.
    pub(in super::super) fn parse(file: &Sealed, len: u64) -> Result<Self, Error> {
        let fields = &mut file.unchecked_fields();
        let mut context =
            |_| (0..fields.u8()?).map(|_| Ok((fields.u8()?, fields.u16()?))).collect();
        let contexts: Vec<Shares> = (0..SYMBOLS).map(&mut context).collect::<Result<_, Error>>()?;
        file.vouch(0..fields.taken)?;
        // Larger shares would make the state grow as it is read, until it overflowed.
        let total = |shares: &Shares| shares.iter().map(|&(_, it)| u32::from(it)).sum::<u32>();
        if contexts.iter().any(|shares| !shares.is_empty() && total(shares) != 1 << PRECISION) {
            return Err(Error::Damaged("the shares of its distances do not add up"));
        }
        let ends = fields.span(len.div_ceil(BLOCK as u64), 4)?;
        Ok(Self { contexts, len, ends, codes: fields.rest() })
    }

    /// The distance at `index`. `None` means a damaged file.
    pub(in super::super) fn moves_left(&self, file: &Sealed, index: u64) -> Option<u8> {
        self.block(file, index as usize / BLOCK)?.nth(index as usize % BLOCK)
    }

    /// Every distance at once.
    pub(in super::super) fn unpack(&self, file: &Sealed) -> Option<Vec<u8>> {
        let mut all = Vec::with_capacity(self.len as usize);
        for block in 0..self.ends.len() / 4 {
            let end = (self.len as usize).min(all.len() + BLOCK);
            all.extend(self.block(file, block)?.take(end - all.len()));
            // After a short block, the rest would not be where a probe finds them.
            if all.len() != end {
                return None;
            }
        }
        Some(all)
    }

    /// A block is read from its last byte to its first.
    fn block(&self, file: &Sealed, block: usize) -> Option<impl Iterator<Item = u8>> {
        let mut bytes = file.item_by_ends(&self.ends, &self.codes, block)?.iter().rev();
        let (mut state, mut context) = (0, 0);
        Some(std::iter::from_fn(move || {
            while state < FLOOR {
                state = state << 8 | u32::from(*bytes.next()?);
            }
            let mut slot = state % (1 << PRECISION);
            for &(distance, share) in self.contexts.get(usize::from(context))? {
                if slot < share.into() {
                    state = u32::from(share) * (state >> PRECISION) + slot;
                    context = distance;
                    return Some(distance);
                }
                slot -= u32::from(share);
            }
            None
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Format;

    #[test]
    fn a_block_that_ends_early_is_not_made_up_from_the_next() {
        let distances = Vec::from_iter((0..2 * BLOCK + 1).map(|index| (index * index % 7) as u8));
        let mut body = pack(&distances);
        let format = Format { tag: *b"ckrs-dte", name: "distances", version: 2 };
        let file = format.seal(Default::default(), body.clone());
        let reader = DistanceReader::parse(&file, distances.len() as u64).unwrap();
        assert_eq!(reader.unpack(&file), Some(distances));

        // The first block now has one byte less to read than it needs.
        let first_end = &mut body[reader.ends.start..][..4];
        let end = u32::from_le_bytes(first_end.try_into().unwrap());
        first_end.copy_from_slice(&(end - 1).to_le_bytes());
        body.remove(reader.ends.end);
        body.insert(reader.ends.end + end as usize - 1, 0);
        let file = format.seal(Default::default(), body);
        assert_eq!(reader.moves_left(&file, BLOCK as u64 - 1), None);
        assert_eq!(reader.unpack(&file), None);
    }
}
