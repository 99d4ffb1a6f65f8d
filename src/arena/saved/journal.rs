//! The games of a saved match, one JSON object a line.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::audit::audit;
use super::error::{Error, damaged, unreadable, unwritable};
use crate::arena::{GameResult, Standings};

/// Room for a game of millions of plies.
const MAX_LINE_MB: usize = 128;

/// One line of the journal.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    #[serde(flatten)]
    pub(super) result: GameResult,
    pub(super) record: String,
}

/// Where the games are in a journal.
#[derive(Clone, Default)]
pub(super) struct Index {
    /// Where each game's object starts.
    offsets: HashMap<u64, u64>,
    /// Where the last whole line ends.
    end: u64,
}

impl Index {
    /// Reads the journal that is at `path`, and adds its games to `standings`.
    fn scan(
        mut journal: impl BufRead,
        path: &Path,
        standings: &mut Standings,
    ) -> Result<Self, Error> {
        let (mut index, mut line) = (Self::default(), Vec::new());
        for number in 1u64.. {
            let at = |cause: String| damaged(path, format!("line {number}: {cause}"));
            line.clear();
            let mut limited = journal.by_ref().take((MAX_LINE_MB << 20) as u64 + 1);
            limited.read_until(b'\n', &mut line).map_err(unreadable(path))?;
            check_length(&line).map_err(at)?;
            if !line.ends_with(b"\n") {
                // A write that was cut short is part of one line. Other games must not go with it.
                if line.trim_ascii().contains(&b'\r') {
                    return Err(at("lines end in LF or CRLF, not in a lone CR".to_owned()));
                }
                break;
            }
            index.end += line.len() as u64;
            let object = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            if !object.trim_ascii().is_empty() {
                let Entry { mut result, record } =
                    serde_json::from_slice(object).map_err(|error| at(explain(&error)))?;
                audit(&mut result, &record, standings.manifest()).map_err(at)?;
                index.offsets.insert(result.game, index.end - object.len() as u64);
                standings.add(result).map_err(at)?;
            }
        }
        Ok(index)
    }
}

fn check_length(line: &[u8]) -> Result<(), String> {
    let fits = line.len() <= MAX_LINE_MB << 20;
    fits.then_some(()).ok_or_else(|| format!("a game may take up to {MAX_LINE_MB} MB"))
}

/// The parser has seen one line alone, so its own count of lines would mislead.
fn explain(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}

/// An open journal. The records stay on disk until they are asked for.
pub(super) struct Journal {
    pub(super) path: PathBuf,
    pub(super) file: File,
    pub(super) index: Index,
}

impl Journal {
    /// Adds the games of `file`, which is at `path`, to `standings`.
    pub(super) fn new(file: File, path: PathBuf, standings: &mut Standings) -> Result<Self, Error> {
        let index = Index::scan(BufReader::new(&file), &path, standings)?;
        Ok(Self { path, file, index })
    }

    pub(super) fn entry(&self, game: u64) -> Option<io::Result<Entry>> {
        let read = |&offset| {
            let mut line = Vec::new();
            (&self.file).seek(SeekFrom::Start(offset))?;
            BufReader::new(&self.file).read_until(b'\n', &mut line)?;
            Ok(serde_json::from_slice(&line)?)
        };
        self.index.offsets.get(&game).map(read)
    }

    /// Adds a line whole or not at all, without waiting for the disk.
    pub(super) fn append(&mut self, entry: &Entry) -> Result<(), Error> {
        let length = self.write(entry).map_err(unwritable(&self.path));
        let length = length.inspect_err(|_| drop(self.trim()))?;
        self.index.offsets.insert(entry.result.game, self.index.end);
        self.index.end += length;
        Ok(())
    }

    fn write(&self, entry: &Entry) -> io::Result<u64> {
        let mut line = serde_json::to_vec(entry)?;
        line.push(b'\n');
        check_length(&line).map_err(io::Error::other)?;
        (&self.file).seek(SeekFrom::Start(self.index.end))?;
        (&self.file).write_all(&line)?;
        Ok(line.len() as u64)
    }

    /// Cuts off whatever follows the last whole line.
    pub(super) fn trim(&self) -> Result<(), Error> {
        self.file.set_len(self.index.end).map_err(unwritable(&self.path))
    }

    pub(super) fn clear(&mut self) -> Result<(), Error> {
        self.index = Index::default();
        self.trim()
    }

    pub(super) fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(unwritable(&self.path))
    }
}
