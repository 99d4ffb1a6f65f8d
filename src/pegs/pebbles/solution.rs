//! A solved pebble game.

use std::fmt;

use super::{Jump, PebblePosition, Pebbles};
use crate::pegs::{Error, Move, SolveOptions, Value};
use crate::retrograde::{self, KeySet, Space, ValueTable, ones, solve_reachable};
use crate::runtime::Control;

/// The exact values of the positions that can be reached from one position of a pebble game.
pub struct PebbleSolution {
    game: Pebbles,
    board: Subgame,
    keys: KeySet,
    table: ValueTable,
}

impl PebbleSolution {
    /// Solves every position that can be reached from `from`, whatever solver `options` names.
    pub fn solve(
        game: &Pebbles,
        from: &PebblePosition,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Self, Error> {
        let board = Subgame::new(game, from);
        let key = board.pack(from).filter(|_| from.nodes.iter().all(|&node| node < game.nodes));
        let key = key.ok_or(Error::ForeignPosition)?;
        let (keys, table) = solve_reachable(&board, &key, &options.budget(control))?;
        Ok(Self { game: game.clone(), board, keys, table })
    }

    /// The value of a position, if the solution covers it.
    pub fn value(&self, position: &PebblePosition) -> Option<Value> {
        self.keys.number(&self.board.pack(position)?).map(|number| self.table.value(number))
    }

    /// Best play to the end. A drawn line ends when a position comes back, or after 200 plies.
    pub fn line(&self, position: &PebblePosition) -> Vec<Move> {
        retrograde::line(&self.game, position, usize::MAX, |position| self.value(position))
    }

    /// The number of positions covered.
    pub fn states(&self) -> u64 {
        self.table.len() as u64
    }
}

impl fmt::Debug for PebbleSolution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("PebbleSolution").field("states", &self.states()).finish_non_exhaustive()
    }
}

/// The game on just the nodes that can matter, with a bit of the key for each.
struct Subgame {
    /// The node of each bit, in rising order.
    nodes: Vec<usize>,
    target: usize,
    rules: usize,
    /// The rules, filed under the bit whose pebble they move.
    forward: Vec<Vec<Jump>>,
    backward: Vec<Vec<Jump>>,
}

impl Subgame {
    fn new(game: &Pebbles, from: &PebblePosition) -> Self {
        let named = game.rules.iter().flat_map(|jump| [jump.from, jump.over, jump.to]);
        let mut nodes: Vec<_> = named.chain(from.nodes.clone()).chain([game.target]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let bit = |node| nodes.partition_point(|&other| other < node);
        let (mut forward, mut backward) = (vec![vec![]; nodes.len()], vec![vec![]; nodes.len()]);
        for jump in &game.rules {
            let (from, over, to) = (bit(jump.from), bit(jump.over), bit(jump.to));
            forward[from].push(Jump { from, over, to });
            backward[to].push(Jump { from: to, over, to: from });
        }
        Self { target: bit(game.target), rules: game.rules.len(), nodes, forward, backward }
    }

    fn pack(&self, position: &PebblePosition) -> Option<Vec<u64>> {
        let mut key = vec![0; self.words()];
        for node in &position.nodes {
            flip(&mut key, self.nodes.binary_search(node).ok()?);
        }
        Some(key)
    }
}

fn holds(key: &[u64], bit: usize) -> bool {
    key[bit / 64] >> (bit % 64) & 1 == 1
}

fn flip(key: &mut [u64], bit: usize) {
    key[bit / 64] ^= 1 << (bit % 64);
}

fn apply(rules: &[Vec<Jump>], key: &[u64], found: &mut Vec<u64>) {
    for (rules, &pebbles) in rules.chunks(64).zip(key) {
        for jump in ones(pebbles).flat_map(|bit| &rules[bit]) {
            if holds(key, jump.over) && !holds(key, jump.to) {
                let start = found.len();
                found.extend_from_slice(key);
                flip(&mut found[start..], jump.from);
                flip(&mut found[start..], jump.to);
            }
        }
    }
}

impl Space for Subgame {
    fn words(&self) -> usize {
        self.nodes.len().div_ceil(64)
    }

    fn most_moves(&self) -> usize {
        self.rules
    }

    fn successors(&self, key: &[u64], found: &mut Vec<u64>) {
        if !holds(key, self.target) {
            apply(&self.forward, key, found);
        }
    }

    fn predecessors(&self, key: &[u64], found: &mut Vec<u64>) {
        apply(&self.backward, key, found);
    }
}
