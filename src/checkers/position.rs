//! The pieces on the board and the side to move.

use super::square::{BACK_ROWS, BOARD, plain, set_of};
use super::{Move, Square};
use crate::game::Side;
use crate::runtime::hash;

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// Whether it has been crowned.
    pub king: bool,
}

/// A legal position. It is read from PDN FEN with [`str::parse`], and displays as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) mover: u64,
    pub(super) opponent: u64,
    /// Of both sides.
    pub(super) kings: u64,
    pub(super) side: Side,
}

impl Position {
    /// Twelve men each, with Black to move.
    pub const START: Self =
        Self { mover: set_of(0xfff), opponent: set_of(0xfff << 20), kings: 0, side: Side::First };

    /// The piece on a square.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        let side = if self.mover & square.bit() != 0 { self.side } else { self.side.opponent() };
        let king = self.kings & square.bit() != 0;
        (self.empty() & square.bit() == 0).then_some(Piece { side, king })
    }

    /// The pieces of both sides.
    #[inline(always)]
    pub(crate) fn piece_count(&self) -> u32 {
        (self.mover | self.opponent).count_ones()
    }

    #[inline(always)]
    pub(crate) fn has_kings(&self) -> bool {
        self.kings != 0
    }

    #[inline(always)]
    pub(super) fn pieces(&self, side: Side) -> u64 {
        if side == self.side { self.mover } else { self.opponent }
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> u64 {
        BOARD & !(self.mover | self.opponent)
    }

    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Self {
        let (from, to) = (mv.from().bit(), mv.to().bit());
        let crowned = if self.kings & from != 0 { to } else { to & BACK_ROWS };
        Self {
            mover: self.opponent & !mv.captured,
            opponent: self.mover & !from | to,
            kings: self.kings & !(from | mv.captured) | crowned,
            side: self.side.opponent(),
        }
    }

    /// The same board with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, side: self.side.opponent(), ..*self }
    }

    /// The board turned round, with each side given the other's pieces and turn.
    pub(crate) fn with_colours_reversed(self) -> Self {
        let [mover, opponent, kings] =
            [self.mover, self.opponent, self.kings].map(|set| set_of(plain(set).reverse_bits()));
        Self { mover, opponent, kings, side: self.side.opponent() }
    }

    /// The mover's squares, the opponent's and the kings', a bit each, and 1 if White is to move.
    pub(crate) fn to_words(self) -> [u32; 4] {
        [plain(self.mover), plain(self.opponent), plain(self.kings), self.side as u32]
    }

    /// The reverse of [`Position::to_words`], unless the sets contradict each other.
    pub(crate) fn from_words([mover, opponent, kings, side]: [u32; 4]) -> Option<Self> {
        let side = *[Side::First, Side::Second].get(side as usize)?;
        let is_sound = mover & opponent == 0 && kings & !(mover | opponent) == 0;
        let [mover, opponent, kings] = [mover, opponent, kings].map(set_of);
        is_sound.then_some(Self { mover, opponent, kings, side })
    }

    /// The whole position in two words: 35 bits a side, 35 for kings, and the side to move.
    #[inline(always)]
    pub(super) fn packed(&self) -> [u64; 2] {
        let high_kings = self.kings >> 29 << 35;
        [self.mover | self.kings << 35, self.opponent | high_kings | (self.side as u64) << 63]
    }

    /// Three multiplications cost less than keeping a Zobrist key up to date.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        let [low, high] = self.packed();
        hash::mix(hash::fold(low ^ 0x4528_21e6_38d0_1377, 0xbe54_66cf_34e9_0c6d) ^ high)
    }
}
