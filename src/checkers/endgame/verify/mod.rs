//! Checks every entry against its successors, one position at a time and by the moves that the
//! game itself plays. It shares only the index and the files with the generator.

mod distances;
mod placement;

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::index::king_sets;
use super::material::{Material, Pieces};
use super::tables::MaterialFiles;
use super::{Error, Tables};
use crate::runtime::Control;
use distances::Unpacked;
use placement::Arrangement;

/// About so many positions of each side to move are held at a time, unless one placement has more.
const POSITIONS: u64 = 1 << 24;

/// The results of all positions in which the sides have so many pieces, with Black to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Census {
    /// The pieces of the side to move.
    pub mover: u32,
    /// The pieces of the other side.
    pub opponent: u32,
    /// Positions that the mover wins.
    pub wins: u64,
    /// Positions that are drawn.
    pub draws: u64,
    /// Positions that the mover loses.
    pub losses: u64,
}

/// For each side to move, a count for each [`Wdl`](super::Wdl).
type Counts = [[u64; 3]; 2];

fn sum(a: Counts, b: Counts) -> Counts {
    [0, 1].map(|side| [0, 1, 2].map(|result| a[side][result] + b[side][result]))
}

impl Tables {
    /// Checks each result and each distance against the positions one move later, and that every
    /// win can be forced, on rayon's current pool. It counts the results for each pair of numbers
    /// of pieces whose tables are all there.
    pub fn verify(&self, control: &Control) -> Result<Vec<Census>, Error> {
        self.verify_within(u64::MAX, control)
    }

    /// As [`Tables::verify`], but refused if it would take more than `memory` bytes.
    pub fn verify_within(&self, memory: u64, control: &Control) -> Result<Vec<Census>, Error> {
        let indices = || self.files.iter().map(|table| table.index);
        let held = indices().map(|index| 2 * index.per_placement().max(POSITIONS.min(index.len())));
        let unpacked = indices().filter(|it| it.material.has_distances()).map(|it| 2 * it.len());
        let pieces = self.materials().map(Material::pieces).max().unwrap_or(0);
        Error::unless_room(pieces, held.max().unwrap_or(0) + unpacked.sum::<u64>(), memory)?;
        control.begin(Some(indices().map(|index| index.len()).sum()));
        let mut distances = Unpacked::new(self)?;
        let mut counts = BTreeMap::new();
        for (place, table) in self.files.iter().enumerate() {
            for file in &table.results {
                file.check()?;
                self.limit_memory();
            }
            let (material, found) = (table.index.material, self.check_results(table, control)?);
            distances.check(place, control)?;
            for (side, found) in found.into_iter().enumerate() {
                let (mover, opponent) = (material.side(side), material.side(1 - side));
                let all: &mut [u64; 3] =
                    counts.entry((mover + opponent, opponent, mover)).or_default();
                *all = [0, 1, 2].map(|result| all[result] + found[result]);
            }
        }
        // The table with only men leads to all the others.
        counts.retain(|&(_, opponent, mover), _| {
            self.has(Material { men: [mover, opponent], kings: [0; 2] })
        });
        let census = |((_, opponent, mover), [losses, draws, wins]): (_, [u64; 3])| Census {
            mover,
            opponent,
            wins,
            draws,
            losses,
        };
        Ok(counts.into_iter().map(census).collect())
    }

    fn check_results(&self, table: &MaterialFiles, control: &Control) -> Result<Counts, Error> {
        let (index, mut counts) = (table.index, Counts::default());
        let kings = index.material.kings.map(|kings| Vec::from_iter(king_sets(kings)));
        let is_symmetric = index.material.movers().len() == 1;
        let check = |men: [u64; 2]| {
            let mirror = Pieces { men, kings: [0; 2] }.mirrored().men;
            let mut counts = Counts::default();
            if men[0] & men[1] == 0 && (!is_symmetric || men >= mirror) {
                counts = Arrangement::new(self, table, men, &kings, control).check()?;
            }
            if is_symmetric && men == mirror {
                counts[1] = [0; 3];
            }
            control.advance(index.per_placement());
            Ok(counts)
        };
        let mut placements = index.placements();
        loop {
            let together = (POSITIONS / index.per_placement()).clamp(1, 1 << 16);
            let listed = Vec::from_iter(placements.by_ref().take(together as usize));
            if listed.is_empty() {
                return Ok(counts);
            }
            let checked = listed.into_par_iter().map(check);
            counts =
                sum(counts, checked.try_reduce(Counts::default, |a, b| Ok::<_, Error>(sum(a, b)))?);
        }
    }
}
