//! Positions packed into keys, for the solver over those that play can reach.

mod by_peg;
mod by_pile;

use smallvec::{SmallVec, smallvec};

use super::piles::Piles;
use super::{Magnitude, Pegs, Position};
use crate::retrograde::Space;
use by_peg::ByPeg;
use by_pile::ByPile;

/// The layout of a key. Saved tables hold keys, so a game's layout must never change.
pub(super) enum Packing {
    ByPeg(ByPeg),
    ByPile(ByPile),
}

impl Packing {
    pub(super) fn new(game: &Pegs) -> Self {
        match ByPile::fields(game) {
            Some(fields) if fields.words() < ByPeg::fields(game).words() => {
                Self::ByPile(ByPile::new(game, fields))
            }
            _ => Self::ByPeg(ByPeg::new(game)),
        }
    }

    pub(super) fn words_for(game: &Pegs) -> usize {
        ByPile::fields(game).map_or(usize::MAX, KeyFields::words).min(ByPeg::fields(game).words())
    }

    pub(super) fn space(&self) -> &dyn Space {
        match self {
            Self::ByPeg(space) => space,
            Self::ByPile(space) => space,
        }
    }

    pub(super) fn pack(&self, position: &Position) -> SmallVec<[u64; 4]> {
        let mut key = smallvec![0; self.space().words()];
        match self {
            Self::ByPeg(layout) => layout.fields.pack(position.counts.iter().copied(), &mut key),
            Self::ByPile(layout) => layout.pack(&position.piles(), &mut key),
        }
        key
    }

    pub(super) fn unpack(&self, key: &[u64]) -> Piles {
        match self {
            Self::ByPeg(layout) => {
                (0..).zip(layout.fields.unpack(key)).filter(|pile| pile.1 > 0).collect()
            }
            Self::ByPile(layout) => layout.unpack(key),
        }
    }

    /// Whether a key from outside is a position of `game`.
    pub(super) fn is_position(&self, game: &Pegs, key: &[u64]) -> bool {
        let piles = self.unpack(key);
        piles.is_sorted_by(|left, right| left.0 < right.0)
            && piles.iter().all(|&(peg, _)| peg < game.pegs())
            && piles.iter().map(|&(_, count)| u128::from(count)).sum::<u128>() == game.disks.into()
    }
}

/// Equal fields of a key, from the low bits of its first word up. None straddles two words.
#[derive(Clone, Copy)]
struct KeyFields {
    count: usize,
    bits: usize,
    per_word: usize,
}

impl KeyFields {
    fn new(count: usize, bits: usize) -> Self {
        Self { count, bits, per_word: 64 / bits }
    }

    fn words(self) -> usize {
        self.count.div_ceil(self.per_word)
    }

    /// `key` must hold zeroes.
    #[inline(always)]
    fn pack(self, mut values: impl Iterator<Item = u64>, key: &mut [u64]) {
        for word in key {
            for (field, value) in (0..self.per_word).zip(&mut values) {
                *word |= value << (field * self.bits);
            }
        }
    }

    #[inline(always)]
    fn unpack(self, key: &[u64]) -> impl Iterator<Item = u64> {
        let mask = u64::MAX >> (64 - self.bits);
        let fields =
            move |&word: &u64| (0..self.per_word).map(move |at| word >> (at * self.bits) & mask);
        key.iter().flat_map(fields).take(self.count)
    }
}

/// The bits that it takes to write `most`, which is not zero.
fn bits_for(most: u64) -> usize {
    most.ilog2() as usize + 1
}

/// A lower bound on the positions that can be reached, which costs no search.
///
/// Rules that move a single disk can spread the tallest pile in every way over the pegs they link.
pub(super) fn at_least(game: &Pegs, from: &Position) -> Magnitude {
    let mut links = vec![Vec::new(); game.pegs()];
    for rule in game.rules.iter() {
        if let [(source, -1), (target, 1)] | [(target, 1), (source, -1)] = *rule.changes() {
            links[source].push(target);
        }
    }
    // Filling the last peg ends the game, so no path may lead on through it.
    links[game.pegs() - 1].clear();
    let (peg, disks) = from.piles().into_iter().max_by_key(|&(_, count)| count).unwrap_or_default();
    let (mut linked, mut waiting) = (bitvec::bitvec![0; game.pegs()], vec![peg]);
    while let Some(peg) = waiting.pop() {
        linked.set(peg, true);
        waiting.append(&mut links[peg]);
    }
    Magnitude::arrangements(disks, linked.count_ones())
}
