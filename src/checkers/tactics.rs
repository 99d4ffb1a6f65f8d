//! How checkers is searched: what is forced, what the tables say, and the order of the moves.

use smallvec::SmallVec;

use super::endgame::{Tables, Wdl};
use super::generator::MoveList;
use super::network::Scratch;
use super::pruning::Pruning;
use super::square::BACK_ROWS;
use super::{Checkers, Move, Network, Position};
use crate::game::Outcome;
use crate::search::{
    Favourites, Futility, Habits, MoveKey, Ordering, Picker, Score, Searchable, Selection, Status,
};

/// The least that a position is worth when the guiding tables say that it is won.
const LEAST_WON: i32 = 90;

/// The knowledge to search [`Checkers`] with.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) network: Network,
    pub(crate) pruning: Pruning,
    /// Tables whose results end the search.
    pub(crate) tables: Option<Tables>,
    /// Tables whose results only correct the evaluation, so that the search goes on through them.
    /// That tells a draw that is hard to hold from an easy one, and a quick win from a slow one.
    pub(crate) guide: Option<Tables>,
    /// Wins of the tables that the 80-ply rule draws in a later phase.
    pub(crate) too_slow: Vec<Position>,
}

impl Player {
    pub(crate) fn new(network: Network) -> Self {
        Self { network, pruning: Pruning::TUNED, tables: None, guide: None, too_slow: Vec::new() }
    }

    /// Searches in the way that never changes, for the levels and for training.
    pub(crate) fn steady(network: Network) -> Self {
        Self { pruning: Pruning::STEADY, ..Self::new(network) }
    }
}

impl Searchable<Checkers> for Player {
    /// The mover's pieces that can capture.
    type Survey = u64;
    type Scratch = Scratch;

    /// Scores that stop at the tables must not be taken for those that look beyond them.
    fn salt(&self) -> u64 {
        self.too_slow.iter().fold(self.tables.is_some().into(), |salt, it| salt ^ it.key())
    }

    #[inline(always)]
    fn habits(&self) -> Habits {
        self.pruning.habits
    }

    #[inline(always)]
    fn survey(&self, position: &Position, _: usize, _: i32, _: &mut Scratch) -> u64 {
        position.capturers()
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position, _: &u64, scratch: &mut Scratch) -> Score {
        let value = self.network.evaluate(position, scratch);
        Score::estimate(match self.guide.as_ref().and_then(|tables| tables.probe(position)) {
            None => value,
            Some(Wdl::Win) => value.max(LEAST_WON),
            Some(Wdl::Draw) => value.clamp(-LEAST_WON, LEAST_WON) / 8,
            Some(Wdl::Loss) => value.min(-LEAST_WON),
        })
    }

    #[inline(always)]
    fn futility(
        &self,
        position: &Position,
        depth: i32,
        beta: Score,
        scratch: &mut Scratch,
    ) -> Option<Futility> {
        let is_known = self.tables.as_ref().is_some_and(|tables| tables.covers(position));
        if position.must_capture() || !position.can_step() || is_known {
            return None;
        }
        let value = self.evaluate(position, &0, scratch);
        Some(self.pruning.futility(value, position.passed().must_capture(), depth, beta))
    }

    #[inline(always)]
    fn status(&self, position: &Position, &capturers: &u64, _: i32) -> Status<Move> {
        if capturers != 0 {
            Status::Forced
        } else if !position.can_step() {
            Status::Over(Outcome::Win(position.side.opponent()))
        } else if let Some(result) = self.tables.as_ref().and_then(|it| it.probe_in_play(position))
        {
            Status::Decided(match result {
                _ if self.too_slow.contains(position) => Outcome::Draw,
                Wdl::Win => Outcome::Win(position.side),
                Wdl::Draw => Outcome::Draw,
                Wdl::Loss => Outcome::Win(position.side.opponent()),
            })
        } else {
            Status::Quiet
        }
    }

    #[inline(always)]
    fn picker<'a>(
        &'a self,
        position: &'a Position,
        &capturers: &'a u64,
        favourites: Favourites,
    ) -> impl Picker<Move> {
        BestFirst {
            pruning: &self.pruning,
            position,
            capturers,
            favourites,
            moves: MoveList::new(),
            ranks: SmallVec::new(),
        }
    }

    #[inline(always)]
    fn move_key(&self, mv: &Move) -> MoveKey {
        move_key(*mv)
    }
}

#[inline(always)]
fn move_key(mv: Move) -> MoveKey {
    MoveKey(mv.from().index() | mv.to().index() << 6 | mv.turns << 12)
}

const TAKEN: i32 = i32::MIN;

/// Selects the best remaining move each time, since most nodes never ask for a second.
struct BestFirst<'a> {
    pruning: &'a Pruning,
    position: &'a Position,
    capturers: u64,
    favourites: Favourites,
    moves: MoveList,
    ranks: SmallVec<[i32; 24]>,
}

impl BestFirst<'_> {
    #[inline(always)]
    fn rank(&self, mv: Move, ordering: &Ordering) -> i32 {
        let kings = self.position.kings;
        let taken = mv.captured;
        let crowns = kings & mv.from().bit() == 0 && mv.to().bit() & BACK_ROWS != 0;
        let gain = 3 * taken.count_ones() + (taken & kings).count_ones() + u32::from(crowns);
        (i32::from(move_key(mv) == self.favourites.hash_move) << 24)
            + ((gain as i32) << 14)
            + i32::from(move_key(mv) == self.favourites.killer) * self.pruning.killer
            + ordering.record(self.position.side, move_key(mv))
    }
}

impl Picker<Move> for BestFirst<'_> {
    #[inline(always)]
    fn next(&mut self, ordering: &Ordering) -> Option<Move> {
        if self.moves.is_empty() {
            let moves = &mut self.moves;
            self.position.for_each_move(
                self.capturers,
                #[inline(always)]
                |mv| moves.push(mv),
            );
            for &mv in &self.moves {
                self.ranks.push(self.rank(mv, ordering));
            }
        }
        let (mut best, mut best_rank) = (0, TAKEN);
        for (index, &rank) in self.ranks.iter().enumerate() {
            if rank > best_rank {
                (best, best_rank) = (index, rank);
            }
        }
        (best_rank != TAKEN).then(|| {
            self.ranks[best] = TAKEN;
            self.moves[best]
        })
    }

    #[inline(always)]
    fn listed(&self) -> &[Move] {
        &self.moves
    }

    #[inline(always)]
    fn select(&self, depth: i32, searched: u32, is_principal: bool) -> Selection {
        if depth > 0 && self.moves.len() == 1 {
            return Selection::Extend;
        } else if self.capturers != 0 || depth < 2 || searched == 0 {
            return Selection::Full;
        }
        Selection::Reduce(self.pruning.reduction(depth, searched, is_principal))
    }
}
