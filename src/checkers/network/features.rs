//! A position as the net sees it: always from the side of the mover.

use super::MAN;
use crate::checkers::Position;
use crate::checkers::square::{plain, set_of};
use crate::game::Side;

/// The inputs come in sets of four planes of 32 squares, with a row of weights for each square.
///
/// 1. The mover's men and kings, and the other side's.
/// 2. Where the mover can safely step forwards, to the left and to the right, and the other side.
/// 3. The same backwards. Few positions have kings, so this set seldom changes.
pub(super) const SETS: usize = 3;
pub(super) const ROWS: usize = 128;

/// Each phase of the game has its own weights.
pub(super) const PHASES: usize = 4;
pub(super) const CONTEXTS: usize = 2 * 13 * 13;

const KING: i32 = 130;

/// No man of the mover's stands on the far row, so the row of this one serves as the bias.
const BIAS: u128 = 1 << 31;

/// Every other row. The parity of the pieces there says who has "the move": the opposition.
const SYSTEM: u64 = set_of(0x0f0f_0f0f);

#[derive(Clone, Copy)]
pub(crate) struct Features {
    /// One bit a square, before the board is turned round for White.
    pub(super) sets: [u128; SETS],
    /// What turns a bit of a set into its row.
    turn: u8,
    pub(crate) phase: u8,
    /// Each side's count of pieces, and the opposition. Sums of rows would learn these badly.
    pub(crate) context: u16,
    /// The part of the value that is not learnt.
    pub(crate) material: i16,
}

impl Features {
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        let Position { mover, opponent, kings, side } = *position;
        let is_white = side == Side::Second;
        let pieces = planes([mover & !kings, mover & kings, opponent & !kings, opponent & kings]);
        let (ours, theirs) = (position.safe_steps(), position.passed().safe_steps());
        let (own, other) = (mover.count_ones() as i32, opponent.count_ones() as i32);
        let king_lead =
            (mover & kings).count_ones() as i32 - (opponent & kings).count_ones() as i32;
        let system = if is_white { !SYSTEM } else { SYSTEM };
        let opposition = ((mover | opponent) & system).count_ones() as i32 % 2;
        Self {
            sets: [
                pieces | if is_white { BIAS >> 31 } else { BIAS },
                planes([ours[0], ours[1], theirs[0], theirs[1]]),
                if kings == 0 { 0 } else { planes([ours[2], ours[3], theirs[2], theirs[3]]) },
            ],
            turn: if is_white { 31 } else { 0 },
            phase: [7, 11, 15].into_iter().map(|most| u8::from(own + other > most)).sum(),
            context: (2 * (13 * own.min(12) + other.min(12)) + opposition) as u16,
            material: (MAN * (own - other) + (KING - MAN) * king_lead) as i16,
        }
    }

    /// Visits the rows of [`Layers::inputs`](super::Layers::inputs) that are to be summed.
    #[inline(always)]
    pub(crate) fn for_each_row(&self, mut visit: impl FnMut(usize)) {
        self.for_each_change(
            &[0; SETS],
            #[inline(always)]
            |row, _| visit(row),
        );
    }

    /// Visits each row by which this differs from the sets `before`, with 1 if it is to be added
    /// and -1 if taken away.
    #[inline(always)]
    pub(super) fn for_each_change(&self, before: &[u128; SETS], mut visit: impl FnMut(usize, i16)) {
        let (phase, turn) = (usize::from(self.phase) % PHASES, usize::from(self.turn));
        for (set, (&now, &before)) in self.sets.iter().zip(before).enumerate() {
            let row = |bit: usize| (set * PHASES + phase) * ROWS + (bit ^ turn) % ROWS;
            for bit in bits(now & !before) {
                visit(row(bit), 1);
            }
            for bit in bits(before & !now) {
                visit(row(bit), -1);
            }
        }
    }
}

#[inline(always)]
fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

#[inline(always)]
fn planes([first, second, third, fourth]: [u64; 4]) -> u128 {
    let pair = |low: u64, high: u64| u64::from(plain(low)) | u64::from(plain(high)) << 32;
    u128::from(pair(first, second)) | u128::from(pair(third, fourth)) << 64
}
