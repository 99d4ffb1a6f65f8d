//! How many men and kings each side has. There is one table for each such count and its mirror.

use std::fmt;

use crate::checkers::Position;
use crate::game::Side;

/// The most pieces for which there can be tables.
pub const MAX_PIECES: u32 = 8;

/// A position's pieces by colour and kind, as sets of squares. Black comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pieces {
    pub(super) men: [u64; 2],
    pub(super) kings: [u64; 2],
}

impl Pieces {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Self {
        let (black, white) = (position.pieces(Side::First), position.pieces(Side::Second));
        let kings = position.kings;
        Self { men: [black & !kings, white & !kings], kings: [black & kings, white & kings] }
    }

    #[inline(always)]
    pub(super) fn position(self, side: Side) -> Position {
        let all = |side: Side| self.men[side as usize] | self.kings[side as usize];
        let kings = self.kings[0] | self.kings[1];
        Position { mover: all(side), opponent: all(side.opponent()), kings, side }
    }

    /// The board turned round and the colours exchanged, which changes no result.
    #[inline(always)]
    pub(super) fn mirrored(self) -> Self {
        Self {
            men: [turned(self.men[1]), turned(self.men[0])],
            kings: [turned(self.kings[1]), turned(self.kings[0])],
        }
    }

    #[inline(always)]
    pub(super) fn material(self) -> Material {
        Material {
            men: [self.men[0].count_ones(), self.men[1].count_ones()],
            kings: [self.kings[0].count_ones(), self.kings[1].count_ones()],
        }
    }
}

/// A set of squares after a half turn of the board.
#[inline(always)]
fn turned(set: u64) -> u64 {
    set.reverse_bits() >> 29
}

/// The number of pieces of each colour and kind. Black comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material {
    pub(super) men: [u32; 2],
    pub(super) kings: [u32; 2],
}

impl Material {
    /// One more than the greatest [`Material::code`].
    pub(super) const CODES: usize = (MAX_PIECES as usize + 1).pow(4);

    /// The materials that have a table of exactly `pieces`, each after all that it can crown into.
    pub(super) fn with(pieces: u32) -> Vec<Self> {
        let mut all = Vec::new();
        for (black, white) in (1..pieces).map(|black| (black, pieces - black)) {
            for black_men in 0..=black {
                all.extend((0..=white).map(|white_men| Self {
                    men: [black_men, white_men],
                    kings: [black - black_men, white - white_men],
                }));
            }
        }
        all.retain(|material| *material == material.stored());
        all.sort_by_key(|it| (it.side(0).min(it.side(1)), it.men[0] + it.men[1]));
        all
    }

    /// The materials of every table through `pieces`, each after all that it can turn into.
    pub(super) fn through(pieces: u32) -> Vec<Self> {
        (2..=pieces).flat_map(Self::with).collect()
    }

    /// The pieces of Black (0) or White (1).
    pub(super) fn side(self, colour: usize) -> u32 {
        self.men[colour] + self.kings[colour]
    }

    pub(super) fn pieces(self) -> u32 {
        self.side(0) + self.side(1)
    }

    pub(super) fn mirrored(self) -> Self {
        Self { men: [self.men[1], self.men[0]], kings: [self.kings[1], self.kings[0]] }
    }

    /// Whichever of this and its mirror has the table. Black has a king there if anyone has.
    pub(super) fn stored(self) -> Self {
        let order = |it: &Self| (it.kings[0] == 0, it.side(0), it.kings[0]);
        std::cmp::min_by_key(self, self.mirrored(), order)
    }

    /// The sides to move that a file holds. Where the colours are alike, one mirrors the other.
    pub(super) fn movers(self) -> &'static [Side] {
        if self == self.mirrored() { &[Side::First] } else { &[Side::First, Side::Second] }
    }

    /// Whether a move can lead from this table into `other`.
    pub(super) fn leads_to(self, other: Self) -> bool {
        let mirror = self.mirrored();
        [self, mirror]
            .into_iter()
            .any(|from| from.moves_to(other) || from.moves_to(other.mirrored()))
    }

    /// Whether a move by Black can change this material into `next`.
    fn moves_to(self, next: Self) -> bool {
        self != next
            && self.side(0) == next.side(0)
            && (self.kings[0]..=self.kings[0] + 1).contains(&next.kings[0])
            && self.men[1] >= next.men[1]
            && self.kings[1] >= next.kings[1]
    }

    /// A small number that tells apart all materials of up to [`MAX_PIECES`].
    #[inline(always)]
    pub(super) fn code(self) -> usize {
        let base = MAX_PIECES + 1;
        (((self.men[0] * base + self.kings[0]) * base + self.men[1]) * base + self.kings[1])
            as usize
    }
}

/// As in file names: `1m2k-0m3k` is a man and two kings against three kings.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}m{}k-{}m{}k", self.men[0], self.kings[0], self.men[1], self.kings[1])
    }
}
