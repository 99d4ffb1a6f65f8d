//! An open set of tables.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Error;
use super::file::{DistanceFile, ResultFile};
use super::index::Index;
use super::material::{MAX_PIECES, Material, Pieces};
use super::slice::{Slice, Slicing};
use crate::checkers::Position;
use crate::runtime::cpu::Cpu;
use crate::store::{self, Sealed};

/// The most of its files that a set keeps in the process's memory.
const RESIDENT_BYTES: u64 = 1 << 30;

/// The files of one material.
pub(super) struct MaterialFiles {
    pub(super) index: Index,
    pub(super) slicing: Slicing,
    /// In the order of [`Slice::all`], or else one file of version 1.
    pub(super) results: Vec<ResultFile>,
    pub(super) distances: Option<DistanceFile>,
}

impl MaterialFiles {
    pub(super) fn new(material: Material) -> Self {
        let (index, slicing) = (Index::new(material), Slicing::new(material));
        Self { index, slicing, results: Vec::new(), distances: None }
    }

    /// Opens the files, and names one that is missing.
    fn open(folder: &Path, material: Material) -> Result<(Self, Option<PathBuf>), Error> {
        let (mut files, mut missing) = (Self::new(material), None);
        for slice in Slice::all(material) {
            if material.has_distances() {
                files.distances = DistanceFile::open(folder, slice)?;
                missing = files.distances.is_none().then(|| DistanceFile::path(folder, slice));
            }
            match ResultFile::open(folder, slice)? {
                Some(file) => files.results.push(file),
                None => missing = Some(ResultFile::path(folder, slice)),
            }
            if files.is_version_1() {
                break;
            }
        }
        Ok((files, missing))
    }

    #[inline(always)]
    pub(super) fn is_version_1(&self) -> bool {
        self.results.first().is_some_and(|file| file.sealed.version == 1)
    }

    /// The file that has the result of a position.
    pub(super) fn file_of(&self, position: &Position) -> &ResultFile {
        &self.results[if self.is_version_1() { 0 } else { self.slicing.locate(position).0 }]
    }

    pub(super) fn sealed(&self) -> impl Iterator<Item = &Sealed> {
        let distances = self.distances.iter().map(|file| &file.sealed);
        self.results.iter().map(|file| &file.sealed).chain(distances)
    }
}

/// The result of every position of some materials, and of all that they lead to. Clones share the
/// files.
///
/// Results are those of the position alone: they ignore the 80-ply rule and earlier play.
#[derive(Clone)]
pub struct Tables {
    pub(super) files: Arc<[MaterialFiles]>,
    /// By the code of a material, or of its mirror, the place of its table.
    places: Arc<[u16; Material::CODES]>,
    /// The most pieces of any of the materials.
    most_pieces: u32,
    /// [`Sealed::bytes_read`] when the files were last given back.
    released_at: Arc<AtomicU64>,
    pub(super) cpu: Cpu,
}

impl Tables {
    /// Opens every finished table in `folder`. A damaged or foreign file is an error.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_through(folder.as_ref(), None).map(|(tables, _)| tables)
    }

    /// Opens the tables through `pieces`, or else all that a build has begun. Unlike
    /// [`Tables::open`], it refuses a folder that lacks any of them.
    pub fn open_complete(folder: impl AsRef<Path>, pieces: Option<u32>) -> Result<Self, Error> {
        pieces.map(Error::unless_pieces).transpose()?;
        let (tables, missing) = Self::open_through(folder.as_ref(), pieces)?;
        missing.map_or(Ok(tables), |path| Err(Error::Missing(path)))
    }

    /// The finished tables, and the first file that is missing: from those through `pieces`, or
    /// else from what the files that are there lead to.
    fn open_through(folder: &Path, pieces: Option<u32>) -> Result<(Self, Option<PathBuf>), Error> {
        let refused =
            |error| Error::Refused { path: folder.to_owned(), cause: store::Error::Io(error) };
        let mut begun = HashSet::new();
        for entry in folder.read_dir().map_err(refused)? {
            let name = entry.map_err(refused)?.file_name().to_string_lossy().into_owned();
            if name.ends_with(".wdl") || name.ends_with(".dte") {
                begun.extend(name.split('.').next().and_then(|it| it.parse::<Material>().ok()));
            }
        }
        let (mut tables, mut gaps) = (Vec::new(), Vec::<(Material, PathBuf)>::new());
        for material in Material::through(pieces.unwrap_or(MAX_PIECES)) {
            if pieces.is_none() && !begun.iter().any(|it| it.can_become(material)) {
                continue;
            }
            let (files, missing) = MaterialFiles::open(folder, material)?;
            match (gaps.iter().find(|(gap, _)| material.can_become(*gap)), missing) {
                // A build leaves no such gap, so a file has been lost.
                (Some((gap, path)), None) if gap.pieces() < material.pieces() => {
                    return Err(Error::Missing(path.clone()));
                }
                (None, None) => tables.push(files),
                (_, missing) => gaps.extend(missing.map(|path| (material, path))),
            }
        }
        if tables.is_empty() {
            return Err(Error::Empty(folder.to_owned()));
        }
        Ok((Self::of(tables), gaps.into_iter().next().map(|(_, path)| path)))
    }

    pub(super) fn of(tables: Vec<MaterialFiles>) -> Self {
        let (mut places, mut most_pieces) = ([u16::MAX; Material::CODES], 0);
        for (place, material) in (0..).zip(tables.iter().map(|table| table.index.material)) {
            (places[material.code()], places[material.mirrored().code()]) = (place, place);
            most_pieces = most_pieces.max(material.pieces());
        }
        let released_at = Arc::new(Sealed::bytes_read().into());
        Self {
            files: tables.into(),
            places: places.into(),
            most_pieces,
            released_at,
            cpu: Cpu::detect(),
        }
    }

    /// Every position of up to so many pieces is in the tables. Larger ones may be: see
    /// [`Tables::materials`].
    pub fn pieces(&self) -> u32 {
        let is_complete = |&pieces: &u32| Material::with(pieces).into_iter().all(|it| self.has(it));
        (2..=self.most_pieces).take_while(is_complete).last().unwrap_or(0)
    }

    /// The materials that have a table, the smallest first.
    pub fn materials(&self) -> impl Iterator<Item = Material> {
        self.files.iter().map(|table| table.index.material)
    }

    /// The size of the files.
    pub fn bytes(&self) -> u64 {
        self.files.iter().flat_map(MaterialFiles::sealed).map(|it| it.bytes().len() as u64).sum()
    }

    #[inline(always)]
    pub(super) fn has(&self, material: Material) -> bool {
        self.places[material.code()] != u16::MAX
    }

    /// Whether the tables have `position`, and with it all that can follow.
    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        position.piece_count() <= self.most_pieces
            && (self.has(Pieces::of(position).material())
                || position.mover.min(position.opponent) == 0)
    }

    /// Names a file in which a probe has met a damaged block, and so has given no value.
    pub fn check(&self) -> Result<(), Error> {
        self.files.iter().try_for_each(|table| {
            table.results.iter().try_for_each(ResultFile::check_reads)?;
            table.distances.iter().try_for_each(DistanceFile::check_reads)
        })
    }

    /// The place and the files of the table of a covered position in which both sides have pieces.
    #[inline(always)]
    pub(super) fn table_of(&self, position: &Position) -> Option<(usize, &MaterialFiles)> {
        self.limit_memory();
        let place = usize::from(*self.places.get(Pieces::of(position).material().code())?);
        Some((place, self.files.get(place)?))
    }

    /// Gives the files back to the system once enough of them may have been read in.
    #[inline(always)]
    pub(super) fn limit_memory(&self) {
        if Sealed::bytes_read() >= self.released_at.load(Relaxed) + RESIDENT_BYTES {
            self.release();
        }
    }

    #[cold]
    fn release(&self) {
        self.released_at.store(Sealed::bytes_read(), Relaxed);
        self.files.iter().flat_map(MaterialFiles::sealed).for_each(Sealed::release);
    }
}

/// Tables are equal when they are clones of one another.
impl PartialEq for Tables {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files)
    }
}

impl Eq for Tables {}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("pieces", &self.pieces()).finish_non_exhaustive()
    }
}
