//! Statements about which legs a winning jump uses, and the store that watches them.

use std::ops::Not;

use super::network::LegId;

/// "The winning jump uses this leg", or the opposite.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    pub(super) fn uses(leg: LegId) -> Self {
        Self(leg << 1)
    }

    pub(super) fn avoids(leg: LegId) -> Self {
        !Self::uses(leg)
    }

    pub(super) fn leg(self) -> LegId {
        self.0 >> 1
    }

    pub(super) fn is_use(self) -> bool {
        self.0 & 1 == 0
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) type ClauseId = u32;

/// The glue of a clause that is never forgotten.
pub(super) const PERMANENT: u32 = 0;

/// At least one of its literals holds. The first two are watched.
pub(super) struct Clause {
    pub(super) literals: Box<[Literal]>,
    /// How many choices it tied together when it was learned. Fewer is better.
    glue: u32,
    /// Whether it has explained a dead end since clauses were last forgotten.
    pub(super) in_use: bool,
}

impl Clause {
    /// With its watches, and room for their lists to double.
    fn bytes(&self) -> usize {
        size_of_val(&*self.literals) + 2 * size_of::<(Self, [Watch; 2])>()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) clause: ClauseId,
    /// Another literal of the clause. While it holds, the clause need not be read.
    pub(super) witness: Literal,
}

pub(super) struct Clauses {
    pub(super) all: Vec<Clause>,
    /// For each literal, the clauses to look at when it turns out false.
    pub(super) watches: Vec<Vec<Watch>>,
    learned: Vec<ClauseId>,
    free: Vec<ClauseId>,
    capacity: usize,
    pub(super) bytes: usize,
}

impl Clauses {
    pub(super) fn new(legs: usize) -> Self {
        Self {
            all: Vec::new(),
            watches: vec![Vec::new(); 2 * legs],
            learned: Vec::new(),
            free: Vec::new(),
            // Forgetting reads every watch, so a large network does it less often.
            capacity: 2000 + legs / 16,
            bytes: 0,
        }
    }

    /// Adds a clause of two literals or more.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        let clause = Clause { literals: literals.into(), glue, in_use: true };
        self.bytes += clause.bytes();
        let id = self.free.pop().unwrap_or(self.all.len() as ClauseId);
        match self.all.get_mut(id as usize) {
            Some(slot) => *slot = clause,
            None => self.all.push(clause),
        }
        for (watched, witness) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause: id, witness });
        }
        if glue > 2 {
            self.learned.push(id);
        }
        id
    }

    /// If the store is full, drops the less useful half of what was learned.
    pub(super) fn forget(&mut self, is_reason: impl Fn(ClauseId, Literal) -> bool) {
        if self.learned.len() < self.capacity {
            return;
        }
        self.capacity += 300;
        let all = &mut self.all;
        self.learned.sort_by_key(|&id| {
            let clause = &all[id as usize];
            (!clause.in_use, clause.glue, clause.literals.len())
        });
        for id in self.learned.split_off(self.learned.len() / 2) {
            if is_reason(id, all[id as usize].literals[0]) {
                self.learned.push(id);
            } else {
                self.bytes -= all[id as usize].bytes();
                all[id as usize].literals = Box::default();
                self.free.push(id);
            }
        }
        for &id in &self.learned {
            all[id as usize].in_use = false;
        }
        for watches in &mut self.watches {
            watches.retain(|watch| !all[watch.clause as usize].literals.is_empty());
        }
    }
}
