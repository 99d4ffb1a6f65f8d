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
pub(super) struct JournalLine {
    #[serde(flatten)]
    pub(super) result: GameResult,
    pub(super) record: String,
}

/// Where the games are in a journal. The file is open only while it is used, since a cluster can
/// make more shards than a process may open files.
pub(super) struct Journal {
    pub(super) path: PathBuf,
    /// Where each game's object starts.
    offsets: HashMap<u64, u64>,
    /// Where the last whole line ended when it was read.
    pub(super) end: u64,
}

impl Journal {
    /// Reads the journal that is at `path`, and adds its games to `standings`.
    pub(super) fn read(path: &Path, standings: &mut Standings) -> Result<Self, Error> {
        let mut file = BufReader::new(File::open(path).map_err(unreadable(path))?);
        let (mut offsets, mut end, mut line) = (HashMap::new(), 0, Vec::new());
        for number in 1u64.. {
            let at = |cause: String| damaged(path, format!("line {number}: {cause}"));
            line.clear();
            let mut limited = file.by_ref().take((MAX_LINE_MB << 20) as u64 + 1);
            limited.read_until(b'\n', &mut line).map_err(unreadable(path))?;
            check_length(&line).map_err(at)?;
            if !line.ends_with(b"\n") {
                // A write that was cut short is part of one line. Other games must not go with it.
                if line.trim_ascii().contains(&b'\r') {
                    return Err(at("lines end in LF or CRLF, not in a lone CR".to_owned()));
                }
                break;
            }
            end += line.len() as u64;
            let object = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            if !object.trim_ascii().is_empty() {
                let JournalLine { mut result, record } =
                    serde_json::from_slice(object).map_err(|error| at(explain(&error)))?;
                audit(&mut result, &record, &standings.manifest).map_err(at)?;
                offsets.insert(result.game, end - object.len() as u64);
                standings.add(result).map_err(at)?;
            }
        }
        Ok(Self { path: path.to_owned(), offsets, end })
    }

    pub(super) fn entry(&self, game: u64) -> Option<io::Result<JournalLine>> {
        let read = |&offset| {
            let (mut file, mut line) = (File::open(&self.path)?, Vec::new());
            file.seek(SeekFrom::Start(offset))?;
            BufReader::new(file).read_until(b'\n', &mut line)?;
            Ok(serde_json::from_slice(&line)?)
        };
        self.offsets.get(&game).map(read)
    }

    /// Adds a line whole or not at all, without waiting for the disk.
    pub(super) fn append(&mut self, entry: &JournalLine) -> Result<(), Error> {
        let mut write = || {
            let line = serde_json::to_string(entry)? + "\n";
            check_length(line.as_bytes()).map_err(io::Error::other)?;
            let file = File::options().write(true).open(&self.path)?;
            self.offsets.insert(entry.result.game, append_whole(file, &line)?);
            Ok(())
        };
        write().map_err(unwritable(&self.path))
    }

    /// Cuts off whatever follows the first `length` bytes.
    pub(super) fn truncate(&self, length: u64) -> Result<(), Error> {
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| file.set_len(length)).map_err(unwritable(&self.path))
    }

    pub(super) fn sync(&self) -> Result<(), Error> {
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| file.sync_data()).map_err(unwritable(&self.path))
    }
}

/// Gives where `text` starts, and takes back a write that fails part-way. Windows cannot shorten a
/// file opened only to append.
pub(super) fn append_whole(mut file: File, text: &str) -> io::Result<u64> {
    let end = file.seek(SeekFrom::End(0))?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(end)))?;
    Ok(end)
}

fn check_length(line: &[u8]) -> Result<(), String> {
    let fits = line.len() <= MAX_LINE_MB << 20;
    fits.then_some(()).ok_or_else(|| format!("a game may take up to {MAX_LINE_MB} MB"))
}

/// The parser has seen one line alone, so its own count of lines would mislead.
fn explain(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().to_owned()
}
