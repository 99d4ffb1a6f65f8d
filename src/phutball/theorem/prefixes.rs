//! Sequences of legs with which no winning jump begins. Clauses cannot say this, having no order.

use ahash::{AHashMap, AHashSet};

use super::network::LegId;

/// A node of the trie: a sequence with which some excluded one begins.
pub(super) type Prefix = u32;

pub(super) const EMPTY: Prefix = 0;

#[derive(Default)]
pub(super) struct Prefixes {
    children: AHashMap<(Prefix, LegId), Prefix>,
    excluded: AHashSet<Prefix>,
}

impl Prefixes {
    pub(super) fn extended(&self, prefix: Option<Prefix>, leg: LegId) -> Option<Prefix> {
        self.children.get(&(prefix?, leg)).copied()
    }

    pub(super) fn is_excluded(&self, prefix: Option<Prefix>) -> bool {
        prefix.is_some_and(|prefix| self.excluded.contains(&prefix))
    }

    /// Excludes `prefix` followed by `legs`.
    pub(super) fn exclude(&mut self, mut prefix: Prefix, legs: &[LegId]) {
        for &leg in legs {
            let unused = self.children.len() as Prefix + 1;
            prefix = *self.children.entry((prefix, leg)).or_insert(unused);
        }
        self.excluded.insert(prefix);
    }
}
