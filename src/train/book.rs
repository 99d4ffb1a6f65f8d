//! Builds a checkers opening book by drop-out expansion (Lincke, 2000).
//!
//! The position searched next is the one that good play is likeliest to reach: a line costs a
//! little for each choice made, and more for what each gives away. Scores are backed up before each
//! choice, so a move is judged by all the searches below it.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Checkpoint, Error};
use crate::checkers::endgame::Tables;
use crate::checkers::{Book, BookEntry, Checkers, Move, Network, Player, Position};
use crate::engine::Variant;
use crate::game::{Game, History};
use crate::openings;
use crate::runtime::{Control, Limits};
use crate::search::{ScoredLine, Searcher};

/// How many of a position's moves are scored, and so can be followed, at first.
const LINES: usize = 2;

/// What a choice adds to the cost of a line, in the units of a score.
const CHOICE_COST: i32 = 3;

/// A move that was left out is looked for once the best has fallen this far below the last scored.
const DOUBT: i32 = 5;

/// At least so many positions are chosen together, whatever the number of threads.
const LEAST_WAVE: usize = 16;

/// Choosing a wave walks the whole book, so waves grow with it.
const WAVES_TO_DOUBLE: usize = 64;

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
    /// Tables for the searches to stop at.
    pub tables: Option<Tables>,
}

impl Default for BookPlan {
    /// The size of the built-in book.
    fn default() -> Self {
        Self { positions: 1000, nodes: 4_000_000, threads: 1, network: None, tables: None }
    }
}

/// What the searches of one position have found.
struct Searched {
    /// The best moves by the last search, best first.
    moves: Vec<(Move, i32)>,
    /// How many that search was asked for.
    lines: usize,
}

type Tree = HashMap<Position, Searched>;

/// The backed-up score of each position that has been searched, with its best move.
type Values = HashMap<Position, (Move, i32)>;

/// Builds a book that covers the three-move deck. If stopped, it returns the book so far.
pub fn build_book(
    plan: BookPlan,
    checkpoint: &mut Checkpoint,
    control: &Control,
) -> Result<Book, Error> {
    let mut job = format!("book checkers --positions {} --nodes {}", plan.positions, plan.nodes);
    job.extend(plan.network.as_ref().map(|it| format!(" --weights {:08x}", it.checksum())));
    job.extend(plan.tables.as_ref().map(|it| format!(" --endgames <{} pieces>", it.pieces())));
    checkpoint.begin(&job)?;
    let (mut tree, starts) = (Tree::default(), starts());
    let player = Player { tables: plan.tables, ..Player::new(plan.network.unwrap_or_default()) };
    let table_mb = (plan.nodes >> 18).clamp(1, 256) as usize;
    control.begin(Some(plan.positions as u64));
    loop {
        let values = back_up_all(&tree);
        let most = LEAST_WAVE.max(tree.len() / WAVES_TO_DOUBLE).min(plan.positions - tree.len());
        let wave = next_wave(&tree, &values, &starts, most);
        let search = |index: usize, searcher: &mut Searcher| {
            let (position, lines) = (wave[index], lines_to_search(&tree, &wave[index]));
            searcher.set_lines(lines);
            let limits = Limits::nodes(plan.nodes.saturating_mul(lines as u64) / LINES as u64);
            let history = History::new(position);
            let found = searcher.run(&Checkers, &player, &history, limits, control, &mut |_| ());
            write_moves(position, &found.lines)
        };
        let read = |_, record: &[u8]| read_moves(record);
        let found = match checkpoint.run(wave.len(), plan.threads, table_mb, control, search, read)
        {
            Ok(_) if wave.is_empty() => return Ok(book(values, plan.nodes)),
            Err(Error::Stopped) => return Ok(book(values, plan.nodes)),
            found => found?,
        };
        player.tables.as_ref().map(Tables::check).transpose()?;
        for (position, moves) in found {
            tree.insert(position, Searched { moves, lines: lines_to_search(&tree, &position) });
        }
    }
}

fn lines_to_search(tree: &Tree, position: &Position) -> usize {
    tree.get(position).map_or(LINES, |searched| searched.lines + 1)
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
fn write_moves(position: Position, lines: &[ScoredLine<Move>]) -> Vec<u8> {
    let entries = lines.iter().map(|line| {
        let score = line.score.value().clamp(-9999, 9999);
        format!("{position}\t{}\t{score}\n", line.moves[0])
    });
    entries.collect::<String>().into_bytes()
}

/// Reads what [`write_moves`] wrote. A record names its position, so that a checkpoint serves
/// whatever order its positions were chosen in.
fn read_moves(record: &[u8]) -> Option<(Position, Vec<(Move, i32)>)> {
    let lines = str::from_utf8(record).ok()?.lines().map(|line| Book::entry(line).ok());
    let entries = lines.collect::<Option<Vec<_>>>()?;
    let position = entries.first()?.0;
    let scored = entries.iter().map(|(of, it)| (*of == position).then_some((it.mv, it.score)));
    Some((position, scored.collect::<Option<_>>()?))
}

/// Plays on while there is only one move, and says whether the other side is then to move.
fn next_choice(mut position: Position) -> (Position, bool) {
    let mut turned = false;
    while let Some(only) = position.only_capture() {
        (position, turned) = (Checkers.play(&position, &only), !turned);
    }
    (position, turned)
}

/// Up to `most` of the cheapest positions that need a search: new ones, and those whose scored
/// moves have all turned out worse than a move that was left out may be.
fn next_wave(tree: &Tree, values: &Values, starts: &[Position], most: usize) -> Vec<Position> {
    let mut waiting = BTreeMap::from([(0, starts.to_vec())]);
    let (mut wave, mut reached) = (Vec::new(), HashSet::new());
    while wave.len() < most
        && let Some(mut cheapest) = waiting.first_entry()
    {
        let Some(position) = cheapest.get_mut().pop() else {
            cheapest.remove();
            continue;
        };
        let (cost, position) = (*cheapest.key(), next_choice(position).0);
        // Only kings can repeat a position, and a book knows no history.
        let is_fit = !position.has_kings() && Checkers.outcome(&position).is_none();
        if !is_fit || !reached.insert(position) {
            continue;
        }
        let Some(Searched { moves, lines }) = tree.get(&position) else {
            wave.push(position);
            continue;
        };
        let best = values[&position].1;
        let is_in_doubt = moves.last().is_some_and(|&(_, last)| best + DOUBT < last);
        if is_in_doubt && *lines < Checkers.moves(&position).count() {
            wave.push(position);
        }
        for &(mv, score) in moves {
            let score = below(&position, mv, |child| Some(values.get(child)?.1)).unwrap_or(score);
            let next = Checkers.play(&position, &mv);
            waiting.entry(cost + CHOICE_COST + best - score).or_default().push(next);
        }
    }
    wave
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

fn back_up_all(tree: &Tree) -> Values {
    let mut values = Values::new();
    for position in tree.keys() {
        back_up(tree, position, &mut values);
    }
    values
}

/// The score of a position, if it has been searched.
fn back_up(tree: &Tree, position: &Position, values: &mut Values) -> Option<i32> {
    if !values.contains_key(position) {
        let moves = tree.get(position)?.moves.iter().rev().map(|&(mv, score)| {
            (mv, below(position, mv, |child| back_up(tree, child, values)).unwrap_or(score))
        });
        let best = moves.max_by_key(|&(_, score)| score)?;
        values.insert(*position, best);
    }
    Some(values[position].1)
}

/// Only a position's own search has looked at all of its moves, so only that counts as its work.
fn book(values: Values, nodes: u64) -> Book {
    let entry = |(position, (mv, score))| (position, BookEntry { mv, score, nodes: Some(nodes) });
    Book::new(values.into_iter().map(entry).collect())
}
