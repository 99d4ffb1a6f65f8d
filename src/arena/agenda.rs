//! Which games of a match are to be played next.

use super::standings::FEWEST_REPEATS_TO_GIVE_UP;
use super::{Design, Placement, Standings};
use crate::runtime::Shard;

/// A rating is played in batches, each a pair more than this part of all before it.
const BATCH_DIVISOR: usize = 6;

impl Standings {
    /// The first game that is still to be played.
    pub(super) fn first_missing(&self) -> Option<u64> {
        match &self.manifest.design {
            Design::Rate(placement) => Some(self.next_batch(placement)?[0].0),
            _ if self.is_test_over => None,
            _ => self.schedule.clone().numbers().find(|game| !self.results.contains_key(game)),
        }
    }

    /// The games that can be played now, in order. When they are over there may be more.
    pub(super) fn agenda(&mut self) -> Box<dyn Iterator<Item = u64>> {
        let Design::Rate(placement) = &self.manifest.design else {
            return Box::new(self.schedule.clone().numbers());
        };
        let batch = self.next_batch(placement).unwrap_or_default();
        for &(game, rung) in &batch {
            self.schedule.chosen.get_or_insert_default().entry((game - 1) / 2).or_insert(rung);
        }
        Box::new(batch.into_iter().map(|(game, _)| game))
    }

    /// The games that a rating lacks from its next batch, each with its opponent. A batch depends
    /// only on those before it, so neither concurrency nor an interruption changes the games.
    fn next_batch(&self, placement: &Placement) -> Option<Vec<(u64, usize)>> {
        let searches =
            (0..placement.searches).map(|index| Shard { index, count: placement.searches });
        let mut searches = searches.filter(|it| [Shard::WHOLE, *it].contains(&self.manifest.shard));
        searches.find_map(|shard| {
            let mut so_far = Self::new(super::Manifest { shard, ..self.manifest.clone() });
            let mut games = so_far.schedule.clone().numbers();
            let batch = loop {
                let size = 2 * (1 + so_far.results.len() / 2 / BATCH_DIVISOR);
                let batch = Vec::from_iter(games.by_ref().take(size));
                if batch.is_empty() || !batch.iter().all(|game| self.results.contains_key(game)) {
                    break batch;
                }
                batch.iter().try_for_each(|game| so_far.add(self.results[game].clone())).ok()?;
            };
            let score = so_far.engines()[0].score;
            let only_repeats = score.repeats >= FEWEST_REPEATS_TO_GIVE_UP.max(score.games() / 2);
            if batch.is_empty() || only_repeats || placement.is_found(&so_far.pairings) {
                return None;
            }
            let opponent = placement.opponents(&so_far.pairings);
            let missing = batch.into_iter().filter(|game| !self.results.contains_key(game));
            Some(missing.map(|game| (game, opponent((game - 1) / 2))).collect())
        })
    }
}
