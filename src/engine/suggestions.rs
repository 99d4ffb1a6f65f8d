//! Legal moves to offer a person: the shortest jumps, and those near a move that was refused.

use super::{Board, Move, Position};
use crate::game::Point;
use crate::phutball::Setup;

/// How many jumps are looked at for one that ends where the player wanted.
const JUMPS_CONSIDERED: usize = 300;
/// How many of those go on from what the player got right.
const CONTINUATIONS_CONSIDERED: usize = 16;

impl Board {
    /// At most so many of the jumps of a Phutball position, those with the fewest hops first.
    pub fn shortest_jumps(&self, most: usize) -> Vec<Move> {
        self.jumps_from(self.next_hops(&[]), most)
    }

    /// Whether a legal move loses at once by its player's own hand.
    pub fn is_own_goal(&self, mv: &Move) -> bool {
        let (Some(setup), [_, .., landing]) = (self.position().phutball(), mv.path()) else {
            return false;
        };
        setup.size().scorer(*landing) == Some(setup.side_to_move().opponent())
    }

    /// Legal moves that `text`, which was refused, may have been meant for, the likeliest first.
    pub fn moves_near(&self, text: &str, most: usize) -> Vec<Move> {
        let mut moves = match self.position() {
            Position::Phutball(setup) => self.near_on_pitch(&setup, text, most),
            _ => self.near_by_number(text),
        };
        moves.truncate(most);
        moves
    }

    fn jumps_from(&self, stem: Vec<Point>, most: usize) -> Vec<Move> {
        let (mut paths, mut extended) = (vec![stem], 0);
        while let Some(path) = paths.get(extended).filter(|_| paths.len() <= most).cloned() {
            let hops = self.next_hops(&path);
            paths.extend(hops.into_iter().map(|to| [&path[..], &[to]].concat()));
            extended += 1;
        }
        paths[1..].iter().take(most).filter_map(|path| self.move_along(path)).collect()
    }

    /// Moves are near if they share their first square, or else their last, or else by number.
    fn near_by_number(&self, text: &str) -> Vec<Move> {
        let ends = |text: &str| {
            let mut numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<u64>);
            numbers.next().map(|first| (first, numbers.next_back().unwrap_or(first)))
        };
        let Some((from, to)) = ends(text) else { return Vec::new() };
        let mut moves = Vec::from_iter(self.moves());
        moves.sort_by_cached_key(|mv| {
            let (own_from, own_to) = ends(mv.as_str()).unwrap_or_default();
            let distance = own_from.abs_diff(from).saturating_add(own_to.abs_diff(to));
            (own_from != from, own_to != to, distance)
        });
        moves
    }

    fn near_on_pitch(&self, setup: &Setup, text: &str, most: usize) -> Vec<Move> {
        let words = Vec::from_iter(text.split('-'));
        let target = words.last().and_then(|word| setup.size().parse_point(word));
        match (&words[..], target) {
            ([_], Some(target)) => {
                let mut points = Vec::from_iter(setup.vacant());
                points.sort_by_key(|&point| distance(point, target));
                points.iter().take(most).filter_map(|&point| self.move_along(&[point])).collect()
            }
            // A word that is no point and longer than a direction is no attempt at a move.
            ([word], None) if word.len() > 2 => Vec::new(),
            _ => self.jumps_near(&words, target),
        }
    }

    /// Those that end nearest to the `target`, and first those that begin as `words` legally do.
    fn jumps_near(&self, words: &[&str], target: Option<Point>) -> Vec<Move> {
        let jump = |length| {
            self.parse_move(&words[..length].join("-")).ok().filter(|mv| mv.path().len() > 1)
        };
        // The first word may be the ball's point, which is no jump yet.
        let stems = (1..words.len()).map(jump).enumerate();
        let stem = stems.take_while(|(at, jump)| *at == 0 || jump.is_some()).last();
        let mut found = Vec::from_iter(stem.and_then(|(_, stem)| stem));
        if let Some(stem) = found.first() {
            found.extend(self.jumps_from(stem.path().to_vec(), CONTINUATIONS_CONSIDERED));
        }
        for jump in self.shortest_jumps(JUMPS_CONSIDERED) {
            if !found.contains(&jump) {
                found.push(jump);
            }
        }
        found.sort_by_cached_key(|jump| {
            let miss = target.zip(jump.path().last()).map(|(at, &landing)| distance(landing, at));
            (self.is_own_goal(jump), miss)
        });
        found
    }
}

fn distance(from: Point, to: Point) -> i64 {
    i64::from(from.row - to.row).pow(2) + i64::from(from.column - to.column).pow(2)
}
