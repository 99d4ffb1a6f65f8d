//! One small number a position, which grows from one byte to four as distances need.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, Ordering::Relaxed};

use super::Value;
use crate::runtime::memory::Zeroed;
use crate::runtime::{Budget, Stop};
use crate::store::{self, ContainerReader, Writer};

/// A cell that threads can share.
pub(super) trait SharedCell: Sync + Sized {
    fn set(&self, value: u32);
    /// Subtracts one, in a single step if other threads may too, and returns what is left.
    fn decrement<const SHARED: bool>(&self) -> u32;
}

macro_rules! cell {
    ($atomic:ty, $plain:ty) => {
        impl SharedCell for $atomic {
            #[inline(always)]
            fn set(&self, value: u32) {
                self.store(value as $plain, Relaxed);
            }

            #[inline(always)]
            fn decrement<const SHARED: bool>(&self) -> u32 {
                if SHARED {
                    return u32::from(self.fetch_sub(1, Relaxed)) - 1;
                }
                let left = u32::from(self.load(Relaxed)) - 1;
                self.set(left);
                left
            }
        }
    };
}
cell!(AtomicU8, u8);
cell!(AtomicU16, u16);
cell!(AtomicU32, u32);

/// The cells of a table at their present width.
#[derive(Clone, Copy)]
pub(super) enum Cells<'a> {
    One(&'a [AtomicU8]),
    Two(&'a [AtomicU16]),
    Four(&'a [AtomicU32]),
}

/// Compiles `$body` once for each width, as a generic closure would.
macro_rules! with_cells {
    ($cells:expr, |$name:ident| $body:expr) => {
        match $cells {
            Cells::One($name) => $body,
            Cells::Two($name) => $body,
            Cells::Four($name) => $body,
        }
    };
}
pub(super) use with_cells;

/// How many positions of a solution have each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// All that were solved.
    pub states: u64,
    /// Those that the side to move wins.
    pub wins: u64,
    /// Those that it loses, finished games included.
    pub losses: u64,
    /// The rest.
    pub draws: u64,
    /// The plies of the longest win, or 0 if there is none.
    pub longest_win: u32,
}

/// The distance of each position from the end of the game.
///
/// A cell below `settled` is open, and counts the moves not yet known to lose. From `settled` up
/// it is `settled` plus the distance. What stays open is drawn.
pub(crate) struct ValueTable {
    /// Room for two bytes a cell at least. Pages that narrower cells leave alone cost nothing.
    storage: Zeroed<u32>,
    len: usize,
    width: usize,
    settled: u32,
}

impl ValueTable {
    /// The bytes that analysis sets aside for every four positions: their cells and the frontier.
    pub(crate) fn bytes_for_four(most_moves: usize) -> u64 {
        4 * width_for(most_moves as u64 + 1).max(2) as u64 + 1
    }

    pub(super) fn new(len: usize, most_moves: usize) -> Result<Self, Stop> {
        let settled = u32::try_from(most_moves + 1).map_err(|_| Stop::Distance)?;
        let width = width_for(settled.into());
        Ok(Self { storage: storage(len, width.max(2))?, len, width, settled })
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn plies(&self, position: usize) -> Option<u32> {
        self.cell(position, self.width).checked_sub(self.settled)
    }

    pub(crate) fn value(&self, position: usize) -> Value {
        Value::from_plies(self.plies(position))
    }

    pub(crate) fn tally(&self) -> Tally {
        match self.width {
            1 => self.tally_cells::<u8>(),
            2 => self.tally_cells::<u16>(),
            _ => self.tally_cells::<u32>(),
        }
    }

    fn tally_cells<C: bytemuck::Pod + Into<u32>>(&self) -> Tally {
        let mut tally = Tally { states: self.len as u64, ..Tally::default() };
        // Counts of 32 bits and no branches let this run on vectors.
        for cells in bytemuck::cast_slice::<_, C>(&self.storage)[..self.len].chunks(1 << 16) {
            let (mut draws, mut wins) = (0, 0);
            for &cell in cells {
                let plies = cell.into().saturating_sub(self.settled);
                draws += u32::from(cell.into() < self.settled);
                wins += plies & 1;
                tally.longest_win = tally.longest_win.max(plies & (plies & 1).wrapping_neg());
            }
            tally.draws += u64::from(draws);
            tally.wins += u64::from(wins);
        }
        Tally { losses: tally.states - tally.wins - tally.draws, ..tally }
    }

    /// Storage typed by its width would be safe, but could only widen by a copy. On a game of 50
    /// million positions, such a copy raised the peak memory from 118 MB to 167 MB.
    pub(super) fn cells(&mut self) -> Cells<'_> {
        let (start, len) = (self.storage.as_mut_ptr(), self.len);
        // SAFETY: the storage is page-aligned and holds `len` cells of this width, an atomic has
        // the layout of its integer, and `&mut self` keeps out every other view for as long as
        // this one lives.
        unsafe {
            match self.width {
                1 => Cells::One(std::slice::from_raw_parts(start.cast(), len)),
                2 => Cells::Two(std::slice::from_raw_parts(start.cast(), len)),
                _ => Cells::Four(std::slice::from_raw_parts(start.cast(), len)),
            }
        }
    }

    /// Returns the cell that stands for `plies`, after widening the cells if it would not fit.
    pub(super) fn prepare(&mut self, plies: u32, budget: &Budget) -> Result<u32, Stop> {
        let cell = self.settled.checked_add(plies).ok_or(Stop::Distance)?;
        match (self.width, width_for(cell.into())) {
            (1, 2) => self.widen_in_place(),
            (2, 4) => {
                budget.afford(self.len as u64 * 25 / 4)?;
                let mut wide = storage(self.len, 4)?;
                (0..).zip(&mut *wide).for_each(|(at, cell)| *cell = self.cell(at, 2));
                (self.storage, self.width) = (wide, 4);
            }
            _ => {}
        }
        Ok(cell)
    }

    fn widen_in_place(&mut self) {
        // The upper half of what is left always moves clear of itself.
        let mut end = self.len;
        while end > 1 {
            let start = end.div_ceil(2);
            let (narrow, wide) =
                bytemuck::cast_slice_mut::<_, u16>(&mut self.storage).split_at_mut(start);
            let narrow = &bytemuck::cast_slice::<_, u8>(narrow)[start..end];
            wide.iter_mut().zip(narrow).for_each(|(wide, &narrow)| *wide = narrow.into());
            end = start;
        }
        let first = self.cell(0, 1) as u16;
        bytemuck::cast_slice_mut(&mut self.storage)[0] = first;
        self.width = 2;
    }

    #[inline(always)]
    fn cell(&self, position: usize, width: usize) -> u32 {
        match width {
            1 => bytemuck::cast_slice::<_, u8>(&self.storage)[position].into(),
            2 => bytemuck::cast_slice::<_, u16>(&self.storage)[position].into(),
            _ => self.storage[position],
        }
    }

    /// Writes the width, and then for each position 0 if it is drawn or else its plies plus one.
    pub(crate) fn write(
        &self,
        out: &mut Writer<impl Write>,
        step: impl Fn(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        const RUN: usize = 1 << 14;
        out.number(self.width as u64)?;
        // Each code is written as four bytes, and the next one overwrites those it does not need.
        let mut bytes = vec![0; RUN * self.width + 4];
        for first in (0..self.len).step_by(RUN) {
            let run = RUN.min(self.len - first);
            for at in 0..run {
                let code = self.cell(first + at, self.width).saturating_sub(self.settled - 1);
                bytes[at * self.width..][..4].copy_from_slice(&code.to_le_bytes());
            }
            out.bytes(&bytes[..run * self.width])?;
            step(run as u64)?;
        }
        Ok(())
    }

    pub(crate) fn read<E: From<store::Error> + From<Stop>>(
        input: &mut ContainerReader<impl Read>,
        len: usize,
        budget: &Budget,
    ) -> Result<Self, E> {
        let width @ (1 | 2 | 4) = input.number()? else {
            return Err(store::Error::Damaged("its cells have an impossible width").into());
        };
        budget.afford(width.saturating_mul(len as u64))?;
        let width = width as usize;
        let mut storage = storage(len, width)?;
        budget.control.begin(Some((len * width) as u64));
        for run in bytemuck::cast_slice_mut(&mut storage)[..len * width].chunks_mut(1 << 20) {
            budget.check()?;
            input.bytes(run)?;
            if cfg!(target_endian = "big") {
                run.chunks_mut(width).for_each(<[u8]>::reverse);
            }
            budget.control.advance(run.len() as u64);
        }
        Ok(Self { storage, len, width, settled: 1 })
    }
}

fn width_for(cell: u64) -> usize {
    match cell {
        0..=0xff => 1,
        0x100..=0xffff => 2,
        _ => 4,
    }
}

fn storage(len: usize, width: usize) -> Result<Zeroed<u32>, Stop> {
    Ok(Zeroed::new(len.div_ceil(4 / width))?)
}
