//! Builds a checkers opening book by drop-out expansion (Lincke, 2000).
//!
//! The position searched next is the one that good play is likeliest to reach: a line costs a
//! little for each choice made, and more for what each gives away. Scores are then backed up, so a
//! move is judged by all the searches below it.

use std::collections::{BTreeMap, HashMap};

use super::checkpoint::{Batch, Checkpoint};
use super::error::{Error, pool};
use crate::checkers::{Book, Move, Player, Position};
use crate::engine::Variant;
use crate::game::{Game, History};
use crate::openings;
use crate::runtime::{Control, Limits};
use crate::search::Searcher;

/// How many of a position's moves are scored, and so can be followed.
const LINES: usize = 2;

/// What a choice adds to the cost of a line, in the units of a score.
const CHOICE_COST: i32 = 3;

/// So many positions are chosen together, whatever the number of threads.
const WAVE: usize = 16;

/// How much to search for a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookPlan {
    /// How many positions with a choice of moves are searched.
    pub positions: usize,
    /// The search for each.
    pub nodes: u64,
    /// How many are searched at once. The book does not depend on it.
    pub threads: usize,
}

impl Default for BookPlan {
    /// The size of the built-in book.
    fn default() -> Self {
        Self { positions: 1000, nodes: 4_000_000, threads: 1 }
    }
}

type Scored = Vec<(Move, i32)>;

/// The positions that could be searched next, by their cost.
type Waiting = BTreeMap<i32, Vec<Position>>;

struct Tree<'a> {
    player: &'a Player,
    searched: HashMap<Position, Scored>,
}

/// Builds a book that covers the three-move deck. If stopped, it returns the book so far.
pub fn build_book(
    plan: BookPlan,
    checkpoint: &mut Checkpoint,
    control: &Control,
) -> Result<Book, Error> {
    let (player, pool) = (&Player::default(), pool(plan.threads)?);
    checkpoint
        .begin(&format!("book checkers --positions {} --nodes {}", plan.positions, plan.nodes))?;
    let mut tree = Tree { player, searched: HashMap::new() };
    let mut waiting = Waiting::from([(i32::MIN, starts())]);
    control.begin(Some(plan.positions as u64));
    loop {
        let wave = tree.next_wave(&mut waiting, WAVE.min(plan.positions - tree.searched.len()));
        let searches = Wave { player, positions: &wave, nodes: plan.nodes };
        let found = match checkpoint.run(&searches, wave.len(), &pool, control) {
            Ok(_) if wave.is_empty() => return Ok(tree.book()),
            Err(Error::Stopped) => return Ok(tree.book()),
            found => found?,
        };
        for ((cost, position), moves) in wave.into_iter().zip(found) {
            for (mv, score) in &moves {
                let cost = cost.max(0) + CHOICE_COST + moves[0].1 - score;
                waiting.entry(cost).or_default().push(player.play(&position, mv));
            }
            tree.searched.insert(position, moves);
        }
    }
}

/// The openings of the deck, and the positions on the way to them.
fn starts() -> Vec<Position> {
    let mut starts = Vec::new();
    for mut opening in openings::builtin("three-move").unwrap_or_default() {
        for plies in (0..=opening.moves.len()).rev() {
            opening.moves.truncate(plies);
            let board = opening.board(&Variant::Checkers).ok();
            starts.extend(board.and_then(|board| board.position().checkers()));
        }
    }
    starts
}

/// Positions that are searched together, each with its cost.
struct Wave<'a> {
    player: &'a Player,
    positions: &'a [(i32, Position)],
    nodes: u64,
}

impl Batch for Wave<'_> {
    type Found = Scored;

    fn table_mb(&self) -> usize {
        (self.nodes >> 18).clamp(1, 256) as usize
    }

    fn work(&self, index: usize, searcher: &mut Searcher, control: &Control) -> Scored {
        searcher.set_lines(LINES);
        let (history, limits) = (History::new(self.positions[index].1), Limits::nodes(self.nodes));
        let lines = searcher.run(self.player, &history, limits, control, &mut |_| ()).lines;
        lines.iter().map(|line| (line.moves[0], line.score.value().clamp(-9999, 9999))).collect()
    }

    fn encode(&self, index: usize, moves: &Scored) -> Vec<u8> {
        let position = self.positions[index].1;
        let line = |(mv, score): &(Move, i32)| format!("{position}\t{mv}\t{score}\n").into_bytes();
        moves.iter().flat_map(line).collect()
    }

    fn decode(&self, index: usize, record: &[u8]) -> Option<Scored> {
        let scored = |line| {
            let (position, scored) = Book::entry(line).ok()?;
            (position == self.positions[index].1).then_some(scored)
        };
        str::from_utf8(record).ok()?.lines().map(scored).collect()
    }
}

impl Tree<'_> {
    /// Plays on while there is only one move, and says whether the other side is then to move.
    fn next_choice(&self, mut position: Position) -> (Position, bool) {
        let mut turned = false;
        while let Some(only) = position.only_capture() {
            (position, turned) = (self.player.play(&position, &only), !turned);
        }
        (position, turned)
    }

    /// Takes up to `most` of the cheapest positions that are still to be searched.
    fn next_wave(&self, waiting: &mut Waiting, most: usize) -> Vec<(i32, Position)> {
        let mut wave: Vec<(i32, Position)> = Vec::new();
        while wave.len() < most
            && let Some(mut cheapest) = waiting.first_entry()
        {
            let Some(position) = cheapest.get_mut().pop() else {
                cheapest.remove();
                continue;
            };
            let position = self.next_choice(position).0;
            let is_new = !self.searched.contains_key(&position)
                && wave.iter().all(|&(_, chosen)| chosen != position);
            // Only kings can repeat a position, and a book knows no history.
            if is_new && !position.has_kings() && self.player.outcome(&position).is_none() {
                wave.push((*cheapest.key(), position));
            }
        }
        wave
    }

    fn book(&self) -> Book {
        let mut entries = HashMap::new();
        for position in self.searched.keys() {
            self.back_up(position, &mut entries);
        }
        Book::new(entries)
    }

    /// The score of a position, if it has been searched.
    fn back_up(
        &self,
        position: &Position,
        entries: &mut HashMap<Position, (Move, i32)>,
    ) -> Option<i32> {
        if !entries.contains_key(position) {
            let moves = self.searched.get(position)?.iter().rev().map(|&(mv, score)| {
                let (child, turned) = self.next_choice(self.player.play(position, &mv));
                let deeper = self.back_up(&child, entries);
                (mv, deeper.map_or(score, |score| if turned { score } else { -score }))
            });
            let best = moves.max_by_key(|&(_, score)| score)?;
            entries.insert(*position, best);
        }
        Some(entries[position].1)
    }
}
