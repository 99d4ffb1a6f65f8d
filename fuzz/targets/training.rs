//! The checkpoints of `book` and `train`.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use saltus::runtime::Control;
use saltus::store::{FileKind, Outputs};
use saltus::train::{
    BookPlan, Checkpoint, Error, TrainingPlan, build_book, train_checkers, train_phutball,
};

use super::Target;
use super::container::{HEADER, length};

pub(super) const TARGETS: &[Target] =
    &[Target { name: "training-checkpoint", run: checkpoint, seeds }];

const PLAN: TrainingPlan =
    TrainingPlan { seed: 1, generations: 1, games: 1, nodes: 20, threads: 1 };

type Job = fn(&mut Checkpoint) -> Result<(), Error>;

/// Jobs of one step each.
const JOBS: [Job; 3] = [
    |saved| {
        let plan = BookPlan { positions: 1, nodes: PLAN.nodes, ..BookPlan::default() };
        build_book(plan, saved, &Control::default()).map(drop)
    },
    |saved| {
        train_checkers(PLAN, None, None, saved, &Control::default())?
            .try_for_each(|it| it.map(drop))
    },
    |saved| train_phutball(PLAN, None, saved, &Control::default())?.try_for_each(|it| it.map(drop)),
];

/// The file that each job leaves.
static FINISHED: LazyLock<[Vec<u8>; 3]> =
    LazyLock::new(|| [0, 1, 2].map(|it| run(it, b"").unwrap()));

/// Does a job from a checkpoint, and gives the checkpoint as it is afterwards.
fn run(job: usize, file: &[u8]) -> Option<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    fs::write(&path, file).unwrap();
    let output =
        Outputs::new(false, None::<&Path>).claim(&path, FileKind::TrainingCheckpoint).ok()?;
    JOBS[job](&mut Checkpoint::new(output, false)).ok()?;
    Some(fs::read(path).unwrap())
}

/// What comes before a job's step, and that step's record.
fn split(job: usize) -> (&'static [u8], &'static [u8]) {
    let file = &FINISHED[job];
    let (head, step) = file.split_at(HEADER + 8 + length(&file[HEADER..]));
    (head, &step[4..][..length(step)])
}

/// The first byte chooses a job, and the rest is its step. Or else the rest is a book's whole file.
fn checkpoint(data: &[u8]) {
    let Some((choice, rest)) = data.split_first() else { return };
    let job = usize::from(*choice) % (JOBS.len() + 1);
    if job == JOBS.len() {
        return drop(run(0, rest));
    }
    let (head, sound) = split(job);
    let framed = [&(rest.len() as u32).to_le_bytes(), rest].concat();
    let file = [head, &framed, &crc32fast::hash(&framed).to_le_bytes()].concat();
    // A step with the right checksum is used or refused, and never done again.
    assert!(run(job, &file).map_or(rest != sound, |after| after == file));
}

fn seeds() -> Vec<Vec<u8>> {
    let inputs = (0..JOBS.len()).map(|job| split(job).1).chain([&FINISHED[0][..]]);
    (0..).zip(inputs).map(|(choice, rest)| [&[choice], rest].concat()).collect()
}
