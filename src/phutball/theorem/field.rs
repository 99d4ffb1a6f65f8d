//! The board as the mover sees it: a byte a point, with the rules built into its border.

use bitvec::slice::BitSlice;

use super::effort::Effort;
use crate::game::Side;
use crate::phutball::move_text::check_exit;
use crate::phutball::{Goal, Options, Point, Setup};
use crate::runtime::Stop;

/// What a jump meets on a point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Vacant,
    Man,
    /// Landing here wins.
    Goal,
    /// Landing here is illegal, or loses at once.
    Wall,
}

/// One of the eight directions. Those that lead towards the mover's goal come first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Heading(u8);

impl Heading {
    pub(super) const AHEAD: Self = Self(0);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub(super) fn any(random: u64) -> Self {
        Self(random as u8 % 8)
    }

    pub(super) fn next(self) -> Option<Self> {
        (self.0 < 7).then_some(Self(self.0 + 1))
    }

    /// The heading that takes this one's turn in one of eight orders. `AHEAD` gives the usual order.
    pub(super) fn reordered(self, first: Self) -> Self {
        Self(self.0 ^ first.0)
    }

    pub(super) fn reverse(self) -> Self {
        Self(7 - self.0)
    }

    pub(super) fn is_diagonal(self) -> bool {
        matches!(self.0, 1 | 2 | 5 | 6)
    }

    /// This heading in a set of eight.
    pub(super) fn bit(self) -> u8 {
        1 << self.0
    }

    /// The line through a point that this heading and its reverse share, in a set of four.
    pub(super) fn axis(self) -> u8 {
        1 << self.0.min(7 - self.0)
    }
}

/// The set of axes that a set of headings lies along.
pub(super) fn axes(headings: u8) -> u8 {
    (headings | headings.reverse_bits()) & 0xf
}

/// The index of a point in a [`Field`]. The largest board and its border fit in 32 bits.
pub(super) type Spot = u32;

#[derive(Clone)]
pub(super) struct Field {
    cells: Vec<Cell>,
    width: u32,
    steps: [i32; 8],
    pub(super) ball: Spot,
    diagonals: bool,
}

impl Field {
    /// The game must not be over.
    pub(super) fn new(setup: &Setup, rules: Options, effort: &mut Effort) -> Result<Self, Stop> {
        let (size, mover) = (setup.size(), setup.side_to_move());
        let (rows, columns) = (size.rows() as i32, size.columns() as i32);
        let width = columns + 2;
        let ahead = if mover == Side::First { width } else { -width };
        let steps = [ahead, ahead + 1, ahead - 1, 1, -1, 1 - ahead, -1 - ahead, -ahead];
        let outside = |row, column| match check_exit(size, rules, mover, Point { row, column }) {
            Ok(()) => Cell::Goal,
            Err(_) => Cell::Wall,
        };
        let len = (rows + 2) as usize * width as usize;
        // With 32-bit words, a dive could not mark the points of the narrowest boards.
        if len > <BitSlice>::MAX_BITS {
            return Err(Stop::Memory);
        }
        effort.reserve(len)?;
        let mut cells = Vec::with_capacity(len);
        for row in 0..=rows + 1 {
            let inner = match size.scorer(Point { row, column: 1 }) {
                _ if row == 0 || row > rows => outside(row, 1),
                Some(side) if side == mover => Cell::Goal,
                Some(_) if rules.goal == Goal::OnLanding => Cell::Wall,
                _ => Cell::Vacant,
            };
            cells.push(outside(row, 0));
            cells.resize(cells.len() + columns as usize, inner);
            cells.push(outside(row, columns + 1));
        }
        let spot = |point: Point| (point.row * width + point.column) as Spot;
        for man in setup.men() {
            effort.work(1)?;
            cells[spot(man) as usize] = Cell::Man;
        }
        Ok(Self { cells, width: width as u32, steps, ball: spot(setup.ball()), diagonals: true })
    }

    /// A copy on which [`Field::ways_out`] leaves out the diagonals.
    pub(super) fn without_diagonals(&self) -> Self {
        Self { diagonals: false, ..self.clone() }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot as usize]
    }

    pub(super) fn has_man(&self, spot: Spot) -> bool {
        self.cell(spot) == Cell::Man
    }

    pub(super) fn step(&self, spot: Spot, heading: Heading) -> Spot {
        spot.wrapping_add_signed(self.steps[heading.0 as usize])
    }

    pub(super) fn point(&self, spot: Spot) -> Point {
        Point { row: (spot / self.width) as i32, column: (spot % self.width) as i32 }
    }

    /// The headings in which a man stands next to `spot`.
    pub(super) fn ways_out(&self, spot: Spot) -> impl Iterator<Item = Heading> {
        Heading::all().filter(move |&heading| {
            self.has_man(self.step(spot, heading)) && (self.diagonals || !heading.is_diagonal())
        })
    }

    /// The first point past the run of men next to `from`, and the length of the run.
    pub(super) fn landing(&self, from: Spot, heading: Heading) -> (Spot, usize) {
        let (mut spot, mut men) = (self.step(from, heading), 0);
        while self.has_man(spot) {
            spot = self.step(spot, heading);
            men += 1;
        }
        (spot, men)
    }

    /// Plays a jump for good, and returns its landing.
    pub(super) fn jump(&mut self, heading: Heading) -> Spot {
        let (landing, _) = self.landing(self.ball, heading);
        self.fill(self.ball, heading, landing, Cell::Vacant);
        self.ball = landing;
        landing
    }

    /// Sets every point between the two ends of a jump, to make it or take it back.
    ///
    /// Men on a goal line do not simply become vacant points. But a jump over the far line ends the
    /// search, and the ball only goes along its own line under rules that let it land there.
    pub(super) fn fill(&mut self, from: Spot, heading: Heading, landing: Spot, cell: Cell) {
        let mut spot = self.step(from, heading);
        while spot != landing {
            self.cells[spot as usize] = cell;
            spot = self.step(spot, heading);
        }
    }
}
