//! Saves a campaign and takes it up again: the schedule, the networks, every lemma, and the numbers
//! of the positions that took much work.
//!
//! The lemmas are verified as they are read. The rest only steers the search, so no file can bring
//! about a wrong result.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use super::Error;
use super::campaign::{Campaign, Schedule};
use super::deduce::Theory;
use super::estimate::Estimator;
use super::export::{Listing, blank_record};
use super::graph::Numbers;
use super::library::{Citation, Reason};
use super::pattern::Pattern;
use super::pitch::{Play, State};
use super::record::{
    Action, Record, Reference, Rows, has, mirror, read, read_flag, read_lemma_count, read_side,
    read_text,
};
use super::search::{Prover, Width};
use super::verifier::Lemmas;
use crate::phutball::bits::Bits;
use crate::runtime::{Budget, Stop};
use crate::store::{self, Error::Damaged, Format, Reader, Writer};

const CHECKPOINT: Format = Format { tag: *b"PHUTCHCK", name: "a Phutball checkpoint", version: 1 };

/// A position that took less work than this is searched again instead of being saved.
const WORTH_SAVING: u32 = 32;

/// The longest description of another problem that is read, to be quoted in the refusal.
const LONGEST_SUBJECT: usize = 1 << 16;

/// The lemmas that are read between two measurements of their index.
const LEMMAS_PER_MEASUREMENT: u64 = 256;

/// Why reading ended early.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Refusal {
    File(#[from] store::Error),
    Stopped(#[from] Stop),
}

pub(super) fn save<const W: usize>(
    campaign: &Campaign<W>,
    subject: &str,
    path: &Path,
) -> Result<(), Error> {
    let written = store::write_atomically(path, |out| {
        let mut out = CHECKPOINT.create(out)?;
        out.text(subject)?;
        let Schedule { round, favourite, stage, done, nodes } = campaign.schedule;
        out.bytes(&[favourite as u8])?;
        [round, stage, done, nodes].into_iter().try_for_each(|number| out.number(number))?;
        campaign.provers.iter().try_for_each(|prover| write_prover(prover, round > 0, &mut out))?;
        out.finish()
    });
    written.map_err(|source| Error::Save { path: path.into(), source })
}

/// Fills a new campaign from the file, if there is one. After a [`Stop`] the campaign has only a
/// part, and must not be saved.
pub(super) fn resume<const W: usize>(
    campaign: &mut Campaign<W>,
    subject: &str,
    path: &Path,
    budget: &Budget,
) -> Result<Option<Stop>, Error> {
    let refuse = |source| Error::Resume { path: path.into(), source };
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened.map_err(|error| refuse(error.into()))?),
    };
    // An empty file is what `mktemp` leaves, and holds nothing to lose.
    let Some(file) = file.filter(|file| !file.metadata().is_ok_and(|it| it.len() == 0)) else {
        // Saving at once shows a bad path before any work can be lost.
        return save(campaign, subject, path).map(|()| None);
    };
    let mut input = CHECKPOINT.open(BufReader::new(file)).map_err(refuse)?;
    let saved = read_text(&mut input, subject.len().max(LONGEST_SUBJECT)).map_err(refuse)?;
    if saved != subject {
        let saved = saved.replace(char::is_control, " ");
        return Err(Error::OtherProblem { path: path.into(), saved });
    }
    match read_campaign(campaign, input, budget) {
        Ok(()) => Ok(None),
        Err(Refusal::Stopped(stop)) => Ok(Some(stop)),
        Err(Refusal::File(source)) => Err(refuse(source)),
    }
}

fn write_prover<const W: usize>(
    prover: &Prover<W>,
    has_practised: bool,
    out: &mut Writer<impl Write>,
) -> io::Result<()> {
    let Prover { theory, graph, width, is_exhausted, estimator } = prover;
    out.bytes(&[(*width == Width::Full).into(), u8::from(*is_exhausted)])?;
    let weights = || estimator.weights().filter(|_| has_practised);
    out.number(weights().count() as u64)?;
    weights().try_for_each(|weight| out.bytes(&weight.to_le_bytes()))?;
    let listing = Listing::new(theory, theory.library.all());
    out.number(listing.len())?;
    listing.write(theory, out)?;
    graph.try_for_each(|state, node| {
        if node.work < WORTH_SAVING {
            return Ok(());
        }
        out.bytes(&[1])?;
        blank_record(&theory.pitch, state).write(theory.pitch.game.size, out)?;
        out.bytes([node.work, node.edges.len() as u32].map(u32::to_le_bytes).as_flattened())?;
        node.edges.iter().try_for_each(|edge| {
            out.number(edge.play.0)?;
            out.bytes(
                [edge.numbers.proof, edge.numbers.disproof].map(f32::to_le_bytes).as_flattened(),
            )
        })
    })?;
    out.bytes(&[0])
}

fn read_campaign<const W: usize>(
    campaign: &mut Campaign<W>,
    mut input: Reader<impl Read>,
    budget: &Budget,
) -> Result<(), Refusal> {
    campaign.schedule = read_schedule(&mut input)?;
    let mut bytes_left = budget.bytes;
    for prover in &mut campaign.provers {
        prover.width = if read_flag(&mut input)? { Width::Full } else { Width::Threats };
        prover.is_exhausted = read_flag(&mut input)?;
        read_weights(&mut prover.estimator, &mut input)?;
        read_lemmas(&prover.theory, &mut input, bytes_left, budget)?;
        bytes_left = bytes_left.saturating_sub(prover.theory.library.bytes());
        while read_flag(&mut input)? {
            heed(budget)?;
            read_node(prover, &mut input, bytes_left)?;
        }
    }
    Ok(input.finish()?)
}

/// Only an interruption ends the reading, since the time limit is for the search.
fn heed(budget: &Budget) -> Result<(), Stop> {
    if budget.control.is_stopped() { Err(Stop::Interrupted) } else { Ok(()) }
}

fn read_schedule(input: &mut Reader<impl Read>) -> Result<Schedule, store::Error> {
    let favourite = read_side(input)?;
    let mut number = || input.number();
    let (round, stage, done, nodes) = (number()?, number()?, number()?, number()?);
    if stage >= Schedule::STAGES || round.max(done).max(nodes) > u64::MAX / 2 {
        return Err(Damaged("its schedule is impossible"));
    }
    Ok(Schedule { round, favourite, stage, done, nodes })
}

/// There are none before the first practice.
fn read_weights(
    estimator: &mut Estimator,
    input: &mut Reader<impl Read>,
) -> Result<(), store::Error> {
    match input.number()? {
        0 => Ok(()),
        count if count == estimator.weights().count() as u64 => estimator
            .weights_mut()
            .try_for_each(|weight| read_float(input).map(|saved| *weight = saved)),
        _ => Err(Damaged("its networks have the wrong size")),
    }
}

fn read_float(input: &mut Reader<impl Read>) -> Result<f32, store::Error> {
    Some(f32::from_bits(read(input, 4)?))
        .filter(|float| !float.is_nan())
        .ok_or(Damaged("a weight is not a number"))
}

/// The position that has just the men of `record`, and the points that it needs vacant.
fn unpack<const W: usize>(theory: &Theory<W>, record: &Record) -> (State<W>, Bits<W>) {
    let game = &theory.pitch.game;
    let cells =
        |rows: &Rows| game.points.cells().filter(|&cell| has(rows, game.point(cell))).collect();
    let (ball, turn) = (game.cell(record.ball), theory.pitch.turn(record.mover));
    (State { men: cells(&record.men), ball, turn }, cells(&record.vacant))
}

fn read_lemmas<const W: usize>(
    theory: &Theory<W>,
    input: &mut Reader<impl Read>,
    most_bytes: u64,
    budget: &Budget,
) -> Result<(), Refusal> {
    let Theory { pitch, library, drawn, .. } = theory;
    let (game, mut listed) = (&pitch.game, Vec::<Citation>::new());
    let mut checked = Lemmas::new(game.size, game.options, pitch.attacker);
    // A checkpoint must resume under the cap that made it, so only the machine limits its check.
    let machine = budget.with_memory(u64::MAX);
    for number in 0..read_lemma_count(input)? {
        heed(budget)?;
        if library.bytes() > most_bytes
            || number.is_multiple_of(LEMMAS_PER_MEASUREMENT) && library.branch_bytes() > most_bytes
            || machine.afford(number * checked.bytes_each() + library.bytes()).is_err()
        {
            return Err(Refusal::Stopped(Stop::Memory));
        }
        let record = Record::read(game.size, input)?;
        if record.ball.column > mirror(game.size, record.ball).column {
            return Err(Damaged("a lemma has the ball right of centre").into());
        }
        checked.admit(&record).map_err(|_| Damaged("a lemma does not hold"))?;
        let cite = |cited: &Reference| Citation {
            mirrored: cited.is_mirrored(),
            ..listed[cited.number()]
        };
        let cites = record.cites.iter().map(cite).collect();
        let play = match &record.action {
            Action::Any => Play::PASS,
            Action::Place(point) => Play::place(game.cell(*point)),
            Action::Jump(hops) => hops
                .iter()
                .try_fold(Play::PASS, |play, &hop| pitch.extended(play, game.step(hop)))
                .ok_or(Damaged("a jump is too long"))?,
        };
        let (State { men, ball, turn }, vacant) = unpack(theory, &record);
        let (pattern, reason) = (Pattern { men, vacant }, Reason { play, cites });
        listed.push(library.add(pitch, (ball, turn), pattern, reason));
    }
    if drawn.iter().any(|state| library.covers(pitch, state, &mut 0)) {
        return Err(Damaged("a lemma overlooks a draw by repetition").into());
    }
    Ok(())
}

/// The moves are listed afresh, so that only their numbers are taken on trust. The node is
/// forgotten if the graph has filled `most_bytes`.
fn read_node<const W: usize>(
    prover: &Prover<W>,
    input: &mut Reader<impl Read>,
    most_bytes: u64,
) -> Result<(), store::Error> {
    let (state, _) = unpack(&prover.theory, &Record::read(prover.theory.pitch.game.size, input)?);
    let mut node = prover.expand(&state).map_err(|_| Damaged("it holds a settled position"))?;
    node.work = read(input, 4)?;
    for _ in 0..read(input, 4)? {
        let play = Play(input.number()?);
        let numbers = Numbers { proof: read_float(input)?, disproof: read_float(input)? };
        if !numbers.is_possible() {
            return Err(Damaged("a proof number is impossible"));
        }
        if let Some(edge) = node.edges.iter_mut().find(|edge| edge.play == play) {
            edge.numbers = numbers;
        }
    }
    if prover.graph.bytes() < most_bytes {
        prover.graph.insert(&state, node);
    }
    Ok(())
}
