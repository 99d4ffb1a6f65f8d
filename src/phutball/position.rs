//! A packed position and its moves.

use smallvec::SmallVec;

use super::bits::{Bits, Cell, Step};
use super::board::CELLS;
use super::{Phutball, Setup};
use crate::game::{Game, NotationError, Side};
use crate::runtime::hash;

/// A position of one [`Phutball`] game, which alone can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position<const WORDS: usize = 7> {
    pub(super) men: Bits<WORDS>,
    /// The Zobrist key, kept up to date by each move.
    pub(super) key: u64,
    pub(super) ball: Cell,
    pub(super) side: Side,
}

/// The direction of each hop of a jump.
pub(super) type Steps = SmallVec<[Step; 16]>;

/// A placement or a sequence of jumps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move(pub(super) MoveKind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum MoveKind {
    Place(Cell),
    Jump(Steps),
}

impl Move {
    #[inline(always)]
    pub(super) fn place(cell: Cell) -> Self {
        Self(MoveKind::Place(cell))
    }

    /// Whether the move jumps the ball, rather than placing a man.
    pub(crate) fn is_jump(&self) -> bool {
        matches!(self.0, MoveKind::Jump(_))
    }
}

static MAN_KEYS: [u64; CELLS] = {
    let mut keys = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        keys[cell] = hash::mix(cell as u64);
        cell += 1;
    }
    keys
};

pub(super) const SIDE_KEY: u64 = hash::mix(u64::MAX);

#[inline(always)]
pub(super) fn man_key(cell: Cell) -> u64 {
    MAN_KEYS[usize::from(cell) % CELLS]
}

#[inline(always)]
pub(super) fn ball_key(cell: Cell) -> u64 {
    hash::mix(u64::from(cell) + CELLS as u64)
}

impl<const WORDS: usize> Phutball<WORDS> {
    /// The ball alone in the centre, with Up to move.
    pub(crate) fn start(&self) -> Position<WORDS> {
        self.pack(&Setup::start(self.size))
    }

    /// Packs a set-up of this game's size.
    pub(crate) fn position(&self, setup: &Setup) -> Result<Position<WORDS>, NotationError> {
        if setup.size() != self.size {
            let cause = format!("the position is {}, but the board is {}", setup.size(), self.size);
            return Err(NotationError::position("the size", cause));
        }
        let position = self.pack(setup);
        if self.point(position.ball) != setup.ball() || self.outcome(&position) != setup.outcome() {
            return Err(NotationError::position("the ball", "these rules have no corner exit"));
        }
        Ok(position)
    }

    /// Unpacks a position.
    pub(crate) fn setup(&self, position: &Position<WORDS>) -> Setup {
        let mut setup = Setup::new(self.size, self.point(position.ball), position.side);
        position.men.cells().for_each(|man| setup.set_man(self.point(man), true));
        setup
    }

    fn pack(&self, setup: &Setup) -> Position<WORDS> {
        let men: Bits<WORDS> = setup.men().map(|man| self.cell(man)).collect();
        let (ball, side) = (self.cell(setup.ball()), setup.side_to_move());
        let turn = if side == Side::First { 0 } else { SIDE_KEY };
        let key = men
            .cells()
            .fold(self.rules_key() ^ ball_key(ball) ^ turn, |key, man| key ^ man_key(man));
        Position { men, key, ball, side }
    }

    /// Part of every key, so that a table can outlive a change of size or rules.
    fn rules_key(&self) -> u64 {
        let options = (self.options.goal as u32) << 1 | u32::from(self.options.corner_exit);
        hash::mix((self.size.rows() << 16 | self.size.columns() << 8 | options).into())
    }

    /// How many rows or columns from the ball a move places its man, or ends its jump.
    pub(crate) fn distance_from_ball(&self, position: &Position<WORDS>, mv: &Move) -> u32 {
        let ball = self.point(position.ball);
        let end = self.point(match mv.0 {
            MoveKind::Place(cell) => cell,
            MoveKind::Jump(_) => self.play(position, mv).ball,
        });
        end.row.abs_diff(ball.row).max(end.column.abs_diff(ball.column))
    }

    /// Where a man may be placed, in a game that is not over.
    #[inline(always)]
    pub(super) fn vacant(&self, position: &Position<WORDS>) -> Bits<WORDS> {
        let mut vacant = self.points & !position.men;
        vacant.remove(position.ball);
        vacant
    }
}
