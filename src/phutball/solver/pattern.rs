//! A relevance zone with its contents, and an index that finds those which a position fits.

use smallvec::SmallVec;

use crate::phutball::bits::{Bits, Cell};

/// The points that must hold a man and those that must not. All others are free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern<const W: usize> {
    pub(super) men: Bits<W>,
    pub(super) vacant: Bits<W>,
}

impl<const W: usize> Pattern<W> {
    /// What `men` has on the points of `zone`.
    pub(super) fn of(men: Bits<W>, zone: Bits<W>) -> Self {
        Self { men: men & zone, vacant: zone & !men }
    }

    pub(super) fn zone(&self) -> Bits<W> {
        self.men | self.vacant
    }

    #[inline(always)]
    pub(super) fn fits(&self, men: Bits<W>) -> bool {
        (self.men & !men | self.vacant & men).is_empty()
    }

    /// Those of the vacant `points` where one more man would make `men` fit.
    #[inline(always)]
    fn completions(&self, men: Bits<W>, points: Bits<W>) -> Bits<W> {
        let missing = self.men & !men;
        if !(missing & !points | self.vacant & men).is_empty() {
            return Bits::EMPTY;
        }
        match missing.cells().take(2).count() {
            0 => points & !self.vacant,
            1 => missing,
            _ => Bits::EMPTY,
        }
    }
}

/// A trie over the men of patterns. Men are few, so a search follows few branches.
#[derive(Default)]
pub(super) struct PatternTrie<const W: usize> {
    patterns: Vec<Pattern<W>>,
    branches: Vec<TrieNode<W>>,
}

struct TrieNode<const W: usize> {
    /// What all the patterns here and below ask for.
    common: Pattern<W>,
    newest: u32,
    has_split: bool,
    /// The man that leads to each branch below.
    forks: SmallVec<[(Cell, u32); 2]>,
    members: SmallVec<[u32; 6]>,
}

impl<const W: usize> PatternTrie<W> {
    const LEAF: usize = 6;

    pub(super) fn len(&self) -> u32 {
        self.patterns.len() as u32
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.patterns[..]) + size_of_val(&self.branches[..])
    }

    pub(super) fn get(&self, number: u32) -> Pattern<W> {
        self.patterns[number as usize]
    }

    /// Adds a pattern. Men are branched on in order of `rank`.
    pub(super) fn push(&mut self, pattern: Pattern<W>, rank: &impl Fn(Cell) -> u32) {
        self.patterns.push(pattern);
        if self.branches.is_empty() {
            self.grow(pattern);
        }
        self.file(self.len() - 1, 0, Bits::EMPTY, rank);
    }

    fn grow(&mut self, common: Pattern<W>) -> u32 {
        let (forks, members) = Default::default();
        self.branches.push(TrieNode { common, newest: 0, has_split: false, forks, members });
        self.branches.len() as u32 - 1
    }

    fn file(&mut self, number: u32, at: usize, mut used: Bits<W>, rank: &impl Fn(Cell) -> u32) {
        let pattern = self.get(number);
        let branch = &mut self.branches[at];
        branch.common.men = branch.common.men & pattern.men;
        branch.common.vacant = branch.common.vacant & pattern.vacant;
        branch.newest = branch.newest.max(number);
        let unused = (pattern.men & !used).cells();
        let Some(man) = branch.has_split.then(|| unused.min_by_key(|&man| rank(man))).flatten()
        else {
            branch.members.push(number);
            if !branch.has_split && branch.members.len() > Self::LEAF {
                branch.has_split = true;
                for member in std::mem::take(&mut branch.members) {
                    self.file(member, at, used, rank);
                }
            }
            return;
        };
        let known = branch.forks.iter().find(|fork| fork.0 == man).map(|fork| fork.1);
        let below = known.unwrap_or_else(|| {
            let below = self.grow(pattern);
            self.branches[at].forks.push((man, below));
            below
        });
        used.insert(man);
        self.file(number, below as usize, used, rank);
    }

    /// Gives `visit` the patterns from number `first` on that `men` fits, until it returns true.
    pub(super) fn any(
        &self,
        men: Bits<W>,
        first: u32,
        mut visit: impl FnMut(u32, &Pattern<W>) -> bool,
    ) -> bool {
        first < self.len() && self.any_below(0, men, first, &mut visit)
    }

    fn any_below(
        &self,
        at: u32,
        men: Bits<W>,
        first: u32,
        visit: &mut impl FnMut(u32, &Pattern<W>) -> bool,
    ) -> bool {
        let branch = &self.branches[at as usize];
        if branch.newest < first || !branch.common.fits(men) {
            return false;
        }
        branch.members.iter().rev().take_while(|&&number| number >= first).any(|&number| {
            let pattern = &self.patterns[number as usize];
            pattern.fits(men) && visit(number, pattern)
        }) || branch
            .forks
            .iter()
            .any(|&(man, below)| men.contains(man) && self.any_below(below, men, first, visit))
    }

    /// Those of the vacant `points` where one more man would make `men` fit no pattern.
    pub(super) fn misses(&self, men: Bits<W>, points: Bits<W>) -> Bits<W> {
        self.branches.first().map_or(points, |root| self.misses_below(root, men, points))
    }

    fn misses_below(&self, branch: &TrieNode<W>, men: Bits<W>, mut points: Bits<W>) -> Bits<W> {
        let possible = branch.common.completions(men, points);
        if possible.is_empty() {
            return points;
        }
        for &number in &branch.members {
            points = points & !self.patterns[number as usize].completions(men, points);
        }
        let allowed = men | possible;
        for &(_, below) in branch.forks.iter().filter(|fork| allowed.contains(fork.0)) {
            points = self.misses_below(&self.branches[below as usize], men, points);
        }
        points
    }
}
