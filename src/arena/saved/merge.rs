//! Puts the shards of a match together.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::edits::Edits;
use super::error::{Error, damaged, unreadable};
use super::folder::{self, Folder};
use super::journal::{Index, Journal};
use crate::arena::{GameResult, Manifest, Standings};
use crate::runtime::{Shard, ShardError};

/// The games that one shard has played.
pub(super) struct Part {
    pub source: PathBuf,
    standings: Standings,
    /// Where the games' moves are, if `source` is a folder.
    index: Option<Index>,
}

impl Part {
    /// Reads the folder that a shard was saved in.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let mut standings = Standings::new(folder::read_manifest(folder)?);
        let path = folder.join(folder::JOURNAL);
        let journal =
            Journal::new(File::open(&path).map_err(unreadable(&path))?, path, &mut standings)?;
        Ok(Self { source: folder.to_owned(), standings, index: Some(journal.index) })
    }

    /// A shard known only by its results, which were read from `source`.
    pub fn new(source: &Path, manifest: Manifest, results: Vec<GameResult>) -> Result<Self, Error> {
        let damaged = |cause| damaged(source, cause);
        if let Some(flaw) = manifest.flaw() {
            return Err(damaged(flaw));
        }
        let mut standings = Standings::new(manifest);
        results.into_iter().try_for_each(|result| standings.add(result)).map_err(damaged)?;
        Ok(Self { source: source.to_owned(), standings, index: None })
    }

    /// Which part of the match this is.
    pub fn shard(&self) -> Shard {
        self.standings.manifest().shard
    }

    fn unsharded(&self) -> Manifest {
        Manifest { shard: Shard::WHOLE, ..self.standings.manifest().clone() }
    }

    /// Copies its games up to the `last`. One journal is open at a time, since a cluster can make
    /// more shards than a process may open files.
    fn export(&self, last: u64, to: &mut Folder, edits: &mut Edits) -> Result<(), Error> {
        let [path, records] = [folder::JOURNAL, folder::RECORDS].map(|name| self.source.join(name));
        let file = File::open(&path).map_err(unreadable(&path))?;
        let journal = Journal { path, file, index: self.index.clone().unwrap_or_default() };
        let games = self.standings.results().map(|result| result.game).filter(|&game| game <= last);
        for entry in games.filter_map(|game| journal.entry(game)) {
            to.journal.append(&entry.map_err(unreadable(&journal.path))?)?;
        }
        edits.read(&records, &journal).map_err(unreadable(&records))
    }
}

/// The match that `parts` make up, saved in `out`.
pub(super) fn merge(
    parts: &[Part],
    out: Option<&Path>,
    at_fault: impl Fn(ShardError) -> Error,
) -> Result<Standings, Error> {
    let whole =
        parts.first().ok_or_else(|| at_fault(ShardError::Missing(Shard::WHOLE, 1)))?.unsharded();
    for part in parts {
        if let Some(difference) = part.unsharded().difference(&whole) {
            return Err(Error::Mismatch { path: part.source.clone(), difference });
        }
    }
    Shard::check_complete(parts.iter().map(Part::shard)).map_err(at_fault)?;
    let mut standings = Standings::new(whole.clone());
    for part in parts {
        let added = part.standings.results().try_for_each(|result| standings.add(result.clone()));
        added.map_err(|cause| damaged(&part.source, cause))?;
    }
    // A saved test may have been ended by repeated games. It is then reported as undecided.
    let pairs = standings.engines()[0].score.pentanomial;
    let was_ended =
        matches!(parts, [_]) && whole.sprt.is_some_and(|test| test.decide(pairs).is_some());
    if let Some(game) = standings.first_missing().filter(|_| !was_ended)
        && let Some(part) = parts.iter().find(|part| part.standings.players(game).is_some())
    {
        return Err(Error::Unfinished { path: part.source.clone(), game });
    }
    if let Some(out) = out {
        if let Some(bare) = parts.iter().find(|part| part.index.is_none()) {
            return Err(Error::NoRecords(bare.source.clone()));
        }
        let mut folder = Folder::open(out, false, &mut Standings::new(whole))?;
        let last = standings.results().last().map_or(0, |result| result.game);
        let mut edits = Edits::default();
        let copied = parts.iter().try_for_each(|part| part.export(last, &mut folder, &mut edits));
        let saved = copied.and_then(|()| folder.write_records(&standings, edits));
        // The shards still have every game, and half a copy would keep the next merge out.
        saved.inspect_err(|_| drop(folder.journal.clear()))?;
    }
    Ok(standings)
}
