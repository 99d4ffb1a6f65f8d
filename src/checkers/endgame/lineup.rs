//! The formations of a band, as the rows of a tile and as its lanes.

use rayon::prelude::*;

use super::material::{Formation, turned};
use super::slice::{Band, Tile};
use super::word::{Word, each};
use crate::checkers::square::{BOARD, Direction};
use crate::game::Side;
use crate::runtime::cpu::Cpu;

/// About so many words go to a thread at a time.
pub(super) const BATCH: usize = 1 << 14;

pub(super) struct Lineup {
    pub(super) band: Band,
    pub(super) formations: Vec<Formation>,
    /// The lanes that are formations.
    pub(super) real: Vec<u64>,
    /// For each bit of the board as the opponent sees it, the lanes that have a piece there.
    occupied: Vec<u64>,
}

impl Lineup {
    /// The mover's and the opponent's.
    pub(super) fn both(tile: Tile) -> [Self; 2] {
        [tile.mover, tile.opponent].map(Self::new)
    }

    fn new(band: Band) -> Self {
        let (formations, words) = (band.formations(), band.words());
        let mut real = vec![0; words];
        let mut occupied = vec![0; (BOARD.ilog2() as usize + 1) * words];
        for (lane, formation) in formations.iter().enumerate() {
            for bit in each(turned(formation.all())) {
                occupied[bit * words + lane / 64] |= 1 << (lane % 64);
                real[lane / 64] |= 1 << (lane % 64);
            }
        }
        Self { band, formations, real, occupied }
    }

    /// The lanes that have a piece on `square`, a set of one as the opponent sees it.
    #[inline(always)]
    pub(super) fn occupying(&self, square: u64) -> &[u64] {
        &self.occupied[square.trailing_zeros() as usize * self.real.len()..][..self.real.len()]
    }

    /// Finds the lanes that make a position with `mover`, and those of them that give it no
    /// capture, from word `first` on.
    #[inline(always)]
    pub(super) fn masks(
        &self,
        mover: Formation,
        first: usize,
        legal: &mut [u64],
        quiet: &mut [u64],
    ) {
        let all = mover.all();
        let lanes = |square: u64| &self.occupying(square)[first..];
        for (legal, real) in legal.iter_mut().zip(&self.real[first..]) {
            *legal = if all == 0 { 0 } else { *real };
        }
        for bit in each(all) {
            legal.iter_mut().zip(lanes(1 << bit)).for_each(|(legal, taken)| *legal &= !taken);
        }
        quiet.copy_from_slice(legal);
        let free = BOARD & !all;
        for direction in Direction::ALL {
            let is_forward = Direction::forward(Side::First).contains(&direction);
            let pieces = if is_forward { all } else { mover.kings };
            for bit in each(direction.ahead(pieces) & free & direction.behind(free)) {
                let jumps = lanes(1 << bit).iter().zip(lanes(direction.ahead(1 << bit)));
                for (quiet, (victim, blocker)) in quiet.iter_mut().zip(jumps) {
                    *quiet &= !victim | blocker;
                }
            }
        }
    }

    /// Changes each word of a tile with these rows, given its legal and its quiet lanes.
    pub(super) fn map<const BITS: usize>(
        &self,
        lanes: &Self,
        words: &mut [Word<BITS>],
        change: impl Fn(Word<BITS>, u64, u64) -> Word<BITS> + Sync,
    ) {
        let width = lanes.band.words();
        let rows = BATCH.div_ceil(width);
        let batches = words.par_chunks_mut(rows * width).zip(self.formations.par_chunks(rows));
        batches.for_each(|(words, movers)| {
            let (mut legal, mut quiet) = (vec![0; width], vec![0; width]);
            Cpu::detect().run(
                #[inline(always)]
                || {
                    for (row, &mover) in words.chunks_mut(width).zip(movers) {
                        lanes.masks(mover, 0, &mut legal, &mut quiet);
                        for (word, (&legal, &quiet)) in row.iter_mut().zip(legal.iter().zip(&quiet))
                        {
                            *word = change(*word, legal, quiet);
                        }
                    }
                },
            );
        });
    }
}
