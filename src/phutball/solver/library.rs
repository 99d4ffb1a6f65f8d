//! The lemmas that the search can look up. One says that the attacker wins wherever its pattern
//! fits. Any may be forgotten, since the [journal](super::journal) has them all.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::pattern::{Pattern, PatternTrie};
use super::pitch::{Pitch, ProverPosition, Turn};
use super::record::Reference;
use crate::phutball::bits::{Bits, Cell};

/// Names a lemma, or its mirror image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Citation {
    pub(super) reference: Reference,
    /// The plies in its longest line.
    pub(super) plies: u32,
}

impl Citation {
    pub(super) fn mirrored_if(self, flip: bool) -> Self {
        Self { reference: self.reference.mirrored_if(flip), ..self }
    }
}

/// The lemmas for one ball and turn. Threads that use different shelves share no cache line.
#[derive(Default)]
#[repr(align(128))]
struct LemmaShelf<const W: usize> {
    index: PatternTrie<W>,
    citations: Vec<Citation>,
}

impl<const W: usize> LemmaShelf<W> {
    fn bytes(&self) -> u64 {
        (self.index.bytes() + size_of_val(&self.citations[..])) as u64
    }

    fn push(&mut self, pitch: &Pitch<W>, ball: Cell, pattern: Pattern<W>, citation: Citation) {
        let centre = pitch.game.point(ball);
        // The men nearest the ball are in most zones, so they divide the patterns best.
        let rank = |man| {
            let point = pitch.game.point(man);
            ((point.row - centre.row).pow(2) + (point.column - centre.column).pow(2)) as u32
        };
        self.index.push(pattern, &rank);
        self.citations.push(citation);
    }
}

pub(super) struct Library<const W: usize> {
    /// By the ball, which is never right of centre, and then by the turn.
    shelves: Vec<RwLock<LemmaShelf<W>>>,
    bytes: AtomicU64,
}

fn shelf_number(ball: Cell, turn: Turn) -> usize {
    2 * usize::from(ball) + turn as usize
}

impl<const W: usize> Library<W> {
    pub(super) fn new() -> Self {
        let shelves = std::iter::repeat_with(RwLock::default).take(2 * 64 * W).collect();
        Self { shelves, bytes: AtomicU64::new(0) }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    fn shelf(
        &self,
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
    ) -> RwLockReadGuard<'_, LemmaShelf<W>> {
        let number = shelf_number(state.ball.min(pitch.mirror_cell(state.ball)), state.turn);
        self.shelves[number].read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the lemma about `zone` in a `state` whose ball is not right of centre.
    pub(super) fn add(
        &self,
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        zone: Bits<W>,
        lemma: Citation,
    ) {
        let shelf = &self.shelves[shelf_number(state.ball, state.turn)];
        let mut shelf = shelf.write().unwrap_or_else(PoisonError::into_inner);
        let before = shelf.bytes();
        shelf.push(pitch, state.ball, Pattern::of(state.men, zone), lemma);
        self.bytes.fetch_add(shelf.bytes() - before, Relaxed);
    }

    /// Forgets the half or more whose lines are shortest, and so are quickest to prove again.
    pub(super) fn halve(&mut self, pitch: &Pitch<W>, spared: Option<Citation>) {
        let shelves = self.shelves.iter_mut().map(RwLock::get_mut);
        let shelves: Vec<_> =
            shelves.map(|it| it.unwrap_or_else(PoisonError::into_inner)).collect();
        let citations = shelves.iter().flat_map(|shelf| &shelf.citations);
        let mut plies: Vec<_> = citations.map(|lemma| lemma.plies).collect();
        let middle = plies.len() / 2;
        let median = if plies.is_empty() { 0 } else { *plies.select_nth_unstable(middle).1 };
        let (spared, mut bytes) = (spared.map(|lemma| lemma.reference.number()), 0);
        for (number, shelf) in shelves.into_iter().enumerate() {
            let LemmaShelf { index, citations } = std::mem::take(shelf);
            for (at, lemma) in (0..).zip(citations) {
                if lemma.plies > median || Some(lemma.reference.number()) == spared {
                    shelf.push(pitch, number as Cell / 2, index.get(at), lemma);
                }
            }
            bytes += shelf.bytes();
        }
        self.bytes.store(bytes, Relaxed);
    }

    /// Whether a lemma covers `state`. The first `checked` of its shelf are known not to, and that
    /// count is brought up to date.
    pub(super) fn covers(
        &self,
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        checked: &mut u32,
    ) -> bool {
        let shelf = self.shelf(pitch, state);
        let first = std::mem::replace(checked, shelf.index.len());
        views(pitch, state).any(|(men, _)| shelf.index.any(men, first, |_, _| true))
    }

    /// Those of the vacant `points` where no lemma covers `state` with one more man. One walk of
    /// the trie serves them all.
    pub(super) fn uncovered(
        &self,
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        points: Bits<W>,
    ) -> Bits<W> {
        let shelf = self.shelf(pitch, state);
        views(pitch, state).fold(points, |points, (men, mirrored)| {
            let seen = |cells| if mirrored { pitch.mirror_cells(cells) } else { cells };
            seen(shelf.index.misses(men, seen(points)))
        })
    }

    /// The first lemma that was found for `state`.
    pub(super) fn oldest(&self, pitch: &Pitch<W>, state: &ProverPosition<W>) -> Option<Citation> {
        let (shelf, mut found) = (self.shelf(pitch, state), Vec::new());
        for (men, mirrored) in views(pitch, state) {
            shelf.index.any(men, 0, |at, _| {
                found.push(shelf.citations[at as usize].mirrored_if(mirrored));
                false
            });
        }
        found.into_iter().min_by_key(|lemma| lemma.reference.number())
    }

    /// The lemma for `state` that adds the fewest points to `zone`, and its pattern.
    pub(super) fn best(
        &self,
        pitch: &Pitch<W>,
        state: &ProverPosition<W>,
        zone: Bits<W>,
    ) -> Option<(Citation, Pattern<W>)> {
        let (shelf, mut best, mut least) = (self.shelf(pitch, state), None, u32::MAX);
        for (men, mirrored) in views(pitch, state) {
            // Mirroring takes longer than most searches, which find nothing.
            let mut outside = None;
            shelf.index.any(men, 0, |at, pattern| {
                let seen = || !if mirrored { pitch.mirror_cells(zone) } else { zone };
                let added = pattern.zone() & *outside.get_or_insert_with(seen);
                let cost = added.len() << 10 | pattern.zone().len();
                if cost < least {
                    (best, least) = (Some((at, mirrored)), cost);
                }
                false
            });
        }
        let (at, mirrored) = best?;
        let kept = shelf.index.get(at).zone();
        let zone = if mirrored { pitch.mirror_cells(kept) } else { kept };
        Some((shelf.citations[at as usize].mirrored_if(mirrored), Pattern::of(state.men, zone)))
    }
}

/// The men as the shelf sees them, and whether they are mirrored: both ways for a central ball.
fn views<const W: usize>(
    pitch: &Pitch<W>,
    state: &ProverPosition<W>,
) -> impl Iterator<Item = (Bits<W>, bool)> {
    let image = pitch.mirror_cell(state.ball);
    let plain = (state.ball <= image).then_some((state.men, false));
    plain.into_iter().chain((state.ball >= image).then(|| (pitch.mirror_cells(state.men), true)))
}
