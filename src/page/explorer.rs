//! Finds a position in the games of the page's library.
//!
//! The library is in the browser. It comes here in parts, each under a key that never names other
//! games, so the index is only a cache: the page sends again whatever is missing.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ahash::{AHashMap, AHashSet};
use serde::Deserialize;
use serde_json::{Value, json};

use super::files::Document;
use super::game::PageGame;
use super::picture::shape;
use super::refusal::Result;
use crate::record::Reader;
use crate::study::{Finder, IndexedGame, NextMove, Query};

const GAMES_LISTED: usize = 30;
/// How many parts are kept beside those of a question, for other questions.
const SPARE_PARTS: usize = 500;

/// A game that cannot be replayed keeps its place.
type Parts = AHashMap<String, Vec<Option<IndexedGame>>>;

#[derive(Default)]
pub(super) struct GameIndex(Mutex<Parts>);

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum StoredGame {
    Text(String),
    Document(Document),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ExplorerRequest {
    game: PageGame,
    /// The parts to look in.
    keys: Vec<String>,
    words: String,
    either_colour: bool,
}

impl StoredGame {
    fn indexed(self) -> Option<IndexedGame> {
        let record = match self {
            Self::Text(text) => Reader::new(text.as_bytes()).next()?.ok()?,
            Self::Document(document) => document.record().ok()?,
        };
        IndexedGame::of(&record).ok()
    }
}

impl GameIndex {
    fn parts(&self) -> MutexGuard<'_, Parts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn add(&self, parts: Vec<(String, Vec<StoredGame>)>) -> Result<Value> {
        for (key, sources) in parts {
            let games = sources.into_iter().map(StoredGame::indexed).collect();
            self.parts().insert(key, games);
        }
        Ok(json!({}))
    }

    pub(super) fn explore(&self, question: ExplorerRequest) -> Result<Value> {
        let ExplorerRequest { game, keys, words, either_colour } = question;
        let (board, mut parts) = (game.board()?, self.parts());
        if parts.len() > keys.len() + SPARE_PARTS {
            let wanted = AHashSet::from_iter(&keys);
            parts.retain(|key, _| wanted.contains(key));
        }
        let missing = Vec::from_iter(keys.iter().filter(|&key| !parts.contains_key(key)));
        if !missing.is_empty() {
            return Ok(json!({ "missing": missing }));
        }
        let position = Some(board.position());
        let mut finder = Finder::new(&Query { position, either_colour, words, ..Query::default() });
        let mut listed = Vec::new();
        for key in &keys {
            for (place, game) in parts[key].iter().enumerate() {
                let hit = game.as_ref().and_then(|game| finder.offer(game));
                listed.extend(hit.filter(|_| listed.len() < GAMES_LISTED).map(|hit| {
                    json!({ "key": key, "place": place, "ply": hit.ply, "reversed": hit.reversed })
                }));
            }
        }
        let found = finder.finish();
        let row = |next: &NextMove| {
            let played = board.parse_move(&next.text).ok()?;
            Some(json!({ "shape": shape(&played), "results": next.results }))
        };
        let next = Vec::from_iter(found.next.iter().filter_map(row));
        Ok(json!({ "results": found.results, "next": next, "games": listed }))
    }
}
