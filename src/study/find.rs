//! Finds games by a position that they reach, and by what their tags say.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::index::{IndexedGame, folded, key};
use crate::engine::{Board, Position, Variant};
use crate::game::{Outcome, Side};

/// Which games are wanted. The default takes all, and each field that is set must hold.
///
/// A text matches if each of its words is found, in any order, ignoring case and accents.
///
/// ```
/// use saltus::engine::{Board, Variant};
/// use saltus::record::Reader;
/// use saltus::study::{IndexedGame, Query};
///
/// let file = "1. 11-15 23-19 2. 9-14 22-17 1-0  1. 9-14 23-19 2. 11-15 27-23 0-1  1. 9-13 *";
/// let mut index = Vec::new();
/// for record in Reader::new(file.as_bytes()) {
///     index.push(IndexedGame::of(&record?)?);
/// }
/// let mut board = Board::start(&Variant::Checkers)?;
/// board.play_all(&["11-15", "23-19", "9-14"].map(String::from))?;
/// let mut query = Query::default();
/// query.position = Some(board.position());
/// let found = query.find(&index);
/// assert_eq!((found.games.len(), &*found.next[0].text), (2, "22-17"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Query {
    /// A position on the main line, reached by any order of moves.
    pub position: Option<Position>,
    /// Whether that position also counts with its colours [reversed](Position::reversed).
    pub either_colour: bool,
    /// The name of either player.
    pub player: String,
    /// The name of the first side's player: Black, or Up.
    pub black: String,
    /// The name of the second side's player.
    pub white: String,
    /// The name of the player who won.
    pub winner: String,
    /// The name of the player who lost.
    pub loser: String,
    /// The game's own result. `Some(None)` asks for unfinished games.
    pub result: Option<Option<Outcome>>,
    /// The board after an opening, whose position the game must reach in no more plies.
    pub ballot: Option<Board>,
    /// Words of any tags.
    pub words: String,
}

/// The answer to a [`Query`]. Moves and results are in the colours of the query's position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The games, in the order given.
    pub games: Vec<Hit>,
    /// How they ended.
    pub results: Results,
    /// The moves played from the position, the commonest first. With no position they are those
    /// after the ballot, or else from the usual start.
    pub next: Vec<NextMove>,
}

/// A game that was found. One that returns to the position counts once, where it first got there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// Its place among the games given, from 0.
    pub game: usize,
    /// The plies that led to the position.
    pub ply: usize,
    /// Whether it has the position with the colours reversed.
    pub reversed: bool,
}

/// A move that was played from the position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NextMove {
    /// The move, written in full.
    #[serde(rename = "move")]
    pub text: String,
    /// How its games ended.
    pub results: Results,
}

/// How some games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// All of them.
    pub games: u64,
    /// Won by Black, Up or the first peg player.
    pub first_wins: u64,
    /// Won by the other side.
    pub second_wins: u64,
    /// Drawn.
    pub draws: u64,
    /// With no result.
    pub unfinished: u64,
}

impl Results {
    fn add(&mut self, result: Option<Outcome>) {
        self.games += 1;
        *match result {
            Some(Outcome::Win(Side::First)) => &mut self.first_wins,
            Some(Outcome::Win(Side::Second)) => &mut self.second_wins,
            Some(Outcome::Draw) => &mut self.draws,
            None => &mut self.unfinished,
        } += 1;
    }
}

impl Query {
    /// Looks once through the games.
    pub fn find<'a>(&self, games: impl IntoIterator<Item = &'a IndexedGame>) -> Found {
        let mut finder = Finder::new(self);
        games.into_iter().for_each(|game| _ = finder.offer(game));
        finder.finish()
    }
}

/// Answers a [`Query`] a game at a time, for games that are not all in memory.
#[derive(Debug)]
pub struct Finder {
    position: Option<Position>,
    result: Option<Option<Outcome>>,
    /// The keys of the position, and of its reverse if that counts.
    keys: Vec<u64>,
    /// The key of the ballot's position, and its plies.
    ballot: Option<(u64, usize)>,
    /// The words of `player`, `black`, `white`, `winner`, `loser` and `words`.
    words: [Vec<String>; 6],
    offered: usize,
    found: Found,
    next: BTreeMap<String, Results>,
}

impl Finder {
    /// One that has seen no game yet.
    pub fn new(query: &Query) -> Self {
        let Query { position, player, black, white, winner, loser, words, ballot, .. } = query;
        let reverse = position.as_ref().filter(|_| query.either_colour).map(Position::reversed);
        Self {
            position: position.clone(),
            result: query.result,
            keys: position.iter().chain(&reverse).map(key).collect(),
            ballot: ballot.as_ref().map(|board| (key(&board.position()), board.played().len())),
            words: [player, black, white, winner, loser, words].map(|text| split(text)),
            offered: 0,
            found: Found::default(),
            next: BTreeMap::new(),
        }
    }

    /// Counts the next game, if it is wanted.
    pub fn offer(&mut self, game: &IndexedGame) -> Option<Hit> {
        self.offered += 1;
        let (ply, reversed) = self.place_in(game).filter(|_| self.has_tags(game))?;
        let result = match game.result {
            Some(Outcome::Win(side)) if reversed => Some(Outcome::Win(side.opponent())),
            other => other,
        };
        self.found.results.add(result);
        let is_placed = !self.keys.is_empty() || self.ballot.is_some() || game.has_usual_start;
        let next = game.move_after(ply).filter(|_| is_placed).and_then(|text| match reversed {
            true => unreversed(text, &game.variant, self.position.as_ref()?),
            false => Some(text.to_owned()),
        });
        if let Some(text) = next {
            self.next.entry(text).or_default().add(result);
        }
        Some(*self.found.games.push_mut(Hit { game: self.offered - 1, ply, reversed }))
    }

    /// All that was found.
    pub fn finish(self) -> Found {
        let moves = self.next.into_iter().map(|(text, results)| NextMove { text, results });
        let mut next = Vec::from_iter(moves);
        next.sort_by_key(|mv| Reverse(mv.results.games));
        Found { next, ..self.found }
    }

    /// The ply at which the game has the position, and whether that is reversed.
    fn place_in(&self, game: &IndexedGame) -> Option<(usize, bool)> {
        let ply_of = |wanted: &u64| game.keys.iter().position(|key| key == wanted);
        let opening = match self.ballot {
            Some((key, plies)) => ply_of(&key).filter(|&ply| ply <= plies)?,
            None => 0,
        };
        let mut places = self.keys.iter().zip([false, true]);
        let place = places.find_map(|(key, reversed)| Some((ply_of(key)?, reversed)));
        place.or(self.keys.is_empty().then_some((opening, false)))
    }

    fn has_tags(&self, game: &IndexedGame) -> bool {
        let [player, black, white, winner, loser, words] = &self.words;
        let has = |text: &str, words: &[String]| words.iter().all(|word| text.contains(word));
        let name = |side: Side| game.players[side as usize].as_str();
        let (won, lost) = match game.result {
            Some(Outcome::Win(side)) => (name(side), name(side.opponent())),
            _ => ("", ""),
        };
        self.result.is_none_or(|result| result == game.result)
            && game.players.iter().any(|name| has(name, player))
            && has(name(Side::First), black)
            && has(name(Side::Second), white)
            && has(won, winner)
            && has(lost, loser)
            && has(&game.tags, words)
    }
}

/// The words to look for. The stops of `Tinsley, M.F.` are no part of them, but those of a date are.
fn split(text: &str) -> Vec<String> {
    let text = folded(text);
    let has_digits = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
    let words = text.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    let parts = words.flat_map(|word| word.split(move |it| it == '.' && !has_digits(word)));
    parts.filter(|part| !["", "-"].contains(part)).map(str::to_owned).collect()
}

/// The move of `position` that answers to the move `text` of its reverse.
fn unreversed(text: &str, variant: &Variant, position: &Position) -> Option<String> {
    let played = Board::at(variant, position.reversed()).ok()?.parse_move(text).ok()?;
    if played.rule().is_some() {
        return Some(text.to_owned());
    }
    let path = Vec::from_iter(played.path().iter().map(|&point| position.opposite(point)));
    Some(Board::at(variant, position.clone()).ok()?.move_along(&path)?.to_string())
}
