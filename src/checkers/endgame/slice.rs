//! Numbers the results of one material, and cuts them into slices that fit in memory.
//!
//! A position is two *formations*, each side's pieces as that side sees the board. A table is a
//! matrix with a row for each of the mover's formations and a lane for each of the opponent's.
//! Formations are ranked by their men first, so that a man's step always raises the rank. They are
//! cut into *bands*, and a *slice*, one band against another, leads only to those with later bands.

use super::index::{king_rank, king_set_count, king_sets, men_rank, men_set_count, men_sets};
use super::material::{Force, Formation, Material};
use crate::checkers::Position;

/// About the most positions of a slice with one side to move: 64 MB of results.
const SLICE: u32 = 1 << 28;
/// The most formations in a band, unless one set of men has more.
const LONGEST_BAND: u32 = 1 << 21;

impl Force {
    /// The ranks that share one set of men. Large sets are padded to whole vectors.
    #[inline(always)]
    pub(super) fn stride(self) -> u32 {
        let sets = king_set_count(self.kings) as u32;
        if self.kings < 2 { sets } else { sets.next_multiple_of(256) }
    }

    fn len(self) -> u32 {
        men_set_count(self.men) as u32 * self.stride()
    }

    #[inline(always)]
    pub(super) fn rank(self, formation: Formation) -> u32 {
        men_rank(formation.men) as u32 * self.stride() + king_rank(formation.kings) as u32
    }

    /// The ranks in each band but the last, against `other`. A band has whole sets of men.
    pub(super) fn band_len(self, other: Self) -> u32 {
        let across = other.len().min(SLICE.isqrt()).max(other.stride());
        let most = ((SLICE / across).min(LONGEST_BAND) / self.stride()).max(1);
        let sets = men_set_count(self.men) as u32;
        sets.div_ceil(sets.div_ceil(most)) * self.stride()
    }

    pub(super) fn band_count(self, other: Self) -> u32 {
        self.len().div_ceil(self.band_len(other))
    }

    pub(super) fn band(self, other: Self, number: u32) -> Band {
        let len = self.band_len(other);
        Band { force: self, number, start: number * len, end: self.len().min((number + 1) * len) }
    }
}

/// The formations of one force with the ranks from `start` up to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Band {
    pub(super) force: Force,
    number: u32,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Band {
    /// The words of a row with this band as its lanes.
    #[inline(always)]
    pub(super) fn words(self) -> usize {
        (self.end - self.start).div_ceil(64) as usize
    }

    /// The formation of each lane. Padding, and men under kings, give an empty one.
    pub(super) fn formations(self) -> Vec<Formation> {
        let stride = self.force.stride() as usize;
        let mut all = vec![Formation::default(); 64 * self.words()];
        let men = men_sets(self.force.men).skip(self.start as usize / stride);
        for (men, same_men) in men.zip(all[..(self.end - self.start) as usize].chunks_mut(stride)) {
            for (kings, formation) in king_sets(self.force.kings).zip(same_men) {
                if men & kings == 0 {
                    *formation = Formation { men, kings };
                }
            }
        }
        all
    }
}

/// The positions of a slice with one side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tile {
    pub(super) mover: Band,
    pub(super) opponent: Band,
}

impl Tile {
    pub(super) fn words(self) -> usize {
        64 * self.mover.words() * self.opponent.words()
    }

    /// The number of indices.
    pub(super) fn len(self) -> u64 {
        64 * self.words() as u64
    }

    /// The same positions with the other side to move.
    pub(super) fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    pub(super) fn material(self) -> Material {
        Material::of([self.mover.force, self.opponent.force])
    }

    /// The position at `index`, with Black as the mover, if it is one.
    pub(super) fn position(self, index: u64) -> Option<Position> {
        let lanes = self.opponent.formations();
        let mover = *self.mover.formations().get((index / lanes.len() as u64) as usize)?;
        let position = mover.against(lanes[(index % lanes.len() as u64) as usize]);
        (position.piece_count() == self.material().pieces()).then_some(position)
    }

    /// Whether the files leave it out, and its results are found one ply later. That halves the
    /// tables of four against four, which are most of all. It is the side with more kings, or else
    /// the later band, that is left out: its moves only lead to tiles that are not.
    #[inline(always)]
    pub(super) fn is_derived(self) -> bool {
        let [own, other] = [self.mover, self.opponent].map(|it| (it.force.kings, it.number));
        self.material().forces().map(Force::pieces) == [4, 4] && own > other
    }

    /// Whether a file has this tile's mover as Black.
    #[inline(always)]
    fn is_first(self) -> bool {
        let material = self.material();
        material == material.stored()
            && (material != material.mirrored() || self.mover.number >= self.opponent.number)
    }

    pub(super) fn slice(self) -> Slice {
        Slice(if self.is_first() { self } else { self.passed() })
    }
}

/// What is solved at once and kept in one file, named by its tile with Black to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slice(pub(super) Tile);

impl Slice {
    /// The slices of a stored material, each before all that it leads to.
    pub(super) fn all(material: Material) -> Vec<Self> {
        let [black, white] = material.forces();
        let tiles = (0..black.band_count(white)).flat_map(|number| {
            let mover = black.band(white, number);
            let bands = 0..white.band_count(black);
            bands.map(move |number| Tile { mover, opponent: white.band(black, number) })
        });
        tiles.filter(|tile| tile.is_first()).map(Self).collect()
    }

    pub(super) fn material(self) -> Material {
        self.0.material()
    }

    /// Black moves in the first. A slice that is its own mirror has only one.
    pub(super) fn tiles(self) -> Vec<Tile> {
        if self.0 == self.0.passed() { vec![self.0] } else { vec![self.0, self.0.passed()] }
    }

    /// The numbers of Black's band and White's.
    pub(super) fn bands(self) -> [u32; 2] {
        [self.0.mover.number, self.0.opponent.number]
    }

    /// Whether its material has no other.
    pub(super) fn is_whole(self) -> bool {
        [self.0.mover, self.0.opponent].iter().all(|band| band.end - band.start == band.force.len())
    }

    /// Whether `other` has to be there before this can be solved.
    pub(super) fn needs(self, other: Self) -> bool {
        let (material, next) = (self.material(), other.material());
        let is_later = (0..2).all(|side| other.bands()[side] >= self.bands()[side]);
        self != other && if material == next { is_later } else { material.can_become(next) }
    }
}

/// Finds positions among the slices of one material.
pub(super) struct Slicing {
    /// The first band of Black and of White.
    bands: [Band; 2],
    lens: [u32; 2],
    white_bands: u32,
}

impl Slicing {
    pub(super) fn new(material: Material) -> Self {
        let [black, white] = material.forces();
        let bands = [black.band(white, 0), white.band(black, 0)];
        Self { bands, lens: [black.len(), white.len()], white_bands: white.band_count(black) }
    }

    /// The place of a position's slice in [`Slice::all`], of its tile there, and its index in that.
    #[inline(always)]
    pub(super) fn locate(&self, position: &Position) -> (usize, usize, u64) {
        let [mover, opponent] = Formation::both(position);
        let side = usize::from(mover.force() != self.bands[0].force);
        let (own, other) = (self.bands[side], self.bands[1 - side]);
        let (row, lane) = (own.force.rank(mover), other.force.rank(opponent));
        let bands = [row / own.end, lane / other.end];
        let width = other.end.min(self.lens[1 - side] - bands[1] * other.end).next_multiple_of(64);
        let index = u64::from(row % own.end) * u64::from(width) + u64::from(lane % other.end);
        if own.force == other.force {
            let (black, white) = (bands[0].max(bands[1]), bands[0].min(bands[1]));
            return (
                (black * (black + 1) / 2 + white) as usize,
                (bands[0] < bands[1]).into(),
                index,
            );
        }
        ((bands[side] * self.white_bands + bands[1 - side]) as usize, side, index)
    }
}
