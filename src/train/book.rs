//! Builds a checkers opening book by drop-out expansion (Lincke, 2000).
//!
//! The position searched next is the one that good play is likeliest to reach: a line costs a
//! little for each choice made, and more for what each gives away. Scores are then backed up, so a
//! move is judged by all the searches below it.

use std::collections::{BTreeMap, HashMap};

use super::{Checkpoint, Error};
use crate::checkers::{Book, Checkers, Move, Network, Player, Position};
use crate::engine::Variant;
use crate::game::{Game, History};
use crate::openings;
use crate::runtime::{Control, Limits};
use crate::search::{Line, Searcher};

/// How many of a position's moves are scored, and so can be followed.
const LINES: usize = 2;

/// What a choice adds to the cost of a line, in the units of a score.
const CHOICE_COST: i32 = 3;

/// So many positions are chosen together, whatever the number of threads.
const WAVE: usize = 16;

/// How much to search for a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookPlan {
    /// How many positions with a choice of moves are searched.
    pub positions: usize,
    /// The search for each.
    pub nodes: u64,
    /// How many are searched at once. The book does not depend on it.
    pub threads: usize,
    /// The weights to search with, unless they are the built-in ones.
    pub network: Option<Network>,
}

impl Default for BookPlan {
    /// The size of the built-in book.
    fn default() -> Self {
        Self { positions: 1000, nodes: 4_000_000, threads: 1, network: None }
    }
}

type Scored = Vec<(Move, i32)>;

/// The positions that could be searched next, by their cost.
type Waiting = BTreeMap<i32, Vec<Position>>;

/// The positions that have been searched.
type Tree = HashMap<Position, Scored>;

/// Each position's best move, and its score.
type Entries = HashMap<Position, (Move, i32)>;

/// Builds a book that covers the three-move deck. If stopped, it returns the book so far.
pub fn build_book(
    plan: BookPlan,
    checkpoint: &mut Checkpoint,
    control: &Control,
) -> Result<Book, Error> {
    let job = format!("book checkers --positions {} --nodes {}", plan.positions, plan.nodes);
    let weights = plan.network.as_ref().map(|it| format!(" --weights {:08x}", it.checksum()));
    checkpoint.begin(&(job + &weights.unwrap_or_default()))?;
    let player = Player { network: plan.network.unwrap_or_default(), ..Player::default() };
    let mut tree = Tree::default();
    let table_mb = (plan.nodes >> 18).clamp(1, 256) as usize;
    let mut waiting = Waiting::from([(i32::MIN, starts())]);
    control.begin(Some(plan.positions as u64));
    loop {
        let wave = next_wave(&tree, &mut waiting, WAVE.min(plan.positions - tree.len()));
        let search = |index: usize, searcher: &mut Searcher| {
            searcher.set_lines(LINES);
            let (history, limits) = (History::new(wave[index].1), Limits::nodes(plan.nodes));
            let found = searcher.run(&Checkers, &player, &history, limits, control, &mut |_| ());
            write_moves(wave[index].1, &found.lines)
        };
        let read = |index: usize, record: &[u8]| read_moves(wave[index].1, record);
        let found = match checkpoint.run(wave.len(), plan.threads, table_mb, control, search, read)
        {
            Ok(_) if wave.is_empty() => return Ok(book(&tree)),
            Err(Error::Stopped) => return Ok(book(&tree)),
            found => found?,
        };
        for ((cost, position), moves) in wave.into_iter().zip(found) {
            for (mv, score) in &moves {
                let cost = cost.max(0) + CHOICE_COST + moves[0].1 - score;
                waiting.entry(cost).or_default().push(Checkers.play(&position, mv));
            }
            tree.insert(position, moves);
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

/// The best moves of `position`, as the lines of a book.
fn write_moves(position: Position, lines: &[Line<Move>]) -> Vec<u8> {
    let entries = lines.iter().map(|line| {
        let score = line.score.value().clamp(-9999, 9999);
        format!("{position}\t{}\t{score}\n", line.moves[0])
    });
    entries.collect::<String>().into_bytes()
}

/// Reads what [`write_moves`] wrote of `position`.
fn read_moves(position: Position, record: &[u8]) -> Option<Scored> {
    let scored = |line| {
        let (found, scored) = Book::entry(line).ok()?;
        (found == position).then_some(scored)
    };
    str::from_utf8(record).ok()?.lines().map(scored).collect()
}

/// Plays on while there is only one move, and says whether the other side is then to move.
fn next_choice(mut position: Position) -> (Position, bool) {
    let mut turned = false;
    while let Some(only) = position.only_capture() {
        (position, turned) = (Checkers.play(&position, &only), !turned);
    }
    (position, turned)
}

/// Takes up to `most` of the cheapest positions that are still to be searched.
fn next_wave(tree: &Tree, waiting: &mut Waiting, most: usize) -> Vec<(i32, Position)> {
    let mut wave: Vec<(i32, Position)> = Vec::new();
    while wave.len() < most
        && let Some(mut cheapest) = waiting.first_entry()
    {
        let Some(position) = cheapest.get_mut().pop() else {
            cheapest.remove();
            continue;
        };
        let position = next_choice(position).0;
        let is_new =
            !tree.contains_key(&position) && wave.iter().all(|&(_, chosen)| chosen != position);
        // Only kings can repeat a position, and a book knows no history.
        if is_new && !position.has_kings() && Checkers.outcome(&position).is_none() {
            wave.push((*cheapest.key(), position));
        }
    }
    wave
}

fn book(tree: &Tree) -> Book {
    let mut entries = Entries::new();
    for position in tree.keys() {
        back_up(tree, position, &mut entries);
    }
    Book::new(entries)
}

/// The score of a position, if it has been searched.
fn back_up(tree: &Tree, position: &Position, entries: &mut Entries) -> Option<i32> {
    if !entries.contains_key(position) {
        let moves = tree.get(position)?.iter().rev().map(|&(mv, score)| {
            let (child, turned) = next_choice(Checkers.play(position, &mv));
            let deeper = back_up(tree, &child, entries);
            (mv, deeper.map_or(score, |score| if turned { score } else { -score }))
        });
        let best = moves.max_by_key(|&(_, score)| score)?;
        entries.insert(*position, best);
    }
    Some(entries[position].1)
}
