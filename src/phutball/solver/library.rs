//! Everything proved so far. A lemma says that the attacker wins wherever its pattern fits.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::pattern::{Index, Pattern};
use super::pitch::{Pitch, Play, State, Turn};
use crate::phutball::bits::{Bits, Cell};

/// Names a lemma, or its mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Citation {
    pub(super) number: u32,
    /// The ball of the lemma as it is kept, which is never right of centre.
    pub(super) ball: Cell,
    pub(super) turn: Turn,
    pub(super) mirrored: bool,
}

impl Citation {
    pub(super) fn shelf(self) -> usize {
        shelf_number(self.ball, self.turn)
    }
}

fn shelf_number(ball: Cell, turn: Turn) -> usize {
    2 * usize::from(ball) + turn as usize
}

/// Why a lemma holds.
pub(super) struct Reason {
    /// The attacker's move, or a pass on the defender's turn.
    pub(super) play: Play,
    /// The lemmas that cover what follows.
    pub(super) cites: Box<[Citation]>,
}

/// The lemmas for one ball and turn.
#[derive(Default)]
pub(super) struct Shelf<const W: usize> {
    pub(super) index: Index<W>,
    pub(super) reasons: Vec<Reason>,
}

pub(super) struct Library<const W: usize> {
    shelves: Vec<RwLock<Shelf<W>>>,
    lemmas: AtomicU64,
    citations: AtomicU64,
}

impl<const W: usize> Library<W> {
    pub(super) fn new() -> Self {
        let shelves = std::iter::repeat_with(RwLock::default).take(2 * 64 * W).collect();
        Self { shelves, lemmas: AtomicU64::new(0), citations: AtomicU64::new(0) }
    }

    pub(super) fn len(&self) -> u64 {
        self.lemmas.load(Relaxed)
    }

    pub(super) fn bytes(&self) -> u64 {
        let each = Index::<W>::BYTES_EACH + size_of::<Reason>() + 16;
        self.len() * each as u64 + self.citations.load(Relaxed) * size_of::<Citation>() as u64
    }

    /// What the branches of the indexes really take, of which [`Library::bytes`] has the usual share.
    pub(super) fn branch_bytes(&self) -> u64 {
        Self::places().map(|(ball, turn)| self.shelf(ball, turn).index.branch_bytes() as u64).sum()
    }

    pub(super) fn shelf(&self, ball: Cell, turn: Turn) -> RwLockReadGuard<'_, Shelf<W>> {
        self.shelves[shelf_number(ball, turn)].read().unwrap_or_else(PoisonError::into_inner)
    }

    fn places() -> impl Iterator<Item = (Cell, Turn)> {
        (0..64 * W as Cell).flat_map(|ball| [(ball, Turn::Attacker), (ball, Turn::Defender)])
    }

    /// In the order of [`Citation::shelf`].
    pub(super) fn shelf_lengths(&self) -> impl Iterator<Item = usize> {
        Self::places().map(|(ball, turn)| self.shelf(ball, turn).reasons.len())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Citation> {
        Self::places().zip(self.shelf_lengths()).flat_map(|((ball, turn), len)| {
            (0..len as u32).map(move |number| Citation { number, ball, turn, mirrored: false })
        })
    }

    /// The attacker's move in a lemma as it is kept.
    pub(super) fn play(&self, lemma: Citation) -> Play {
        self.shelf(lemma.ball, lemma.turn).reasons[lemma.number as usize].play
    }

    /// Adds a lemma whose ball is not right of centre.
    pub(super) fn add(
        &self,
        pitch: &Pitch<W>,
        (ball, turn): (Cell, Turn),
        pattern: Pattern<W>,
        reason: Reason,
    ) -> Citation {
        self.lemmas.fetch_add(1, Relaxed);
        self.citations.fetch_add(reason.cites.len() as u64, Relaxed);
        let centre = pitch.game.point(ball);
        // The men nearest the ball are in most zones, so they divide the patterns best.
        let rank = |man| {
            let point = pitch.game.point(man);
            ((point.row - centre.row).pow(2) + (point.column - centre.column).pow(2)) as u32
        };
        let shelf = &self.shelves[shelf_number(ball, turn)];
        let mut shelf = shelf.write().unwrap_or_else(PoisonError::into_inner);
        shelf.index.push(pattern, &rank);
        shelf.reasons.push(reason);
        Citation { number: shelf.index.len() - 1, ball, turn, mirrored: false }
    }

    /// Whether a lemma covers `state`. The first `checked` of its shelf are known not to, and that
    /// count is brought up to date.
    pub(super) fn covers(&self, pitch: &Pitch<W>, state: &State<W>, checked: &mut u32) -> bool {
        let shelf = self.shelf(state.ball.min(pitch.mirror_cell(state.ball)), state.turn);
        let first = std::mem::replace(checked, shelf.index.len());
        views(pitch, state).any(|(men, _)| shelf.index.any(men, first, |_, _| true))
    }

    /// The first lemma that was found for `state`.
    pub(super) fn oldest(&self, pitch: &Pitch<W>, state: &State<W>) -> Option<Citation> {
        let (ball, turn) = (state.ball.min(pitch.mirror_cell(state.ball)), state.turn);
        let mut found = Vec::new();
        for (men, mirrored) in views(pitch, state) {
            self.shelf(ball, turn).index.any(men, 0, |number, _| {
                found.push(Citation { number, ball, turn, mirrored });
                false
            });
        }
        found.into_iter().min_by_key(|lemma| lemma.number)
    }

    /// The lemma for `state` that adds the fewest points to `zone`, and its pattern.
    pub(super) fn best(
        &self,
        pitch: &Pitch<W>,
        state: &State<W>,
        zone: Bits<W>,
    ) -> Option<(Citation, Pattern<W>)> {
        let (ball, turn) = (state.ball.min(pitch.mirror_cell(state.ball)), state.turn);
        let shelf = self.shelf(ball, turn);
        let (mut best, mut least) = (None, u32::MAX);
        for (men, mirrored) in views(pitch, state) {
            let outside = !if mirrored { pitch.mirror_cells(zone) } else { zone };
            shelf.index.any(men, 0, |number, pattern| {
                let cost = (pattern.zone() & outside).len() << 10 | pattern.zone().len();
                if cost < least {
                    (best, least) = (Some(Citation { number, ball, turn, mirrored }), cost);
                }
                false
            });
        }
        let citation = best?;
        let kept = shelf.index.get(citation.number).zone();
        let zone = if citation.mirrored { pitch.mirror_cells(kept) } else { kept };
        Some((citation, Pattern::of(state.men, zone)))
    }
}

/// The men as the shelf sees them, and whether they are mirrored: both ways for a central ball.
fn views<const W: usize>(
    pitch: &Pitch<W>,
    state: &State<W>,
) -> impl Iterator<Item = (Bits<W>, bool)> {
    let image = pitch.mirror_cell(state.ball);
    let plain = (state.ball <= image).then_some((state.men, false));
    plain.into_iter().chain((state.ball >= image).then(|| (pitch.mirror_cells(state.men), true)))
}
