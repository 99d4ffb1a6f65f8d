//! Checks the distances to the end, once the results are known to be right.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use crate::checkers::Position;
use crate::checkers::endgame::index::king_sets;
use crate::checkers::endgame::lookup::Lookup;
use crate::checkers::endgame::material::Pieces;
use crate::checkers::endgame::{Error, Tables, Wdl};
use crate::game::Side;
use crate::runtime::Control;
use crate::runtime::memory::Zeroed;

/// The distances of all tables that have them, unpacked for speed.
pub(super) struct Unpacked<'a> {
    tables: &'a Tables,
    distances: Vec<Vec<u8>>,
    /// The distances with White to move, which are complete in the first `derived` tables.
    replies: Vec<Zeroed<AtomicU8>>,
    derived: usize,
}

impl<'a> Unpacked<'a> {
    pub(super) fn new(tables: &'a Tables) -> Result<Self, Error> {
        let distances = tables.files.par_iter().flat_map(|table| &table.distances).map(|file| {
            file.check()?;
            file.read(|reader, sealed| reader.unpack(sealed)).ok_or_else(|| file.refusal())
        });
        let distances: Vec<Vec<u8>> = distances.collect::<Result<_, _>>()?;
        let replies = distances.iter().map(|it| Zeroed::new(it.len())).collect::<Result<_, _>>()?;
        Ok(Self { tables, distances, replies, derived: 0 })
    }

    /// Checks table number `place`, after all before it.
    pub(super) fn check(&mut self, place: usize, control: &Control) -> Result<(), Error> {
        let table = &self.tables.files[place];
        let Some(file) = &table.distances else { return Ok(()) };
        let [blacks, whites] =
            table.index.material.kings.map(|kings| Vec::from_iter(king_sets(kings)));
        let placements =
            Vec::from_iter(table.index.placements().filter(|men| men[0] & men[1] == 0));
        // White's distances are not in the files, and are worked out on the way for Black's.
        for &side in table.index.material.movers().iter().rev() {
            (0..placements.len() * whites.len()).into_par_iter().try_for_each(|task| {
                let (men, white) = (placements[task / whites.len()], whites[task % whites.len()]);
                if control.is_stopped() {
                    return Err(Error::Stopped);
                }
                let is_legal =
                    |&&black: &&u64| black & white | (black | white) & (men[0] | men[1]) == 0;
                for &black in blacks.iter().filter(is_legal) {
                    let position = Pieces { men, kings: [black, white] }.position(side);
                    if self.tables.cpu.run(
                        #[inline(always)]
                        || self.agrees(&position, place),
                    ) != Some(true)
                    {
                        return Err(Error::Wrong { path: file.path.clone(), position });
                    }
                }
                Ok(())
            })?;
            self.derived = place + 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn agrees(&self, position: &Position, place: usize) -> Option<bool> {
        let Some(result @ (Wdl::Win | Wdl::Loss)) = self.tables.probe(position) else {
            return Some(true);
        };
        let plies = self.plies_by_moves(position, result)?;
        if position.side == Side::First {
            return Some(self.plies_of(position, result)? == plies);
        }
        let index = self.tables.files[place].index.of(Pieces::of(position));
        self.replies[place][index as usize].store((plies / 2) as u8, Relaxed);
        Some(true)
    }
}

impl Lookup for Unpacked<'_> {
    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.tables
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
