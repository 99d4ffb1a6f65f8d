//! A move as a few small actions, and a position as planes: what an agent that learns works with.

use smallvec::SmallVec;

use super::{Game, Side};

/// The sizes of a game's observations, and how many actions it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The first axis of an observation. Row 0 is the viewer's own.
    pub rows: usize,
    /// The second, from the viewer's left.
    pub columns: usize,
    /// The third.
    pub planes: usize,
    /// Actions are numbered from 0 to one less than this.
    pub actions: usize,
}

impl Shape {
    /// The length of one observation.
    pub fn values(self) -> usize {
        self.rows * self.columns * self.planes
    }

    /// Turns the number of a point, row by row, from the first side's view to `viewer`'s, or back.
    pub(crate) fn turned(self, point: usize, viewer: Side) -> usize {
        let opposite = self.rows * self.columns - 1 - point;
        std::hint::select_unpredictable(viewer == Side::First, point, opposite)
    }
}

/// A bit for each action.
#[derive(Clone, Default)]
pub(crate) struct ActionSet(pub(crate) SmallVec<[u64; 2]>);

impl ActionSet {
    pub(crate) fn contains(&self, action: usize) -> bool {
        self.0.get(action / 64).is_some_and(|word| word >> (action % 64) & 1 == 1)
    }

    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The action that has `rank` lower ones.
    pub(crate) fn nth(&self, mut rank: u32) -> Option<usize> {
        for (index, &word) in self.0.iter().enumerate() {
            let Some(later) = rank.checked_sub(word.count_ones()) else {
                let rest = (0..rank).fold(word, |rest, _| rest & (rest - 1));
                return Some(64 * index + rest.trailing_zeros() as usize);
            };
            rank = later;
        }
        None
    }

    /// Says for each action whether it is in the set, eight at a time and with no branch.
    pub(crate) fn spread(&self, mask: &mut [bool]) {
        static BITS: [[bool; 8]; 256] = {
            let (mut all, mut at) = ([[false; 8]; 256], 0);
            while at < 8 * 256 {
                all[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
                at += 1;
            }
            all
        };
        for (word, mask) in self.0.iter().zip(mask.chunks_mut(64)) {
            let bits = word.to_le_bytes().map(|byte| BITS[usize::from(byte)]);
            match mask.len() {
                64 => mask.copy_from_slice(bits.as_flattened()),
                last => mask.copy_from_slice(&bits.as_flattened()[..last]),
            }
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        })
    }
}

/// `so_far` is always the part of a jump that the mover has made from the position `at`.
pub(crate) trait Stepwise: Game {
    fn shape(&self) -> Shape;

    /// The legal actions, in a game that is not over.
    fn actions(&self, at: &Self::Position, so_far: Option<&Self::Move>) -> ActionSet;

    /// The move after one more legal action, and whether that has ended it.
    fn extend(
        &self,
        at: &Self::Position,
        so_far: Option<&Self::Move>,
        action: usize,
    ) -> (Self::Move, bool);

    /// Visits each 1 of the planes: its point as the first side sees the board, and its plane.
    fn marks(
        &self,
        at: &Self::Position,
        so_far: Option<&Self::Move>,
        viewer: Side,
        visit: impl FnMut(usize, usize),
    );
}
