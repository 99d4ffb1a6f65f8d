//! Checks the results of one placement of the men.
//!
//! Play can only go round in a cycle by steps of kings, and so within one placement. Wins that
//! merely support each other there agree with their successors, so each must also be *proven*:
//! from moves that leave the placement, and from positions that have been proven before it.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use crate::checkers::Position;
use crate::checkers::endgame::index::king_rank;
use crate::checkers::endgame::lookup::Lookup;
use crate::checkers::endgame::material::Pieces;
use crate::checkers::endgame::tables::MaterialFiles;
use crate::checkers::endgame::{Error, Tables, Wdl};
use crate::game::Side;
use crate::runtime::Control;

/// About so many positions go to a thread at a time.
const BATCH: usize = 1 << 14;
/// Marks a quiet position that has yet to be shown right.
const OPEN: u8 = 4;
/// Marks every position.
const LEGAL: u8 = 8;

pub(super) struct Arrangement<'a> {
    tables: &'a Tables,
    table: &'a MaterialFiles,
    men: [u64; 2],
    /// The sets of Black's kings and of White's.
    kings: &'a [Vec<u64>; 2],
    control: &'a Control,
    /// By side to move and by the ranks of White's and Black's kings: the marks, and what it is
    /// worth to move there.
    states: Vec<AtomicU8>,
}

impl<'a> Arrangement<'a> {
    pub(super) fn new(
        tables: &'a Tables,
        table: &'a MaterialFiles,
        men: [u64; 2],
        kings: &'a [Vec<u64>; 2],
        control: &'a Control,
    ) -> Self {
        let states = bytemuck::zeroed_vec(2 * kings[0].len() * kings[1].len());
        Self { tables, table, men, kings, control, states }
    }

    /// For each side to move, the losses, draws and wins, if they are all right.
    pub(super) fn check(&self) -> Result<[[u64; 3]; 2], Error> {
        self.sweep(
            0,
            #[inline(always)]
            |position, state| self.read(position, state),
        )?;
        let mut open = self.sweep(
            OPEN,
            #[inline(always)]
            |position, state| self.compare(position, state),
        )?;
        while let Some((count, position)) = open {
            open = self.sweep(
                OPEN,
                #[inline(always)]
                |position, state| Ok(self.prove(position, state)),
            )?;
            if open.is_some_and(|(left, _)| left == count) {
                return Err(Error::Cycle {
                    path: self.table.file_of(&position).path.clone(),
                    position,
                });
            }
        }
        let mut counts = [[0; 3]; 2];
        for (states, counts) in self.states.chunks(self.states.len() / 2).zip(&mut counts) {
            for state in states.iter().map(|state| state.load(Relaxed)) {
                counts[Wdl::after(state % OPEN) as usize] += u64::from(state & LEGAL != 0);
            }
        }
        Ok(counts)
    }

    /// Gives each position that has `marks` the state that `visit` finds. It returns how many are
    /// then open, and one of them.
    #[inline(always)]
    fn sweep(
        &self,
        marks: u8,
        visit: impl Fn(&Position, u8) -> Result<u8, Error> + Sync,
    ) -> Result<Option<(u64, Position)>, Error> {
        let (men, [blacks, whites]) = (self.men, self.kings);
        let rows = self
            .states
            .par_chunks(blacks.len())
            .enumerate()
            .with_min_len(BATCH.div_ceil(blacks.len()));
        let rows = rows.map(|(row, states)| {
            let side = if row < whites.len() { Side::First } else { Side::Second };
            let (white, mut open) = (whites[row % whites.len()], None);
            if self.control.is_stopped() {
                return Err(Error::Stopped);
            }
            self.tables.cpu.run(
                #[inline(always)]
                || {
                    for (state, &black) in states.iter().zip(blacks) {
                        let old = state.load(Relaxed);
                        if old & marks == marks
                            && black & white | (black | white) & (men[0] | men[1]) == 0
                        {
                            let position = Pieces { men, kings: [black, white] }.position(side);
                            let new = visit(&position, old)?;
                            state.store(new, Relaxed);
                            open = joined(open, (new & OPEN != 0).then_some((1, position)));
                        }
                    }
                    Ok(open)
                },
            )
        });
        rows.try_reduce(|| None, |a, b| Ok(joined(a, b)))
    }

    /// Takes the result from the files, as a search does.
    #[inline(always)]
    fn read(&self, position: &Position, _: u8) -> Result<u8, Error> {
        let result = self.tables.result_of(position).ok_or_else(|| self.wrong(position))?;
        Ok(LEGAL | result.reversed() as u8 | if position.capturers() == 0 { OPEN } else { 0 })
    }

    /// Compares the result of a quiet position with its moves.
    #[inline(always)]
    fn compare(&self, position: &Position, state: u8) -> Result<u8, Error> {
        let ([mut best, mut proven], mut is_read) = (self.best_steps(position), true);
        let men = Position {
            mover: position.mover & !position.kings,
            opponent: position.opponent | position.kings,
            ..*position
        };
        men.for_each_move(
            0,
            #[inline(always)]
            |mv| {
                if proven != Wdl::Win {
                    let result = self.tables.result_of(&position.after(mv)).map(Wdl::reversed);
                    is_read &= result.is_some();
                    [best, proven] =
                        [best, proven].map(|it| result.map_or(it, |result| result.max(it)));
                }
            },
        );
        if !is_read || best != Wdl::after(state % OPEN) {
            return Err(self.wrong(position));
        }
        Ok(if proven == best { state & !OPEN } else { state })
    }

    /// Closes a win or a loss that the steps of kings now prove. The men's moves have not.
    #[inline(always)]
    fn prove(&self, position: &Position, state: u8) -> u8 {
        if self.best_steps(position)[1] == Wdl::after(state % OPEN) { state & !OPEN } else { state }
    }

    /// The best result that a king's step reaches, and the same if open positions are draws.
    #[inline(always)]
    fn best_steps(&self, position: &Position) -> [Wdl; 2] {
        let (mut best, mut proven) = (0, 0);
        let kings = Position {
            mover: position.mover & position.kings,
            opponent: position.opponent | position.mover & !position.kings,
            ..*position
        };
        let (sets, side) = (Pieces::of(position).kings, position.side as usize);
        let strides = [1, self.kings[0].len()];
        let start = (1 - side) * self.states.len() / 2
            + king_rank(sets[1 - side]) as usize * strides[1 - side];
        kings.for_each_move(
            0,
            #[inline(always)]
            |mv| {
                let rank = king_rank(sets[side] ^ mv.from().bit() ^ mv.to().bit()) as usize;
                let state = self.states[start + rank * strides[side]].load(Relaxed);
                best = best.max(state % OPEN);
                proven = proven.max(if state & OPEN == 0 { state % OPEN } else { Wdl::Draw as u8 });
            },
        );
        [best, proven].map(|worth| Wdl::after(worth).reversed())
    }

    #[cold]
    fn wrong(&self, position: &Position) -> Error {
        let path = self.table.file_of(position).path.clone();
        self.tables.check().err().unwrap_or(Error::Wrong { path, position: *position })
    }
}

#[inline(always)]
fn joined(a: Option<(u64, Position)>, b: Option<(u64, Position)>) -> Option<(u64, Position)> {
    match (a, b) {
        (Some((first, position)), Some((second, _))) => Some((first + second, position)),
        _ => a.or(b),
    }
}
