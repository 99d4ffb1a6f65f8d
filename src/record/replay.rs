//! Plays through a line to check it, and writes each of its moves in full.

use std::ops::Range;

use super::fault::{Cause, Flaw};
use super::{Line, Note, Ply};
use crate::game::{Notation, NotationError};
use crate::phutball::close_column_gap;
use crate::text::excerpt;

/// No real game comes near this many readings at once.
const MAX_READINGS: usize = 256;

/// One way to read the moves so far. A short capture may leave several open until a later move is
/// legal in only one, so all are followed side by side and no move is tried twice.
struct Reading<G: Notation> {
    position: G::Position,
    /// The reading one ply earlier and the move since, unless this is the start.
    from: Option<(usize, G::Move)>,
    /// Whether another reading came to the same position.
    met: bool,
}

struct Replay<'a, G: Notation> {
    game: &'a G,
    /// What is doubtful but does not fail the game.
    warnings: Vec<Flaw>,
}

/// A move that cannot be played.
struct Refusal {
    index: usize,
    /// How many of the moves before it have only one reading.
    settled: usize,
    error: NotationError,
    may_skip_i: bool,
}

/// Checks a main line, and gives its warnings. If a move cannot be played, only the settled moves
/// before it are kept.
pub(super) fn replay<G: Notation>(
    game: &G,
    start: G::Position,
    line: &mut Line,
) -> Result<Vec<Flaw>, Flaw> {
    let mut replay = Replay { game, warnings: Vec::new() };
    let Err(Refusal { index, settled, error, may_skip_i }) = replay.line(start, line, None) else {
        return Ok(replay.warnings);
    };
    let place = line.plies[index].line;
    line.plies.truncate(settled);
    let cause = if may_skip_i { Cause::MaySkipI(error) } else { Cause::Move(error) };
    Err(Flaw { ply: Some(index + 1), line: place, cause })
}

impl<G: Notation> Replay<'_, G> {
    /// `branch` is the ply of the main line that a variation hangs from.
    fn line(
        &mut self,
        start: G::Position,
        line: &mut Line,
        branch: Option<usize>,
    ) -> Result<(), Refusal> {
        let (readings, last, mut outcome) = self.follow(start.clone(), line);
        if let Err(refusal) = &mut outcome {
            refusal.may_skip_i = self.is_legal_without_i(start, &line.plies[..=refusal.index]);
        }
        for (index, (ply, at)) in line.plies.iter_mut().zip(path(&readings, last)).enumerate() {
            let Some((before, mv)) = &readings[at].from else { continue };
            let before = &readings[*before].position;
            let number = branch.or(Some(index + 1));
            ply.text = self.game.write_move(before, mv);
            if readings[at].met {
                self.warn(number, ply.line, Cause::ReadingsMeet);
            }
            for note in &mut ply.notes {
                if let Note::Variation(variation) = note
                    && let Err(Refusal { index, error, .. }) =
                        self.line(before.clone(), variation, number)
                {
                    self.warn(number, variation.plies[index].line, Cause::Variation(error));
                }
            }
        }
        outcome
    }

    fn is_legal_without_i(&self, start: G::Position, plies: &[Ply]) -> bool {
        let next = |at: G::Position, ply: &Ply| {
            let mv = self.game.parse_move(&at, &close_column_gap(&ply.text).ok()?).ok()?;
            Some(self.game.play(&at, &mv))
        };
        plies.iter().try_fold(start, next).is_some()
    }

    fn warn(&mut self, ply: Option<usize>, line: u64, cause: Cause) {
        self.warnings.push(Flaw { ply, line, cause });
    }

    /// Every reading, and the latest of them that is certain.
    fn follow(
        &self,
        start: G::Position,
        line: &Line,
    ) -> (Vec<Reading<G>>, usize, Result<(), Refusal>) {
        let mut readings = Vec::with_capacity(line.plies.len() + 1);
        readings.push(Reading { position: start, from: None, met: false });
        let mut open = 0..1;
        for (index, ply) in line.plies.iter().enumerate() {
            match self.extend(&mut readings, open.clone(), &ply.text) {
                Ok(()) => open = open.end..readings.len(),
                Err(error) => {
                    let (certain, _) = fork(&readings, open);
                    let settled = path(&readings, certain).len();
                    return (
                        readings,
                        certain,
                        Err(Refusal { index, settled, error, may_skip_i: false }),
                    );
                }
            }
            if open.len() > MAX_READINGS {
                break;
            }
        }
        let (certain, branches) = fork(&readings, open);
        if branches.is_empty() {
            return (readings, certain, Ok(()));
        }
        let index = path(&readings, certain).len();
        let moves = branches.iter().filter_map(|&branch| readings[branch].from.as_ref());
        let candidates =
            moves.map(|(_, mv)| self.game.write_move(&readings[certain].position, mv)).collect();
        let text = excerpt(&line.plies[index].text);
        let error = NotationError::AmbiguousMove { text, candidates };
        (readings, certain, Err(Refusal { index, settled: index, error, may_skip_i: false }))
    }

    /// Adds the readings that `text` leads to from the `open` ones.
    fn extend(
        &self,
        readings: &mut Vec<Reading<G>>,
        open: Range<usize>,
        text: &str,
    ) -> Result<(), NotationError> {
        let mut refusal = None;
        for parent in open.clone() {
            let moves = self.game.moves_named(&readings[parent].position, text);
            for mv in moves.map_err(|error| refusal.get_or_insert(error)).unwrap_or_default() {
                let position = self.game.play(&readings[parent].position, &mv);
                match readings[open.end..].iter_mut().find(|other| other.position == position) {
                    // Two ways round one circle of captures are the same reading.
                    Some(other) => other.met |= other.parent() != Some(parent),
                    None => {
                        readings.push(Reading { position, from: Some((parent, mv)), met: false })
                    }
                }
            }
        }
        refusal.filter(|_| readings.len() == open.end).map_or(Ok(()), Err)
    }
}

impl<G: Notation> Reading<G> {
    fn parent(&self) -> Option<usize> {
        self.from.as_ref().map(|&(parent, _)| parent)
    }
}

/// The readings that lead to `last`, one for each ply.
fn path<G: Notation>(readings: &[Reading<G>], last: usize) -> Vec<usize> {
    let mut path: Vec<_> = std::iter::successors(Some(last), |&at| readings[at].parent()).collect();
    path.pop();
    path.reverse();
    path
}

/// The latest reading that all the `open` ones come from, and the branches at which they part.
fn fork<G: Notation>(readings: &[Reading<G>], open: Range<usize>) -> (usize, Vec<usize>) {
    let (mut level, mut branches): (Vec<usize>, _) = (open.collect(), Vec::new());
    while level.len() > 1 {
        let mut parents: Vec<_> = level.iter().filter_map(|&at| readings[at].parent()).collect();
        parents.dedup();
        branches = std::mem::replace(&mut level, parents);
    }
    (level[0], branches)
}
