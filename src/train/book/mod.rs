//! Builds a checkers opening book: searches what its tree asks for, a wave at a time.

mod tree;

use super::{Checkpoint, Error};
use crate::checkers::endgame::Tables;
use crate::checkers::{Book, BookEntry, Checkers, Network, Player, Position};
use crate::engine::Variant;
use crate::game::History;
use crate::openings;
use crate::runtime::{Control, Limits};
use crate::search::{Root, Searcher};
use tree::Tree;

/// At least so many positions are chosen together, whatever the number of threads.
const LEAST_WAVE: usize = 16;

/// Choosing a wave walks the whole book, so waves grow with it.
const WAVES_TO_DOUBLE: usize = 64;

/// How much to search for a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookPlan {
    /// How many positions with a choice of moves are searched.
    pub positions: usize,
    /// The least search for each. The first eighth of the positions, which most games pass through,
    /// have four times as much, the first eighth of those four times as much again, and so on.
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
        Self { positions: 20_000, nodes: 800_000, threads: 1, network: None, tables: None }
    }
}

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
    control.begin(Some(plan.positions as u64));
    loop {
        let most = LEAST_WAVE.max(tree.len() / WAVES_TO_DOUBLE).min(plan.positions - tree.len());
        let wave = tree.next_wave(&starts, most);
        let Some(share) = plan.positions.checked_div(tree.len() + most) else { break };
        let nodes = plan.nodes.saturating_mul(4u64.pow(share.ilog(8)));
        control.lengthen(wave.iter().filter(|position| tree.has(position)).count() as u64);
        let search = |index: usize, searcher: &mut Searcher| {
            let position = wave[index];
            // A further move needs only to be found, since the position after it gives its score.
            let nodes = if tree.has(&position) { nodes / 4 } else { nodes };
            let root =
                Root { history: &History::new(position), only: &tree.unscored_moves(&position) };
            let found =
                searcher.run(&Checkers, &player, root, Limits::nodes(nodes), control, &mut |_| ());
            let line = &found.lines[0];
            let score = line.score.value().clamp(-9999, 9999);
            format!("{position}\t{}\t{score}\t{nodes}\n", line.moves[0]).into_bytes()
        };
        let table_mb = (nodes >> 18).clamp(1, 256) as usize;
        let read = |_, record: &[u8]| read_entries(record);
        let found = match checkpoint.run(wave.len(), plan.threads, table_mb, control, search, read)
        {
            Ok(_) if wave.is_empty() => break,
            Err(Error::Stopped) => break,
            found => found?,
        };
        player.tables.as_ref().map(Tables::check).transpose()?;
        for (position, entry) in found.into_iter().flatten() {
            tree.add(position, entry.mv, entry.score, entry.nodes.unwrap_or(plan.nodes));
        }
    }
    Ok(tree.book())
}

/// The openings of the deck, after the positions on the way to them.
fn starts() -> Vec<Position> {
    let deck = openings::builtin("three-move").unwrap_or_default();
    let after = |plies| {
        deck.iter().cloned().filter_map(move |mut opening| {
            opening.moves.truncate(plies);
            opening.board(&Variant::Checkers).ok()?.position().checkers()
        })
    };
    (0..=3).flat_map(after).collect()
}

/// A record is lines of a book. It names its position, so that a checkpoint serves whatever order
/// its positions were chosen in.
fn read_entries(record: &[u8]) -> Option<Vec<(Position, BookEntry)>> {
    let lines = str::from_utf8(record).ok()?.lines().map(|line| Book::entry(line).ok());
    let entries = lines.collect::<Option<Vec<_>>>()?;
    let first = entries.first()?.0;
    // Kings could make a cycle, whose scores cannot be backed up.
    (!first.has_kings() && entries.iter().all(|(it, _)| *it == first)).then_some(entries)
}
