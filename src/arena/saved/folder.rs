//! The folder that a match is saved in.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::edits::Edits;
use super::error::{Error, damaged, unreadable, unwritable};
use super::journal::{Journal, JournalLine, append_whole};
use crate::arena::manifest::check_format;
use crate::arena::{Design, FinishedGame, GameResult, Manifest, Plan, Standings};
use crate::store::{Lock, remove_drafts, write_atomically};
use crate::text;

pub(super) const MANIFEST: &str = "match.json";
pub(super) const JOURNAL: &str = "journal.jsonl";
pub(super) const RECORDS: &str = "games.pdn";
const LOCK: &str = ".lock";

/// Room for the longest command lines of all the engines.
const MAX_MANIFEST_MB: u64 = 16;

/// What is read first, since the rest of a later format may be anything.
#[derive(Deserialize)]
pub(super) struct FormatHeader {
    pub format: u32,
}

pub(super) fn read_text(path: &Path, megabytes: u64) -> Result<String, Error> {
    File::open(path).and_then(|file| text::read_within(file, megabytes)).map_err(unreadable(path))
}

pub(super) fn read_manifest(folder: &Path) -> Result<Manifest, Error> {
    let path = &folder.join(MANIFEST);
    let text = read_text(path, MAX_MANIFEST_MB)?;
    let FormatHeader { format } =
        serde_json::from_str(&text).map_err(|error| damaged(path, error))?;
    check_format(format, Manifest::FORMAT).map_err(|flaw| damaged(path, flaw))?;
    let manifest: Manifest = serde_json::from_str(&text).map_err(|error| damaged(path, error))?;
    manifest.flaw().map_or(Ok(manifest), |flaw| Err(damaged(path, flaw)))
}

/// A folder that this process alone is writing to.
pub struct Folder {
    pub(super) journal: Journal,
    records: PathBuf,
    _lock: Lock,
}

impl Folder {
    /// Gives whatever `plan` has only by default the value that it has in the match saved in `folder`:
    /// an engine's name, a weak level's limits, and the openings.
    pub fn recall(folder: &Path, plan: &mut Plan) {
        let saved = read_manifest(folder).ok().filter(|_| has_content(&folder.join(JOURNAL)));
        let Some(saved) = saved else { return };
        plan.deck.recall(&saved.openings);
        plan.entrants.iter_mut().zip(saved.engines).for_each(|(it, saved)| it.recall(saved));
    }

    /// The files that a match keeps in `folder`.
    pub fn files(folder: &Path) -> [PathBuf; 3] {
        [MANIFEST, JOURNAL, RECORDS].map(|name| folder.join(name))
    }

    /// Claims a folder for the match of `standings`. Games that are already there are an error,
    /// unless `resume` asks to add them to the standings.
    pub fn open(folder: &Path, resume: bool, standings: &mut Standings) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(unwritable(folder))?;
        let [manifest, journal, records] = Self::files(folder);
        // Files of these names that are not ours, or records whose journal has been lost.
        if !journal.exists() && manifest.exists() || !has_content(&journal) && has_content(&records)
        {
            let lost = damaged(&journal, "it is missing or empty");
            return Err(if resume { lost } else { Error::Occupied(folder.to_owned()) });
        }
        let lock = Lock::try_new(folder.join(LOCK)).map_err(unwritable(folder))?;
        let _lock = lock.ok_or_else(|| Error::InUse(folder.to_owned()))?;
        open_or_create(&journal).map_err(unwritable(&journal))?;
        if has_content(&journal) {
            if !resume {
                return Err(Error::Occupied(folder.to_owned()));
            }
            let mut saved = read_manifest(folder)?;
            saved.games = saved.games.max(standings.manifest.games);
            if let (Design::Rate(saved), Design::Rate(wanted)) =
                (&mut saved.design, &mut standings.manifest.design)
            {
                (saved.precision, wanted.searches) = (wanted.precision, saved.searches);
            }
            if let Some(difference) = saved.difference(&standings.manifest) {
                return Err(Error::Mismatch { path: folder.to_owned(), difference });
            }
        }
        let journal = Journal::read(&journal, standings)?;
        journal.truncate(journal.end)?;
        [&manifest, &records].into_iter().for_each(|path| remove_drafts(path));
        let folder = Self { journal, records, _lock };
        folder.rewrite_records(standings)?;
        write_atomically(&manifest, |out| {
            serde_json::to_writer_pretty(&mut *out, &standings.manifest)?;
            writeln!(out)
        })
        .map_err(unwritable(&manifest))?;
        Ok(folder)
    }

    /// Saves a game so that not even a power cut loses it.
    pub fn save(&mut self, game: &FinishedGame) -> Result<(), Error> {
        let result = GameResult { fingerprint: None, ..game.result.clone() };
        let entry = JournalLine { result, record: game.record.to_string() };
        self.journal.append(&entry)?;
        self.journal.sync()?;
        let copied = open_or_create(&self.records).and_then(|it| append_whole(it, &entry.record));
        copied.map(drop).map_err(unwritable(&self.records))
    }

    /// Writes the records afresh, in the order of the schedule, with all that a user has added.
    pub fn rewrite_records(&self, standings: &Standings) -> Result<(), Error> {
        let mut edits = Edits::default();
        edits.read(&self.records, &self.journal).map_err(unreadable(&self.records))?;
        self.write_records(standings, edits)
    }

    pub(super) fn write_records(
        &self,
        standings: &Standings,
        mut edits: Edits,
    ) -> Result<(), Error> {
        self.journal.sync()?;
        write_atomically(&self.records, |out| {
            for entry in standings.results().filter_map(|result| self.journal.entry(result.game)) {
                let JournalLine { result, record } = entry?;
                out.write_all(edits.through(result.game, &record).as_bytes())?;
            }
            out.write_all(edits.rest().as_bytes())
        })
        .map_err(unwritable(&self.records))
    }
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.len() > 0)
}

fn open_or_create(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}
