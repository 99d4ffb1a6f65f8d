//! The positions of a growing book, and which to search next: drop-out expansion (Lincke, 2000).
//!
//! The position searched next is the one that a game is likeliest to reach. A line has a cost,
//! which grows with each of the opponent's choices and with what they give away. The book's own
//! side will play only its best move, so its other moves are followed only while they are close.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::checkers::{Book, BookEntry, Checkers, Move, Position};
use crate::game::{Game, Side};

// Costs are in the units of a score.
/// What any move of the opponent's adds to the cost of a line.
const CHOICE_COST: i32 = 3;
/// What a move of the book's side adds if it is not the best, and how often its loss counts.
const SECOND_THOUGHT_COST: i32 = 8;
const OWN_LOSS_FACTOR: i32 = 2;
/// How much worse than the last move scored the next is expected to be.
const USUAL_GAP: i32 = 3;

/// What the searches of one position have found.
struct Searched {
    /// Each was the best of those that the searches before it had left.
    moves: Vec<(Move, i32)>,
    /// The size of the first search, which alone looked at every move.
    nodes: u64,
}

/// The backed-up score of each position that has been searched, with its best move.
type Values = HashMap<Position, (Move, i32)>;

#[derive(Default)]
pub(super) struct Tree(HashMap<Position, Searched>);

impl Tree {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn has(&self, position: &Position) -> bool {
        self.0.contains_key(position)
    }

    pub(super) fn unscored_moves(&self, position: &Position) -> Vec<Move> {
        let scored = self.0.get(position).map_or(&[][..], |searched| &searched.moves);
        Checkers.moves(position).filter(|mv| scored.iter().all(|(it, _)| it != mv)).collect()
    }

    /// Takes in the result of a search of so many `nodes`.
    pub(super) fn add(&mut self, position: Position, mv: Move, score: i32, nodes: u64) {
        let moves = &mut self.0.entry(position).or_insert(Searched { moves: vec![], nodes }).moves;
        // An earlier search was the larger, and found this move no better than its own.
        let score = moves.last().map_or(score, |&(_, last)| score.min(last));
        if moves.iter().all(|&(scored, _)| scored != mv) {
            moves.push((mv, score));
        }
    }

    /// Up to `most` positions, the cheapest to reach from `starts`, in which a move needs a score.
    pub(super) fn next_wave(&self, starts: &[Position], most: usize) -> Vec<Position> {
        enum Visit {
            /// With the book playing that side.
            Enter(Side),
            ScoreAnotherMove,
        }
        let values = self.values();
        let both = |&start| [Side::First, Side::Second].map(|side| (start, Visit::Enter(side)));
        let mut waiting = BTreeMap::from([(0, Vec::from_iter(starts.iter().rev().flat_map(both)))]);
        let (mut wave, mut chosen, mut reached) = (Vec::new(), HashSet::new(), HashSet::new());
        while wave.len() < most
            && let Some(mut cheapest) = waiting.first_entry()
        {
            let Some((position, visit)) = cheapest.get_mut().pop() else {
                cheapest.remove();
                continue;
            };
            let (cost, position) = (*cheapest.key(), next_choice(position).0);
            // Only kings can repeat a position, and a book knows no history.
            if position.has_kings() || Checkers.outcome(&position).is_some() {
                continue;
            }
            let (Visit::Enter(side), Some(searched)) = (visit, self.0.get(&position)) else {
                wave.extend(chosen.insert(position).then_some(position));
                continue;
            };
            if !reached.insert((position, side as usize)) {
                continue;
            }
            let (best_move, best) = values[&position];
            let mut wait = |mv, score: i32, next| {
                let added = match Checkers.side_to_move(&position) == side {
                    true if mv == Some(best_move) => 0,
                    true => SECOND_THOUGHT_COST + OWN_LOSS_FACTOR * (best - score),
                    false => CHOICE_COST + best - score,
                };
                waiting.entry(cost + added.max(0)).or_default().push(next);
            };
            for &(mv, score) in &searched.moves {
                let backed_up = below(&position, mv, |child| Some(values.get(child)?.1));
                let next = (Checkers.play(&position, &mv), Visit::Enter(side));
                wait(Some(mv), backed_up.unwrap_or(score), next);
            }
            if let Some(&(_, last)) = searched.moves.last()
                && searched.moves.len() < Checkers.moves(&position).count()
            {
                wait(None, last - USUAL_GAP, (position, Visit::ScoreAnotherMove));
            }
        }
        wave
    }

    pub(super) fn book(&self) -> Book {
        let entry = |(position, (mv, score))| {
            (position, BookEntry { mv, score, nodes: Some(self.0[&position].nodes) })
        };
        Book::new(self.values().into_iter().map(entry).collect())
    }

    fn values(&self) -> Values {
        let mut values = Values::new();
        for position in self.0.keys() {
            self.back_up(position, &mut values);
        }
        values
    }

    /// The score of a position, if it has been searched.
    fn back_up(&self, position: &Position, values: &mut Values) -> Option<i32> {
        if !values.contains_key(position) {
            let moves = self.0.get(position)?.moves.iter().rev().map(|&(mv, score)| {
                (mv, below(position, mv, |child| self.back_up(child, values)).unwrap_or(score))
            });
            let best = moves.max_by_key(|&(_, score)| score)?;
            values.insert(*position, best);
        }
        Some(values[position].1)
    }
}

/// Plays on while there is only one move, and says whether the other side is then to move.
fn next_choice(mut position: Position) -> (Position, bool) {
    let mut turned = false;
    while let Some(only) = position.only_capture() {
        (position, turned) = (Checkers.play(&position, &only), !turned);
    }
    (position, turned)
}

/// What `mv` is worth by the `value` of the next position with a choice, if that has one.
fn below(
    position: &Position,
    mv: Move,
    value: impl FnOnce(&Position) -> Option<i32>,
) -> Option<i32> {
    let (child, turned) = next_choice(Checkers.play(position, &mv));
    value(&child).map(|score| if turned { score } else { -score })
}
