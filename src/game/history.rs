//! The positions of a game so far, and the draws that depend on them.

use smallvec::SmallVec;

use super::{Game, Outcome};
use crate::runtime::hash::Memo;

/// A position, with those that led to it. A move costs the same however long the game is.
#[derive(Debug)]
pub struct History<G: Game> {
    earlier: Vec<G::Position>,
    current: G::Position,
    index: PlaceIndex,
}

/// Places in [`History::earlier`].
#[derive(Clone, Debug, Default)]
struct PlaceIndex {
    /// These two are empty where a rule keeps runs of reversible moves short enough to scan.
    by_key: Memo<u64, SmallVec<[usize; 2]>>,
    second_visits: Vec<usize>,
    after_irreversible_moves: Vec<usize>,
}

impl<G: Game> Clone for History<G> {
    fn clone(&self) -> Self {
        let (earlier, current) = (self.earlier.clone(), self.current.clone());
        Self { earlier, current, index: self.index.clone() }
    }
}

impl<G: Game> History<G> {
    /// A game that begins at `start`.
    pub fn new(start: G::Position) -> Self {
        Self { earlier: Vec::new(), current: start, index: PlaceIndex::default() }
    }

    /// Begins again at `start`, in the memory that it has.
    pub(crate) fn restart(&mut self, start: G::Position) {
        self.current = start;
        self.earlier.clear();
        self.index.by_key.clear();
        self.index.second_visits.clear();
        self.index.after_irreversible_moves.clear();
    }

    /// The position now.
    pub fn position(&self) -> &G::Position {
        &self.current
    }

    /// The position after so many plies, if the game has got that far.
    pub fn position_at(&self, ply: usize) -> Option<&G::Position> {
        self.earlier.get(ply).or((ply == self.earlier.len()).then_some(&self.current))
    }

    /// The positions since the last irreversible move, oldest first, without the current one.
    pub(crate) fn earlier(&self) -> &[G::Position] {
        &self.earlier[*self.index.after_irreversible_moves.last().unwrap_or(&0)..]
    }

    /// Plays a legal move. Play may go on past a draw, as it does in old records.
    pub fn play(&mut self, game: &G, mv: &G::Move) {
        let ply = self.earlier.len();
        if game.is_irreversible(&self.current, mv) {
            self.index.after_irreversible_moves.push(ply + 1);
        }
        if G::REVERSIBLE_PLY_LIMIT.is_none() {
            if self.visits(game, &self.current) == 1 {
                self.index.second_visits.push(ply);
            }
            self.index.by_key.entry(game.key(&self.current)).or_default().push(ply);
        }
        let next = game.play(&self.current, mv);
        self.earlier.push(std::mem::replace(&mut self.current, next));
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self, game: &G) {
        let Some(before) = self.earlier.pop() else { return };
        let (index, ply) = (&mut self.index, self.earlier.len());
        index.by_key.get_mut(&game.key(&before)).and_then(SmallVec::pop);
        index.second_visits.pop_if(|&mut at| at == ply);
        index.after_irreversible_moves.pop_if(|&mut at| at > ply);
        self.current = before;
    }

    /// The result, if the position is final, has occurred three times, or ends a run of
    /// [`Game::REVERSIBLE_PLY_LIMIT`] plies.
    pub fn outcome(&self, game: &G) -> Option<Outcome> {
        game.outcome(&self.current).or_else(|| {
            let stalled =
                G::REVERSIBLE_PLY_LIMIT.is_some_and(|limit| self.earlier().len() >= limit as usize);
            (stalled || self.is_seen_twice(game, &self.current)).then_some(Outcome::Draw)
        })
    }

    /// Whether the game stood there twice before this ply, so that to be there now is a draw.
    pub(crate) fn is_seen_twice(&self, game: &G, position: &G::Position) -> bool {
        self.visits(game, position) == 2
    }

    /// Every position of which that is true.
    pub(crate) fn seen_twice(&self) -> impl Iterator<Item = &G::Position> {
        const { assert!(G::REVERSIBLE_PLY_LIMIT.is_none()) };
        self.index.second_visits.iter().map(|&ply| &self.earlier[ply])
    }

    /// Counted only as far as 2, and no further back than a run that is drawn anyway.
    fn visits(&self, game: &G, position: &G::Position) -> usize {
        if let Some(limit) = G::REVERSIBLE_PLY_LIMIT {
            let run = self.earlier().iter().rev().take(limit as usize);
            return run.filter(|&it| it == position).take(2).count();
        }
        let alike = self.index.by_key.get(&game.key(position)).into_iter().flatten();
        alike.filter(|&&ply| self.earlier[ply] == *position).take(2).count()
    }
}
