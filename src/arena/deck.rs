//! Which opening each round of a match is dealt.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::engine::{Error, Variant};
use crate::openings::{self, Opening, OpeningSet};

/// The openings of a match, in the order in which they are played.
#[derive(Clone, Debug)]
pub struct Deck {
    name: String,
    /// With none, each round has an opening made for it.
    openings: Vec<Opening>,
    is_balanced: bool,
    /// Whether it gives way to the random openings of a saved match.
    is_default: bool,
    is_shuffled: bool,
}

impl Deck {
    /// An endless series of random openings.
    pub fn random() -> Self {
        Self::new("random", Vec::new())
    }

    /// An endless series of Phutball openings, [balanced](openings::balanced) by search.
    pub fn balanced() -> Self {
        Self { is_balanced: true, ..Self::new("balanced", Vec::new()) }
    }

    /// The game's book. A Phutball board that has none gets balanced openings, and pegs random ones.
    pub fn usual(variant: &Variant) -> Self {
        match (openings::default_book(variant), variant) {
            (Some(book), _) => Self::of_book(book),
            (None, Variant::Phutball { .. }) => Self { is_default: true, ..Self::balanced() },
            (None, _) => Self::random(),
        }
    }

    pub(super) fn recall(&mut self, saved: &str) {
        if self.is_default && saved == "random" {
            *self = Self::random();
        }
    }

    /// These openings, shuffled by the match's seed and dealt again when they run out.
    pub fn new(name: impl Into<String>, openings: Vec<Opening>) -> Self {
        Self {
            name: name.into(),
            openings,
            is_balanced: false,
            is_default: false,
            is_shuffled: true,
        }
    }

    /// The openings of a built-in book, shuffled.
    pub fn of_book(book: &OpeningSet) -> Self {
        Self::new(book.name, book.openings())
    }

    /// The same openings, in the order given.
    pub fn unshuffled(self) -> Self {
        Self { is_shuffled: false, ..self }
    }

    /// Gives the opening of any round, counted from 0.
    pub(super) fn dealer(
        &self,
        variant: &Variant,
        seed: u64,
    ) -> impl Fn(u64) -> Result<Opening, Error> + Sync {
        let mut order: Vec<&Opening> = self.openings.iter().collect();
        if self.is_shuffled {
            order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        // Balancing an opening can cost more than a game, and every game of a round has the same.
        let made = Mutex::new(HashMap::<u64, Arc<Mutex<Option<Opening>>>>::new());
        move |round| match round.checked_rem(order.len() as u64) {
            Some(place) => Ok(order[place as usize].clone()),
            None if self.is_balanced => {
                let slot = made
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(round)
                    .or_default()
                    .clone();
                match &mut *slot.lock().unwrap_or_else(PoisonError::into_inner) {
                    Some(opening) => Ok(opening.clone()),
                    empty => {
                        Ok(empty.insert(openings::evenest(variant, seed, round, |_| true)?).clone())
                    }
                }
            }
            None => Ok(openings::random(variant, seed, round)?),
        }
    }
}

/// The name, with enough of the content to tell when a file has been edited.
impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        let size @ 1.. = self.openings.len() else { return Ok(()) };
        let checksum = crc32fast::hash(&serde_json::to_vec(&self.openings).or(Err(fmt::Error))?);
        let order = if self.is_shuffled { "shuffled" } else { "in order" };
        write!(f, " ({size} {order}, checksum {checksum:08x})")
    }
}
