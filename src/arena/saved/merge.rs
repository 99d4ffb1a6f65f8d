//! Puts the shards of a match together.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::folder::{self, Folder};
use super::journal::Journal;
use super::{Error, damaged, unreadable};
use crate::arena::{GameResult, Manifest, Standings};
use crate::runtime::{Shard, ShardError};

/// The games that one shard has played.
pub struct Part {
    source: PathBuf,
    standings: Standings,
    /// Whether `source` is a folder, and so has the games' moves.
    has_records: bool,
}

impl Part {
    /// Whether a match has been saved in `folder`.
    pub fn is_saved_in(folder: &Path) -> bool {
        folder.join(folder::MANIFEST).is_file()
    }

    /// Reads the folder that a shard was saved in.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let mut standings = Standings::new(folder::read_manifest(folder)?);
        read_journal(folder, &mut standings)?;
        Ok(Self { source: folder.to_owned(), standings, has_records: true })
    }

    /// A shard known only by its results, which were read from `source`.
    pub fn new(source: &Path, manifest: Manifest, results: Vec<GameResult>) -> Result<Self, Error> {
        let damaged = |cause| damaged(source, cause);
        if let Some(flaw) = manifest.flaw() {
            return Err(damaged(flaw));
        }
        let mut standings = Standings::new(manifest);
        results.into_iter().try_for_each(|result| standings.add(result)).map_err(damaged)?;
        Ok(Self { source: source.to_owned(), standings, has_records: false })
    }

    /// Reads what the two files of a folder hold.
    #[cfg(any(test, fuzzing))]
    pub fn of_files(manifest: &str, journal: &[u8]) -> Result<Self, Error> {
        let source = PathBuf::new();
        let manifest = folder::parse_manifest(manifest).map_err(|cause| damaged(&source, cause))?;
        let mut standings = Standings::new(manifest);
        super::journal::Index::scan(journal, &source, &mut standings)?;
        Ok(Self { source, standings, has_records: false })
    }

    /// The folder or file that it was read from.
    pub fn source(&self) -> &Path {
        &self.source
    }

    /// Which part of the match this is.
    pub fn shard(&self) -> Shard {
        self.standings.manifest().shard
    }

    fn unsharded(&self) -> Manifest {
        Manifest { shard: Shard::WHOLE, ..self.standings.manifest().clone() }
    }

    /// Copies those of its games that `wanted` names. One journal is open at a time, since a
    /// cluster can make more shards than a process may open files.
    fn export(&self, wanted: impl Fn(u64) -> bool, to: &mut Folder) -> Result<(), Error> {
        let mut standings = Standings::new(self.standings.manifest().clone());
        let journal = read_journal(&self.source, &mut standings)?;
        let games = standings.results().map(|result| result.game).filter(|&game| wanted(game));
        for entry in games.filter_map(|game| journal.entry(game)) {
            to.journal.append(&entry.map_err(unreadable(&self.source))?)?;
        }
        Ok(())
    }
}

fn read_journal(folder: &Path, standings: &mut Standings) -> Result<Journal, Error> {
    let path = folder.join(folder::JOURNAL);
    Journal::new(File::open(&path).map_err(unreadable(&path))?, path, standings)
}

/// The match that `parts` make up, saved in `out` as though it had been played there.
///
/// Every shard must be there once, and finished as far as an SPRT needs it.
pub fn merge(parts: &[Part], out: Option<&Path>) -> Result<Standings, Error> {
    let whole = parts.first().ok_or(ShardError::Missing(Shard::WHOLE, 1))?.unsharded();
    for part in parts {
        if let Some(difference) = part.unsharded().difference(&whole) {
            return Err(Error::Mismatch { path: part.source.clone(), difference });
        }
    }
    Shard::check_complete(parts.iter().map(Part::shard))?;
    let mut standings = Standings::new(whole.clone());
    for part in parts {
        let added = part.standings.results().try_for_each(|result| standings.add(result.clone()));
        added.map_err(|cause| damaged(&part.source, cause))?;
    }
    if let Some(game) = standings.first_missing()
        && let Some(part) = parts.iter().find(|part| part.standings.players(game).is_some())
    {
        return Err(Error::Unfinished { path: part.source.clone(), game });
    }
    if let Some(out) = out {
        if let Some(bare) = parts.iter().find(|part| !part.has_records) {
            return Err(Error::NoRecords(bare.source.clone()));
        }
        let mut folder = Folder::open(out, false, &mut Standings::new(whole))?;
        let last = standings.results().last().map_or(0, |result| result.game);
        let copied =
            parts.iter().try_for_each(|part| part.export(|game| game <= last, &mut folder));
        let saved = copied.and_then(|()| folder.rewrite_records(&standings));
        // The shards still have every game, and half a copy would keep the next merge out.
        saved.inspect_err(|_| drop(folder.journal.clear()))?;
    }
    Ok(standings)
}
