//! Tables with one file replaced behind a right checksum, for the fuzzer.

use std::path::Path;

use rand::{Rng, RngExt};

use super::Tables;
use super::file::{Contents, TableFile};
use super::index::king_sets;
use super::material::Pieces;
use super::tables::MaterialFiles;
use crate::checkers::Position;
use crate::game::Side;

fn copy<C: Contents>(file: &TableFile<C>, body: Option<&[u8]>) -> TableFile<C> {
    TableFile::seal(Path::new(""), file.index.material, body.unwrap_or(file.sealed.body()).into())
}

/// Files are numbered from 0: the first table's results, its distances, and so on.
impl Tables {
    pub(crate) fn bodies(&self) -> Vec<&[u8]> {
        let files = self
            .files
            .iter()
            .map(|it| [&it.results.sealed, &it.distances.as_ref().unwrap().sealed]);
        files.flatten().map(|file| file.body()).collect()
    }

    pub(crate) fn with_body(&self, file: usize, body: &[u8]) -> Self {
        let forged = |number| (number == file).then_some(body);
        let tables = self.files.iter().enumerate().map(|(place, table)| MaterialFiles {
            results: copy(&table.results, forged(2 * place)),
            distances: table.distances.as_ref().map(|it| copy(it, forged(2 * place + 1))),
        });
        Self::of(tables.collect(), self.pieces())
    }

    /// Reads a whole table as `verify` does, which must agree with reading one distance.
    pub(crate) fn unpack_file(&self, file: usize, random: &mut impl Rng) {
        let table = &self.files[file / 2];
        let index = random.random_range(0..table.results.index.len());
        if let Some((readers, body)) = table.results.contents() {
            assert!(readers.iter().all(|reader| reader.unpack(body).worth(index) <= 2));
        }
        if let Some((reader, body)) = table.distances.as_ref().and_then(TableFile::contents)
            && let Some(all) = reader.unpack(body)
        {
            assert_eq!(reader.moves_left(body, index), Some(all[index as usize]));
        }
    }

    /// Some position of a file's material.
    pub(crate) fn position_in(&self, file: usize, random: &mut impl Rng) -> Position {
        let index = self.files[file / 2].results.index;
        loop {
            let mut pick = |count: usize| random.random_range(0..count);
            let men = index.placements().nth(pick(index.placement_count() as usize)).unwrap();
            let sets = index.material.kings.map(king_sets);
            let kings = sets.map(|mut sets| sets.nth(pick(sets.clone().count())).unwrap());
            let side = [Side::First, Side::Second][pick(2)];
            let position = Pieces { men, kings }.position(side);
            if position.piece_count() == index.material.pieces() {
                return position;
            }
        }
    }
}
