//! Finds the wins that take longest.

use super::file::{DistanceFile, ResultFile};
use super::index::{Index, king_sets};
use super::material::{Material, Pieces};
use super::{Error, Tables, Wdl};
use crate::checkers::Position;
use crate::game::Side;

/// The slowest positions that have been offered, with their plies, the slowest first.
struct Leaders {
    most_plies: u32,
    count: usize,
    found: Vec<(Position, u32)>,
}

impl Leaders {
    fn would_take(&self, plies: u32) -> bool {
        self.found.len() < self.count || self.found.last().is_some_and(|last| plies > last.1)
    }

    fn offer(&mut self, position: Position, plies: u32) {
        if plies <= self.most_plies {
            self.found.insert(self.found.partition_point(|it| it.1 >= plies), (position, plies));
            self.found.truncate(self.count);
        }
    }
}

impl Tables {
    /// The `count` won or lost positions of a material that take longest, but no more than
    /// `most_plies`, each with its plies.
    ///
    /// Through five pieces those are to the end, with Black to move. Above that they are to the
    /// next conversion or one more, and only materials with many kings have any.
    pub fn slowest(
        &self,
        material: Material,
        most_plies: u32,
        count: usize,
    ) -> Result<Vec<(Position, u32)>, Error> {
        let mut leaders = Leaders { most_plies, count, found: Vec::new() };
        for table in self.files.iter().filter(|it| it.index.material == material.stored()) {
            for file in table.distances.iter() {
                self.offer_distances(table.index, file, &mut leaders)?;
            }
            for file in &table.results {
                offer_conversions(file, &mut leaders).ok_or_else(|| file.refusal())?;
                self.limit_memory();
            }
        }
        self.check().map(|()| leaders.found)
    }

    fn offer_distances(
        &self,
        index: Index,
        file: &DistanceFile,
        leaders: &mut Leaders,
    ) -> Result<(), Error> {
        let moves = file.read(|reader, sealed| reader.unpack(sealed));
        let moves = moves.ok_or_else(|| file.refusal())?;
        let [blacks, whites] = index.material.kings.map(king_sets);
        let kings = whites.flat_map(|white| blacks.clone().map(move |black| [black, white]));
        let all = index.placements().flat_map(|men| kings.clone().map(move |kings| (men, kings)));
        for ((men, kings), moves) in all.zip(moves.into_iter().map(u32::from)) {
            let squares = men[0] | men[1] | kings[0] | kings[1];
            if leaders.would_take(2 * moves + 1) && squares.count_ones() == index.material.pieces()
            {
                let position = Pieces { men, kings }.position(Side::First);
                if let Some(result @ (Wdl::Win | Wdl::Loss)) = self.probe(&position) {
                    leaders.offer(position, 2 * moves + u32::from(result == Wdl::Win));
                }
            }
        }
        Ok(())
    }
}

/// `None` means a damaged file.
fn offer_conversions(file: &ResultFile, leaders: &mut Leaders) -> Option<()> {
    file.read(|sections, sealed| {
        for (reader, tile) in sections.conversions.iter().zip(file.slice.tiles()) {
            for (index, plies) in reader.all(sealed)? {
                if leaders.would_take(plies.into()) && u32::from(plies) <= leaders.most_plies {
                    leaders.offer(tile.position(index)?, plies.into());
                }
            }
        }
        Some(())
    })
}
