//! The packed board: how points map to bits, and one hop of the ball.

use super::bits::{Bits, Cell, Step, stepped};
use super::direction::Direction;
use super::move_text::check_exit;
use super::{Goal, Options, Point, Size};
use crate::game::{NotationError, Side};
use crate::runtime::cpu::Cpu;

/// The most rows, and the most columns, of a board that can be played on.
pub const MAX_SIDE: u32 = 25;

/// A power of two above every cell, so that a masked index needs no bounds check.
pub(super) const CELLS: usize = 1024;

/// The rules for one size of board, whose points are packed into `WORDS` 64-bit words.
///
/// The default holds every size to 19x19, and 11 words every size to 25x25. Rows run from the
/// bottom, with an unused row at each end and an unused bit between rows, so that each
/// direction is one fixed difference and a run of men stops at the edge by itself.
#[derive(Clone, Debug)]
pub(crate) struct Phutball<const WORDS: usize = 7> {
    pub(crate) size: Size,
    pub(crate) options: Options,
    pub(super) stride: Cell,
    /// The points of the board.
    pub(super) points: Bits<WORDS>,
    /// The eight neighbours, in a window that starts at the south-west one.
    neighbours: u64,
    terrain: Box<[Terrain; CELLS]>,
    pub(super) cpu: Cpu,
}

/// What a cell means to a ball that lands on it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub(super) struct Terrain {
    pub(super) row: u8,
    pub(super) column: u8,
    /// Who has won if the move ends here.
    pub(super) scorer: Option<Side>,
    on_board: bool,
    pub(super) allows_another_hop: bool,
    /// For a corner exit, the one step that reaches it. Its cell is also beside a sideline.
    only_step: Option<Step>,
}

impl<const WORDS: usize> Phutball<WORDS> {
    /// The rules for a board of at most 25x25 that fits in `WORDS` words.
    pub(crate) fn new(size: Size, options: Options) -> Result<Self, NotationError> {
        let refuse = |cause| Err(NotationError::position(format!("size {size}"), cause));
        if size.rows().max(size.columns()) > MAX_SIDE {
            return refuse(format!("boards for play go up to {MAX_SIDE}x{MAX_SIDE}"));
        }
        if !Self::holds(size) {
            return refuse(format!("it does not fit in {WORDS} words"));
        }
        let stride = size.columns() as Cell + 1;
        let mut game = Self {
            size,
            options,
            stride,
            points: Bits::EMPTY,
            neighbours: 0b111 | 0b101 << stride | 0b111 << (2 * stride),
            terrain: Box::new([Terrain::default(); CELLS]),
            cpu: Cpu::detect(),
        };
        for point in size.points() {
            let cell = game.cell(point);
            game.points.insert(cell);
            game.terrain[usize::from(cell)] = Terrain {
                on_board: true,
                allows_another_hop: options.goal == Goal::EndOfMove || size.scorer(point).is_none(),
                ..Terrain::at(size, point)
            };
            Direction::all().for_each(|direction| game.mark_exit(point, direction));
        }
        Ok(game)
    }

    pub(crate) fn holds(size: Size) -> bool {
        u64::from(size.rows() + 2) * u64::from(size.columns() + 1) < 64 * WORDS as u64
    }

    fn mark_exit(&mut self, last_man: Point, direction: Direction) {
        let exit = last_man.step(direction);
        let is_exit_for = |side| check_exit(self.size, self.options, side, exit).is_ok();
        if !self.size.contains(exit) && self.size.scorer(exit).is_some_and(is_exit_for) {
            let is_corner = !(1..=self.size.columns() as i32).contains(&exit.column);
            let only_step = is_corner.then(|| self.step(direction));
            let cell = self.cell(exit);
            self.terrain[usize::from(cell)] = Terrain { only_step, ..Terrain::at(self.size, exit) };
        }
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        point.row as Cell * self.stride + point.column as Cell
    }

    pub(super) fn step(&self, direction: Direction) -> Step {
        (direction.up * i32::from(self.stride) + direction.right) as Step
    }

    /// The point of a cell on the board, or of a legal exit.
    pub(super) fn point(&self, cell: Cell) -> Point {
        Point { row: self.terrain(cell).row.into(), column: self.terrain(cell).column.into() }
    }

    #[inline(always)]
    pub(super) fn terrain(&self, cell: Cell) -> &Terrain {
        &self.terrain[usize::from(cell) % CELLS]
    }

    /// The points of the board that are in `cells` or next to one.
    #[inline(always)]
    pub(super) fn around(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        cells.smeared(1).smeared(self.stride.into()) & self.points
    }

    /// The directions in which a ball that has reached `ball` has a man to jump.
    #[inline(always)]
    pub(super) fn openings(&self, men: &Bits<WORDS>, ball: Cell) -> Openings {
        let mask = if self.terrain(ball).allows_another_hop { self.neighbours } else { 0 };
        Openings(men.window(ball.wrapping_sub(self.stride + 1)) & mask)
    }

    /// Takes the opening nearest to `mover`'s goal, so that the likeliest wins come first.
    #[inline(always)]
    pub(super) fn next_step(&self, openings: &mut Openings, mover: Side) -> Option<Step> {
        if openings.is_empty() {
            return None;
        }
        let bit = match mover {
            Side::First => openings.0.ilog2(),
            Side::Second => openings.0.trailing_zeros(),
        };
        openings.0 ^= 1 << bit;
        Some(bit as Step - self.stride as Step - 1)
    }

    /// Whether a hop may end on `landing`, for `mover` or with `None` for either side.
    #[inline(always)]
    pub(super) fn may_land(&self, landing: Cell, step: Step, mover: Option<Side>) -> bool {
        let terrain = self.terrain(landing);
        terrain.on_board
            || terrain.scorer.is_some_and(|scorer| mover.is_none_or(|mover| mover == scorer))
                && terrain.only_step.is_none_or(|only| only == step)
    }
}

/// Jumps the run of men that starts next to `ball`, removes them, and returns the landing.
#[inline(always)]
pub(super) fn hop<const WORDS: usize>(
    men: &mut Bits<WORDS>,
    ball: Cell,
    step: Step,
    mut on_man: impl FnMut(Cell),
) -> Cell {
    let mut cell = stepped(ball, step);
    loop {
        men.remove(cell);
        on_man(cell);
        cell = stepped(cell, step);
        if !men.contains(cell) {
            return cell;
        }
    }
}

/// Directions not yet tried from one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Openings(u64);

impl Openings {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(super) fn without<const WORDS: usize>(self, game: &Phutball<WORDS>, step: Step) -> Self {
        Self(self.0 & !(1 << stepped(game.stride + 1, step)))
    }
}

impl Terrain {
    fn at(size: Size, point: Point) -> Self {
        let (row, column) = (point.row as u8, point.column as u8);
        Self { row, column, scorer: size.scorer(point), ..Self::default() }
    }
}
