//! The order in which a position's moves are searched, each stage made only if it is reached.

use smallvec::SmallVec;

use super::bits::{Bits, Cell};
use super::jumps::Jumps;
use super::model::Context;
use super::model::policy::Policy;
use super::position::MoveKind;
use super::reach::Reach;
use super::tactics::Glance;
use super::{Move, Player, Position};
use crate::runtime::hash;
use crate::search::{Favourites, MoveKey, Ordering, Picker, Selection};

/// For telling the root's jumps apart. It halves every second ply, so that all the tables along
/// one line take at most four times this.
const ROOT_TABLE_BYTES: usize = 1 << 17;

// The depth that is lost by moves which the policy does not rank.
const LATE_JUMP_PLIES: i32 = 4;
const FAR_PLIES: i32 = 9;

/// Set in a jump's key, which keeps its record apart from those of placements.
const JUMP_FLAG: u32 = 1 << 11;

#[inline(always)]
pub(super) fn move_key(mv: &Move) -> MoveKey {
    match &mv.0 {
        MoveKind::Place(cell) => MoveKey((*cell).into()),
        MoveKind::Jump(steps) => {
            let mixed = steps.iter().fold(0, |mixed, &step| hash::mix(mixed ^ step as u64));
            MoveKey(mixed as u32 | JUMP_FLAG)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    /// The table's move.
    HashMove,
    /// The near placements and the leading jumps, likeliest first.
    Ranked,
    /// The other jumps of a crowded board.
    Jumps,
    /// Placements that change no jump yet.
    Far,
}

/// A rank in the high bits, over a cell or else `JUMP_FLAG` and a leading jump's index.
type Candidate = i32;
const RANK_SHIFT: u32 = 12;

pub(super) struct Staged<'a, const WORDS: usize> {
    player: &'a Player<WORDS>,
    position: &'a Position<WORDS>,
    context: &'a Option<Context>,
    reach: &'a Reach<WORDS>,
    favourites: Favourites,
    stage: Stage,
    hash_move: Option<Move>,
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
        player: &'a Player<WORDS>,
        position: &'a Position<WORDS>,
        glance: &'a Glance<WORDS>,
        favourites: Favourites,
    ) -> Self {
        let Glance { reach, context } = glance;
        Self {
            player,
            position,
            context,
            reach,
            favourites,
            stage: Stage::Start,
            hash_move: None,
            placements: reach.placements(&player.rules, position),
            ranked: SmallVec::new(),
            best_rank: 0,
            deficit: 0,
            leading_jumps: SmallVec::new(),
            jumps: None,
            late_jumps: 0,
        }
    }

    #[inline(always)]
    fn find_hash_move(&self) -> Option<Move> {
        let wanted = self.favourites.hash_move;
        if wanted.0 & JUMP_FLAG == 0 {
            return self
                .placements
                .contains(wanted.0 as Cell)
                .then(|| Move::place(wanted.0 as Cell));
        }
        let tries = if self.reach.ply == 0 { 1 << 12 } else { 1 << 6 };
        let best = self.reach.best(self.position.side).as_move();
        best.into_iter().chain(self.all_jumps().take(tries)).find(|mv| move_key(mv) == wanted)
    }

    #[inline(always)]
    fn all_jumps(&self) -> Jumps<'a, WORDS> {
        let bytes = ROOT_TABLE_BYTES >> (self.reach.ply / 2).min(20);
        Jumps::distinct(&self.player.rules, self.position, bytes)
    }

    #[inline(always)]
    fn rank(&mut self, ordering: &Ordering) {
        let view = self.player.view(self.position, self.reach);
        let policy = Policy::new(&view);
        let context = self.context.unwrap_or_default();
        let (mover, killer) = (self.position.side, self.favourites.killer);
        let candidate = |logit: i32, key: MoveKey, code: u32| {
            let rank = self.player.pruning.rank(logit, ordering.record(mover, key), key == killer);
            rank << RANK_SHIFT | code as i32
        };
        let near = self.placements & policy.near();
        self.placements = self.placements & !near;
        for cell in near.cells() {
            let logit = policy.logit(&context, policy.placement_features(cell));
            self.ranked.push(candidate(logit, MoveKey(cell.into()), cell.into()));
        }
        let jumps = self.jumps.insert(self.all_jumps());
        self.leading_jumps = policy.leading_jumps(jumps);
        for (index, jump) in (0..).zip(&self.leading_jumps) {
            let logit = policy.logit(&context, policy.jump_features(jump));
            self.ranked.push(candidate(logit, move_key(jump), JUMP_FLAG | index));
        }
        self.best_rank = self.ranked.iter().copied().fold(i32::MIN, i32::max) >> RANK_SHIFT;
    }

    #[inline(always)]
    fn next_ranked(&mut self) -> Option<Move> {
        let best = self.ranked.iter().copied().fold(i32::MIN, i32::max);
        let index = self.ranked.iter().position(|&candidate| candidate == best)?;
        self.ranked.swap_remove(index);
        self.deficit = self.best_rank - (best >> RANK_SHIFT);
        let code = best as u32 % JUMP_FLAG;
        Some(match best as u32 & JUMP_FLAG {
            0 => Move::place(code as Cell),
            _ => self.leading_jumps[code as usize].clone(),
        })
    }

    /// The next move after the table's, or perhaps that one again.
    #[inline(always)]
    fn next_generated(&mut self) -> Option<Move> {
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
            (self.stage, self.hash_move) = (Stage::HashMove, self.find_hash_move());
            if self.hash_move.is_some() {
                return self.hash_move.clone();
            }
        }
        if self.stage == Stage::HashMove {
            self.rank(ordering);
            self.stage = Stage::Ranked;
        }
        loop {
            let mv = self.next_generated()?;
            if self.hash_move.as_ref() != Some(&mv) {
                return Some(mv);
            }
        }
    }

    /// A move loses depth for being unlikely and for coming late, and is left out when it would
    /// have far less than none. The root looks at every move that is ranked.
    #[inline(always)]
    fn select(&self, depth: i32, searched: u32, is_principal: bool) -> Selection {
        let (pruning, is_ranked) = (&self.player.pruning, self.stage == Stage::Ranked);
        let cost = match self.stage {
            Stage::Start | Stage::HashMove => return Selection::Full,
            Stage::Ranked => pruning.cost(self.deficit, searched, is_principal),
            Stage::Jumps => 100 * (LATE_JUMP_PLIES + self.late_jumps.ilog2() as i32 / 2),
            Stage::Far => 100 * FAR_PLIES,
        };
        if pruning.leaves_out(cost, depth, is_ranked) && !(is_ranked && self.reach.ply == 0) {
            Selection::Stop
        } else {
            pruning.reduction(cost, depth)
        }
    }
}
