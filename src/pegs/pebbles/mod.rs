//! The k-pebble game of Kasai, Adachi and Iwata.

mod reduction;
mod solution;
mod text;

pub use solution::PebbleSolution;

use smallvec::SmallVec;

use super::Move;
use crate::game::{Game, Outcome, Side};

/// A k-pebble game: its nodes, its rules and where its pebbles start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pebbles {
    nodes: usize,
    /// Nodes count from 0 here, and from 1 in text.
    start: Vec<usize>,
    target: usize,
    rules: Vec<Jump>,
}

/// Moves the pebble on `from` to `to`, if `over` has a pebble and `to` has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Jump {
    from: usize,
    over: usize,
    to: usize,
}

/// The nodes that hold a pebble, and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PebblePosition {
    /// In rising order.
    nodes: SmallVec<[usize; 8]>,
    side: Side,
}

impl PebblePosition {
    fn new(nodes: &[usize], side: Side) -> Self {
        let mut nodes = SmallVec::from_slice(nodes);
        nodes.sort_unstable();
        Self { nodes, side }
    }

    fn holds(&self, node: usize) -> bool {
        self.nodes.binary_search(&node).is_ok()
    }

    /// The first node that forbids `jump`.
    fn obstacle(&self, jump: Jump) -> Option<usize> {
        let needs = [(jump.from, true), (jump.over, true), (jump.to, false)];
        needs.into_iter().find(|&(node, held)| self.holds(node) != held).map(|(node, _)| node)
    }
}

impl Pebbles {
    /// The position in which play begins.
    pub fn start(&self) -> PebblePosition {
        PebblePosition::new(&self.start, Side::First)
    }
}

impl Game for Pebbles {
    type Position = PebblePosition;
    type Move = Move;

    fn side_to_move(&self, position: &PebblePosition) -> Side {
        position.side
    }

    fn moves(&self, position: &PebblePosition) -> impl Iterator<Item = Move> {
        let rules = if position.holds(self.target) { &[] } else { &self.rules[..] };
        let legal = (0..).zip(rules).filter(|&(_, &jump)| position.obstacle(jump).is_none());
        legal.map(|(index, _)| Move(index))
    }

    fn play(&self, position: &PebblePosition, mv: &Move) -> PebblePosition {
        let jump = self.rules.get(mv.index()).filter(|&&jump| position.obstacle(jump).is_none());
        let Some(&Jump { from, to, .. }) = jump else { return position.clone() };
        let mut nodes = position.nodes.clone();
        nodes.iter_mut().filter(|node| **node == from).for_each(|node| *node = to);
        PebblePosition::new(&nodes, position.side.opponent())
    }

    fn key(&self, position: &PebblePosition) -> u64 {
        ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one(position)
    }

    fn outcome(&self, position: &PebblePosition) -> Option<Outcome> {
        self.moves(position).next().is_none().then_some(Outcome::Win(position.side.opponent()))
    }
}
