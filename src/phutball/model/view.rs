//! A position turned so that the mover attacks upwards, which lets one model play both sides.

use super::{Feature, Layers};
use crate::game::Side;
use crate::phutball::bits::{Bits, Cell};
use crate::phutball::reach::Reach;
use crate::phutball::{Phutball, Position};

/// The number of ways to fill a 3x3 square.
pub(super) const PATTERNS: usize = 512;

/// Each pattern as it is, mirrored, upside down, and both.
static TURNED: [[u16; PATTERNS]; 4] = {
    let mut turned = [[0; PATTERNS]; 4];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let plain = pattern as u16;
        let mirrored = plain & 0o222 | plain >> 2 & 0o111 | plain << 2 & 0o444;
        turned[0][pattern] = plain;
        turned[1][pattern] = mirrored;
        turned[2][pattern] = plain & 0o070 | plain >> 6 | plain << 6 & 0o700;
        turned[3][pattern] = mirrored & 0o070 | mirrored >> 6 | mirrored << 6 & 0o700;
        pattern += 1;
    }
    turned
};

/// A point in the mover's frame: `y` is 1 on the mover's own goal line.
#[derive(Clone, Copy)]
pub(super) struct MoverPoint {
    pub(super) y: i32,
    pub(super) x: i32,
}

/// Numbers the offsets within a square. One that lies outside it counts as the nearest on its
/// edge. It is a table because clamping compiles to branches that cannot be predicted.
pub(super) struct Vicinity {
    numbers: [u16; 64 * 64],
    pub(super) len: usize,
}

impl Vicinity {
    pub(super) const fn of_radius(radius: i32) -> Self {
        const fn clamped(offset: i32, radius: i32) -> i32 {
            if offset.abs() > radius { radius * offset.signum() + radius } else { offset + radius }
        }
        let width = 2 * radius + 1;
        let mut numbers = [0; 64 * 64];
        let mut index = 0;
        while index < 64 * 64 {
            let (up, right) = (clamped(index / 64 - 32, radius), clamped(index % 64 - 32, radius));
            numbers[index as usize] = (up * width + right) as u16;
            index += 1;
        }
        Self { numbers, len: (width * width) as usize }
    }

    #[inline(always)]
    pub(super) fn offset(&self, spot: MoverPoint, origin: MoverPoint) -> usize {
        let index = (64 * spot.y + spot.x) - (64 * (origin.y - 32) + origin.x - 32);
        self.numbers[index as usize % (64 * 64)].into()
    }
}

/// A range of features, one of which is active at a time.
#[derive(Clone, Copy)]
pub(super) struct Group {
    first: usize,
    len: usize,
}

impl Group {
    pub(super) const fn first(len: usize) -> Self {
        Self { first: 0, len }
    }

    pub(super) const fn then(self, len: usize) -> Self {
        Self { first: self.end(), len }
    }

    pub(super) const fn then_each(self, len: usize) -> [Self; 3] {
        [self.then(len), self.then(len).then(len), self.then(len).then(len).then(len)]
    }

    pub(super) const fn end(self) -> usize {
        self.first + self.len
    }

    #[inline(always)]
    pub(super) fn at(self, index: usize) -> Feature {
        debug_assert!(index < self.len);
        (self.first + index) as Feature
    }

    /// The feature for a count, of which the last stands for any larger one.
    #[inline(always)]
    pub(super) fn counting(self, count: i32) -> Feature {
        self.at((count as usize).min(self.len - 1))
    }
}

pub(in crate::phutball) struct View<'a, const WORDS: usize> {
    pub(super) game: &'a Phutball<WORDS>,
    pub(super) layers: &'a Layers<i16>,
    pub(super) position: &'a Position<WORDS>,
    pub(super) reach: &'a Reach<WORDS>,
    pub(super) rows: i32,
    pub(super) columns: i32,
    pub(super) ball: MoverPoint,
    /// Where the mover's best jump ends.
    pub(super) own_tip: MoverPoint,
    /// Where the opponent's would.
    pub(super) enemy_tip: MoverPoint,
    /// A point's spot is `origin` plus `sign` times its row and column.
    origin: MoverPoint,
    sign: MoverPoint,
    turned: &'static [u16; PATTERNS],
}

impl<'a, const WORDS: usize> View<'a, WORDS> {
    /// Training shows each position `mirrored` half of the time, since the rules are symmetric.
    #[inline(always)]
    pub(in crate::phutball) fn new(
        game: &'a Phutball<WORDS>,
        layers: &'a Layers<i16>,
        position: &'a Position<WORDS>,
        reach: &'a Reach<WORDS>,
        mirrored: bool,
    ) -> Self {
        let (rows, columns) = (game.size.rows() as i32, game.size.columns() as i32);
        let flipped = position.side == Side::Second;
        let origin = MoverPoint {
            y: if flipped { rows + 1 } else { 0 },
            x: if mirrored { columns + 1 } else { 0 },
        };
        let sign = MoverPoint { y: if flipped { -1 } else { 1 }, x: if mirrored { -1 } else { 1 } };
        let turned = &TURNED[2 * usize::from(flipped) + usize::from(mirrored)];
        let (ball, own_tip, enemy_tip) = (origin, origin, origin);
        let view = Self {
            game,
            layers,
            position,
            reach,
            rows,
            columns,
            ball,
            own_tip,
            enemy_tip,
            origin,
            sign,
            turned,
        };
        Self {
            ball: view.spot(position.ball),
            own_tip: view.spot(reach.best(position.side).landing),
            enemy_tip: view.spot(reach.best(position.side.opponent()).landing),
            ..view
        }
    }

    #[inline(always)]
    pub(super) fn spot(&self, cell: Cell) -> MoverPoint {
        let terrain = self.game.terrain(cell);
        MoverPoint {
            y: self.origin.y + self.sign.y * i32::from(terrain.row),
            x: self.origin.x + self.sign.x * i32::from(terrain.column),
        }
    }

    /// Which of the nine points around a `cell` of the board are in `set`.
    #[inline(always)]
    pub(super) fn pattern(&self, set: &Bits<WORDS>, cell: Cell) -> usize {
        let stride = self.game.stride;
        let window = set.window(cell.wrapping_sub(stride + 1));
        let pattern =
            window & 0o7 | window >> stride << 3 & 0o70 | window >> (2 * stride) << 6 & 0o700;
        self.turned[pattern as usize].into()
    }

    /// The points between `spot` and each sideline, counting up to `most - 1`, as one number.
    #[inline(always)]
    pub(super) fn room(&self, spot: MoverPoint, most: i32) -> usize {
        let (left, right) = (spot.x - 1, self.columns - spot.x);
        // Outside a corner the count is -1, which wraps round to the most.
        let count = |points: i32| (points as usize).min(most as usize - 1);
        count(left) * most as usize + count(right)
    }
}
