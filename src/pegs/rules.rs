//! The rules of the k-peg game.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::Magnitude;
use super::piles::Piles;
use super::rule::Rule;
use crate::game::{Game, Outcome, Side};

/// A k-peg game: its disks, its rules and where it starts. Clones share the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pegs {
    pub(super) disks: u64,
    pub(super) rules: Arc<[Rule]>,
    pub(super) start: Counts,
}

/// The disks on each peg.
pub(super) type Counts = SmallVec<[u64; 12]>;

pub(super) fn all_on_peg(peg: usize, pegs: usize, disks: u64) -> Counts {
    let mut counts = smallvec![0; pegs];
    counts[peg] = disks;
    counts
}

/// The disks on each peg, and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) counts: Counts,
    pub(super) side: Side,
}

impl Position {
    /// The disks on each peg, from the first peg to the last.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.side
    }

    /// The same disks with the other side to move.
    pub fn passed(&self) -> Self {
        Self { side: self.side.opponent(), ..self.clone() }
    }

    pub(super) fn piles(&self) -> Piles {
        self.counts.iter().copied().enumerate().filter(|&(_, count)| count > 0).collect()
    }
}

/// A rule, which is written as its number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(super) u32);

impl Move {
    /// Its place among the game's rules, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Pegs {
    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.start.len()
    }

    /// The number of disks.
    pub fn disks(&self) -> u64 {
        self.disks
    }

    /// The position in which play begins.
    pub fn start(&self) -> Position {
        Position { counts: self.start.clone(), side: Side::First }
    }

    /// What each rule adds to each peg.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = Vec<i64>> {
        self.rules.iter().map(|rule| {
            let mut entries = vec![0; self.pegs()];
            rule.changes().iter().for_each(|&(peg, by)| entries[peg] = by);
            entries
        })
    }

    /// The number of ways to put the disks on the pegs.
    pub fn positions(&self) -> Magnitude {
        Magnitude::arrangements(self.disks, self.pegs())
    }

    /// The rules that decide values: once each, and none that takes more disks than there are.
    pub(super) fn distinct_rules(&self) -> Vec<Rule> {
        let taken = |rule: &Rule| rule.takes().map(|(_, count)| u128::from(count)).sum::<u128>();
        let usable = self.rules.iter().filter(|rule| taken(rule) <= self.disks.into());
        let mut rules: Vec<_> = usable.cloned().collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// Whether `position` has this game's pegs, so that a rule can be tried on it.
    pub(super) fn fits(&self, position: &Position) -> bool {
        position.counts.len() == self.pegs()
    }

    /// Whether `position` has this game's pegs and disks.
    pub(crate) fn owns(&self, position: &Position) -> bool {
        self.fits(position) && position.counts.iter().sum::<u64>() == self.disks
    }

    pub(super) fn goal(&self) -> Position {
        Position { counts: all_on_peg(self.pegs() - 1, self.pegs(), self.disks), side: Side::First }
    }

    pub(super) fn is_goal(&self, position: &Position) -> bool {
        position.counts.last() == Some(&self.disks)
    }
}

impl Game for Pegs {
    type Position = Position;
    type Move = Move;

    fn side_to_move(&self, position: &Position) -> Side {
        position.side
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        let can_move = self.fits(position) && !self.is_goal(position);
        let rules = if can_move { &self.rules[..] } else { &[] };
        let legal = (0..).zip(rules).filter(|(_, rule)| rule.shortage(&position.counts).is_none());
        legal.map(|(index, _)| Move(index))
    }

    fn play(&self, position: &Position, mv: &Move) -> Position {
        let rule = self.rules.get(mv.index()).filter(|_| self.fits(position));
        let Some(rule) = rule.filter(|rule| rule.shortage(&position.counts).is_none()) else {
            return position.clone();
        };
        let mut counts = position.counts.clone();
        for &(peg, by) in rule.changes() {
            counts[peg] = counts[peg].wrapping_add_signed(by);
        }
        Position { counts, side: position.side.opponent() }
    }

    fn key(&self, position: &Position) -> u64 {
        ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one(position)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.moves(position).next().is_none().then_some(Outcome::Win(position.side.opponent()))
    }
}
