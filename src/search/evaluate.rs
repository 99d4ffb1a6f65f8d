//! How a game from outside this crate is searched.

use std::hash::{Hash, Hasher};

use super::{Favourites, MoveKey, Ordering, Picker, Score, Searchable, Status};
use crate::game::{Game, Side};
use crate::runtime::hash;

/// A game that a [`Searcher`](super::Searcher) can play.
///
/// Every position without an [outcome](Game::outcome) must have a move, if only a pass. All the
/// moves of a position are listed at once. Those that have done well are tried first, and the
/// rest in the order of [`Game::moves`].
pub trait Evaluate: Game<Move: Hash> {
    /// An estimate for the side to move, in a game that is not over. It is clamped to ±18,000. The
    /// search expects a clear advantage to be about 100.
    fn evaluate(&self, position: &Self::Position) -> i32;

    /// Whether the estimate can be trusted. If not, as when a capture is compulsory, the search
    /// goes on past its depth.
    fn is_quiet(&self, _position: &Self::Position) -> bool {
        true
    }
}

impl<G: Evaluate> Searchable<G> for G {
    type Survey = ();
    type Scratch = ();

    fn survey(&self, _: &G::Position, _: usize, _: i32, (): &mut ()) {}

    fn evaluate(&self, position: &G::Position, (): &(), (): &mut ()) -> Score {
        Score::estimate(Evaluate::evaluate(self, position))
    }

    fn status(&self, position: &G::Position, (): &(), _: i32) -> Status<G::Move> {
        match self.outcome(position) {
            Some(outcome) => Status::Over(outcome),
            None if self.is_quiet(position) => Status::Quiet,
            None => Status::Forced,
        }
    }

    fn picker<'a>(
        &'a self,
        position: &'a G::Position,
        (): &'a (),
        favourites: Favourites,
    ) -> impl Picker<G::Move> {
        let (mover, moves) = (self.side_to_move(position), self.moves(position).collect());
        Sorted { mover, favourites: Some(favourites), moves }
    }

    fn move_key(&self, mv: &G::Move) -> MoveKey {
        move_key(mv)
    }
}

/// Sorts the moves when the first is asked for, the best last.
struct Sorted<M> {
    mover: Side,
    favourites: Option<Favourites>,
    moves: Vec<M>,
}

impl<M: Hash> Picker<M> for Sorted<M> {
    fn next(&mut self, ordering: &Ordering) -> Option<M> {
        if let Some(Favourites { hash_move, killer }) = self.favourites.take() {
            self.moves.reverse();
            self.moves.sort_by_cached_key(|mv| {
                let key = move_key(mv);
                (key == hash_move, key == killer, ordering.record(self.mover, key))
            });
        }
        self.moves.pop()
    }
}

fn move_key(mv: &impl Hash) -> MoveKey {
    let mut hasher = Mixer(0);
    mv.hash(&mut hasher);
    MoveKey(hasher.finish() as u32)
}

/// The standard library's hasher may change from one release to the next, and node counts with it.
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            let word = word.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = hash::mix(self.0 ^ word);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
