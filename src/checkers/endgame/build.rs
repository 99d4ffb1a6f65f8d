//! Makes a set of tables, in a folder or in memory.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::file::{Kind, TableFile};
use super::material::{MAX_PIECES, Material};
use super::plan::BuildOrder;
use super::retrograde::{Distances, Results};
use super::tables::MaterialFiles;
use super::{DISTANCE_PIECES, Error, Tables};
use crate::runtime::Control;
use crate::store::{self, Lock, WriteError};

/// What a build tells its caller on the way.
#[derive(Debug)]
pub enum Event<'a> {
    /// Another process is building in the folder, and this one waits for it.
    Waiting,
    /// A file is damaged, and will be made again.
    Replacing(&'a Error),
    /// Every table of so many pieces is there.
    Finished(u32),
}

impl Tables {
    /// Makes the tables through `pieces`, from 2 to 8, that `folder` lacks, on all cores.
    ///
    /// Each file is written whole or not at all, so a build that is stopped or killed goes on
    /// from its last file. A file that is no table of this release is refused, not replaced.
    pub fn build(folder: impl AsRef<Path>, pieces: u32, control: &Control) -> Result<Self, Error> {
        Self::build_within(folder.as_ref(), pieces, u64::MAX, control, &mut |_| ())
    }

    /// As [`Tables::build`], but refused if it would take more than `memory` bytes.
    pub fn build_within(
        folder: &Path,
        pieces: u32,
        memory: u64,
        control: &Control,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Self, Error> {
        Build { folder: Some(folder), is_cache: false, control, on_event }.run(pieces, memory)
    }

    /// Makes the tables through `pieces` without writing any file.
    pub fn in_memory(pieces: u32, control: &Control) -> Result<Self, Error> {
        let build = Build { folder: None, is_cache: false, control, on_event: &mut |_| () };
        build.run(pieces, u64::MAX)
    }
}

/// Where tables are built, and who follows the work.
pub(super) struct Build<'a> {
    pub(super) folder: Option<&'a Path>,
    /// A cache holds nothing of the user's, so whatever is unfit there is replaced.
    pub(super) is_cache: bool,
    pub(super) control: &'a Control,
    pub(super) on_event: &'a mut dyn FnMut(Event),
}

impl Build<'_> {
    pub(super) fn run(mut self, pieces: u32, memory: u64) -> Result<Tables, Error> {
        if !(2..=MAX_PIECES).contains(&pieces) {
            return Err(Error::Pieces(pieces));
        }
        let lock = self.folder.map(|folder| self.lock(folder)).transpose()?;
        let is_alone = lock.as_ref().is_some_and(|lock| lock.is_enforced);
        let mut results = BuildOrder::<Results>::new(pieces, |it| self.find(it, is_alone))?;
        let mut distances = BuildOrder::<Distances>::new(pieces.min(DISTANCE_PIECES), |it| {
            self.find(it, is_alone)
        })?;
        Error::unless_room(pieces, results.memory() + distances.memory(), memory)?;
        self.control.begin(Some(results.work() + distances.work()));
        for stage in 2..=pieces {
            results.run(stage, self.control, |material, body| self.keep(material, body))?;
            distances.run(stage, self.control, |material, body| self.keep(material, body))?;
            (self.on_event)(Event::Finished(stage));
        }
        let mut distances = distances.files.into_iter().flatten();
        let tables = results.files.into_iter().flatten();
        let tables = tables.map(|results| MaterialFiles { results, distances: distances.next() });
        Ok(Tables::of(tables.collect(), pieces))
    }

    /// The file of `material`, if it is there and sound.
    fn find<K: Kind>(
        &mut self,
        material: Material,
        is_alone: bool,
    ) -> Result<Option<TableFile<K>>, Error> {
        let Some(folder) = self.folder else { return Ok(None) };
        let found = TableFile::open(folder, material).and_then(|file| {
            file.as_ref().map(TableFile::checked).transpose()?;
            Ok(file)
        });
        if is_alone && !matches!(found, Ok(Some(_))) {
            store::remove_drafts(&K::path(folder, material));
        }
        match &found {
            Err(error @ Error::Refused { cause, .. })
                if self.is_cache || matches!(cause, store::Error::Damaged(_)) =>
            {
                (self.on_event)(Event::Replacing(error));
                Ok(None)
            }
            _ => found,
        }
    }

    fn keep<K: Kind>(&self, material: Material, body: Vec<u8>) -> Result<TableFile<K>, Error> {
        let file = TableFile::seal(self.folder.unwrap_or(Path::new("")), material, body);
        let Some(folder) = self.folder else { return Ok(file) };
        store::write_atomically(&file.path, |out| out.write_all(file.sealed.bytes()))
            .map_err(|cause| WriteError { path: file.path.clone(), fault: cause.into() })?;
        TableFile::open(folder, material)?.ok_or(Error::Missing(file.path))
    }

    /// Makes the folder, and waits until no other build is at work in it. Where there are no locks,
    /// two builds only repeat each other's work, since they write the same bytes.
    fn lock(&mut self, folder: &Path) -> Result<Lock, Error> {
        let unwritable =
            |cause: io::Error| WriteError { path: folder.to_owned(), fault: cause.into() };
        std::fs::create_dir_all(folder).map_err(unwritable)?;
        let mut waiting = Some(Event::Waiting);
        loop {
            match Lock::try_new(folder.join(".lock")).map_err(unwritable)? {
                Some(lock) => return Ok(lock),
                None if self.control.is_stopped() => return Err(Error::Stopped),
                None => waiting.take().into_iter().for_each(&mut *self.on_event),
            }
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}
