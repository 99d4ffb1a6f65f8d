//! Puts the shards of a match together.

use std::path::{Path, PathBuf};

use super::edits::Edits;
use super::error::{Error, damaged, unreadable};
use super::folder::{self, Folder};
use super::journal::Journal;
use crate::arena::{GameResult, Manifest, Standings};
use crate::runtime::Shard;

/// The games that one shard has played.
pub(super) struct ShardGames {
    pub source: PathBuf,
    pub standings: Standings,
    /// Where the games' moves are, if `source` is a folder.
    journal: Option<Journal>,
}

impl ShardGames {
    /// Reads the folder that a shard was saved in.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let mut standings = Standings::new(folder::read_manifest(folder)?);
        let journal = Some(Journal::read(&folder.join(folder::JOURNAL), &mut standings)?);
        Ok(Self { source: folder.to_owned(), standings, journal })
    }

    /// A shard known only by its results, which were read from `source`.
    pub fn new(source: &Path, manifest: Manifest, results: Vec<GameResult>) -> Result<Self, Error> {
        let damaged = |cause| damaged(source, cause);
        if let Some(flaw) = manifest.flaw() {
            return Err(damaged(flaw));
        }
        let mut standings = Standings::new(manifest);
        results.into_iter().try_for_each(|result| standings.add(result)).map_err(damaged)?;
        Ok(Self { source: source.to_owned(), standings, journal: None })
    }

    fn unsharded(&self) -> Manifest {
        Manifest { shard: Shard::WHOLE, ..self.standings.manifest.clone() }
    }

    /// Copies its games up to the `last`.
    fn export(&self, last: u64, to: &mut Folder, edits: &mut Edits) -> Result<(), Error> {
        let Some(journal) = &self.journal else { return Ok(()) };
        let records = self.source.join(folder::RECORDS);
        let games = self.standings.results().map(|result| result.game).filter(|&game| game <= last);
        for entry in games.filter_map(|game| journal.entry(game)) {
            to.journal.append(&entry.map_err(unreadable(&journal.path))?)?;
        }
        edits.read(&records, journal).map_err(unreadable(&records))
    }
}

/// The match that `parts` make up, saved in `out`. They are each shard of one split, once.
pub(super) fn merge(parts: &[ShardGames], out: Option<&Path>) -> Result<Standings, Error> {
    let whole = parts[0].unsharded();
    for part in parts {
        if let Some(difference) = part.unsharded().difference(&whole) {
            return Err(Error::Mismatch { path: part.source.clone(), difference });
        }
    }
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
        && let Some(part) = parts.iter().find(|part| part.standings.schedule.has(game))
    {
        return Err(Error::Unfinished { path: part.source.clone(), game });
    }
    if let Some(out) = out {
        if let Some(bare) = parts.iter().find(|part| part.journal.is_none()) {
            return Err(Error::NoRecords(bare.source.clone()));
        }
        let mut folder = Folder::open(out, false, &mut Standings::new(whole))?;
        let last = standings.results().last().map_or(0, |result| result.game);
        let mut edits = Edits::default();
        let copied = parts.iter().try_for_each(|part| part.export(last, &mut folder, &mut edits));
        let saved = copied.and_then(|()| folder.write_records(&standings, edits));
        // The shards still have every game, and half a copy would keep the next merge out.
        saved.inspect_err(|_| drop(folder.journal.truncate(0)))?;
    }
    Ok(standings)
}
