//! Plays through a line to check it, and writes each of its moves in full.

use std::ops::Range;

use super::fault::{Cause, Flaw, RefusedMove};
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

/// Checks a main line, and gives its warnings. If a move cannot be played, only the settled moves
/// before it are kept.
pub(super) fn replay<G: Notation>(
    game: &G,
    start: G::Position,
    line: &mut Line,
) -> Result<Vec<Flaw>, Flaw> {
    let mut replay = Replay { game, warnings: Vec::new() };
    replay.line(start, line, None)?;
    Ok(replay.warnings)
}

/// The same for a list of moves, which has nothing to warn of.
pub(crate) fn check_line<G: Notation>(
    game: &G,
    start: G::Position,
    line: &mut Line,
) -> Result<(), RefusedMove> {
    replay(game, start, line).map(drop).map_err(Flaw::in_list)
}

impl<G: Notation> Replay<'_, G> {
    /// `branch` is the ply of the main line that a variation hangs from.
    fn line(
        &mut self,
        start: G::Position,
        line: &mut Line,
        branch: Option<usize>,
    ) -> Result<(), Flaw> {
        let mut readings = Vec::with_capacity(line.plies.len() + 1);
        readings.push(Reading { position: start.clone(), from: None, met: false });
        let (certain, refusal) = self.follow(&mut readings, line);
        let flaw = refusal.map(|(index, error)| {
            let cause = match branch {
                Some(_) => Cause::Variation(error),
                _ if self.is_legal_without_i(start, &line.plies[..=index]) => {
                    Cause::MaySkipI(error)
                }
                _ => Cause::Move(error),
            };
            Flaw { ply: branch.or(Some(index + 1)), line: line.plies[index].line, cause }
        });
        let settled = path(&readings, certain);
        if branch.is_none() {
            line.plies.truncate(settled.len());
        }
        for (index, (ply, at)) in line.plies.iter_mut().zip(settled).enumerate() {
            let Some((before, mv)) = &readings[at].from else { continue };
            let before = &readings[*before].position;
            let number = branch.or(Some(index + 1));
            ply.text = self.game.write_move(before, mv);
            if readings[at].met {
                self.warnings.push(Flaw {
                    ply: number,
                    line: ply.line,
                    cause: Cause::ReadingsMeet,
                });
            }
            for note in &mut ply.notes {
                if let Note::Variation(variation) = note
                    && let Err(flaw) = self.line(before.clone(), variation, number)
                {
                    self.warnings.push(flaw);
                }
            }
        }
        flaw.map_or(Ok(()), Err)
    }

    fn is_legal_without_i(&self, start: G::Position, plies: &[Ply]) -> bool {
        let next = |at: G::Position, ply: &Ply| {
            let mv = self.game.parse_move(&at, &close_column_gap(&ply.text).ok()?).ok()?;
            Some(self.game.play(&at, &mv))
        };
        plies.iter().try_fold(start, next).is_some()
    }

    /// Adds every reading. Gives the latest that is certain, and the index of any move at fault.
    fn follow(
        &self,
        readings: &mut Vec<Reading<G>>,
        line: &Line,
    ) -> (usize, Option<(usize, NotationError)>) {
        let mut open = 0..1;
        for (index, ply) in line.plies.iter().enumerate() {
            if let Err(error) = self.extend(readings, open.clone(), &ply.text) {
                return (fork(readings, open).0, Some((index, error)));
            }
            open = open.end..readings.len();
            if open.len() > MAX_READINGS {
                break;
            }
        }
        let (certain, branches) = fork(readings, open);
        if branches.is_empty() {
            return (certain, None);
        }
        let index = path(readings, certain).len();
        let moves = branches.iter().filter_map(|&branch| readings[branch].from.as_ref());
        let candidates =
            moves.map(|(_, mv)| self.game.write_move(&readings[certain].position, mv)).collect();
        let text = excerpt(&line.plies[index].text);
        (certain, Some((index, NotationError::AmbiguousMove { text, candidates })))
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
