//! Counts the results that the files hold.

use rayon::prelude::*;

use super::lineup::Lineup;
use super::material::Material;
use super::plan::memory_to_fill;
use super::retrograde::Shelf;
use super::slice::{Slice, Tile};
use super::word::Word;
use super::{Error, Tables};
use crate::runtime::Control;

/// The results of one material's positions in which the mover has no capture. Either side may be
/// the mover, and a position and its mirror count once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct MaterialCount {
    /// As it is named in the files.
    pub material: Material,
    /// Positions that the mover wins.
    pub wins: u64,
    /// Positions that are drawn.
    pub draws: u64,
    /// Positions that the mover loses.
    pub losses: u64,
}

impl Tables {
    /// Counts the results of each of the [`Tables::materials`], on rayon's current pool. It keeps
    /// no more than `memory` bytes of them besides those that it is working on.
    pub fn count(&self, memory: u64, control: &Control) -> Result<Vec<MaterialCount>, Error> {
        let tiles = |material| Slice::all(material).into_iter().flat_map(Slice::tiles);
        control.begin(Some(self.materials().flat_map(tiles).map(Tile::len).sum()));
        let unpack = |tile: Tile, words: &mut [_]| {
            self.limit_memory();
            let table = self.files.iter().find(|it| it.index.material == tile.slice().material());
            let files = &table.expect("a set has all that it leads to").results;
            // One file of version 1 serves every slice.
            files
                .iter()
                .find(|it| it.slice == tile.slice())
                .unwrap_or(&files[0])
                .unpack(tile, words)
        };
        let mut shelf = Shelf::new(Some(&unpack), control);
        shelf.room = memory_to_fill(memory) / 4 * 3;
        let count = |material| {
            let mut count = MaterialCount { material, wins: 0, draws: 0, losses: 0 };
            for tile in tiles(material) {
                if control.is_stopped() {
                    return Err(Error::Stopped);
                }
                count.add(tile, &mut shelf)?;
                control.advance(tile.len());
            }
            Ok(count)
        };
        self.materials().map(count).collect()
    }
}

impl MaterialCount {
    fn add(&mut self, tile: Tile, shelf: &mut Shelf<2>) -> Result<(), Error> {
        let lineups @ [movers, opponents] = &Lineup::both(tile);
        let mut words = shelf.best_steps(tile, lineups)?;
        // Each of the three results gets a bit, and no other lane has one.
        movers.map(opponents, &mut words, |Word([safe, won]), _, quiet| {
            Word([safe, won | !safe]).only(quiet)
        });
        let count = |lanes: fn([u64; 2]) -> u64| {
            words.par_iter().map(|word| u64::from(lanes(word.0).count_ones())).sum::<u64>()
        };
        self.wins += count(|[safe, decided]| safe & decided);
        self.draws += count(|[safe, decided]| safe & !decided);
        self.losses += count(|[safe, decided]| decided & !safe);
        Ok(())
    }
}
