//! Ranks legs by their part in recent dead ends (the VSIDS rule of SAT solvers).

use super::network::LegId;

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.97;
const RESCALE_ABOVE: f64 = 1e100;

/// A binary heap whose entries can rise in place.
pub(super) struct Activity {
    scores: Vec<f64>,
    increment: f64,
    heap: Vec<LegId>,
    positions: Vec<u32>,
}

impl Activity {
    pub(super) fn new(legs: usize) -> Self {
        let (scores, positions) = (vec![0.0; legs], vec![ABSENT; legs]);
        Self { scores, increment: 1.0, heap: Vec::new(), positions }
    }

    pub(super) fn score(&self, leg: LegId) -> f64 {
        self.scores[leg as usize]
    }

    pub(super) fn bump(&mut self, leg: LegId) {
        self.scores[leg as usize] += self.increment;
        match self.positions[leg as usize] {
            ABSENT => {}
            position => self.rise(position as usize, leg),
        }
    }

    /// Makes later bumps count for more.
    pub(super) fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_ABOVE {
            // A score that fell to 0 would keep its leg out of the queue for good.
            let scores = self.scores.iter_mut().filter(|score| **score > 0.0);
            scores.for_each(|score| *score = (*score / RESCALE_ABOVE).max(f64::MIN_POSITIVE));
            self.increment /= RESCALE_ABOVE;
        }
    }

    /// Queues `leg`, unless it has played no part in a dead end.
    pub(super) fn offer(&mut self, leg: LegId) {
        if self.scores[leg as usize] > 0.0 && self.positions[leg as usize] == ABSENT {
            self.heap.push(leg);
            self.rise(self.heap.len() - 1, leg);
        }
    }

    pub(super) fn pop(&mut self) -> Option<LegId> {
        let last = self.heap.pop()?;
        let best = self.heap.first().copied().unwrap_or(last);
        if best != last {
            self.sink(last);
        }
        self.positions[best as usize] = ABSENT;
        Some(best)
    }

    fn score_at(&self, position: usize) -> f64 {
        self.heap.get(position).map_or(-1.0, |&leg| self.scores[leg as usize])
    }

    fn put(&mut self, position: usize, leg: LegId) {
        self.heap[position] = leg;
        self.positions[leg as usize] = position as u32;
    }

    fn rise(&mut self, mut position: usize, leg: LegId) {
        while position > 0 && self.score_at((position - 1) / 2) < self.scores[leg as usize] {
            self.put(position, self.heap[(position - 1) / 2]);
            position = (position - 1) / 2;
        }
        self.put(position, leg);
    }

    /// Puts `leg` in place of the top entry.
    fn sink(&mut self, leg: LegId) {
        let mut position = 0;
        loop {
            let left = 2 * position + 1;
            let child = left + usize::from(self.score_at(left + 1) > self.score_at(left));
            if self.score_at(child) <= self.scores[leg as usize] {
                return self.put(position, leg);
            }
            self.put(position, self.heap[child]);
            position = child;
        }
    }
}
