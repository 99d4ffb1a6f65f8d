//! How many men and kings each side has. There is one table for each such count and its mirror.

use std::fmt;
use std::str::FromStr;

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
pub(super) fn turned(set: u64) -> u64 {
    set.reverse_bits() >> 29
}

/// One side's pieces, as that side sees the board: its men go the way of Black's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Formation {
    pub(super) men: u64,
    pub(super) kings: u64,
}

impl Formation {
    /// The mover's and the opponent's.
    #[inline(always)]
    pub(super) fn both(position: &Position) -> [Self; 2] {
        let Pieces { men, kings } = Pieces::of(position);
        let black = Self { men: men[0], kings: kings[0] };
        let white = Self { men: turned(men[1]), kings: turned(kings[1]) };
        if position.side == Side::First { [black, white] } else { [white, black] }
    }

    /// The position in which Black has this and moves.
    #[inline(always)]
    pub(super) fn against(self, white: Self) -> Position {
        let (men, kings) = ([self.men, turned(white.men)], [self.kings, turned(white.kings)]);
        Pieces { men, kings }.position(Side::First)
    }

    #[inline(always)]
    pub(super) fn all(self) -> u64 {
        self.men | self.kings
    }

    #[inline(always)]
    pub(super) fn without(self, squares: u64) -> Self {
        Self { men: self.men & !squares, kings: self.kings & !squares }
    }

    #[inline(always)]
    pub(super) fn force(self) -> Force {
        Force { men: self.men.count_ones(), kings: self.kings.count_ones() }
    }
}

/// The number of one side's pieces of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Force {
    pub(super) men: u32,
    pub(super) kings: u32,
}

impl Force {
    pub(super) fn pieces(self) -> u32 {
        self.men + self.kings
    }
}

/// The number of pieces of each colour and kind, written as in the names of files: `1m2k-0m3k` is
/// a man and two kings against three kings. One table serves both colourings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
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

    pub(super) fn of([black, white]: [Force; 2]) -> Self {
        Self { men: [black.men, white.men], kings: [black.kings, white.kings] }
    }

    /// Black's and White's.
    pub(super) fn forces(self) -> [Force; 2] {
        [0, 1].map(|colour| Force { men: self.men[colour], kings: self.kings[colour] })
    }

    /// The pieces of Black (0) or White (1).
    pub(super) fn side(self, colour: usize) -> u32 {
        self.men[colour] + self.kings[colour]
    }

    /// The pieces of both sides.
    pub fn pieces(self) -> u32 {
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

    /// The sides to move that are told apart. Where the colours are alike, one mirrors the other.
    pub(super) fn movers(self) -> &'static [Side] {
        if self == self.mirrored() { &[Side::First] } else { &[Side::First, Side::Second] }
    }

    /// The side to move and the pieces of a position of this material, as [`Material::movers`]
    /// have it.
    #[inline(always)]
    pub(super) fn oriented(self, pieces: Pieces, side: Side) -> (Side, Pieces) {
        let is_stored = pieces.material() == self && self.movers().contains(&side);
        if is_stored { (side, pieces) } else { (side.opponent(), pieces.mirrored()) }
    }

    /// Whether play can lead from this table into `other`, or they are the same.
    pub(super) fn can_become(self, other: Self) -> bool {
        [other, other.mirrored()].iter().any(|next| {
            (0..2).all(|it| next.men[it] <= self.men[it] && next.side(it) <= self.side(it))
        })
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

/// Text that names no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MaterialError {
    /// It does not have the form of a material.
    #[error("a material is each side's men and kings, such as 1m2k-0m3k")]
    Malformed,
    /// A side has no pieces, or there are too many.
    #[error("each side needs a piece, and together they have at most {MAX_PIECES}")]
    Pieces,
}

impl FromStr for Material {
    type Err = MaterialError;

    fn from_str(text: &str) -> Result<Self, MaterialError> {
        let force = |text: &str| {
            let (men, kings) = text.strip_suffix('k')?.split_once('m')?;
            Some(Force {
                men: men.parse::<u16>().ok()?.into(),
                kings: kings.parse::<u16>().ok()?.into(),
            })
        };
        let text = text.trim().to_lowercase();
        let forces = text.split_once('-').and_then(|(a, b)| Some([force(a)?, force(b)?]));
        let material = Self::of(forces.ok_or(MaterialError::Malformed)?);
        let has_table =
            material.side(0).min(material.side(1)) > 0 && material.pieces() <= MAX_PIECES;
        has_table.then_some(material).ok_or(MaterialError::Pieces)
    }
}

impl serde::Serialize for Material {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}m{}k-{}m{}k", self.men[0], self.kings[0], self.men[1], self.kings[1])
    }
}
