//! One file of a set of tables.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::Error;
use super::codec::{DistanceReader, ResultReader, pack_distances, pack_results};
use super::index::Index;
use super::material::{Material, Pieces};
use super::retrograde::{Distances, Results, Row, Solved};
use crate::checkers::Position;
use crate::store::{self, Fields, Format, Sealed};

/// Files of up to so many pieces are checked when opened; larger ones, when first probed.
const CHECKED_AT_ONCE: u32 = 6;

/// A kind of table, and how the body of its file is written and read.
pub(super) trait Kind: Row {
    type Reader: Send + Sync;
    const FORMAT: Format;
    const EXTENSION: &str;
    /// Whether a finished file gives the table back. If not, it is solved again when needed.
    const RESTORABLE: bool;

    fn pack(table: &Solved<Self>) -> Vec<u8>;

    fn parse(fields: &mut Fields, index: &Index) -> Result<Self::Reader, store::Error>;

    /// What it is worth to move into each quiet position of a file.
    fn unpack(_: &TableFile<Self>) -> Option<impl Fn(&Position) -> u8 + Sync> {
        None::<fn(&Position) -> u8>
    }

    fn path(folder: &Path, material: Material) -> PathBuf {
        folder.join(format!("{material}.{}", Self::EXTENSION))
    }
}

impl Kind for Results {
    /// One for each of [`Material::movers`].
    type Reader = Vec<ResultReader>;
    const FORMAT: Format =
        Format { tag: *b"ckrs-wdl", name: "a table of checkers results", version: 1 };
    const EXTENSION: &str = "wdl";
    const RESTORABLE: bool = true;

    fn pack(table: &Solved<Self>) -> Vec<u8> {
        let movers = table.layout.index.material.movers().par_iter();
        movers.map(|&side| pack_results(table, side)).collect::<Vec<_>>().concat()
    }

    fn parse(fields: &mut Fields, index: &Index) -> Result<Self::Reader, store::Error> {
        index.material.movers().iter().map(|_| ResultReader::parse(fields, index.len())).collect()
    }

    fn unpack(file: &TableFile<Self>) -> Option<impl Fn(&Position) -> u8 + Sync> {
        let (readers, body) = file.contents()?;
        let planes = Vec::from_iter(readers.iter().map(|reader| reader.unpack(body)));
        Some(move |position: &Position| match planes.get(position.side as usize) {
            Some(planes) => planes.worth(file.index.of(Pieces::of(position))),
            // Where the colours are alike, the file has only Black's moves.
            None => planes[0].worth(file.index.of(Pieces::of(position).mirrored())),
        })
    }
}

impl Kind for Distances {
    type Reader = DistanceReader;
    const FORMAT: Format =
        Format { tag: *b"ckrs-dte", name: "a table of checkers distances", version: 1 };
    const EXTENSION: &str = "dte";
    const RESTORABLE: bool = false;

    fn pack(table: &Solved<Self>) -> Vec<u8> {
        pack_distances(table)
    }

    fn parse(fields: &mut Fields, index: &Index) -> Result<Self::Reader, store::Error> {
        DistanceReader::parse(fields, index.len())
    }
}

/// A file that gives out nothing before its checksum has matched.
pub(super) struct TableFile<K: Kind> {
    pub(super) path: PathBuf,
    pub(super) index: Index,
    pub(super) sealed: Sealed,
    contents: OnceLock<Option<K::Reader>>,
}

fn label(material: Material) -> [u8; 4] {
    [material.men[0], material.kings[0], material.men[1], material.kings[1]].map(|it| it as u8)
}

impl<K: Kind> TableFile<K> {
    /// Opens the file if there is one. The body of a large one is not yet read.
    pub(super) fn open(folder: &Path, material: Material) -> Result<Option<Self>, Error> {
        let path = K::path(folder, material);
        let file = match K::FORMAT.map(label(material), &path) {
            Ok(sealed) => Self::new(path, material, sealed),
            Err(store::Error::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(cause) => return Err(Error::Refused { path, cause }),
        };
        if material.pieces() <= CHECKED_AT_ONCE {
            file.checked()?;
        }
        Ok(Some(file))
    }

    /// A file that is so far only in memory.
    pub(super) fn seal(folder: &Path, material: Material, body: Vec<u8>) -> Self {
        Self::new(K::path(folder, material), material, K::FORMAT.seal(label(material), body))
    }

    fn new(path: PathBuf, material: Material, sealed: Sealed) -> Self {
        Self { path, index: Index::new(material), sealed, contents: OnceLock::new() }
    }

    /// The reader and the body, unless the file is damaged. The first call reads all of it.
    #[inline(always)]
    pub(super) fn contents(&self) -> Option<(&K::Reader, &[u8])> {
        let contents = self.contents.get_or_init(|| self.read().ok());
        Some((contents.as_ref()?, self.sealed.body()))
    }

    fn read(&self) -> Result<K::Reader, store::Error> {
        self.sealed.check()?;
        K::parse(&mut Fields::new(self.sealed.body()), &self.index)
    }

    /// Like [`TableFile::contents`], but says what is wrong.
    pub(super) fn checked(&self) -> Result<(&K::Reader, &[u8]), Error> {
        self.contents().ok_or_else(|| self.refusal())
    }

    /// Whether the file has been read and found damaged.
    pub(super) fn has_failed(&self) -> bool {
        matches!(self.contents.get(), Some(None))
    }

    pub(super) fn refusal(&self) -> Error {
        let cause =
            self.read().err().unwrap_or(store::Error::Damaged("its contents are malformed"));
        Error::Refused { path: self.path.clone(), cause }
    }
}
