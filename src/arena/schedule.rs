//! Who plays whom in each game, and which shard plays it.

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

/// A round robin. A longer match starts with the same games, so a match can be extended.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub(super) pairings: Vec<[usize; 2]>,
    games_each: u64,
    shard: Shard,
}

impl Schedule {
    pub(super) fn new(engines: usize, games_each: u32, shard: Shard) -> Self {
        let pairings = (0..engines).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        Self { pairings, games_each: games_each.into(), shard }
    }

    /// The game with this number, if this shard plays it.
    pub(super) fn fixture(&self, number: u64) -> Option<Fixture> {
        let index = number.checked_sub(1)?;
        let (pair, leg, pairings) = (index / 2, index % 2, self.pairings.len() as u64);
        let (round, pairing) = (pair.checked_div(pairings)?, (pair % pairings) as usize);
        let [a, b] = self.pairings[pairing];
        let ours = pair % u64::from(self.shard.count) == u64::from(self.shard.index);
        let engines = if leg == 0 { [a, b] } else { [b, a] };
        let fixture = Fixture { number, round, pairing, engines };
        (ours && 2 * round + leg < self.games_each).then_some(fixture)
    }

    /// How many games this shard plays.
    pub(super) fn len(&self) -> u64 {
        let (index, count) = (u64::from(self.shard.index), u64::from(self.shard.count));
        let pairs = |rounds: u64| rounds * self.pairings.len() as u64;
        let ours = |rounds| pairs(rounds).saturating_sub(index).div_ceil(count);
        ours(self.games_each.div_ceil(2)) + ours(self.games_each / 2)
    }

    /// This shard's games, in order.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        let pairs = self.games_each.div_ceil(2) * self.pairings.len() as u64;
        (u64::from(self.shard.index)..pairs)
            .step_by(self.shard.count as usize)
            .flat_map(|pair| [2 * pair + 1, 2 * pair + 2])
            .filter_map(|number| self.fixture(number))
    }
}
