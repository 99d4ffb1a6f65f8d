//! Ranks sets of squares, and numbers the positions of one material for its distances.
//!
//! Each kind of piece is a set of squares, ranked by the combinatorial number system. The ranks
//! are the digits of the index. Two kinds may overlap: such an index is no position, which costs
//! a compressed file next to nothing and spares every probe the work of closing the gaps.

use super::material::{MAX_PIECES, Material, Pieces};
use crate::checkers::square::set_of;

/// The squares on which a man of one colour can stand.
const MAN_SQUARES: u32 = 28;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
const CHOOSE: [[u32; 33]; MAX_PIECES as usize + 1] = {
    let mut table = [[0; 33]; MAX_PIECES as usize + 1];
    table[0] = [1; 33];
    let mut cell = 33;
    while cell < 33 * table.len() {
        let (k, n) = (cell / 33, cell % 33);
        if n > 0 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
        }
        cell += 1;
    }
    table
};

/// What the `k`th lowest piece of a set adds to its rank, by its bit, when `skipped` squares at
/// the start of the board are not in use.
const fn terms(skipped: usize) -> [[u32; 64]; MAX_PIECES as usize] {
    let mut table = [[0; 64]; MAX_PIECES as usize];
    let mut cell = 0;
    while cell < 32 * table.len() {
        let (k, square) = (cell / 32, cell % 32);
        table[k][square + square / 8] = CHOOSE[k + 1][square.saturating_sub(skipped)];
        cell += 1;
    }
    table
}

static TERMS: [[[u32; 64]; MAX_PIECES as usize]; 2] = [terms(0), terms(4)];

#[inline(always)]
fn rank_by(terms: &[[u32; 64]; MAX_PIECES as usize], mut set: u64) -> u64 {
    let (mut rank, mut k) = (0, 0);
    while set != 0 {
        rank += terms[k % MAX_PIECES as usize][set.trailing_zeros() as usize % 64];
        (set, k) = (set & (set - 1), k + 1);
    }
    rank.into()
}

/// The place of a set of kings among [`king_sets`].
#[inline(always)]
pub(super) fn king_rank(kings: u64) -> u64 {
    rank_by(&TERMS[0], kings)
}

/// The place of a set of Black's men among [`men_sets`].
#[inline(always)]
pub(super) fn men_rank(men: u64) -> u64 {
    // Their squares are the first of the kings'.
    king_rank(men)
}

/// How many [`men_sets`] there are.
pub(super) fn men_set_count(men: u32) -> u64 {
    CHOOSE[men as usize][MAN_SQUARES as usize].into()
}

/// Every set of so many of Black's men, in the order of their ranks.
pub(super) fn men_sets(men: u32) -> impl Iterator<Item = u64> {
    subsets(men, MAN_SQUARES).map(set_of)
}

/// How many [`king_sets`] there are.
#[inline(always)]
pub(super) fn king_set_count(kings: u32) -> u64 {
    CHOOSE[kings as usize][32].into()
}

/// Every set of so many kings, in the order of their ranks.
pub(super) fn king_sets(kings: u32) -> impl Iterator<Item = u64> + Clone {
    subsets(kings, 32).map(set_of)
}

fn subsets(size: u32, squares: u32) -> impl Iterator<Item = u32> + Clone {
    // Gosper's hack gives the next greater number with as many bits.
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (carried ^ set) >> 2 >> set.trailing_zeros())
    };
    let sets = std::iter::successors(Some((1 << size) - 1), next);
    sets.take(CHOOSE[size as usize][squares as usize] as usize).map(|set| set as u32)
}

/// The digits of one material's index: Black's men, White's men, White's kings, Black's kings.
/// Results of format version 1 are in this order too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Index {
    pub(super) material: Material,
    men_sets: [u64; 2],
    king_sets: [u64; 2],
}

impl Index {
    pub(super) fn new(material: Material) -> Self {
        let men_sets = material.men.map(men_set_count);
        Self { material, men_sets, king_sets: material.kings.map(king_set_count) }
    }

    /// The number of indices for one side to move.
    pub(super) fn len(&self) -> u64 {
        self.placement_count() * self.per_placement()
    }

    pub(super) fn placement_count(&self) -> u64 {
        self.men_sets[0] * self.men_sets[1]
    }

    /// The number of indices that share one placement of the men.
    pub(super) fn per_placement(&self) -> u64 {
        self.king_sets[0] * self.king_sets[1]
    }

    /// The placements of the men in the order of their numbers, those that overlap included.
    pub(super) fn placements(&self) -> impl Iterator<Item = [u64; 2]> + use<> {
        let [black, white] = self.material.men.map(|men| subsets(men, MAN_SQUARES));
        black.flat_map(move |black| white.clone().map(move |white| [black, white << 4].map(set_of)))
    }

    #[inline(always)]
    pub(super) fn placement(&self, men: [u64; 2]) -> u64 {
        men_rank(men[0]) * self.men_sets[1] + rank_by(&TERMS[1], men[1])
    }

    #[inline(always)]
    pub(super) fn of(&self, pieces: Pieces) -> u64 {
        let kings = king_rank(pieces.kings[1]) * self.king_sets[0] + king_rank(pieces.kings[0]);
        self.placement(pieces.men) * self.per_placement() + kings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_highest_squares_have_the_last_index_through_eight_pieces() {
        let highest =
            |count: u32, below: u32| set_of((((1_u64 << count) - 1) << (below - count)) as u32);
        let mut longest = 0;
        for material in Material::through(MAX_PIECES) {
            let men = [highest(material.men[0], 28), highest(material.men[1], 32)];
            let pieces = Pieces { men, kings: material.kings.map(|kings| highest(kings, 32)) };
            let index = Index::new(material);
            assert_eq!(index.of(pieces), index.len() - 1, "{material}");
            longest = longest.max(index.len());
        }
        assert_eq!(longest, 378 * 378 * 496 * 496);
    }
}
