//! Sequences of legs with which no winning jump begins. Clauses cannot say this, having no order.

use ahash::AHashMap;

use super::network::LegId;

/// A node of the trie: a sequence with which some excluded one begins.
pub(super) type Prefix = u32;

pub(super) const EMPTY: Prefix = 0;

pub(super) struct Prefixes {
    children: AHashMap<(Prefix, LegId), Prefix>,
    excluded: Vec<bool>,
}

impl Prefixes {
    pub(super) fn new() -> Self {
        Self { children: AHashMap::new(), excluded: vec![false] }
    }

    pub(super) fn extended(&self, prefix: Option<Prefix>, leg: LegId) -> Option<Prefix> {
        self.children.get(&(prefix?, leg)).copied()
    }

    pub(super) fn is_excluded(&self, prefix: Option<Prefix>) -> bool {
        prefix.is_some_and(|prefix| self.excluded[prefix as usize])
    }

    /// Excludes `prefix` followed by `legs`.
    pub(super) fn exclude(&mut self, mut prefix: Prefix, legs: &[LegId]) {
        for &leg in legs {
            prefix = *self.children.entry((prefix, leg)).or_insert_with(|| {
                self.excluded.push(false);
                self.excluded.len() as Prefix - 1
            });
        }
        self.excluded[prefix as usize] = true;
    }
}
