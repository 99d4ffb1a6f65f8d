//! The order in which a position's moves are searched, each stage made only if it is reached.

use smallvec::SmallVec;

use super::bits::{Bits, Cell};
use super::jumps::Jumps;
use super::model::policy::Policy;
use super::model::{ONE, View};
use super::position::Action;
use super::reach::Reach;
use super::{Move, Phutball, Position};
use crate::runtime::hash;
use crate::search::{Hint, Hints, Ordering, Picker, Selection};

/// For telling the root's jumps apart. It halves every second ply, so that all the tables along
/// one line take at most four times this.
const ROOT_TABLE_BYTES: usize = 1 << 17;

// Reductions. The first two are in hundredths of a ply: for each nat by which a move's logit trails
// the best, and for each doubling of the moves searched before it.
const PLIES_PER_NAT: i32 = 130;
const PLIES_PER_DOUBLING: i32 = 80;
const LATE_JUMP_PLIES: i32 = 4;
const FAR_PLIES: i32 = 9;
/// A ranked move is still evaluated when its reduction is up to this much more than the depth.
const GRACE: i32 = 3;

/// Set in a jump's hint, which keeps its record apart from those of placements.
const JUMP_HINT: u32 = 1 << 11;

#[inline(always)]
pub(super) fn hint(mv: &Move) -> Hint {
    match &mv.0 {
        Action::Place(cell) => Hint((*cell).into()),
        Action::Jump(steps) => {
            let mixed = steps.iter().fold(0, |mixed, &step| hash::mix(mixed ^ step as u64));
            Hint(mixed as u32 | JUMP_HINT)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    /// The table's move.
    Hinted,
    /// The near placements and the leading jumps, likeliest first.
    Ranked,
    /// The other jumps of a crowded board.
    Jumps,
    /// Placements that change no jump yet.
    Far,
}

/// A rank in the high bits, over a cell or else `JUMP_HINT` and a leading jump's index.
type Candidate = i32;
const RANK_SHIFT: u32 = 12;

pub(super) struct Staged<'a, const WORDS: usize> {
    game: &'a Phutball<WORDS>,
    position: &'a Position<WORDS>,
    reach: &'a Reach<WORDS>,
    hints: Hints,
    stage: Stage,
    hinted: Option<Move>,
    /// The placements not yet given or ranked.
    placements: Bits<WORDS>,
    ranked: SmallVec<[Candidate; 96]>,
    best_rank: i32,
    /// How far the move last given ranks below the best.
    deficit: i32,
    leading_jumps: SmallVec<[Move; 8]>,
    jumps: Option<Jumps<'a, WORDS>>,
    late_jumps: u32,
}

impl<'a, const WORDS: usize> Staged<'a, WORDS> {
    #[inline(always)]
    pub(super) fn new(
        game: &'a Phutball<WORDS>,
        position: &'a Position<WORDS>,
        reach: &'a Reach<WORDS>,
        hints: Hints,
    ) -> Self {
        Self {
            game,
            position,
            reach,
            hints,
            stage: Stage::Start,
            hinted: None,
            placements: reach.placements(game, position),
            ranked: SmallVec::new(),
            best_rank: 0,
            deficit: 0,
            leading_jumps: SmallVec::new(),
            jumps: None,
            late_jumps: 0,
        }
    }

    #[inline(always)]
    fn find_hinted(&self) -> Option<Move> {
        let wanted = self.hints.best;
        if wanted.0 & JUMP_HINT == 0 {
            return self
                .placements
                .contains(wanted.0 as Cell)
                .then(|| Move::place(wanted.0 as Cell));
        }
        let tries = if self.reach.ply == 0 { 1 << 12 } else { 1 << 6 };
        let best = self.reach.best(self.position.side).as_move();
        best.into_iter().chain(self.all_jumps().take(tries)).find(|mv| hint(mv) == wanted)
    }

    #[inline(always)]
    fn all_jumps(&self) -> Jumps<'a, WORDS> {
        Jumps::distinct(self.game, self.position, ROOT_TABLE_BYTES >> (self.reach.ply / 2).min(20))
    }

    #[inline(always)]
    fn rank(&mut self, ordering: &Ordering) {
        let view = View::new(self.game, self.position, self.reach, false);
        let policy = Policy::new(&view);
        let (mover, killer) = (self.position.side, self.hints.killer);
        let candidate = |logit: i32, hint: Hint, code: u32| {
            let rank =
                logit + ordering.record(mover, hint) / 32 + i32::from(hint == killer) * ONE / 2;
            rank << RANK_SHIFT | code as i32
        };
        let near = self.placements & policy.near();
        self.placements = self.placements & !near;
        for cell in near.cells() {
            let logit = policy.logit(policy.placement_features(cell));
            self.ranked.push(candidate(logit, Hint(cell.into()), cell.into()));
        }
        let jumps = self.jumps.insert(self.all_jumps());
        self.leading_jumps = policy.leading_jumps(jumps);
        for (index, jump) in (0..).zip(&self.leading_jumps) {
            let logit = policy.logit(policy.jump_features(jump));
            self.ranked.push(candidate(logit, hint(jump), JUMP_HINT | index));
        }
        self.best_rank = self.ranked.iter().copied().fold(i32::MIN, i32::max) >> RANK_SHIFT;
    }

    #[inline(always)]
    fn next_ranked(&mut self) -> Option<Move> {
        let best = self.ranked.iter().copied().fold(i32::MIN, i32::max);
        let index = self.ranked.iter().position(|&candidate| candidate == best)?;
        self.ranked.swap_remove(index);
        self.deficit = self.best_rank - (best >> RANK_SHIFT);
        let code = best as u32 % JUMP_HINT;
        Some(match best as u32 & JUMP_HINT {
            0 => Move::place(code as Cell),
            _ => self.leading_jumps[code as usize].clone(),
        })
    }

    /// The next move after the hinted one, or perhaps that one again.
    #[inline(always)]
    fn next_unhinted(&mut self) -> Option<Move> {
        if self.stage == Stage::Ranked {
            if let Some(mv) = self.next_ranked() {
                return Some(mv);
            }
            self.stage = Stage::Jumps;
        }
        if self.stage == Stage::Jumps {
            if let Some(mv) = self.next_late_jump() {
                return Some(mv);
            }
            self.stage = Stage::Far;
        }
        self.placements.pop().map(Move::place)
    }

    fn next_late_jump(&mut self) -> Option<Move> {
        self.late_jumps = self.late_jumps.saturating_add(1);
        self.jumps.as_mut()?.find(|mv| !self.leading_jumps.contains(mv))
    }
}

impl<const WORDS: usize> Picker<Move> for Staged<'_, WORDS> {
    #[inline(always)]
    fn next(&mut self, ordering: &Ordering) -> Option<Move> {
        if self.stage == Stage::Start {
            (self.stage, self.hinted) = (Stage::Hinted, self.find_hinted());
            if self.hinted.is_some() {
                return self.hinted.clone();
            }
        }
        if self.stage == Stage::Hinted {
            self.rank(ordering);
            self.stage = Stage::Ranked;
        }
        loop {
            let mv = self.next_unhinted()?;
            if self.hinted.as_ref() != Some(&mv) {
                return Some(mv);
            }
        }
    }

    /// A move loses depth for being unlikely and for coming late, and is pruned when it would have
    /// far less than none. So every move is searched in the end, as the depth grows.
    #[inline(always)]
    fn select(&self, depth: i32, searched: u32, _: bool) -> Selection {
        let lateness = (searched + 1).ilog2() as i32;
        let (plies, grace) = match self.stage {
            Stage::Start | Stage::Hinted => return Selection::Full,
            Stage::Ranked => (
                (self.deficit * PLIES_PER_NAT / ONE + lateness * PLIES_PER_DOUBLING) / 100,
                if self.reach.ply == 0 { i32::from(i16::MAX) } else { GRACE },
            ),
            Stage::Jumps => (LATE_JUMP_PLIES + self.late_jumps.ilog2() as i32 / 2, 0),
            Stage::Far => (FAR_PLIES, 0),
        };
        if plies >= depth.max(1) + grace {
            Selection::Stop
        } else {
            Selection::Reduce(plies.min(depth - 1).max(0))
        }
    }
}
