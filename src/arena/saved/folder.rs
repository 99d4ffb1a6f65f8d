//! The folder that a match is saved in.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::journal::{Entry, Journal};
use super::{Error, damaged, unreadable, unwritable};
use crate::arena::{Finished, Manifest, Standings, check_format};
use crate::store::{remove_drafts, write_atomically};
use crate::text;

pub(super) const MANIFEST: &str = "match.json";
pub(super) const JOURNAL: &str = "journal.jsonl";
const RECORDS: &str = "games.pdn";

/// Room for the longest command lines of all the engines.
const MAX_MANIFEST_MB: usize = 16;

pub(super) fn read_manifest(folder: &Path) -> Result<Manifest, Error> {
    let (path, mut bytes) = (&folder.join(MANIFEST), Vec::new());
    File::open(path)
        .and_then(|file| file.take((MAX_MANIFEST_MB << 20) as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable(path))?;
    if bytes.len() > MAX_MANIFEST_MB << 20 {
        return Err(damaged(path, format!("it is larger than the limit of {MAX_MANIFEST_MB} MB")));
    }
    parse_manifest(&text::read(&bytes[..]).map_err(unreadable(path))?)
        .map_err(|cause| damaged(path, cause))
}

pub(super) fn parse_manifest(text: &str) -> Result<Manifest, String> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let Header { format } = serde_json::from_str(text).map_err(|error| error.to_string())?;
    check_format(format, Manifest::FORMAT)?;
    let manifest: Manifest = serde_json::from_str(text).map_err(|error| error.to_string())?;
    manifest.flaw().map_or(Ok(manifest), Err)
}

/// A folder that this process alone is writing to.
pub struct Folder {
    pub(super) journal: Journal,
    records: PathBuf,
}

impl Folder {
    /// Claims a folder for the match of `standings`. Games that are already there are an error,
    /// unless `resume` asks to add them to the standings.
    pub fn open(folder: &Path, resume: bool, standings: &mut Standings) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(unwritable(folder))?;
        let [manifest, journal, records] = [MANIFEST, JOURNAL, RECORDS].map(|f| folder.join(f));
        let has_content = |path: &Path| path.metadata().is_ok_and(|found| found.len() > 0);
        let occupied = || Err(Error::Occupied(folder.to_owned()));
        // Files of these names that are not ours, or records whose journal has been lost.
        if !journal.exists() && manifest.exists() || !has_content(&journal) && has_content(&records)
        {
            return if resume {
                Err(damaged(&journal, "it is missing or empty"))
            } else {
                occupied()
            };
        }
        let file = lock(folder, &journal)?;
        if has_content(&journal) {
            if !resume {
                return occupied();
            }
            let mut saved = read_manifest(folder)?;
            saved.games = saved.games.max(standings.manifest().games);
            if let Some(difference) = saved.difference(standings.manifest()) {
                return Err(Error::Mismatch { path: folder.to_owned(), difference });
            }
        }
        let journal = Journal::new(file, journal, standings)?;
        journal.trim()?;
        [&manifest, &records].into_iter().for_each(|path| remove_drafts(path));
        let folder = Self { journal, records };
        folder.rewrite_records(standings)?;
        write_atomically(&manifest, |out| {
            serde_json::to_writer_pretty(&mut *out, standings.manifest())?;
            writeln!(out)
        })
        .map_err(unwritable(&manifest))?;
        Ok(folder)
    }

    /// Saves a game so that not even a power cut loses it.
    pub fn save(&mut self, game: &Finished) -> Result<(), Error> {
        let entry = Entry { result: game.result.clone(), record: game.record.to_string() };
        self.journal.append(&entry)?;
        self.journal.sync()?;
        append_whole(&self.records, &entry.record).map_err(unwritable(&self.records))
    }

    /// Writes the records afresh, in the order of the schedule.
    pub fn rewrite_records(&self, standings: &Standings) -> Result<(), Error> {
        self.journal.sync()?;
        let mut entries = standings.results().filter_map(|result| self.journal.entry(result.game));
        write_atomically(&self.records, |out| {
            entries.try_for_each(|entry| out.write_all(entry?.record.as_bytes()))
        })
        .map_err(unwritable(&self.records))
    }
}

/// Takes back a write that fails part-way. Windows cannot shorten a file opened only to append.
fn append_whole(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    let end = file.seek(SeekFrom::End(0))?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(end)))
}

/// Opens the journal and locks it. The system frees the lock however this process ends.
fn lock(folder: &Path, journal: &Path) -> Result<File, Error> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(journal);
    let file = file.map_err(unwritable(journal))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::InUse(folder.to_owned())),
        // Some cluster file systems have no locks, and a match must still run there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
