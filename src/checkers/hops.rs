//! Makes and counts moves with no branch, so that a loop over positions compiles to SIMD code.
//!
//! Steps and single jumps share one form here. Whatever does not fit it is flagged for the
//! ordinary generator. A set has no unused bits, and so fills a lane: square `n` is bit `n - 1`.

use super::square::{BACK_ROWS, plain};
use crate::game::Side;

/// The mover's pieces, the opponent's, and the kings. With no mover it has no moves.
pub(super) type Sets = [u32; 3];

/// What is known of a position when the code is compiled, which removes half of the work.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) side: Side,
    pub(super) has_kings: bool,
}

/// One of the four neighbours of a square: the one four squares away, or else the one three or
/// five away, by its row. Along a diagonal the two kinds take turns.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// Towards White's side.
    is_up: bool,
    is_four: bool,
}

impl Way {
    /// Where a step takes each square.
    #[inline(always)]
    pub(super) fn ahead(self, set: u32) -> u32 {
        const BY_THREE: u32 = 0x00e0_e0e0;
        const BY_FIVE: u32 = 0x0707_0707;
        match (self.is_up, self.is_four) {
            (true, true) => set << 4,
            (false, true) => set >> 4,
            (true, false) => (set & BY_THREE) << 3 | (set & BY_FIVE) << 5,
            (false, false) => set >> 3 & BY_THREE | set >> 5 & BY_FIVE,
        }
    }

    /// The squares from which a step reaches `set`.
    #[inline(always)]
    pub(super) fn behind(self, set: u32) -> u32 {
        Self { is_up: !self.is_up, ..self }.ahead(set)
    }

    /// The next step along the same diagonal.
    #[inline(always)]
    pub(super) fn onward(self) -> Self {
        Self { is_four: !self.is_four, ..self }
    }
}

/// The steps, or else the first jumps, of a position.
pub(super) struct FirstHops {
    /// For each way, the squares that are stepped to or jumped over.
    pub(super) neighbours: [u32; 4],
    /// Not empty if there is a capture.
    pub(super) victims: u32,
    /// Not empty if a man's capture can go on in two ways, or a king's at all.
    pub(super) awkward: u32,
}

/// All ones if `set` is empty, and otherwise none.
#[inline(always)]
pub(super) fn if_empty(set: u32) -> u32 {
    u32::from(set == 0).wrapping_neg()
}

impl Known {
    #[inline(always)]
    pub(super) fn after_a_move(self) -> Self {
        Self { side: self.side.opponent(), ..self }
    }

    /// The two forward ways come first.
    #[inline(always)]
    pub(super) fn way(self, number: usize) -> Way {
        Way { is_up: (number < 2) == (self.side == Side::First), is_four: number.is_multiple_of(2) }
    }

    /// How many of the ways some piece may go.
    #[inline(always)]
    fn ways(self) -> usize {
        if self.has_kings { 4 } else { 2 }
    }

    /// The opponent's pieces that have an empty square beyond them, coming this way.
    #[inline(always)]
    fn exposed(self, [mover, opponent, _]: Sets, way: usize) -> u32 {
        opponent & self.way(way).onward().behind(!(mover | opponent))
    }

    /// Where the jumps from some squares land, going one way.
    #[inline(always)]
    fn landings(self, sets: Sets, from: u32, way: usize) -> u32 {
        self.way(way).onward().ahead(self.way(way).ahead(from) & self.exposed(sets, way))
    }

    /// The victims and the landings of the forward jumps from some squares.
    #[inline(always)]
    fn jump(self, sets: Sets, from: u32) -> (u32, u32) {
        let (first, second) = (self.way(0), self.way(1));
        let left = first.ahead(from) & self.exposed(sets, 0);
        let right = second.ahead(from) & self.exposed(sets, 1);
        (left | right, second.ahead(left) | first.ahead(right))
    }

    #[inline(always)]
    pub(super) fn first_hops(self, sets @ [mover, opponent, kings]: Sets) -> FirstHops {
        let (mut neighbours, mut springboards) = ([0; 4], [0; 4]);
        let (mut victims, mut king_landings) = (0, 0);
        for at in 0..self.ways() {
            let (way, exposed) = (self.way(at), self.exposed(sets, at));
            neighbours[at] = way.ahead(if at < 2 { mover } else { mover & kings });
            springboards[at] = way.behind(exposed);
            victims |= neighbours[at] & exposed;
            if self.has_kings {
                king_landings |= way.onward().ahead(way.ahead(mover & kings) & exposed);
            }
        }
        let open = !(mover | opponent) & if_empty(victims);
        for (at, neighbours) in neighbours[..self.ways()].iter_mut().enumerate() {
            *neighbours &= self.exposed(sets, at) | open;
        }
        // A man makes at most three jumps, so it can only fork at its first or second landing.
        let [left, right, back_left, back_right] = springboards;
        let landings = self.jump(sets, mover).1;
        let awkward = (landings | self.jump(sets, landings).1) & left & right
            | king_landings & (left | right | back_left | back_right);
        FirstHops { neighbours, victims, awkward }
    }

    /// The captures that the forks of men add to [`FirstHops::count`].
    #[inline(always)]
    pub(super) fn count_forks(self, sets: Sets) -> u32 {
        let forks =
            self.way(0).behind(self.exposed(sets, 0)) & self.way(1).behind(self.exposed(sets, 1));
        let mut count = 0;
        for way in 0..2 {
            let first = self.landings(sets, sets[0], way);
            count += (first & forks).count_ones()
                + (self.landings(sets, first, 0) & forks).count_ones()
                + (self.landings(sets, first, 1) & forks).count_ones();
        }
        count
    }

    /// Takes the next move out of `neighbours` and makes it, given whether the moves are captures.
    /// If none is left, what comes back has no mover.
    #[inline(always)]
    pub(super) fn next_child(self, sets: Sets, neighbours: &mut [u32; 4], captures: bool) -> Sets {
        let (mut from, mut to, mut victims, mut is_idle) = (0, 0, 0, u32::MAX);
        for (at, unmade) in neighbours[..self.ways()].iter_mut().enumerate() {
            let (way, left) = (self.way(at), *unmade);
            let next = left & left.wrapping_neg() & is_idle;
            (*unmade, is_idle) = (left ^ next, is_idle & if_empty(left));
            from |= way.behind(next);
            to |= if captures { way.onward().ahead(next) } else { next };
            victims |= if captures { next } else { 0 };
        }
        for _ in 0..if captures { 2 } else { 0 } {
            let (taken, landing) = self.jump(sets, to);
            (victims, to) = (victims | taken, landing | to & if_empty(taken));
        }
        let [mover, opponent, kings] = sets;
        let kings = if self.has_kings { kings } else { 0 };
        let crowned = to & (plain(BACK_ROWS) | !if_empty(kings & from));
        [opponent & !(victims | is_idle), mover ^ from ^ to, kings & !(from | victims) | crowned]
    }
}

impl FirstHops {
    /// The number of moves, unless they are awkward. A capture that never forks is one move
    /// however long it is.
    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        let [a, b, c, d] = self.neighbours;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
}
