//! An open set of tables.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::{Kind, TableFile};
use super::material::{MAX_PIECES, Material, Pieces};
use super::retrograde::{Distances, Results};
use super::{DISTANCE_PIECES, Error};
use crate::checkers::Position;
use crate::game::Side;
use crate::runtime::cpu::Cpu;
use crate::store;

/// The files of one material.
pub(super) struct MaterialFiles {
    pub(super) results: TableFile<Results>,
    pub(super) distances: Option<TableFile<Distances>>,
}

/// The result of every position with up to some number of pieces. Clones share the files.
///
/// Results are those of the position alone: they ignore the 80-ply rule and earlier play.
#[derive(Clone)]
pub struct Tables {
    pub(super) files: Arc<[MaterialFiles]>,
    /// By the code of a material, or of its mirror, the place of its table.
    places: Arc<[u16; Material::CODES]>,
    pieces: u32,
    pub(super) cpu: Cpu,
}

impl Tables {
    /// Opens the largest complete set in `folder`. A damaged or foreign file is an error.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_through(folder.as_ref(), MAX_PIECES).map(|(tables, _)| tables)
    }

    /// Opens the tables through `pieces`, or else all that a build has begun. Unlike
    /// [`Tables::open`], it refuses a folder that lacks any of them.
    pub fn open_complete(folder: impl AsRef<Path>, pieces: Option<u32>) -> Result<Self, Error> {
        let (folder, most) = (folder.as_ref(), pieces.unwrap_or(MAX_PIECES));
        if !(2..=MAX_PIECES).contains(&most) {
            return Err(Error::Pieces(most));
        }
        let (tables, missing) = Self::open_through(folder, most)?;
        let mut next = Material::with(tables.pieces + 1).into_iter();
        let is_wanted = pieces.is_some() || next.any(|it| Results::path(folder, it).exists());
        missing.filter(|_| is_wanted).map_or(Ok(tables), |path| Err(Error::Missing(path)))
    }

    /// The tables, and the first file that keeps them from reaching `most` pieces.
    fn open_through(folder: &Path, most: u32) -> Result<(Self, Option<PathBuf>), Error> {
        if let Err(error) = folder.read_dir() {
            return Err(Error::Refused { path: folder.to_owned(), cause: store::Error::Io(error) });
        }
        let mut tables = Vec::new();
        let mut missing = None;
        for material in Material::through(most) {
            let results = TableFile::open(folder, material)?;
            let pieces = material.pieces();
            let has_distances = pieces <= DISTANCE_PIECES;
            let distances = if has_distances { TableFile::open(folder, material)? } else { None };
            match (results, &missing) {
                // A build leaves gaps only among the largest tables.
                (Some(_), Some((gap, path))) if pieces > *gap => {
                    return Err(Error::Missing(PathBuf::clone(path)));
                }
                (_, Some(_)) => {}
                (Some(results), None) if distances.is_some() == has_distances => {
                    tables.push(MaterialFiles { results, distances });
                }
                (Some(_), None) => missing = Some((pieces, Distances::path(folder, material))),
                (None, None) => missing = Some((pieces, Results::path(folder, material))),
            }
        }
        let pieces = missing.as_ref().map_or(most, |(pieces, _)| pieces - 1);
        tables.retain(|table| table.results.index.material.pieces() <= pieces);
        if tables.is_empty() {
            Err(Error::Empty(folder.to_owned()))
        } else {
            Ok((Self::of(tables, pieces), missing.map(|(_, path)| path)))
        }
    }

    pub(super) fn of(tables: Vec<MaterialFiles>, pieces: u32) -> Self {
        let mut places = [u16::MAX; Material::CODES];
        for (place, table) in (0..).zip(&tables) {
            let material = table.results.index.material;
            (places[material.code()], places[material.mirrored().code()]) = (place, place);
        }
        Self { files: tables.into(), places: Arc::new(places), pieces, cpu: Cpu::detect() }
    }

    /// The most pieces that a position in the tables has.
    #[inline(always)]
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The size of the files.
    pub fn bytes(&self) -> u64 {
        let size = |table: &MaterialFiles| {
            let distances = table.distances.as_ref().map_or(0, |file| file.sealed.bytes().len());
            (table.results.sealed.bytes().len() + distances) as u64
        };
        self.files.iter().map(size).sum()
    }

    /// Whether `position` has few enough pieces.
    #[inline(always)]
    pub(crate) fn covers(&self, position: &Position) -> bool {
        position.piece_count() <= self.pieces
    }

    /// Names a file that a probe has found damaged, and that has therefore given no results. Files
    /// of more than six pieces are not read until they are probed.
    pub fn check(&self) -> Result<(), Error> {
        let failed = self.files.iter().find(|table| table.results.has_failed());
        failed.map_or(Ok(()), |table| Err(table.results.refusal()))
    }

    /// The table of a covered position in which both sides have pieces, the side to move there,
    /// and the index.
    #[inline(always)]
    pub(super) fn locate(&self, position: &Position) -> Option<(usize, Side, u64)> {
        let pieces = Pieces::of(position);
        let material = pieces.material();
        let place = usize::from(*self.places.get(material.code())?);
        let index = &self.files.get(place)?.results.index;
        let is_stored = material == index.material && material.movers().contains(&position.side);
        Some(match is_stored {
            true => (place, position.side, index.of(pieces)),
            false => (place, position.side.opponent(), index.of(pieces.mirrored())),
        })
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
        f.debug_struct("Tables").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}
