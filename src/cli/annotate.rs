//! `saltus annotate`: games written back with scores, marks and better lines.

mod json;

use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::flags::{EngineFlags, OverwriteFlag, SearchFlags, StyleFlags};
use super::{input, output, progress};
use saltus::engine::{Engine, Report};
use saltus::record::{Fault, ReadError, Reader, Record};
use saltus::store::{Draft, FileKind, Output};
use saltus::study::{self, ChanceGraph, Review, Severity};

/// Add scores, marks and better lines to recorded games, and name the move where each turned
#[derive(clap::Args)]
#[command(after_help = "Examples:
  saltus annotate examples/checkers/games.pdn --out annotated.pdn --overwrite
  saltus annotate examples/checkers/games.pdn --game 1 --time 1s --svg graph.svg")]
pub struct Args {
    /// A file of games, moves or a position; `-` is standard input
    path: PathBuf,
    /// Take only this game, counted from 1 [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Write the games to this file, and not to standard output
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Also save a graph of each game's winning chances
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    style: StyleFlags,
    #[command(flatten)]
    columns: input::ColumnsFlag,
    #[command(flatten)]
    overwrite: OverwriteFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

/// A game as it is written back.
struct Annotated {
    number: u64,
    record: Record,
    fault: Option<Box<Fault>>,
    /// Missing after Ctrl-C, and then the record is as it was read.
    review: Option<Review>,
}

#[derive(Default)]
struct Totals {
    games: u64,
    annotated: u64,
    faulty: u64,
    marks: [u64; Severity::ALL.len()],
}

/// One run over a file.
struct Annotator<'a> {
    args: &'a Args,
    json: bool,
    reader: Reader<Box<dyn Read>>,
    engine: Engine,
    graph: ChanceGraph,
    totals: Totals,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let mut outputs =
            self.overwrite.outputs(self.engine.weights.path().into_iter().chain([&*self.path]));
        let out = outputs.claim_any(self.out.as_deref(), FileKind::Games)?;
        let svg = outputs.claim_any(self.svg.as_deref(), FileKind::Picture)?;
        let mut annotator = Annotator {
            args: &self,
            json,
            reader: self.columns.games(&self.path)?,
            engine: Engine::new(self.engine.settings(None)?)?,
            graph: ChanceGraph::new(self.style.style()),
            totals: Totals::default(),
        };
        let (finished, totals) = (annotator.save(out, svg), annotator.totals);
        if json && totals.games > 0 {
            json::finish(&totals, finished.as_ref().err())?;
        }
        finished?;
        output::note(totals.summary());
        let Totals { faulty, games, .. } = totals;
        let name = input::name(&self.path);
        ensure!(faulty == 0, "{name}: faulty games, kept with a Fault tag: {faulty} of {games}");
        Ok(())
    }
}

impl Annotator<'_> {
    fn save(&mut self, mut out: Option<Output>, svg: Option<Output>) -> Result<()> {
        let mut games = out.as_mut().map(Output::draft).transpose()?;
        self.write_all(games.as_mut())?;
        games.into_iter().try_for_each(|draft| self.finish(draft))?;
        if let Some(mut svg) = svg {
            let mut draft = svg.draft()?;
            draft.write_all(self.graph.svg().as_bytes())?;
            self.finish(draft)?;
        }
        Ok(())
    }

    fn finish(&self, draft: Draft) -> Result<()> {
        if self.totals.annotated == self.totals.games {
            return Ok(draft.finish()?);
        }
        output::note(format!("The unfinished work is in {}", draft.finish_partial()?.display()));
        Ok(())
    }

    /// Writes each game as soon as it is done, to `file` or else to standard output.
    fn write_all(&mut self, mut file: Option<&mut Draft>) -> Result<()> {
        while let Some(game) = self.next_game()? {
            match &mut file {
                Some(file) => write!(file, "{}", game.record)?,
                None if !self.json => output::stream(|out| write!(out, "{}", game.record))?,
                None => {}
            }
            if self.json {
                json::add(&game, self.totals.games == 0)?;
            }
            if let Some(review) = game.review.as_ref().filter(|_| self.args.svg.is_some())
                && !self.graph.add(game.number, &game.record, review)
                && self.totals.annotated == ChanceGraph::MAX_GAMES as u64
            {
                output::note(format!("warning: the graph ends before game {}", game.number));
            }
            self.totals.add(&game);
        }
        let (name, found) = (input::name(&self.args.path), self.reader.games());
        match self.args.game {
            _ if self.totals.games > 0 => Ok(()),
            Some(number) if found > 0 => bail!("there is no game {number}: {name} has {found}"),
            _ => bail!("{name} holds no games"),
        }
    }

    fn next_game(&mut self) -> Result<Option<Annotated>> {
        let read = match self.args.game {
            None => self.reader.next(),
            Some(number) if self.totals.games == 0 => self.reader.nth(number as usize - 1),
            Some(_) => None,
        };
        let (mut record, fault) = match read {
            None => return Ok(None),
            Some(Ok(record)) => (record, None),
            Some(Err(ReadError::Game(fault))) => {
                output::note(&fault);
                (fault.salvaged(), Some(fault))
            }
            Some(Err(ReadError::Io(error))) => {
                bail!("cannot read {}: {error}", input::name(&self.args.path))
            }
        };
        for warning in self.reader.warnings() {
            output::note(format!("warning: {warning}"));
        }
        let number = self.reader.games();
        let review = self.review(number, &record).with_context(|| format!("game {number}"))?;
        if let Some(review) = &review {
            review.write_into(&mut record);
            for (index, mv) in review.moves.iter().enumerate().filter(|(_, mv)| mv.unchecked) {
                let place = format!("game {number}, {} {}", review.number(index), mv.played);
                output::note(format!("warning: {place}: {}", Report::UNCHECKED));
            }
            output::note(format!("game {number}: {}.", review.summary()));
        }
        Ok(Some(Annotated { number, record, fault, review }))
    }

    fn review(&mut self, number: u64, record: &Record) -> Result<Option<Review>> {
        if progress::interruptible().is_stopped() {
            return Ok(None);
        }
        let limits = self.args.search.limits();
        let review = |control: &_| Review::of(record, &mut self.engine, limits, control);
        match progress::watch(&format!("game {number}"), review) {
            Err(study::Error::Stopped(_)) => Ok(None),
            review => Ok(Some(review?)),
        }
    }
}

impl Totals {
    fn add(&mut self, game: &Annotated) {
        self.games += 1;
        self.faulty += u64::from(game.fault.is_some());
        self.annotated += u64::from(game.review.is_some());
        let moves = game.review.iter().flat_map(|review| &review.moves);
        for mistake in moves.filter_map(|reviewed| reviewed.mistake.as_ref()) {
            self.marks[mistake.severity as usize] += 1;
        }
    }

    fn summary(&self) -> String {
        let marks = Severity::ALL.map(|kind| kind.counted(self.marks[kind as usize])).join(", ");
        let summary = format!("{} annotated: {marks}", output::counted(self.annotated, "game"));
        match self.games - self.annotated {
            0 => summary,
            rest => format!("{summary}; stopped, and {rest} copied without analysis"),
        }
    }
}
