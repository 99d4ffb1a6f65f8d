//! Finished tables as they lie in memory, where later ones look up captures and crownings.

use super::row::{Row, each, rover};
use crate::checkers::Position;
use crate::checkers::endgame::index::{Index, king_rank, king_set_count};
use crate::checkers::endgame::material::{Material, Pieces};
use crate::checkers::square::{Square, plain};
use crate::game::Side;
use crate::runtime::memory::Zeroed;

/// Where a table keeps each row. The rover is any one of Black's kings, so a position with
/// several is held several times; without kings, a row has only its first lane.
pub(in super::super) struct Layout {
    pub(in super::super) index: Index,
    /// The sets of Black's kings besides the rover.
    pub(in super::super) black_sets: usize,
    /// The rows of one placement of the men and one side to move.
    pub(in super::super) space: usize,
    /// By the number of a placement, its turn in the order of solving.
    pub(super) turns: Vec<u32>,
}

impl Layout {
    /// A layout whose turns are yet to be given.
    pub(super) fn new(material: Material) -> Self {
        let black_sets = king_set_count(material.kings[0].saturating_sub(1)) as usize;
        let space = black_sets * king_set_count(material.kings[1]) as usize;
        Self { index: Index::new(material), black_sets, space, turns: Vec::new() }
    }

    pub(in super::super) fn has_rover(&self) -> bool {
        self.index.material.kings[0] > 0
    }

    /// The first row of a placement. One whose men overlap is given the rows of another.
    #[inline(always)]
    pub(in super::super) fn start(&self, men: [u64; 2], side: Side) -> usize {
        (2 * self.turns[self.index.placement(men) as usize] as usize + side as usize) * self.space
    }

    /// The row of `pieces`, which leave out the rover.
    #[inline(always)]
    fn row(&self, pieces: Pieces, side: Side) -> usize {
        let [black, white] = [king_rank(pieces.kings[0]), king_rank(pieces.kings[1])];
        self.start(pieces.men, side) + white as usize * self.black_sets + black as usize
    }
}

/// One finished table.
pub(in super::super) struct Solved<R> {
    pub(in super::super) layout: Layout,
    pub(in super::super) rows: Zeroed<R>,
}

impl<R: Row> Solved<R> {
    #[inline(always)]
    fn worth(&self, mut pieces: Pieces, side: Side) -> u8 {
        let kings = pieces.kings[0];
        let lane = if kings == 0 { 0 } else { Square::lowest(kings).number() - 1 };
        pieces.kings[0] &= kings.wrapping_sub(1);
        self.rows[self.layout.row(pieces, side)].lane(lane)
    }
}

/// The finished tables, by material.
pub(in super::super) struct Shelf<R>(Vec<Option<Box<Solved<R>>>>);

impl<R: Row> Shelf<R> {
    pub(in super::super) fn new() -> Self {
        Self(std::iter::repeat_with(|| None).take(Material::CODES).collect())
    }

    pub(in super::super) fn insert(&mut self, table: Solved<R>) {
        let code = table.layout.index.material.code();
        self.0[code] = Some(Box::new(table));
    }

    pub(in super::super) fn retain(&mut self, is_needed: impl Fn(Material) -> bool) {
        for place in &mut self.0 {
            place.take_if(|table| !is_needed(table.layout.index.material));
        }
    }

    #[inline(always)]
    fn mirror_of(&self, material: Material) -> &Solved<R> {
        self.0[material.mirrored().code()].as_ref().expect("tables are solved in order")
    }

    /// What it is worth to move into `position`.
    #[inline(always)]
    pub(super) fn worth(&self, position: &Position) -> u8 {
        if position.mover == 0 {
            return R::WON;
        }
        let pieces = Pieces::of(position);
        match &self.0[pieces.material().code()] {
            Some(table) => table.worth(pieces, position.side),
            None => {
                self.mirror_of(pieces.material()).worth(pieces.mirrored(), position.side.opponent())
            }
        }
    }

    /// What it is worth to move into `position` with a black king added on each of `lanes`.
    #[inline(always)]
    pub(super) fn row(&self, position: &Position, lanes: u32) -> R {
        if position.side == Side::Second && position.mover == 0 {
            return R::splat(R::WON).only(lanes);
        }
        let pieces = Pieces::of(position);
        let mut material = pieces.material();
        material.kings[0] += 1;
        if let Some(table) = &self.0[material.code()] {
            return table.rows[table.layout.row(pieces, position.side)].only(lanes);
        }
        // In the mirror the rover is White's, so the lanes are scattered over many rows.
        let (table, mirror) = (self.mirror_of(material), pieces.mirrored());
        let kings = mirror.kings[0];
        let stored_lane = plain(kings).trailing_zeros();
        let start = table.layout.start(mirror.men, position.side.opponent())
            + king_rank(kings & (kings - 1)) as usize;
        let mut row = R::zeroed();
        for lane in each(lanes) {
            let white = king_rank(mirror.kings[1] | rover(31 - lane)) as usize;
            row.fill(lane, table.rows[start + white * table.layout.black_sets].lane(stored_lane));
        }
        row
    }
}
