//! Solves one slice by retrograde analysis, 64 positions to a word.

mod exits;
mod passes;
mod paths;

use std::collections::HashMap;

use super::Error;
use super::index::men_set_count;
use super::lineup::Lineup;
use super::slice::{Slice, Tile};
use super::word::Word;
use crate::runtime::Control;
use crate::runtime::memory::Zeroed;
use exits::{Exits, Replies, TileSource};
pub(super) use passes::Half;

/// Fills a tile with the values of its quiet positions, from the file of a finished slice.
pub(super) type Unpack<'a, const BITS: usize> =
    &'a dyn Fn(Tile, &mut [Word<BITS>]) -> Result<(), Error>;

/// About the most memory, in bytes, that it takes to solve `slice`, besides the shelf.
pub(super) fn working_memory<const BITS: usize>(slice: Slice) -> u64 {
    let bands = [slice.0.mover, slice.0.opponent];
    let [rows, lanes] = bands.map(|band| 64 * band.words() as u64);
    let [patch_rows, patch_lanes] = bands.map(|band| passes::patch_side(band) as u64);
    // The patches of one diagonal are held together, each side's in about four matrices.
    let patches = rows.div_ceil(patch_rows).min(lanes.div_ceil(patch_lanes));
    // Before that, the tiles that are being read back may need one another.
    let positions =
        4 * slice.0.len() + (8 * patches * patch_rows * patch_lanes).max(4 * slice.0.len());
    // A formation has its squares, its steps and its links.
    positions * BITS as u64 / 8 + 128 * (rows + lanes)
}

/// The finished tiles that are in memory. One that is wanted and is not there is made again.
pub(super) struct Shelf<'a, const BITS: usize> {
    /// By the tile and whether only its crownings are kept, with the time of the last use.
    tiles: HashMap<(Tile, bool), (Replies<BITS>, u64)>,
    time: u64,
    /// The bytes that the tiles may take.
    pub(super) room: u64,
    /// Without it a tile is solved again.
    unpack: Option<Unpack<'a, BITS>>,
    control: &'a Control,
}

impl<'a, const BITS: usize> Shelf<'a, BITS> {
    pub(super) fn new(unpack: Option<Unpack<'a, BITS>>, control: &'a Control) -> Self {
        Self { tiles: HashMap::new(), time: 0, room: u64::MAX, unpack, control }
    }

    /// Solves `slice` and keeps it. `pack` is first given Black's half and White's, and may
    /// spoil their values.
    pub(super) fn solve<T>(
        &mut self,
        slice: Slice,
        notes_late: bool,
        pack: impl FnOnce(&mut [Half<BITS>; 2]) -> T,
    ) -> Result<T, Error> {
        self.make_room(0);
        let [black, white] = Lineup::both(slice.0);
        let matrix = || Zeroed::new(slice.0.words());
        let mut values = [matrix()?, matrix()?];
        for ([movers, opponents], best) in
            [[&black, &white], [&white, &black]].into_iter().zip(&mut values)
        {
            let mut exits = Exits { movers, opponents, best, is_solved: false };
            exits.add_steps(self)?;
            exits.add_captures(self)?;
        }
        let half = |lineup, values| -> Result<_, Error> {
            Ok(Half { lineup, values, replies: matrix()?, late: notes_late.then(Vec::new) })
        };
        let [first, second] = values;
        let mut halves = [half(black, first)?, half(white, second)?];
        passes::settle(&mut halves, self.control)?;
        let packed = pack(&mut halves);
        for (half, tile) in halves.into_iter().zip([slice.0.passed(), slice.0]) {
            self.insert(tile, half.replies, 0);
        }
        Ok(packed)
    }

    /// Drops the tiles that are of no more use.
    pub(super) fn retain(&mut self, is_needed: impl Fn(Tile) -> bool) {
        self.tiles.retain(|&(tile, _), _| is_needed(tile));
    }

    /// The best moves of a finished tile. They are right only where the mover has no capture.
    pub(super) fn best_steps(
        &mut self,
        tile: Tile,
        [movers, opponents]: &[Lineup; 2],
    ) -> Result<Zeroed<Word<BITS>>, Error> {
        let mut best = Zeroed::new(tile.words())?;
        match self.unpack.filter(|_| !tile.is_derived()) {
            Some(unpack) => {
                unpack(tile, &mut best)?;
                best.iter_mut().for_each(|word| *word = word.backed_up());
            }
            None => {
                Exits { movers, opponents, best: &mut best, is_solved: true }.add_steps(self)?
            }
        }
        Ok(best)
    }

    /// Reads a tile back, and works out the captures, which its file leaves out.
    fn restore(&mut self, tile: Tile) -> Result<(), Error> {
        let lineups @ [movers, opponents] = &Lineup::both(tile);
        let mut values = self.best_steps(tile, lineups)?;
        Exits { movers, opponents, best: &mut values, is_solved: true }.add_captures(self)?;
        movers.map(opponents, &mut values, |best, legal, _| best.backed_up().only(legal));
        let mut replies = Zeroed::new(tile.words())?;
        let (all, mut fresh) = (vec![true; tile.words() / 64], vec![0; tile.opponent.words()]);
        passes::turn(&values, &all, &mut replies, &mut fresh);
        self.insert(tile, replies, 0);
        Ok(())
    }

    /// Copies out the rows that a crowning can reach. They are about a quarter of a tile, and a
    /// slice needs them from every band, which would not fit whole.
    fn keep_crownings(&mut self, tile: Tile) -> Result<(), Error> {
        let last_use = self.tiles.get(&(tile, false)).map_or(0, |&(_, time)| time);
        let (band, width) = (tile.opponent, tile.mover.words());
        // The far row has the last squares, so the first sets of kings are those that men can have.
        let skipped = men_set_count(band.force.kings) as usize;
        let (stride, rows) = (band.force.stride() as usize, (band.end - band.start) as usize);
        let kept = (stride - skipped) * width;
        let whole = &self.replies(tile, false)?.words;
        let mut words = Zeroed::new(rows / stride * kept)?;
        for (to, from) in words.chunks_mut(kept).zip(whole.chunks(stride * width)) {
            to.copy_from_slice(&from[skipped * width..]);
        }
        self.tiles.entry((tile, false)).and_modify(|(_, time)| *time = last_use);
        self.insert(tile, words, skipped as u32);
        Ok(())
    }

    fn insert(&mut self, tile: Tile, words: Zeroed<Word<BITS>>, skipped: u32) {
        self.make_room(size_of_val(&*words) as u64);
        self.time += 1;
        self.tiles.insert((tile, skipped > 0), (Replies { words, skipped }, self.time));
    }

    /// Drops the tiles that have gone unused longest.
    fn make_room(&mut self, bytes: u64) {
        let size = |(replies, _): &(Replies<BITS>, _)| size_of_val(&*replies.words) as u64;
        while self.tiles.values().map(size).sum::<u64>() + bytes > self.room
            && let Some((&oldest, _)) = self.tiles.iter().min_by_key(|(_, (_, time))| *time)
        {
            self.tiles.remove(&oldest);
        }
    }
}

impl<const BITS: usize> TileSource<BITS> for Shelf<'_, BITS> {
    fn replies(&mut self, tile: Tile, is_crowning: bool) -> Result<&Replies<BITS>, Error> {
        if self.control.is_stopped() {
            return Err(Error::Stopped);
        }
        // Without files every tile stays whole.
        let key @ (_, is_part) = (tile, is_crowning && self.unpack.is_some());
        match self.unpack {
            _ if self.tiles.contains_key(&key) => {}
            _ if is_part => self.keep_crownings(tile)?,
            _ if tile.mover.force.pieces() == 0 => {
                let mut replies = Zeroed::new(tile.words())?;
                replies.fill(Word::WON);
                self.insert(tile, replies, 0);
            }
            Some(_) => self.restore(tile)?,
            None => self.solve(tile.slice(), false, |_| ())?,
        }
        self.time += 1;
        let (replies, time) = self.tiles.get_mut(&key).expect("it has just been put there");
        *time = self.time;
        Ok(replies)
    }
}
