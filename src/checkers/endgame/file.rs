//! One file of a set of tables.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::codec::{ConversionReader, DistanceReader, ResultReader};
use super::index::Index;
use super::lineup::Lineup;
use super::material::{Material, Pieces};
use super::slice::{Slice, Tile};
use super::word::{Results, Word, each};
use super::{DISTANCE_PIECES, Error, Wdl};
use crate::checkers::Position;
use crate::store::{self, Format, Sealed};

/// Files of up to so many pieces are checked when opened; larger ones, as they are probed.
const CHECKED_AT_ONCE: u32 = 4;
/// The same for version 1, where a first probe has to read the whole file.
const VERSION_1_CHECKED_AT_ONCE: u32 = 6;

/// The readers of one kind of file.
pub(super) trait Readers: Sized {
    const FORMAT: Format;
    const EXTENSION: &str;

    fn parse(file: &Sealed, slice: Slice) -> Result<Self, store::Error>;
}

/// One reader of each kind for each tile.
pub(super) struct Sections {
    /// `None` for one that [is derived](Tile::is_derived).
    pub(super) results: Vec<Option<ResultReader>>,
    /// Empty unless the material [has them](Material::has_conversions).
    pub(super) conversions: Vec<ConversionReader>,
}

impl Material {
    pub(super) fn has_distances(self) -> bool {
        self.pieces() <= DISTANCE_PIECES
    }

    /// Whether its kings can stand in too many ways for a search to find the next conversion.
    pub(super) fn has_conversions(self) -> bool {
        let [black, white] = self.kings;
        !self.has_distances() && black.min(white) >= 2 && black + white >= 5
    }
}

impl Readers for Sections {
    const FORMAT: Format =
        Format { tag: *b"ckrs-wdl", name: "a table of checkers results", version: 2 };
    const EXTENSION: &str = "wdl";

    fn parse(file: &Sealed, slice: Slice) -> Result<Self, store::Error> {
        let (material, mut fields) = (slice.material(), file.unchecked_fields());
        let (sides, len) = match file.version {
            1 => (material.movers().len(), Index::new(material).len()),
            _ => (slice.tiles().len(), slice.0.len()),
        };
        let results = [slice.0, slice.0.passed()].into_iter().take(sides).map(|tile| {
            let is_stored = file.version == 1 || !tile.is_derived();
            is_stored.then(|| ResultReader::parse(file, &mut fields, len)).transpose()
        });
        let results = results.collect::<Result<_, _>>()?;
        let sides = if file.version > 1 && material.has_conversions() { sides } else { 0 };
        let conversions = (0..sides).map(|_| ConversionReader::parse(file, &mut fields, len));
        Ok(Self { results, conversions: conversions.collect::<Result<_, _>>()? })
    }
}

impl Readers for DistanceReader {
    const FORMAT: Format =
        Format { tag: *b"ckrs-dte", name: "a table of checkers distances", version: 2 };
    const EXTENSION: &str = "dte";

    fn parse(file: &Sealed, slice: Slice) -> Result<Self, store::Error> {
        Self::parse(file, Index::new(slice.material()).len())
    }
}

/// A file that gives out nothing from a block whose checksum has not matched.
pub(super) struct TableFile<C> {
    pub(super) path: PathBuf,
    pub(super) slice: Slice,
    pub(super) sealed: Sealed,
    contents: OnceLock<Option<C>>,
    has_failed: AtomicBool,
}

pub(super) type ResultFile = TableFile<Sections>;
pub(super) type DistanceFile = TableFile<DistanceReader>;

/// Black's and White's bands, counted from 1, if the file has only a part of its material.
fn part(slice: Slice) -> Option<[u16; 2]> {
    (!slice.is_whole()).then(|| slice.bands().map(|band| band as u16 + 1))
}

fn label(material: Material, part: Option<[u16; 2]>) -> [[u8; 4]; 2] {
    let [black, white] = material.forces();
    let [[a, b], [c, d]] = part.unwrap_or_default().map(u16::to_le_bytes);
    [[black.men, black.kings, white.men, white.kings].map(|count| count as u8), [a, b, c, d]]
}

impl<C: Readers> TableFile<C> {
    pub(super) fn path(folder: &Path, slice: Slice) -> PathBuf {
        Self::path_of_part(folder, slice.material(), part(slice))
    }

    fn path_of_part(folder: &Path, material: Material, part: Option<[u16; 2]>) -> PathBuf {
        let part = part.map(|[black, white]| format!(".{black}-{white}")).unwrap_or_default();
        folder.join(format!("{material}{part}.{}", C::EXTENSION))
    }

    /// Opens the file that has `slice`, if there is one. The body of a large one is not yet read.
    pub(super) fn open(folder: &Path, slice: Slice) -> Result<Option<Self>, Error> {
        let material = slice.material();
        // Version 1 keeps any material in one file.
        for part in part(slice).map(Some).into_iter().chain([None]) {
            let path = Self::path_of_part(folder, material, part);
            let file = match C::FORMAT.map(label(material, part), &path) {
                Ok(sealed) => Self::new(path, slice, sealed),
                Err(store::Error::Io(error)) if error.kind() == ErrorKind::NotFound => continue,
                Err(cause) => return Err(Error::Refused { path, cause }),
            };
            let is_old = file.sealed.version == 1;
            if material.pieces() <= if is_old { VERSION_1_CHECKED_AT_ONCE } else { CHECKED_AT_ONCE }
            {
                file.check()?;
            }
            return Ok(Some(file));
        }
        Ok(None)
    }

    /// A file that is so far only in memory.
    pub(super) fn seal(folder: &Path, slice: Slice, body: Vec<u8>) -> Self {
        let sealed = C::FORMAT.seal(label(slice.material(), part(slice)), body);
        Self::new(Self::path(folder, slice), slice, sealed)
    }

    fn new(path: PathBuf, slice: Slice, sealed: Sealed) -> Self {
        Self { path, slice, sealed, contents: OnceLock::new(), has_failed: false.into() }
    }

    /// Takes something from the file. If that fails, the file is remembered to be damaged.
    #[inline(always)]
    pub(super) fn read<'a, T>(
        &'a self,
        take: impl FnOnce(&'a C, &'a Sealed) -> Option<T>,
    ) -> Option<T> {
        let contents = self.contents.get_or_init(|| C::parse(&self.sealed, self.slice).ok());
        let taken = match contents {
            Some(contents) => take(contents, &self.sealed),
            None => None,
        };
        if taken.is_none() {
            self.has_failed.store(true, Relaxed);
        }
        taken
    }

    /// Reads and checks all of it.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.read(|_, file| file.check().ok()).ok_or_else(|| self.refusal())
    }

    /// Says what is wrong, if any reading has failed.
    pub(super) fn check_reads(&self) -> Result<(), Error> {
        if self.has_failed.load(Relaxed) { Err(self.refusal()) } else { Ok(()) }
    }

    pub(super) fn refusal(&self) -> Error {
        let cause = self.sealed.check().and_then(|()| C::parse(&self.sealed, self.slice)).err();
        let cause = cause.unwrap_or(store::Error::Damaged("its contents are malformed"));
        Error::Refused { path: self.path.clone(), cause }
    }
}

impl ResultFile {
    /// What it is worth to move into a quiet position, by a file of version 1.
    pub(super) fn version_1_worth(&self, index: &Index, position: &Position) -> Option<u8> {
        let (side, pieces) = index.material.oriented(Pieces::of(position), position.side);
        self.read(|it, file| it.results[side as usize].as_ref()?.worth(file, index.of(pieces)))
    }

    /// Fills the zeroed `words` of a stored `tile` with the results of its quiet positions.
    pub(super) fn unpack(&self, tile: Tile, words: &mut [Results]) -> Result<(), Error> {
        if self.sealed.version > 1 {
            let side = usize::from(tile != tile.slice().0);
            return self
                .read(|it, file| it.results[side].as_ref()?.unpack(file, words))
                .ok_or_else(|| self.refusal());
        }
        let (index, [movers, opponents]) = (Index::new(self.slice.material()), Lineup::both(tile));
        movers.map(&opponents, words, |_, _, quiet| Word::DRAWN.only(quiet));
        let rows = words.chunks_mut(opponents.band.words()).zip(movers.formations);
        for (row, mover) in rows {
            for (word, opponents) in row.iter_mut().zip(opponents.formations.chunks(64)) {
                for lane in each(word.0[0]) {
                    let worth = self.version_1_worth(&index, &mover.against(opponents[lane]));
                    match Wdl::after(worth.ok_or_else(|| self.refusal())?) {
                        Wdl::Win => word.0[0] ^= 1 << lane,
                        Wdl::Draw => {}
                        Wdl::Loss => word.0[1] |= 1 << lane,
                    }
                }
            }
        }
        Ok(())
    }
}
