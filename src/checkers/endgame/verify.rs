//! Checks every entry against its successors, one position at a time and by the moves that the
//! game itself plays. It shares only the index and the files with the generator.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use super::codec::Planes;
use super::index::king_sets;
use super::lookup::Lookup;
use super::material::Pieces;
use super::tables::MaterialFiles;
use super::{Error, Tables, Wdl};
use crate::checkers::Position;
use crate::game::Side;
use crate::runtime::Control;
use crate::runtime::memory::Zeroed;

/// About so many positions go to a thread at a time.
const BATCH: u64 = 1 << 16;
/// The placements that are listed at a time.
const PLACEMENTS: usize = 1 << 16;
/// One entry in so many is also read as a search reads it, through the directory of its file.
const PROBED: u64 = 61;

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

/// A count for each [`Wdl`].
type Counts = [u64; 3];

fn sum(a: Counts, b: Counts) -> Counts {
    std::array::from_fn(|result| a[result] + b[result])
}

impl Tables {
    /// Checks each result and each distance against the positions one move later, on rayon's
    /// current pool, and counts the results.
    pub fn verify(&self, control: &Control) -> Result<Vec<Census>, Error> {
        self.verify_within(u64::MAX, control)
    }

    /// As [`Tables::verify`], but refused if it would take more than `memory` bytes.
    pub fn verify_within(&self, memory: u64, control: &Control) -> Result<Vec<Census>, Error> {
        let work = |table: &MaterialFiles| {
            table.results.index.len() * table.results.index.material.movers().len() as u64
        };
        control.begin(Some(self.files.iter().map(work).sum()));
        let mut unpacked = Unpacked::new(self, memory)?;
        let mut counts = BTreeMap::new();
        for (place, table) in self.files.iter().enumerate() {
            unpacked.load_around(table)?;
            let material = table.results.index.material;
            // White's distances are not in the files, and are worked out on the way for Black's.
            for &side in material.movers().iter().rev() {
                let (mover, opponent) =
                    (material.side(side as usize), material.side(1 - side as usize));
                let all = counts.entry((mover + opponent, opponent, mover)).or_default();
                *all = sum(*all, unpacked.check_table(place, side, control)?);
                unpacked.derived = place + 1;
            }
        }
        let census = |((_, opponent, mover), [losses, draws, wins]): (_, Counts)| Census {
            mover,
            opponent,
            wins,
            draws,
            losses,
        };
        Ok(counts.into_iter().map(census).collect())
    }
}

/// The tables around one, unpacked for speed.
struct Unpacked<'a> {
    tables: &'a Tables,
    /// By place and side to move. A table that is not needed has no sides.
    results: Vec<Vec<Planes>>,
    distances: Vec<Vec<u8>>,
    /// The distances with White to move, which are complete in the first `derived` tables.
    replies: Vec<Zeroed<AtomicU8>>,
    derived: usize,
}

/// Whether checking `table` reads `other`. The captures that follow a move can take any pieces.
fn reads(table: &MaterialFiles, other: &MaterialFiles) -> bool {
    let [material, next] = [table, other].map(|it| it.results.index.material);
    material == next || next.pieces() < material.pieces() || material.leads_to(next)
}

impl<'a> Unpacked<'a> {
    fn new(tables: &'a Tables, memory: u64) -> Result<Self, Error> {
        let all = &*tables.files;
        let needed = |table| {
            let read = all.iter().filter(|other| reads(table, other));
            read.map(|other| other.results.index.len() / 2).sum::<u64>()
        };
        let distances = all.iter().flat_map(|table| &table.distances).map(|file| file.index.len());
        let needed = all.iter().map(needed).max().unwrap_or(0) + 2 * distances.sum::<u64>();
        Error::unless_room(tables.pieces(), needed, memory)?;
        let distances = all.par_iter().flat_map(|table| &table.distances).map(|file| {
            let (reader, body) = file.checked()?;
            reader.unpack(body).ok_or_else(|| file.refusal())
        });
        let results = all.iter().map(|_| Vec::new()).collect();
        let distances: Vec<Vec<u8>> = distances.collect::<Result<_, _>>()?;
        let replies = distances.iter().map(|it| Zeroed::new(it.len())).collect::<Result<_, _>>()?;
        Ok(Self { tables, results, distances, replies, derived: 0 })
    }

    fn load_around(&mut self, table: &MaterialFiles) -> Result<(), Error> {
        for (planes, other) in self.results.iter_mut().zip(&*self.tables.files) {
            if !reads(table, other) {
                planes.clear();
            } else if planes.is_empty() {
                let (readers, body) = other.results.checked()?;
                planes.extend(readers.iter().map(|reader| reader.unpack(body)));
            }
        }
        Ok(())
    }

    fn check_table(&self, place: usize, side: Side, control: &Control) -> Result<Counts, Error> {
        let index = self.tables.files[place].results.index;
        let [black, white] = index.material.kings.map(|kings| Vec::from_iter(king_sets(kings)));
        let mut placements = index.placements();
        let mut counts = Counts::default();
        let together = BATCH.div_ceil(black.len() as u64) as usize;
        loop {
            let listed = Vec::from_iter(placements.by_ref().take(PLACEMENTS));
            if listed.is_empty() {
                return Ok(counts);
            }
            let slices = white.len().div_ceil(together);
            let checked = (0..listed.len() * slices).into_par_iter().map(|task| {
                let whites = white.chunks(together).nth(task % slices).unwrap_or_default();
                if control.is_stopped() {
                    return Err(Error::Stopped);
                }
                control.advance((whites.len() * black.len()) as u64);
                self.tables.cpu.run(
                    #[inline(always)]
                    || self.check_slice(place, side, listed[task / slices], [&black, whites]),
                )
            });
            counts = sum(counts, checked.try_reduce(Counts::default, |a, b| Ok(sum(a, b)))?);
        }
    }

    #[inline(always)]
    fn check_slice(
        &self,
        place: usize,
        side: Side,
        men: [u64; 2],
        [blacks, whites]: [&[u64]; 2],
    ) -> Result<Counts, Error> {
        let (mut counts, taken) = (Counts::default(), men[0] | men[1]);
        for &white in whites.iter().filter(|&white| men[0] & men[1] | taken & white == 0) {
            for &black in blacks.iter().filter(|&black| (taken | white) & black == 0) {
                let position = Pieces { men, kings: [black, white] }.position(side);
                counts[self.check(&position, place)? as usize] += 1;
            }
        }
        Ok(counts)
    }

    /// The result of a position of table number `place`, if its entries agree with its moves.
    #[inline(always)]
    fn check(&self, position: &Position, place: usize) -> Result<Wdl, Error> {
        let table = &self.tables.files[place];
        let wrong =
            |path: &std::path::Path| Error::Wrong { path: path.to_owned(), position: *position };
        let result = self.result_by_moves(position).ok_or_else(|| wrong(&table.results.path))?;
        if position.capturers() != 0 {
            return Ok(result);
        }
        let index = table.results.index.of(Pieces::of(position));
        let worth = Some(result.reversed() as u8);
        if self.stored_worth(place, position.side, index) != worth
            || index.is_multiple_of(PROBED)
                && self.tables.stored_worth(place, position.side, index) != worth
        {
            return Err(wrong(&table.results.path));
        }
        if let Some(file) = &table.distances
            && result != Wdl::Draw
        {
            let plies = self.plies_by_moves(position, result).ok_or_else(|| wrong(&file.path))?;
            if position.side == Side::Second {
                self.replies[place][index as usize].store((plies / 2) as u8, Relaxed);
            } else if self.plies_of(position, result) != Some(plies) {
                return Err(wrong(&file.path));
            }
        }
        Ok(result)
    }
}

impl Lookup for Unpacked<'_> {
    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.tables
    }

    #[inline(always)]
    fn stored_worth(&self, place: usize, side: Side, index: u64) -> Option<u8> {
        match self.results[place].get(side as usize) {
            Some(planes) => Some(planes.worth(index)),
            None => self.tables.stored_worth(place, side, index),
        }
    }

    #[inline(always)]
    fn has_distances(&self, place: usize, side: Side) -> bool {
        side == Side::First || place < self.derived
    }

    #[inline(always)]
    fn stored_distance(&self, place: usize, side: Side, index: u64) -> Option<u8> {
        match side {
            Side::First => self.distances.get(place)?.get(index as usize).copied(),
            Side::Second => Some(self.replies.get(place)?.get(index as usize)?.load(Relaxed)),
        }
    }
}
