//! A set of tables as one run of bytes, for a host that has no files.

use std::path::Path;

use super::Tables;
use super::file::{Readers, TableFile};
use super::material::{MAX_PIECES, Material};
use super::slice::Slice;
use super::tables::MaterialFiles;
use crate::store::Sealed;

impl Tables {
    /// The files, end to end.
    pub fn to_bytes(&self) -> Vec<u8> {
        Vec::from_iter(self.files.iter().flat_map(MaterialFiles::sealed).map(Sealed::bytes))
            .concat()
    }

    /// Reads what [`Tables::to_bytes`] made of all the tables through `pieces`, if that is whole.
    pub fn from_bytes(mut bytes: &[u8], pieces: u32) -> Option<Self> {
        let mut tables = Vec::new();
        for material in Material::through(Some(pieces).filter(|it| (2..=MAX_PIECES).contains(it))?)
        {
            let mut files = MaterialFiles::new(material);
            for slice in Slice::all(material) {
                files.results.push(take(&mut bytes, slice)?);
                if material.has_distances() {
                    files.distances = Some(take(&mut bytes, slice)?);
                }
            }
            tables.push(files);
        }
        bytes.is_empty().then(|| Self::of(tables))
    }
}

/// Sealing the body again must give the same header, which checks all of it.
fn take<C: Readers>(bytes: &mut &[u8], slice: Slice) -> Option<TableFile<C>> {
    let file = TableFile::seal(Path::new(""), slice, Sealed::first_body(bytes)?.to_vec());
    *bytes = bytes.strip_prefix(file.sealed.bytes())?;
    file.check().is_ok().then_some(file)
}
