//! Keys with a field for each occupied peg, for a few disks on many pegs.

use super::{KeyFields, bits_for};
use crate::pegs::Pegs;
use crate::pegs::piles::{Pile, Piles, RuleIndex};
use crate::pegs::rule::Rule;
use crate::retrograde::Space;

pub(in crate::pegs) struct ByPile {
    fields: KeyFields,
    words: usize,
    /// A field is the peg, above this many bits for its count.
    count_bits: usize,
    goal: Pile,
    rules: usize,
    forward: RuleIndex,
    backward: RuleIndex,
}

impl ByPile {
    /// Returns `None` if every peg can be occupied at once.
    pub(super) fn fields(game: &Pegs) -> Option<KeyFields> {
        let (pegs, disks) = (game.pegs() as u64, game.disks);
        (disks < pegs).then(|| KeyFields::new(disks as usize, bits_for(pegs - 1) + bits_for(disks)))
    }

    pub(super) fn new(game: &Pegs, fields: KeyFields) -> Self {
        let rules = game.distinct_rules();
        Self {
            fields,
            words: fields.words(),
            count_bits: bits_for(game.disks),
            goal: (game.pegs() - 1, game.disks),
            rules: rules.len(),
            forward: RuleIndex::new(game.pegs(), &rules),
            backward: RuleIndex::new(game.pegs(), &Rule::reverse_all(&rules)),
        }
    }

    pub(super) fn pack(&self, piles: &[Pile], key: &mut [u64]) {
        let field = |&(peg, count): &Pile| (peg as u64) << self.count_bits | count;
        self.fields.pack(piles.iter().map(field), key);
    }

    pub(super) fn unpack(&self, key: &[u64]) -> Piles {
        let pile =
            |field| ((field >> self.count_bits) as usize, field & ((1 << self.count_bits) - 1));
        self.fields.unpack(key).take_while(|&field| field != 0).map(pile).collect()
    }

    fn apply(&self, rules: &RuleIndex, piles: &[Pile], found: &mut Vec<u64>) {
        rules.each_move(piles, |next| {
            let start = found.len();
            found.resize(start + self.words, 0);
            self.pack(next, &mut found[start..]);
        });
    }
}

impl Space for ByPile {
    fn words(&self) -> usize {
        self.words
    }

    fn most_moves(&self) -> usize {
        self.rules
    }

    fn successors(&self, key: &[u64], found: &mut Vec<u64>) {
        let piles = self.unpack(key);
        if piles[..] != [self.goal] {
            self.apply(&self.forward, &piles, found);
        }
    }

    fn predecessors(&self, key: &[u64], found: &mut Vec<u64>) {
        self.apply(&self.backward, &self.unpack(key), found);
    }
}
