//! The finished steps of a long job, so that the same job can go on after its process has died.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::error::Error;
use crate::runtime::Control;
use crate::search::Searcher;
use crate::store::{self, Format, Output};

const FORMAT: Format = Format { tag: *b"TRAINING", name: "a checkpoint", version: 1 };

/// A file that grows by a record for each game played or position searched. A job that is run
/// again reads those steps in place of doing them. The default keeps nothing.
#[derive(Debug, Default)]
pub struct Checkpoint {
    output: Option<Output>,
    overwrite: bool,
    file: Option<BufReader<File>>,
}

impl Checkpoint {
    /// Kept in `output`. The steps of another job there are discarded only with `overwrite`.
    pub fn new(output: Output, overwrite: bool) -> Self {
        Self { output: Some(output), overwrite, file: None }
    }

    /// Deletes the file, once the job's result has been saved.
    pub fn remove(self) {
        drop(self.file);
        // One that stays only lets the same job finish at once.
        let _ = self.output.map(|output| std::fs::remove_file(&output.path));
    }

    /// Opens the steps of `job`, which names all that they depend on, or else begins it afresh.
    pub(super) fn begin(&mut self, job: &str) -> Result<(), Error> {
        let Some(output) = &mut self.output else { return Ok(()) };
        let path = output.path.clone();
        let unusable = |cause| Error::Checkpoint { path: path.clone(), cause };
        let open = || -> Result<_, store::Error> {
            let mut file = BufReader::new(File::options().read(true).write(true).open(&path)?);
            FORMAT.open(&mut file)?;
            let job = read_record(&mut file)?.ok_or(store::Error::Damaged("it names no job"))?;
            let has_steps = file.stream_position()? < file.get_ref().metadata()?.len();
            Ok((file, String::from_utf8_lossy(&job).into_owned(), has_steps))
        };
        match output.holds_its_kind().then(open) {
            Some(Ok((file, found, _))) if found == job => {
                self.file = Some(file);
                return Ok(());
            }
            Some(Ok((_, job, true))) if !self.overwrite => {
                return Err(Error::OtherJob { path, job });
            }
            Some(Err(cause)) if !self.overwrite => return Err(unusable(cause)),
            _ => {}
        }
        output.write(|out| {
            FORMAT.create(&mut *out)?;
            out.write_all(&framed(job.as_bytes()))
        })?;
        self.file = Some(open().map_err(unusable)?.0);
        Ok(())
    }

    /// The result of each of so many independent `steps`, which `read` takes from its record.
    ///
    /// Records come from the file as far as that goes, and then from `work`, which has an empty
    /// table of `table_mb`. Both are read alike, so a job that resumes ends as if it had not.
    pub(super) fn run<T: Send>(
        &mut self,
        steps: usize,
        threads: usize,
        table_mb: usize,
        control: &Control,
        work: impl Fn(usize, &mut Searcher) -> Vec<u8> + Sync,
        read: impl Fn(usize, &[u8]) -> Option<T> + Sync,
    ) -> Result<Vec<T>, Error> {
        const MISFIT: store::Error = store::Error::Damaged("a step does not fit the job");
        if control.is_stopped() {
            return Err(Error::Stopped);
        }
        let mut done = Vec::new();
        while done.len() < steps
            && let Some(record) = self.use_file(read_record)?.flatten()
        {
            done.push(read(done.len(), &record).ok_or_else(|| self.unusable(MISFIT))?);
            control.advance(1);
        }
        let rest = done.len()..steps;
        if rest.is_empty() {
            return Ok(done);
        }
        self.use_file(|file| file.stream_position().and_then(|end| file.get_ref().set_len(end)))?;
        // Steps finish in any order, and wait here for their turn to be recorded.
        let shared = Mutex::new((self, &mut done, BTreeMap::new()));
        let step = |searcher: &mut Result<Searcher, _>, index| {
            let searcher = searcher.as_mut().map_err(|error| Error::Memory(Clone::clone(error)))?;
            searcher.clear();
            let record = work(index, searcher);
            if control.is_stopped() {
                return Err(Error::Stopped);
            }
            control.advance(1);
            let found = read(index, &record);
            let (checkpoint, done, waiting) =
                &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(index, (record, found));
            while let Some((record, found)) = waiting.remove(&done.len()) {
                done.push(found.ok_or_else(|| checkpoint.unusable(MISFIT))?);
                checkpoint.use_file(|file| file.get_mut().write_all(&framed(&record)))?;
            }
            Ok(())
        };
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads.clamp(1, rest.len())).build();
        let pool = pool.map_err(|error| Error::Threads(error.to_string()))?;
        pool.install(|| rest.par_bridge().try_for_each_init(|| Searcher::new(table_mb), step))?;
        Ok(done)
    }

    fn use_file<T>(
        &mut self,
        action: impl FnOnce(&mut BufReader<File>) -> io::Result<T>,
    ) -> Result<Option<T>, Error> {
        self.file.as_mut().map(action).transpose().map_err(|error| self.unusable(error.into()))
    }

    fn unusable(&self, cause: store::Error) -> Error {
        let path = self.output.as_ref().map(|output| output.path.clone());
        Error::Checkpoint { path: path.unwrap_or_default(), cause }
    }
}

/// The length comes under the checksum, since a crash of the machine can leave a run of zeroes.
fn framed(record: &[u8]) -> Vec<u8> {
    let mut bytes = [&(record.len() as u32).to_le_bytes(), record].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The next record. If that is torn, the file is left at its start.
fn read_record(file: &mut BufReader<File>) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    file.take(4).read_to_end(&mut bytes)?;
    let length = bytes.first_chunk().map_or(0, |&length| u32::from_le_bytes(length));
    file.take(u64::from(length) + 4).read_to_end(&mut bytes)?;
    let record = bytes.get(4..).and_then(|rest| rest.get(..length as usize));
    let record = record.filter(|record| framed(record) == bytes);
    if record.is_none() {
        file.seek(SeekFrom::Current(-(bytes.len() as i64)))?;
    }
    Ok(record.map(<[u8]>::to_vec))
}
