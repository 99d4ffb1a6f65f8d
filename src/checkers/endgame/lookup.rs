//! What the tables say of a position.
//!
//! It fills in what the files leave out: positions with a capture, half of the distances, and half
//! of the results of four against four.

use super::material::Pieces;
use super::{Conversion, DISTANCE_PIECES, Tables, Wdl};
use crate::checkers::Position;
use crate::game::Side;

impl Tables {
    /// The result for the side to move by one look-up, for use inside a search.
    ///
    /// It is `None` if the mover has a capture. A capture that only the opponent has is no bar.
    #[inline(always)]
    pub(crate) fn probe(&self, position: &Position) -> Option<Wdl> {
        if !self.covers(position) || position.capturers() != 0 {
            return None;
        }
        self.probe_quiet(position)
    }

    #[inline(never)]
    fn probe_quiet(&self, position: &Position) -> Option<Wdl> {
        self.cpu.run(
            #[inline(always)]
            || self.quiet_result(position),
        )
    }

    /// The result for the side to move, if the tables [cover](Tables::covers) the position. It is
    /// also `None` if a block that it needs is damaged, and then [`Tables::check`] names the file.
    pub fn result(&self, position: &Position) -> Option<Wdl> {
        match position.capturers() {
            0 => self.probe(position),
            _ => self.covers(position).then(|| self.result_by_moves(position))?,
        }
    }

    /// The plies to the end when the winner hurries and the loser holds out. It is `None` for a
    /// draw, and for a position of more than five pieces.
    pub fn plies(&self, position: &Position) -> Option<u32> {
        self.plies_of(position, self.result(position).filter(|&result| result != Wdl::Draw)?)
    }

    /// How far a position in which the mover has no capture is from the next conversion.
    pub(crate) fn conversion(&self, position: &Position) -> Conversion {
        let is_quiet = self.covers(position) && position.capturers() == 0;
        let table = is_quiet.then(|| self.table_of(position)).flatten().map(|(_, table)| table);
        let table = table.filter(|it| it.index.material.has_conversions() && !it.is_version_1());
        let stored = table.and_then(|table| {
            let (slice, side, index) = table.slicing.locate(position);
            table.results[slice].read(|it, file| it.conversions[side].conversion(file, index))
        });
        stored.unwrap_or(Conversion::Unknown)
    }
}

/// A way to read the entries of tables. `None` means that an entry is not to be had.
pub(super) trait Lookup {
    fn tables(&self) -> &Tables;

    /// Whether [`Lookup::stored_distance`] serves this side to move. Files have only Black's.
    fn has_distances(&self, _place: usize, side: Side) -> bool {
        side == Side::First
    }

    /// Half the plies to the end of a decided position, rounded down.
    fn stored_distance(&self, place: usize, side: Side, index: u64) -> Option<u8>;

    /// The result of a covered position in which the mover has no capture.
    #[inline(always)]
    fn quiet_result(&self, position: &Position) -> Option<Wdl> {
        if position.mover == 0 || position.opponent == 0 {
            return Some(if position.mover == 0 { Wdl::Loss } else { Wdl::Win });
        }
        let (_, table) = self.tables().table_of(position)?;
        if table.is_version_1() {
            return table.results[0].version_1_worth(&table.index, position).map(Wdl::after);
        }
        let (slice, side, index) = table.slicing.locate(position);
        let worth = table.results[slice].read(
            #[inline(always)]
            |it, file| match &it.results[side] {
                Some(reader) => reader.worth(file, index).map(Some),
                None => Some(None),
            },
        );
        worth?.map(Wdl::after).or_else(|| self.result_by_moves(position))
    }

    /// The result of a covered position.
    #[inline(always)]
    fn result_of(&self, position: &Position) -> Option<Wdl> {
        match position.capturers() {
            0 => self.quiet_result(position),
            _ => self.result_by_moves(position),
        }
    }

    /// The best of the results that the moves lead to.
    fn result_by_moves(&self, position: &Position) -> Option<Wdl> {
        self.tables().cpu.run(
            #[inline(always)]
            || {
                let mut best = Some(Wdl::Loss);
                position.for_each_move(
                    position.capturers(),
                    #[inline(always)]
                    |mv| {
                        if let Some(so_far @ (Wdl::Loss | Wdl::Draw)) = best {
                            best = self
                                .result_of(&position.after(mv))
                                .map(|it| it.reversed().max(so_far));
                        }
                    },
                );
                best
            },
        )
    }

    /// The plies to the end of a position whose `result` is a win or a loss.
    #[inline(always)]
    fn plies_of(&self, position: &Position, result: Wdl) -> Option<u32> {
        if position.piece_count() > DISTANCE_PIECES {
            return None;
        }
        if let (Some((place, table)), 0) = (self.tables().table_of(position), position.capturers())
        {
            let (side, pieces) = table.index.material.oriented(Pieces::of(position), position.side);
            if self.has_distances(place, side) {
                let moves = self.stored_distance(place, side, table.index.of(pieces))?;
                return Some(2 * u32::from(moves) + u32::from(result == Wdl::Win));
            }
        }
        self.plies_by_moves(position, result)
    }

    /// One more than the nearest loss that a winner can move to, or a loser's furthest win.
    fn plies_by_moves(&self, position: &Position, result: Wdl) -> Option<u32> {
        self.tables().cpu.run(
            #[inline(always)]
            || {
                let (mut least, mut most) = (None::<u32>, 0);
                for &mv in &position.legal_moves() {
                    let next = position.after(mv);
                    if result == Wdl::Loss || self.result_of(&next)? == Wdl::Loss {
                        let plies = 1 + self.plies_of(&next, result.reversed())?;
                        (least, most) =
                            (Some(least.map_or(plies, |it| it.min(plies))), most.max(plies));
                    }
                }
                if result == Wdl::Win { least } else { Some(most) }
            },
        )
    }
}

/// Reads each entry from its packed file.
impl Lookup for Tables {
    #[inline(always)]
    fn tables(&self) -> &Tables {
        self
    }

    fn stored_distance(&self, place: usize, _: Side, index: u64) -> Option<u8> {
        self.files[place].distances.as_ref()?.read(|reader, file| reader.moves_left(file, index))
    }
}
