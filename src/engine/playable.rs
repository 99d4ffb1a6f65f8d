//! Between each game's own types and those of the [`Board`](super::Board).

use super::moves::Action;
use super::{Move, Position};
use crate::checkers::{self, Checkers, Square};
use crate::game::{Game, Notation, Point};
use crate::pegs::Pegs;
use crate::phutball::Phutball;

pub(crate) trait Playable: Notation {
    fn typed_position(&self, at: &Self::Position) -> Position;

    fn action(&self, at: &Self::Position, mv: &Self::Move) -> Action;

    /// The legal move that does this.
    fn legal(&self, at: &Self::Position, action: &Action) -> Option<Self::Move> {
        self.moves(at).find(|mv| self.action(at, mv) == *action)
    }

    /// The points that can follow `path` in a step or a jump.
    fn continuations(&self, at: &Self::Position, path: &[Point]) -> Vec<Point> {
        let mut next = Vec::new();
        for mv in self.moves(at) {
            if let Action::Path(whole) = self.action(at, &mv)
                && let Some([point, ..]) = whole.strip_prefix(path)
                && !next.contains(point)
            {
                next.push(*point);
            }
        }
        next
    }

    fn typed_move(&self, at: &Self::Position, mv: &Self::Move) -> Move {
        Move { text: self.write_move(at, mv), action: self.action(at, mv) }
    }

    fn typed_line(&self, root: &Self::Position, moves: &[Self::Move]) -> Vec<Move> {
        let mut at = root.clone();
        let typed = moves.iter().map(|mv| {
            let typed = self.typed_move(&at, mv);
            at = self.play(&at, mv);
            typed
        });
        typed.collect()
    }
}

impl Playable for Checkers {
    fn typed_position(&self, at: &checkers::Position) -> Position {
        Position::Checkers(*at)
    }

    fn action(&self, _: &checkers::Position, mv: &checkers::Move) -> Action {
        Action::Path(mv.path().map(Square::point).collect())
    }
}

impl Playable for Pegs {
    fn typed_position(&self, at: &<Self as Game>::Position) -> Position {
        Position::Pegs(at.clone())
    }

    fn action(&self, _: &Self::Position, mv: &Self::Move) -> Action {
        Action::Rule(*mv)
    }
}

/// A position can have billions of moves, so none of this lists them.
impl<const WORDS: usize> Playable for Phutball<WORDS> {
    fn typed_position(&self, at: &Self::Position) -> Position {
        Position::Phutball(self.setup(at))
    }

    fn action(&self, at: &Self::Position, mv: &Self::Move) -> Action {
        let (start, landings) = self.start_and_landings(at, mv);
        Action::Path([start].into_iter().chain(landings).collect())
    }

    fn legal(&self, at: &Self::Position, action: &Action) -> Option<Self::Move> {
        let Action::Path(path) = action else { return None };
        self.move_along(at, path)
    }

    fn continuations(&self, at: &Self::Position, path: &[Point]) -> Vec<Point> {
        let (ball, hops) = (self.setup(at).ball(), |so_far| self.next_hops(at, so_far));
        match path {
            [] if hops(&[]).is_some_and(|hops| !hops.is_empty()) => vec![ball],
            [start, landings @ ..] if *start == ball => {
                let mut next = hops(landings).unwrap_or_default();
                next.sort_by_key(|&to| bearing(*landings.last().unwrap_or(start), to));
                next
            }
            _ => Vec::new(),
        }
    }
}

/// Clockwise from north.
fn bearing(from: Point, to: Point) -> u8 {
    let side = |from: i32, to: i32| ((to - from).signum() + 1) as usize;
    [[5, 4, 3], [6, 0, 2], [7, 0, 1]][side(from.row, to.row)][side(from.column, to.column)]
}
