//! Finds the positions that play can reach, and solves just those.
//!
//! No moves are stored: a predecessor is found by undoing a move and looking the result up.

use super::{Graph, KeySet, Objective, ValueTable, analyse};
use crate::runtime::{Budget, Stop};

/// A game whose positions are keys of one length.
pub(crate) trait Space: Send + Sync {
    /// The length of a key.
    fn words(&self) -> usize;

    /// No position has more moves than this, or more predecessors.
    fn most_moves(&self) -> usize;

    /// Appends the key after each legal move.
    fn successors(&self, key: &[u64], found: &mut Vec<u64>);

    /// Appends the key before each move that leads to `key`. A finished position may be listed as
    /// if it could move.
    fn predecessors(&self, key: &[u64], found: &mut Vec<u64>);
}

/// The positions reachable from one of them, and their values.
pub(crate) fn solve_reachable(
    space: &dyn Space,
    from: &[u64],
    budget: &Budget,
) -> Result<(KeySet, ValueTable), Stop> {
    let keys = explore(space, from, None, budget)?;
    let mut rest = *budget;
    rest.bytes = budget.bytes.saturating_sub(keys.bytes());
    rest.afford(keys.len as u64 * ValueTable::bytes_for_four(space.most_moves()) / 4)?;
    let table = analyse(&Explored { space, keys: &keys }, Objective::Win, &rest)?;
    Ok((keys, table))
}

/// The keys along a shortest path, end to end, from the one after `from` to `goal`.
pub(crate) fn shortest_path(
    space: &dyn Space,
    from: &[u64],
    goal: &[u64],
    budget: &Budget,
) -> Result<Option<Vec<u64>>, Stop> {
    let keys = explore(space, from, Some(goal), budget)?;
    let Some(mut number) = keys.number(goal) else { return Ok(None) };
    let (mut path, mut found) = (Vec::new(), Vec::new());
    while number != 0 {
        path.push(number);
        found.clear();
        space.predecessors(keys.key(number), &mut found);
        // The search was breadth-first, so the predecessor seen first is the nearest to the start.
        number = found.chunks(space.words()).filter_map(|key| keys.number(key)).min().unwrap_or(0);
    }
    Ok(Some(path.into_iter().rev().flat_map(|number| keys.key(number)).copied().collect()))
}

/// Numbers positions breadth-first, until there are no more or `goal` is among them.
fn explore(
    space: &dyn Space,
    from: &[u64],
    goal: Option<&[u64]>,
    budget: &Budget,
) -> Result<KeySet, Stop> {
    let mut keys = KeySet::new(space.words())?;
    keys.insert(from, budget)?;
    budget.control.begin(None);
    let (mut expanded, mut found) = (0, Vec::new());
    while expanded < keys.len && goal != Some(from) {
        budget.check()?;
        found.clear();
        let first = expanded;
        while expanded < keys.len.min(first + 256) && found.len() < 1 << 14 {
            space.successors(keys.key(expanded), &mut found);
            expanded += 1;
        }
        for key in found.chunks_exact(space.words()) {
            keys.insert(key, budget)?;
            if goal == Some(key) {
                return Ok(keys);
            }
        }
        budget.control.advance((expanded - first) as u64);
    }
    Ok(keys)
}

struct Explored<'a> {
    space: &'a dyn Space,
    keys: &'a KeySet,
}

impl Graph for Explored<'_> {
    fn positions(&self) -> usize {
        self.keys.len
    }

    fn most_moves(&self) -> usize {
        self.space.most_moves()
    }

    fn count_moves(&self, first: usize, counts: &mut [u32]) {
        let mut found = Vec::new();
        for (number, count) in (first..).zip(counts) {
            found.clear();
            self.space.successors(self.keys.key(number), &mut found);
            *count = (found.len() / self.space.words()) as u32;
        }
    }

    fn predecessors(&self, positions: &[usize], found: &mut [usize]) -> usize {
        let mut keys = Vec::new();
        for &number in positions {
            self.space.predecessors(self.keys.key(number), &mut keys);
        }
        let numbers = keys.chunks_exact(self.space.words()).filter_map(|key| self.keys.number(key));
        numbers.zip(found).map(|(number, slot)| *slot = number).count()
    }
}
