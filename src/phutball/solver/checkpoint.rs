//! Saves a campaign and takes it up again. A save appends the new lemmas and the schedule, and now
//! and then the hints.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::Error;
use super::campaign::{Campaign, Rounds};
use super::hints::SavedNode;
use super::intake::{Intake, LemmaOrigin, Rejection};
use super::journal::Label;
use super::ledger::{CHECKPOINT, Ledger, Part, PartKind};
use super::question::Subject;
use super::record::{read, read_lemma_count, read_side, read_text};
use crate::game::Side;
use crate::runtime::{Budget, Stop};
use crate::store::{self, ContainerReader, Error::Damaged};

/// The longest description of another problem that is read, to be quoted in the refusal.
const LONGEST_SUBJECT: usize = 1 << 16;

/// Hints are saved again when the positions visited have grown by one part in so many.
const HINTS_GROWTH: u64 = 8;

pub(super) struct SolveCheckpoint<'a> {
    path: &'a Path,
    ledger: Arc<Ledger>,
    /// The positions that had been visited when hints were last saved.
    hinted: u64,
}

impl<'a> SolveCheckpoint<'a> {
    /// Fills a new campaign from the file, or else makes the file, which shows a bad path before
    /// any work can be lost. After a [`Stop`] the file is as it was.
    pub(super) fn open<const W: usize>(
        path: &'a Path,
        subject: &Subject,
        campaign: &mut Campaign<W>,
        budget: &Budget,
    ) -> Result<Result<Self, Stop>, Error> {
        let unwritable = |source| Error::Save { path: path.into(), source };
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(unwritable(io::Error::other("a checkpoint must be an ordinary file")));
        }
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened.map_err(unwritable)?),
        };
        // An empty file is what `mktemp` leaves, and holds nothing to lose.
        let file = file.filter(|file| !file.metadata().is_ok_and(|it| it.len() == 0));
        let ledger = match file.map(|file| resume(file, &subject.to_string(), campaign, budget)) {
            Some(Ok(Stored::Current(ledger))) => ledger,
            None | Some(Ok(Stored::Outdated)) => {
                let first = Part::new(PartKind::Subject, |out| subject.write(out));
                let create = |parts: &[&Part]| {
                    let (ledger, places) = Ledger::create(path, &[&[&first], parts].concat())?;
                    Ok((Arc::new(ledger), places[1..].to_vec()))
                };
                write(campaign, true, create).map_err(unwritable)?
            }
            Some(Ok(Stored::Foreign(saved))) => {
                let saved = saved.replace(char::is_control, " ");
                return Err(Error::OtherProblem { path: path.into(), saved });
            }
            Some(Err(Rejection::Stopped(stop))) => return Ok(Err(stop)),
            Some(Err(Rejection::File(source))) => {
                return Err(Error::Resume { path: path.into(), source });
            }
        };
        Ok(Ok(Self { path, ledger, hinted: campaign.schedule.nodes }))
    }

    pub(super) fn save<const W: usize>(
        &mut self,
        campaign: &Campaign<W>,
        is_last: bool,
    ) -> Result<(), Error> {
        let nodes = campaign.schedule.nodes;
        let with_hints = nodes > self.hinted + if is_last { 0 } else { self.hinted / HINTS_GROWTH };
        let append = |parts: &[&Part]| Ok((Arc::clone(&self.ledger), self.ledger.append(parts)?));
        let written = write(campaign, with_hints, append);
        written.map_err(|source| Error::Save { path: self.path.into(), source })?;
        self.hinted = if with_hints { nodes } else { self.hinted };
        Ok(())
    }
}

/// Gives `file` the parts of a save, and then frees the lemmas that it has taken.
fn write<const W: usize>(
    campaign: &Campaign<W>,
    with_hints: bool,
    file: impl FnOnce(&[&Part]) -> io::Result<(Arc<Ledger>, Vec<u64>)>,
) -> io::Result<Arc<Ledger>> {
    let Rounds { round, favourite, stage, done, nodes, goals_done, goals_left } = campaign.schedule;
    let schedule = Part::new(PartKind::Schedule, |out| {
        out.bytes(&[favourite as u8])?;
        [round, stage, done, nodes, goals_done, goals_left]
            .iter()
            .try_for_each(|it| out.number(*it))
    });
    let hints = with_hints.then(|| {
        Part::new(PartKind::Hints, |out| {
            campaign.provers.iter().try_for_each(|prover| prover.write_hints(nodes, out))
        })
    });
    let mut journals = campaign.provers.each_ref().map(|prover| prover.theory.journal());
    journals.iter_mut().for_each(|journal| journal.seal());
    let lemmas = journals.iter().flat_map(|journal| journal.held());
    let (ledger, places) = file(&lemmas.chain(&hints).chain([&schedule]).collect::<Vec<_>>())?;
    let mut places = places.into_iter();
    journals.iter_mut().for_each(|journal| journal.release(&ledger, &mut places));
    Ok(ledger)
}

enum Stored {
    Current(Arc<Ledger>),
    /// It has been read, and must be written anew.
    Outdated,
    /// It is about this instead.
    Foreign(String),
}

fn resume<const W: usize>(
    file: File,
    subject: &str,
    campaign: &mut Campaign<W>,
    budget: &Budget,
) -> Result<Stored, Rejection> {
    let mut input = CHECKPOINT.open(BufReader::new(&file))?;
    if input.version() == 1 {
        let saved = read_text(&mut input, subject.len().max(LONGEST_SUBJECT))?;
        if saved != subject {
            return Ok(Stored::Foreign(saved));
        }
        return read_version_1(campaign, input, budget).map(|()| Stored::Outdated);
    }
    let saved = Saved::open(file)?;
    if saved.subject.to_string() != subject {
        return Ok(Stored::Foreign(saved.subject.to_string()));
    }
    saved.read_lemmas(campaign, LemmaOrigin::Journal, budget)?;
    campaign.schedule = saved.schedule;
    if let Some(place) = saved.hints {
        let (_, mut input) = saved.ledger.part(place)?.open()?;
        for prover in &mut campaign.provers {
            prover.read_hints(&mut input, budget.bytes / 8)?;
        }
        input.finish()?;
    }
    Ok(Stored::Current(saved.ledger))
}

/// A checkpoint whose checksums all match.
pub(super) struct Saved {
    ledger: Arc<Ledger>,
    pub(super) subject: Subject,
    pub(super) schedule: Rounds,
    /// The places of the latest hints, and of the batches of lemmas.
    hints: Option<u64>,
    batches: Vec<u64>,
}

impl Saved {
    pub(super) fn open(file: File) -> Result<Self, store::Error> {
        let ledger = Arc::new(Ledger::open(file)?);
        let (mut subject, mut schedule, mut hints, mut batches) = (None, None, None, Vec::new());
        for part in ledger.parts() {
            let (place, part) = part?;
            let (kind, mut input) = part.open()?;
            match kind {
                PartKind::Subject => subject = subject.or(Some(Subject::read(&mut input)?)),
                PartKind::Schedule => schedule = Some(read_schedule(&mut input, true)?),
                PartKind::Lemmas => batches.push(place),
                PartKind::Hints => hints = Some(place),
            }
            input.skip_to_end()?;
        }
        let (subject, schedule) = subject.zip(schedule).ok_or(Damaged("a part is missing"))?;
        Ok(Self { ledger, subject, schedule, hints, batches })
    }

    pub(super) fn read_lemmas<const W: usize>(
        &self,
        campaign: &mut Campaign<W>,
        source: LemmaOrigin,
        budget: &Budget,
    ) -> Result<(), Rejection> {
        let mut intakes = [Side::First, Side::Second].map(|it| Intake::new(campaign, it, source));
        for &place in &self.batches {
            let (_, mut input) = self.ledger.part(place)?.open()?;
            let Label { winner, first, count } = Label::read(&mut input)?;
            let intake = &mut intakes[winner as usize];
            if first as usize != intake.len() {
                return Err(Damaged("its lemmas are out of order").into());
            }
            intake.read(campaign, &mut input, count.into(), budget)?;
            input.finish()?;
            if source == LemmaOrigin::Journal {
                let theory = &campaign.provers[winner as usize].theory;
                theory.journal().push_filed(&self.ledger, place, count);
            }
        }
        Ok(())
    }
}

fn read_schedule(
    input: &mut ContainerReader<impl Read>,
    has_goals: bool,
) -> Result<Rounds, store::Error> {
    let (favourite, mut numbers) = (read_side(input)?, [0; 6]);
    for number in &mut numbers[..if has_goals { 6 } else { 4 }] {
        *number = input.number()?;
    }
    let [round, stage, done, nodes, goals_done, goals_left] = numbers;
    if stage >= Rounds::STAGES || numbers.iter().any(|&number| number > u64::MAX / 4) {
        return Err(Damaged("its schedule is impossible"));
    }
    Ok(Rounds { round, favourite, stage, done, nodes, goals_done, goals_left })
}

/// Its nets had another shape, and its proof numbers came from them, so both are passed over.
fn read_version_1<const W: usize>(
    campaign: &mut Campaign<W>,
    mut input: ContainerReader<impl Read>,
    budget: &Budget,
) -> Result<(), Rejection> {
    campaign.schedule = Rounds { round: 0, stage: 0, done: 0, ..read_schedule(&mut input, false)? };
    for side in [Side::First, Side::Second] {
        campaign.provers[side as usize].read_width(&mut input)?;
        (0..input.number()?).try_for_each(|_| read(&mut input, 4).map(drop))?;
        let count = read_lemma_count(&mut input)?;
        Intake::new(campaign, side, LemmaOrigin::Elsewhere)
            .read(campaign, &mut input, count, budget)?;
        while SavedNode::read(&campaign.provers[side as usize], &mut input)?.is_some() {}
    }
    Ok(input.finish()?)
}
