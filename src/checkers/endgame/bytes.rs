//! A set of tables as one run of bytes, for a host that has no files.

use std::path::Path;

use super::file::{Kind, TableFile};
use super::material::{MAX_PIECES, Material};
use super::tables::MaterialFiles;
use super::{DISTANCE_PIECES, Tables};
use crate::store::Sealed;

impl Tables {
    /// The files, end to end.
    pub fn to_bytes(&self) -> Vec<u8> {
        let files = self.files.iter().flat_map(|table| {
            [Some(&table.results.sealed), table.distances.as_ref().map(|file| &file.sealed)]
        });
        Vec::from_iter(files.flatten().map(Sealed::bytes)).concat()
    }

    /// Reads what [`Tables::to_bytes`] made of all the tables through `pieces`, if that is whole.
    pub fn from_bytes(mut bytes: &[u8], pieces: u32) -> Option<Self> {
        let mut tables = Vec::new();
        for material in Material::through(Some(pieces).filter(|it| (2..=MAX_PIECES).contains(it))?)
        {
            let results = take(&mut bytes, material)?;
            let has_distances = material.pieces() <= DISTANCE_PIECES;
            let distances = if has_distances { Some(take(&mut bytes, material)?) } else { None };
            tables.push(MaterialFiles { results, distances });
        }
        bytes.is_empty().then(|| Self::of(tables, pieces))
    }
}

/// Sealing the body again must give the same header, which checks all of it.
fn take<K: Kind>(bytes: &mut &[u8], material: Material) -> Option<TableFile<K>> {
    let file = TableFile::seal(Path::new(""), material, Sealed::first_body(bytes)?.to_vec());
    *bytes = bytes.strip_prefix(file.sealed.bytes())?;
    file.contents().is_some().then_some(file)
}
