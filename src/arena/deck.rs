//! Which opening each round of a match is dealt.

use std::fmt;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::engine::Variant;
use crate::game::NotationError;
use crate::openings::{self, Book, Opening};

/// The openings of a match, in the order in which they are played.
#[derive(Clone, Debug)]
pub struct Deck {
    name: String,
    /// With none, each round has a random opening.
    openings: Vec<Opening>,
    is_shuffled: bool,
}

impl Deck {
    /// An endless series of random openings.
    pub fn random() -> Self {
        Self::new("random", Vec::new())
    }

    /// These openings, shuffled by the match's seed and dealt again when they run out.
    pub fn new(name: impl Into<String>, openings: Vec<Opening>) -> Self {
        Self { name: name.into(), openings, is_shuffled: true }
    }

    /// The openings of a built-in book, shuffled.
    pub fn of_book(book: &Book) -> Self {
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
    ) -> impl Fn(u64) -> Result<Opening, NotationError> + Sync {
        let mut order: Vec<&Opening> = self.openings.iter().collect();
        if self.is_shuffled {
            order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        move |round| match round.checked_rem(order.len() as u64) {
            Some(place) => Ok(order[place as usize].clone()),
            None => openings::random(variant, seed, round),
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
