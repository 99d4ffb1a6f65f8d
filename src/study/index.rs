//! What a search needs to know of a game, so that the game is replayed only once.

use std::hash::Hash;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Error;
use crate::engine::{Board, Position, Variant};
use crate::game::{Outcome, Side};
use crate::record::Record;

/// Tags that every game has, or that are for programs, and so would only give false matches.
const UNSEARCHED: [&str; 6] = ["GameType", "FormatVersion", "FEN", "SetUp", "Position", "Rules"];

/// A game made ready for any number of [queries](super::Query). A list of these is the index of a
/// collection.
#[derive(Clone, Debug)]
pub struct IndexedGame {
    pub(super) variant: Variant,
    /// The [`key`] of the position after each number of plies, from 0.
    pub(super) keys: Box<[u64]>,
    /// The main line, with spaces between the moves.
    moves: Box<str>,
    pub(super) has_usual_start: bool,
    pub(super) result: Option<Outcome>,
    /// By side, and [`folded`].
    pub(super) players: [String; 2],
    /// The values of the tags, [`folded`].
    pub(super) tags: String,
}

impl IndexedGame {
    /// Replays the main line of a record.
    pub fn of(record: &Record) -> Result<Self, Error> {
        let board = Board::after(record)?;
        let positions = (0..).map_while(|ply| board.position_at(ply));
        let player = |side| folded(record.tag(board.side_name(side)).unwrap_or_default());
        let is_searched = |name: &str| !UNSEARCHED.iter().any(|it| it.eq_ignore_ascii_case(name));
        let tags = record.tags().filter_map(|(name, value)| is_searched(name).then_some(value));
        Ok(Self {
            variant: board.variant(),
            keys: positions.map(|position| key(&position)).collect(),
            moves: board.played().join(" ").into(),
            has_usual_start: board.unusual_start().is_none(),
            result: record.result().or(board.outcome()),
            players: [Side::First, Side::Second].map(player),
            tags: folded(&Vec::from_iter(tags).join(" ")),
        })
    }

    /// The move that follows so many plies, unless the game ends there.
    pub(super) fn move_after(&self, plies: usize) -> Option<&str> {
        self.moves.split_ascii_whitespace().nth(plies)
    }
}

/// A hash of 64 bits. Among a million positions, a query meets a false match once in 10^13.
pub(super) fn key(position: &Position) -> u64 {
    fn hash(value: impl Hash) -> u64 {
        ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one(value)
    }
    match position {
        Position::Checkers(position) => hash(position),
        Position::Pegs(position) => hash(position),
        Position::Phutball(setup) => {
            let men = Vec::from_iter(setup.men());
            hash((position.dimensions(), setup.side_to_move(), setup.ball(), men))
        }
    }
}

/// The text in lower case, without accents or a word processor's punctuation.
pub(super) fn folded(text: &str) -> String {
    let text = crate::text::plain(text);
    let letters = text.nfd().filter(|&letter| !is_combining_mark(letter));
    // A curly apostrophe has become a quotation mark.
    letters.flat_map(char::to_lowercase).filter(|letter| !"'\"".contains(*letter)).collect()
}
