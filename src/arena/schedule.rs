//! Who plays whom in each game, and which shard plays it.

use std::collections::HashMap;

use super::{Design, Manifest};
use crate::runtime::Shard;

/// One game of the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixture {
    /// Counted from 1. Games 1 and 2 are a pair, and so on.
    pub(super) number: u64,
    /// Counted from 0. Every pair of a round has the same opening.
    pub(super) round: u64,
    /// Which two engines meet, as an index into [`Schedule::pairings`].
    pub(super) pairing: usize,
    /// The engines that play the first side and the second.
    pub(super) engines: [usize; 2],
}

/// A longer match starts with the same games, so a match can be extended.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub(super) pairings: Vec<[usize; 2]>,
    /// When an engine is being rated a round is one pair, and this has its pairing once it is chosen.
    pub(super) chosen: Option<HashMap<u64, usize>>,
    games_each: u64,
    pub(super) shard: Shard,
}

impl Schedule {
    pub(super) fn new(Manifest { engines, design, games, shard, .. }: &Manifest) -> Self {
        let hosts = if *design == Design::RoundRobin { engines.len() } else { 1 };
        let pairings = (0..hosts).flat_map(|a| (a + 1..engines.len()).map(move |b| [a, b]));
        let chosen = matches!(design, Design::Rate(_)).then(HashMap::new);
        Self { pairings: pairings.collect(), chosen, games_each: (*games).into(), shard: *shard }
    }

    fn pairs_in_a_round(&self) -> u64 {
        if self.chosen.is_some() { 1 } else { self.pairings.len() as u64 }
    }

    /// Whether this shard plays the game with this number.
    pub(super) fn has(&self, number: u64) -> bool {
        let Some(index) = number.checked_sub(1) else { return false };
        let (pair, leg) = (index / 2, index % 2);
        pair % u64::from(self.shard.count) == u64::from(self.shard.index)
            && 2 * (pair / self.pairs_in_a_round()) + leg < self.games_each
    }

    /// The game with this number, if this shard plays it and its engines are known.
    pub(super) fn fixture(&self, number: u64) -> Option<Fixture> {
        let pair = self.has(number).then(|| (number - 1) / 2)?;
        let pairing = match &self.chosen {
            Some(chosen) => *chosen.get(&pair)?,
            None => (pair % self.pairs_in_a_round()) as usize,
        };
        let [a, b] = *self.pairings.get(pairing)?;
        let engines = if number % 2 == 1 { [a, b] } else { [b, a] };
        Some(Fixture { number, round: pair / self.pairs_in_a_round(), pairing, engines })
    }

    /// How many games this shard plays.
    pub(super) fn len(&self) -> u64 {
        let (index, count) = (u64::from(self.shard.index), u64::from(self.shard.count));
        let pairs = |rounds: u64| rounds * self.pairs_in_a_round();
        let ours = |rounds| pairs(rounds).saturating_sub(index).div_ceil(count);
        ours(self.games_each.div_ceil(2)) + ours(self.games_each / 2)
    }

    /// The numbers of this shard's games, in order.
    pub(super) fn numbers(self) -> impl Iterator<Item = u64> {
        let pairs = self.games_each.div_ceil(2) * self.pairs_in_a_round();
        (u64::from(self.shard.index)..pairs)
            .step_by(self.shard.count as usize)
            .flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
            .filter(move |&number| self.has(number))
    }
}
