//! The checkpoints of a proof's shards, gathered for a merge.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::campaign::Campaign;
use super::checkpoint::Saved;
use super::intake::{LemmaOrigin, Rejection};
use super::ledger::CHECKPOINT;
use super::question::Subject;
use super::{Error, Problem};
use crate::runtime::{Budget, Shard, ShardError, Stop};
use crate::store;

/// The finished shards of one proof, each of them once.
#[derive(Debug)]
pub struct ProofShards {
    subject: Subject,
    /// In the order of their numbers.
    paths: Vec<PathBuf>,
    /// The positions that they visited.
    pub(super) nodes: u64,
}

fn unusable(path: &Path) -> impl Fn(store::Error) -> Error {
    move |source| Error::Shard { path: path.into(), source }
}

fn open(path: &Path) -> Result<Saved, store::Error> {
    let file = File::open(path)?;
    if CHECKPOINT.open(&file)?.version() == 1 {
        return Err(store::Error::WrongKind("a shard"));
    }
    Saved::open(file)
}

/// A file itself, or the files of a folder. Locks and drafts are hidden, and are left out.
fn files(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files: Vec<_> =
        path.read_dir()?.map(|it| it.map(|it| it.path())).collect::<Result<_, _>>()?;
    let is_hidden =
        |file: &Path| file.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
    files.retain(|file| file.is_file() && !is_hidden(file));
    files.sort();
    Ok(files)
}

fn is_checkpoint(path: &Path) -> bool {
    let opened = path.is_file().then(|| File::open(path).ok()).flatten();
    opened.is_some_and(|file| !matches!(CHECKPOINT.open(file), Err(store::Error::WrongKind(_))))
}

impl ProofShards {
    /// Whether `path` is a checkpoint of this solver, or a folder that holds one.
    pub fn are_at(path: &Path) -> bool {
        files(path).is_ok_and(|files| files.iter().any(|file| is_checkpoint(file)))
    }

    /// Opens each file of `paths`, and those in each folder. A folder may hold logs and the like
    /// too, which matter only if a shard is missing.
    pub fn open(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let (mut found, mut strays) = (Vec::<(Shard, PathBuf, Subject)>::new(), Vec::new());
        let mut nodes = 0u64;
        for named in paths.iter().map(AsRef::as_ref) {
            for path in files(named).map_err(|error| unusable(named)(error.into()))? {
                let saved = match open(&path) {
                    Ok(saved) if saved.subject.shard.is_some() => Ok(saved),
                    Ok(_) => Err(store::Error::WrongKind("a shard")),
                    refused => refused,
                };
                let Saved { mut subject, schedule, .. } = match saved {
                    Err(cause @ store::Error::WrongKind(_)) if path != named => {
                        strays.push(unusable(&path)(cause));
                        continue;
                    }
                    saved => saved.map_err(unusable(&path))?,
                };
                let shard = subject.shard.take().unwrap_or(Shard::WHOLE);
                for (other_shard, other, its_subject) in &found {
                    let cause = match (*other_shard, shard) {
                        _ if *its_subject != subject => {
                            format!("one is about {its_subject}, and the other about {subject}")
                        }
                        (a, b) if a.count != b.count => ShardError::Mismatched(a, b).to_string(),
                        (a, b) if a == b => ShardError::Repeated(a).to_string(),
                        _ => continue,
                    };
                    return Err(Error::Mismatched { paths: [other.clone(), path], cause });
                }
                if schedule.goals_left > 0 {
                    return Err(Error::Unfinished { path, goals: schedule.goals_left });
                }
                nodes = nodes.saturating_add(schedule.nodes).min(u64::MAX / 8);
                found.push((shard, path, subject));
            }
        }
        if let Err(missing) = Shard::check_complete(found.iter().map(|it| it.0)) {
            let stray = strays.into_iter().next().map(Box::new);
            return Err(Error::Incomplete { missing, stray });
        }
        found.sort_by_key(|it| it.0.index);
        let subject = found[0].2.clone();
        Ok(Self { subject, paths: found.into_iter().map(|it| it.1).collect(), nodes })
    }

    /// What they set out to prove.
    pub fn problem(&self) -> Problem {
        self.subject.problem()
    }

    /// Their files.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Adds the lemmas of the file at `path`.
    pub(super) fn absorb<const W: usize>(
        path: &Path,
        campaign: &mut Campaign<W>,
        budget: &Budget,
    ) -> Result<Result<(), Stop>, Error> {
        match open(path).map_err(unusable(path))?.read_lemmas(
            campaign,
            LemmaOrigin::Elsewhere,
            budget,
        ) {
            Ok(()) => Ok(Ok(())),
            Err(Rejection::Stopped(stop)) => Ok(Err(stop)),
            Err(Rejection::File(source)) => Err(unusable(path)(source)),
        }
    }
}
