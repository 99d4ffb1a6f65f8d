//! The exact table of where jumps have led: the landing point, and the men removed.

use std::hash::Hash;

use ahash::AHashMap;

use super::bits::{Bits, Cell};

/// The bits of a key that hold the landing.
const LANDING_BITS: u32 = 10;

/// The men that a jump has removed, numbered by their order on the board it started from. With few
/// men that is far shorter than the board, which keeps the table in cache.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Taken(u128);

/// Where a sequence of jumps has led.
#[derive(Clone, Copy)]
pub(super) struct Arrival<'a, const WORDS: usize> {
    pub(super) landing: Cell,
    pub(super) taken: Taken,
    pub(super) men: &'a Bits<WORDS>,
}

/// What [`Seen::insert`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Novelty {
    New,
    Repeated,
    /// Not in the table, which has no room for it.
    Unrecorded,
}

enum Keys<const WORDS: usize, V> {
    Narrow(AHashMap<u64, V>),
    Wide(AHashMap<u128, V>),
    Whole(AHashMap<(Bits<WORDS>, Cell), V>),
}

/// A map from [`Arrival`]s, all from one position, that stays within a number of bytes.
pub(super) struct Seen<const WORDS: usize, V> {
    men: Bits<WORDS>,
    men_before_word: [u16; WORDS],
    keys: Keys<WORDS, V>,
    max_bytes: usize,
}

impl<const WORDS: usize, V: Copy> Seen<WORDS, V> {
    #[inline(always)]
    pub(super) fn new(men: Bits<WORDS>, max_bytes: usize) -> Self {
        let mut count = 0;
        let men_before_word = men.0.map(|word| {
            let before = count as u16;
            count += word.count_ones();
            before
        });
        let keys = match count + LANDING_BITS {
            0..=64 => Keys::Narrow(AHashMap::default()),
            65..=128 => Keys::Wide(AHashMap::default()),
            _ => Keys::Whole(AHashMap::default()),
        };
        Self { men, men_before_word, keys, max_bytes }
    }

    #[inline(always)]
    pub(super) fn take(&self, taken: &mut Taken, man: Cell) {
        let word = usize::from(man / 64);
        let below = (self.men.0[word] & !(u64::MAX << (man % 64))).count_ones();
        // It wraps only on boards that are keyed whole.
        taken.0 |= 1u128.wrapping_shl(LANDING_BITS + u32::from(self.men_before_word[word]) + below);
    }

    #[inline(always)]
    pub(super) fn get(&self, arrival: Arrival<WORDS>) -> Option<V> {
        match &self.keys {
            Keys::Narrow(map) => map.get(&(arrival.short_key() as u64)),
            Keys::Wide(map) => map.get(&arrival.short_key()),
            Keys::Whole(map) => map.get(&(*arrival.men, arrival.landing)),
        }
        .copied()
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, arrival: Arrival<WORDS>, value: V) -> Novelty {
        match &mut self.keys {
            Keys::Narrow(map) => insert(map, arrival.short_key() as u64, value, self.max_bytes),
            Keys::Wide(map) => insert(map, arrival.short_key(), value, self.max_bytes),
            Keys::Whole(map) => insert(map, (*arrival.men, arrival.landing), value, self.max_bytes),
        }
    }
}

impl<const WORDS: usize> Arrival<'_, WORDS> {
    #[inline(always)]
    fn short_key(&self) -> u128 {
        self.taken.0 | u128::from(self.landing)
    }
}

#[inline(always)]
fn insert<K: Eq + Hash, V>(
    map: &mut AHashMap<K, V>,
    key: K,
    value: V,
    max_bytes: usize,
) -> Novelty {
    if map.len() == map.capacity() && !grow(map, max_bytes) {
        return if map.contains_key(&key) { Novelty::Repeated } else { Novelty::Unrecorded };
    }
    if map.insert(key, value).is_some() { Novelty::Repeated } else { Novelty::New }
}

/// Grows a full map if the old and the new together fit: by eight times while it is small, since
/// rehashing would otherwise cost as much as inserting.
#[cold]
fn grow<K: Eq + Hash, V>(map: &mut AHashMap<K, V>, max_bytes: usize) -> bool {
    let full = map.len();
    let bytes = |entries: usize| (full + entries) as u64 * (size_of::<(K, V)>() as u64 + 1) * 8 / 7;
    let wishes = [if full < 1 << 16 { 8 * full } else { 0 }, 2 * full];
    let wishes = if full == 0 { [28, 3] } else { wishes };
    let entries =
        wishes.into_iter().find(|&entries| entries > 0 && bytes(entries) <= max_bytes as u64);
    entries.is_some_and(|entries| map.try_reserve(entries - full).is_ok())
}
