//! Makes a set of tables, in a folder or in memory.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::codec::{DistanceReader, pack_conversions, pack_distances, pack_results};
use super::file::{Readers, ResultFile, Sections, TableFile};
use super::material::Material;
use super::plan::{BuildPlan, check_disk};
use super::retrograde::{Shelf, working_memory};
use super::slice::{Slice, Tile};
use super::tables::MaterialFiles;
use super::{Error, Tables};
use crate::runtime::{Control, Shard};
use crate::store::{self, Lock, WriteError};

/// What a build tells its caller on the way.
#[derive(Debug)]
pub enum Event<'a> {
    /// All that is left needs a slice that another process is making, so this one waits for it.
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
        BuildPlan { memory, ..BuildPlan::through(pieces) }.run(folder, control, on_event)?;
        Self::open_complete(folder, Some(pieces))
    }

    /// Makes the tables through `pieces` without writing any file.
    pub fn in_memory(pieces: u32, control: &Control) -> Result<Self, Error> {
        let plan = BuildPlan::through(pieces);
        let slices = Vec::from_iter(plan.slices()?.into_iter().map(|(slice, _)| slice));
        plan.memory_for(&slices, false)?;
        control.begin(Some(slices.iter().map(|slice| slice.0.len()).sum()));
        let (mut results, mut distances) = (Shelf::new(None, control), Shelf::new(None, control));
        let (mut tables, nowhere) = (Vec::new(), Path::new(""));
        for slices in slices.chunk_by(|a, b| a.material() == b.material()) {
            let mut files = MaterialFiles::new(slices[0].material());
            for &slice in slices {
                files.results.insert(
                    0,
                    TableFile::seal(nowhere, slice, solve_results(slice, &mut results)?),
                );
                if slice.material().has_distances() {
                    files.distances = Some(TableFile::seal(
                        nowhere,
                        slice,
                        solve_distances(slice, &mut distances)?,
                    ));
                }
                control.advance(slice.0.len());
            }
            tables.push(files);
        }
        Ok(Self::of(tables))
    }
}

impl BuildPlan {
    /// Makes the files of the plan that `folder` lacks, on rayon's current pool, as
    /// [`Tables::build`] does. It is refused at once if the memory or the disk is too small.
    pub fn run(
        &self,
        folder: &Path,
        control: &Control,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        Build { folder, is_cache: false, control, on_event }.run(self)
    }
}

/// The body of a slice's file of results.
fn solve_results(slice: Slice, shelf: &mut Shelf<2>) -> Result<Vec<u8>, Error> {
    shelf.solve(slice, slice.material().has_conversions(), |[black, white]| {
        let lineups = [[&black.lineup, &white.lineup], [&white.lineup, &black.lineup]];
        let sides = slice.tiles().len();
        let results = lineups.into_iter().zip([&mut black.values, &mut white.values]);
        let results = results.zip(slice.tiles()).filter(|(_, tile)| !tile.is_derived());
        let results = results.map(|((lineups, values), _)| pack_results(lineups, values));
        let late = [&mut black.late, &mut white.late].into_iter().take(sides).flatten();
        let conversions = late.map(|late| pack_conversions(late, slice.0.len()));
        Vec::from_iter(results.chain(conversions)).concat()
    })
}

fn solve_distances(slice: Slice, shelf: &mut Shelf<8>) -> Result<Vec<u8>, Error> {
    shelf.solve(slice, false, |[black, white]| {
        pack_distances([&black.lineup, &white.lineup], &mut black.values)
    })
}

/// Where tables are built, and who follows the work.
pub(super) struct Build<'a> {
    pub(super) folder: &'a Path,
    /// A cache holds nothing of the user's, so whatever is unfit there is replaced.
    pub(super) is_cache: bool,
    pub(super) control: &'a Control,
    pub(super) on_event: &'a mut dyn FnMut(Event),
}

/// A slice that lacks a file.
#[derive(Clone, Copy)]
struct MissingSlice {
    slice: Slice,
    /// Whether it is this shard's, and not only needed by one that is.
    is_own: bool,
}

impl Build<'_> {
    pub(super) fn run(mut self, plan: &BuildPlan) -> Result<(), Error> {
        let (folder, control) = (self.folder, self.control);
        let mut tasks = self.survey(plan)?;
        let slices = Vec::from_iter(tasks.iter().map(|task| task.slice));
        let memory = plan.memory_for(&slices, true)?;
        check_disk(folder, &slices)?;
        control.begin(Some(slices.iter().map(|slice| slice.0.len()).sum()));

        let unpack = |tile: Tile, words: &mut [_]| {
            let missing = || Error::Missing(ResultFile::path(folder, tile.slice()));
            ResultFile::open(folder, tile.slice())?.ok_or_else(missing)?.unpack(tile, words)
        };
        let (mut results, mut distances) =
            (Shelf::new(Some(&unpack), control), Shelf::new(None, control));
        let mut stages =
            (2..=plan.pieces.filter(|_| plan.shard == Shard::WHOLE).unwrap_or(0)).peekable();
        let mut waiting = Some(Event::Waiting);
        loop {
            let least = tasks.first().map_or(u32::MAX, |task| task.slice.material().pieces());
            while let Some(pieces) = stages.next_if(|&pieces| pieces < least) {
                (self.on_event)(Event::Finished(pieces));
            }
            if tasks.is_empty() {
                return Ok(());
            } else if control.is_stopped() {
                return Err(Error::Stopped);
            }
            let Some((slice, lock)) = self.claim(&mut tasks)? else {
                waiting.take().into_iter().for_each(&mut *self.on_event);
                std::thread::sleep(Duration::from_millis(50));
                continue;
            };
            results.room = memory.saturating_sub(working_memory::<2>(slice));
            self.make::<Sections>(slice, &lock, || solve_results(slice, &mut results))?;
            if slice.material().has_distances() {
                self.make::<DistanceReader>(slice, &lock, || {
                    solve_distances(slice, &mut distances)
                })?;
            }
            control.advance(slice.0.len());

            let mut left = Vec::from_iter(tasks.iter().map(|task| task.slice.material()));
            left.dedup();
            let is_used = |tile: Tile, by: &[Material]| {
                by.iter().any(|it| it.leads_to(tile.material()) || *it == tile.material().stored())
            };
            results.retain(|tile| is_used(tile, &left));
            left.retain(|material| material.has_distances());
            distances.retain(|tile| is_used(tile, &left));
        }
    }

    /// Makes the folder, and finds what is to be done there.
    fn survey(&mut self, plan: &BuildPlan) -> Result<Vec<MissingSlice>, Error> {
        let slices = plan.slices()?;
        std::fs::create_dir_all(self.folder).map_err(|cause| self.unwritable(cause))?;
        let mut tasks = Vec::<MissingSlice>::new();
        for (slice, is_own) in slices.into_iter().rev() {
            if self.control.is_stopped() {
                return Err(Error::Stopped);
            }
            let has_results = self.find::<Sections>(slice, true)?;
            let has_distances =
                !slice.material().has_distances() || self.find::<DistanceReader>(slice, true)?;
            if !has_results || !has_distances {
                if is_own || tasks.iter().any(|task| task.slice.needs(slice)) {
                    tasks.push(MissingSlice { slice, is_own });
                }
            } else if self.lock_path(slice).exists() {
                // A build was killed just after its file was done. Taking the lock clears it away.
                let _ = Lock::try_new(self.lock_path(slice));
            }
        }
        tasks.reverse();
        Ok(tasks)
    }

    /// Takes out a task that needs none of the others, and on which no other process is at work.
    /// Where there are no locks, two builds only repeat each other's work: they write the same bytes.
    fn claim(&self, tasks: &mut Vec<MissingSlice>) -> Result<Option<(Slice, Lock)>, Error> {
        for wants_own in [true, false] {
            for (place, &MissingSlice { slice, is_own }) in tasks.iter().enumerate() {
                let mut earlier = tasks[..place].iter().rev();
                if is_own == wants_own
                    && !earlier.any(|task| slice.needs(task.slice))
                    && let Some(lock) =
                        Lock::try_new(self.lock_path(slice)).map_err(|it| self.unwritable(it))?
                {
                    tasks.remove(place);
                    return Ok(Some((slice, lock)));
                }
            }
        }
        Ok(None)
    }

    /// Whether the file is there and sound.
    fn find<C: Readers>(&mut self, slice: Slice, tells: bool) -> Result<bool, Error> {
        let found = TableFile::<C>::open(self.folder, slice);
        match found.and_then(|file| file.map(|file| file.check()).transpose()) {
            Err(ref error @ Error::Refused { ref cause, .. })
                if self.is_cache || matches!(cause, store::Error::Damaged(_)) =>
            {
                if tells {
                    (self.on_event)(Event::Replacing(error));
                }
                Ok(false)
            }
            found => Ok(found?.is_some()),
        }
    }

    /// Writes a file with the body that `solve` gives, unless another process has done so.
    fn make<C: Readers>(
        &mut self,
        slice: Slice,
        lock: &Lock,
        solve: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Result<(), Error> {
        if self.find::<C>(slice, false)? {
            return Ok(());
        }
        let TableFile { path, sealed, .. } = TableFile::<C>::seal(self.folder, slice, solve()?);
        if lock.is_enforced {
            store::remove_drafts(&path);
        }
        store::write_atomically(&path, |out| out.write_all(sealed.bytes()))
            .map_err(|cause| WriteError { path, fault: cause.into() }.into())
    }

    fn lock_path(&self, slice: Slice) -> PathBuf {
        let [black, white] = slice.bands();
        self.folder.join(format!(".{}.{black}-{white}.lock", slice.material()))
    }

    fn unwritable(&self, cause: io::Error) -> WriteError {
        WriteError { path: self.folder.to_owned(), fault: cause.into() }
    }
}
