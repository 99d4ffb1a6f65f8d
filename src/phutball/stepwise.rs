//! Phutball for an agent. The actions are a placement on each point, a hop in each direction and
//! the end of a jump, all as the mover sees the board.

use super::bits::{Cell, Step};
use super::board::hop;
use super::direction::Direction;
use super::position::{MoveKind, Steps};
use super::{Move, Phutball, Point, Position};
use crate::game::{ActionSet, Game, Shape, Side, Stepwise};

/// Up and right, clockwise from forwards.
const HOPS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

impl<const WORDS: usize> Phutball<WORDS> {
    fn first_hop(&self) -> usize {
        (self.size.rows() * self.size.columns()) as usize
    }

    fn point_number(&self, cell: Cell) -> usize {
        let Point { row, column } = self.point(cell);
        ((row - 1) * self.size.columns() as i32 + column - 1) as usize
    }

    fn hop_step(&self, number: usize, mover: Side) -> Step {
        let (up, right) = HOPS[(number + 4 * mover as usize) % 8];
        self.step(Direction { up, right })
    }

    fn midway(&self, at: &Position<WORDS>, so_far: Option<&Move>) -> Position<WORDS> {
        Position { side: at.side, ..so_far.map_or(*at, |mv| self.play(at, mv)) }
    }

    fn legal_hops(&self, at: Position<WORDS>) -> impl Iterator<Item = usize> {
        let openings = self.openings(&at.men, at.ball);
        (0..HOPS.len()).filter(move |&number| {
            let (step, mut men) = (self.hop_step(number, at.side), at.men);
            openings.without(self, step) != openings
                && self.may_land(hop(&mut men, at.ball, step, |_| ()), step, Some(at.side))
        })
    }
}

impl<const WORDS: usize> Stepwise for Phutball<WORDS> {
    fn shape(&self) -> Shape {
        let (rows, columns) = (self.size.rows() as usize, self.size.columns() as usize);
        Shape { rows, columns, planes: 3, actions: self.first_hop() + HOPS.len() + 1 }
    }

    fn actions(&self, at: &Position<WORDS>, so_far: Option<&Move>) -> ActionSet {
        let shape = self.shape();
        let mut words = vec![0; shape.actions.div_ceil(64)];
        let mut add = |action: usize| words[action / 64] |= 1 << (action % 64);
        self.legal_hops(self.midway(at, so_far)).for_each(|hop| add(self.first_hop() + hop));
        if so_far.is_some() {
            add(shape.actions - 1);
        } else {
            self.vacant(at)
                .cells()
                .for_each(|cell| add(shape.turned(self.point_number(cell), at.side)));
        }
        ActionSet(words.into())
    }

    fn extend(&self, at: &Position<WORDS>, so_far: Option<&Move>, action: usize) -> (Move, bool) {
        let shape = self.shape();
        let Some(hop) = action.checked_sub(self.first_hop()) else {
            let point = shape.turned(action, at.side);
            let [row, column] =
                [point / shape.columns, point % shape.columns].map(|it| it as i32 + 1);
            return (Move::place(self.cell(Point { row, column })), true);
        };
        let mut steps = match so_far {
            Some(mv) if hop == HOPS.len() => return (mv.clone(), true),
            Some(Move(MoveKind::Jump(steps))) => steps.clone(),
            _ => Steps::new(),
        };
        steps.push(self.hop_step(hop, at.side));
        let mv = Move(MoveKind::Jump(steps));
        let is_stuck = self.legal_hops(self.midway(at, Some(&mv))).next().is_none();
        (mv, is_stuck)
    }

    fn marks(
        &self,
        at: &Position<WORDS>,
        so_far: Option<&Move>,
        _: Side,
        mut visit: impl FnMut(usize, usize),
    ) {
        let Position { men, ball, .. } = self.midway(at, so_far);
        men.cells().for_each(|man| visit(self.point_number(man), 0));
        if self.points.contains(ball) {
            visit(self.point_number(ball), 1);
            so_far.inspect(|_| visit(self.point_number(ball), 2));
        }
    }
}
