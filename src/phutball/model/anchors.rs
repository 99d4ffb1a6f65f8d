//! The features that are points seen from an anchor: the ball, or the end of a side's best jump.
//!
//! A search meets the same anchors again and again with nearly the same points round them, so
//! their sums are kept and only corrected.

use super::View;
use super::layers::{Feature, HIDDEN, Sums, Units, add};
use super::value::{AROUND_BALL, AROUND_TIP, PLANES, Summary};
use crate::phutball::bits::{Bits, Cell};

/// How many places of each anchor are kept for each side to move: any square of 8x8.
const PLACES: usize = 64;

/// Above six for each point of the largest board: its four planes, and its old and new shape.
const MOST_CHANGES: usize = 4096;

/// Where an anchor is, and the sets of points that it sees. The first is the men.
#[derive(Clone, Copy)]
struct Sight<const WORDS: usize> {
    place: Cell,
    planes: [Bits<WORDS>; 4],
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Summed<const WORDS: usize> {
    sums: Sums,
    sight: Sight<WORDS>,
}

impl<const WORDS: usize> Summed<WORDS> {
    #[inline(always)]
    fn nothing(place: Cell) -> Self {
        Self { sums: [0; HIDDEN], sight: Sight { place, planes: [Bits::EMPTY; 4] } }
    }
}

/// The sums that one thread has met lately. They must serve only one net and one size of board.
pub(crate) struct Anchors<const WORDS: usize> {
    kept: Vec<[[Summed<WORDS>; 3]; 2]>,
    changes: Changes,
    /// The key of the last position, and its units. The policy often follows the value.
    last: (Option<u64>, Units),
}

impl<const WORDS: usize> Default for Anchors<WORDS> {
    fn default() -> Self {
        let kept = vec![[[Summed::nothing(0); 3]; 2]; PLACES];
        Self { kept, changes: Changes::default(), last: (None, Units::of([0; HIDDEN])) }
    }
}

/// Room for the features that have come, with a sign of 1, and those that have gone, with -1.
pub(crate) struct Changes(Box<[(Feature, i16); MOST_CHANGES]>);

impl Default for Changes {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl<const WORDS: usize> View<'_, WORDS> {
    #[inline(always)]
    pub(super) fn units<'u>(&self, anchors: &'u mut Anchors<WORDS>) -> &'u Units {
        // A look that was cut short may find other jumps the next time.
        let key = self.reach.is_complete.then_some(self.position.key);
        if key.is_some() && anchors.last.0 == key {
            return &anchors.last.1;
        }
        let (mut total, (sights, summary)) = ([0; HIDDEN], self.sights());
        for (anchor, sight) in sights.iter().enumerate() {
            let terrain = self.game.terrain(sight.place);
            let slot = usize::from(terrain.row % 8 * 8 + terrain.column % 8);
            let kept = &mut anchors.kept[slot][self.position.side as usize][anchor];
            if kept.sight.place != sight.place {
                *kept = Summed::nothing(sight.place);
            }
            let changes = self.compare(anchor, &kept.sight, sight, &mut anchors.changes);
            self.layers.update(&mut kept.sums, changes.iter().copied());
            kept.sight = *sight;
            add(&mut total, &kept.sums);
        }
        self.layers.update(&mut total, summary.iter().map(|&feature| (feature, 1)));
        anchors.last = (key, Units::of(total));
        &anchors.last.1
    }

    /// Lists every feature of the position.
    #[inline(always)]
    pub(in crate::phutball) fn features(&self, changes: &mut Changes, features: &mut Vec<Feature>) {
        let (sights, summary) = self.sights();
        for (anchor, sight) in sights.iter().enumerate() {
            let changes = self.compare(anchor, &Summed::nothing(sight.place).sight, sight, changes);
            features.extend(changes.iter().map(|change| change.0));
        }
        features.extend(summary);
    }

    /// What the ball and the two tips see, in the order of [`PLANES`], and the other features.
    #[inline(always)]
    fn sights(&self) -> ([Sight<WORDS>; 3], Summary) {
        let Self { position, reach, .. } = *self;
        let (men, landings, side) = (position.men, reach.landings, position.side);
        let prospects = [self.prospects(side), self.prospects(side.opponent())];
        let [own, enemy] = &prospects;
        let (own_tip, enemy_tip) = (reach.best(side).landing, reach.best(side.opponent()).landing);
        let sights = [
            Sight { place: position.ball, planes: [men, landings, own.path, enemy.path] },
            Sight { place: own_tip, planes: [men, landings, men ^ own.left, men ^ enemy.left] },
            Sight { place: enemy_tip, planes: [men, landings, men ^ enemy.left, men ^ own.left] },
        ];
        (sights, self.summary(&prospects))
    }

    /// The features that differ between two sights from one place.
    #[inline(always)]
    fn compare<'c>(
        &self,
        anchor: usize,
        Sight { planes: old, .. }: &Sight<WORDS>,
        Sight { planes: new, place }: &Sight<WORDS>,
        Changes(changes): &'c mut Changes,
    ) -> &'c [(Feature, i16)] {
        const { assert!(WORDS <= 16) };
        let vicinity = if anchor == 0 { &AROUND_BALL } else { &AROUND_TIP };
        let (origin, mut len) = (self.spot(*place), 0);
        // One loop takes the bits of all the words, since the end of each would be mispredicted.
        let (mut differences, mut words) = ([0; 64], 0u64);
        for plane in 0..4 {
            for word in 0..WORDS {
                differences[16 * plane + word] = old[plane].0[word] ^ new[plane].0[word];
                words |= u64::from(differences[16 * plane + word] != 0) << (16 * plane + word);
            }
        }
        while words != 0 {
            let index = words.trailing_zeros() as usize;
            let (plane, bits) = (index / 16, differences[index]);
            let cell = (index % 16 * 64) as Cell + bits.trailing_zeros() as Cell;
            differences[index] = bits & (bits - 1);
            words &= words - u64::from(differences[index] == 0);
            let feature = PLANES[anchor][plane].at(vicinity.offset(self.spot(cell), origin));
            changes[len % MOST_CHANGES] = (feature, if new[plane].contains(cell) { 1 } else { -1 });
            len += 1;
        }
        if anchor == 0 {
            let near = self.game.around(old[0] ^ new[0]);
            for (men, sign) in [(&old[0], -1), (&new[0], 1)] {
                for cell in (near & *men).cells() {
                    changes[len % MOST_CHANGES] = (self.shape(men, cell), sign);
                    len += 1;
                }
            }
        }
        &changes[..len]
    }
}
