//! Finds what each move of a game was worth, and what would have been better.

use super::{Error, Severity};
use crate::engine::{Board, Engine, Evaluation, Move, Variation};
use crate::game::{Outcome, Side};
use crate::record::Record;
use crate::runtime::{Control, Limits, Stop};

const LONGEST_VARIATION: usize = 8;

/// What the engine thinks of the main line of a game. Every evaluation is for the first side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game before its first move.
    pub start: Board,
    /// What that is worth.
    pub evaluation: Evaluation,
    /// One for each ply.
    pub moves: Vec<ReviewedMove>,
}

/// One ply of a [`Review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move.
    pub played: Move,
    /// Who played it.
    pub mover: Side,
    /// Of the position after it.
    pub evaluation: Evaluation,
    /// Whether there was no other move.
    pub is_forced: bool,
    /// What was wrong with it, if anything.
    pub mistake: Option<Mistake>,
    /// Whether it was judged by a search that is [unchecked](crate::engine::Report::unchecked).
    pub unchecked: bool,
}

/// How a move gave chances away.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// How much it gave.
    pub severity: Severity,
    /// The line to play instead.
    pub better: Vec<Move>,
    /// Of the position after the first move of that line.
    pub evaluation: Evaluation,
}

impl Review {
    /// Searches each position within `limits`, from the last to the first, so that what came of a
    /// move is known when it is judged. The progress of `control` counts the moves.
    pub fn of(
        record: &Record,
        engine: &mut Engine,
        limits: Limits,
        control: &Control,
    ) -> Result<Self, Error> {
        Self::watched(record, engine, limits, control, |_| ())
    }

    /// [`Review::of`] for a caller with no other thread: `on_move` is told how many moves are done.
    pub fn watched(
        record: &Record,
        engine: &mut Engine,
        limits: Limits,
        control: &Control,
        mut on_move: impl FnMut(usize),
    ) -> Result<Self, Error> {
        let start = Board::before(record)?;
        let limits = if limits == Limits::default() { Limits::nodes(100_000) } else { limits };
        engine.new_game();
        engine.prepare_for(&start, limits, control)?;
        control.begin(Some(record.main_line.plies.len() as u64));
        let mut reviewer = Reviewer { engine, limits, control, goes_on: false };
        let (earlier, end) = stretches(&start, record)?;
        let mut evaluation = reviewer.search(&end, limits)?.evaluation;
        let mut moves = Vec::new();
        for mut board in [end].into_iter().chain(earlier.into_iter().rev()) {
            while let Some(played) = board.undo() {
                let is_forced = board.moves().all(|other| other.has_same_effect(&played));
                let mover = board.side_to_move();
                let mut reviewed = ReviewedMove {
                    played: played.clone(),
                    unchecked: false,
                    mover,
                    evaluation,
                    is_forced,
                    mistake: None,
                };
                evaluation = reviewer.judge(&mut board, &played, &mut reviewed)?;
                reviewer.goes_on = true;
                moves.push(reviewed);
                control.advance(1);
                on_move(moves.len());
            }
        }
        moves.reverse();
        Ok(Self { start, evaluation, moves })
    }

    /// The place in `moves` of the mistake on which the game turned, if it has one.
    pub fn turning_point(&self) -> Option<usize> {
        let severity = |index: usize| Some(self.moves[index].mistake.as_ref()?.severity);
        (0..self.moves.len()).filter(|&at| severity(at).is_some()).max_by_key(|&at| severity(at))
    }

    /// One sentence that names that move, and what should have been played.
    pub fn summary(&self) -> String {
        let turned = self.turning_point().map(|index| &self.moves[index]);
        match turned.and_then(|it| Some((&it.played, it.mistake.as_ref()?.better.first()?))) {
            Some((played, better)) => format!("The game turned at {played}: {better} was better"),
            None => "The review found no move that turned the game".to_owned(),
        }
    }

    /// The first side's share of the point, from 0 to 1.
    pub fn chance(&self, evaluation: Evaluation) -> f64 {
        evaluation.chance(self.start.variant().kind())
    }
}

/// The game played through. Where it went on past a draw, as old games do, a new board takes over.
fn stretches(start: &Board, record: &Record) -> Result<(Vec<Board>, Board), Error> {
    let (mut earlier, mut board) = (Vec::new(), start.clone());
    for ply in &record.main_line.plies {
        if board.outcome() == Some(Outcome::Draw) {
            let afresh = board.without_history();
            earlier.push(std::mem::replace(&mut board, afresh));
        }
        board.play(&ply.text)?;
    }
    Ok((earlier, board))
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    control: &'a Control,
    /// Whether the game has a move after the one that is being judged.
    goes_on: bool,
}

impl Reviewer<'_> {
    /// Judges the move that was `played` on the board, and gives the evaluation before it.
    fn judge(
        &mut self,
        board: &mut Board,
        played: &Move,
        reviewed: &mut ReviewedMove,
    ) -> Result<Evaluation, Error> {
        let (mover, game) = (reviewed.mover, board.variant().kind());
        let wins = |it: Evaluation| matches!(it.turned_for(mover), Evaluation::Win(_));
        let chance = |it: Evaluation| it.turned_for(mover).chance(game);
        let after = reviewed.evaluation;
        if reviewed.is_forced || wins(after) {
            return Ok(after.delayed(1));
        }
        let Variation { evaluation: before, moves: mut better, .. } =
            self.search(board, self.limits)?;
        let is_in_doubt = Severity::of(chance(before), chance(after)).is_some();
        let Some(rival) = better.first().filter(|mv| is_in_doubt && !mv.has_same_effect(played))
        else {
            // The move that was played has been looked at for longer, and may have turned out better.
            let are_estimates = !before.is_proven() && !after.is_proven();
            let is_better = are_estimates && chance(after) > chance(before);
            return Ok(if is_better { after } else { before });
        };
        // Many an apparent error is the search's own, so both moves get a longer and equal look.
        let mut best = before.delayed(-1);
        if !best.is_proven() {
            let reply = self.look_again(board, rival, false)?;
            best = reply.evaluation;
            better.splice(1.., reply.moves);
        }
        if !after.is_proven() {
            reviewed.evaluation = self.look_again(board, played, self.goes_on)?.evaluation;
        }
        let after = reviewed.evaluation;
        better.truncate(LONGEST_VARIATION);
        let severity = Severity::of(chance(best), chance(after));
        reviewed.mistake = severity.map(|severity| Mistake { severity, better, evaluation: best });
        let revised = if chance(after) > chance(best) { after } else { best };
        // That two moves draw or lose proves nothing about the others.
        Ok(if wins(revised) || !revised.is_proven() { revised.delayed(1) } else { before })
    }

    fn look_again(
        &mut self,
        board: &mut Board,
        mv: &Move,
        goes_on: bool,
    ) -> Result<Variation, Error> {
        board.push(mv)?;
        let afresh = (goes_on && board.outcome().is_some()).then(|| board.without_history());
        let reply = self.search(afresh.as_ref().unwrap_or(board), self.limits.harder());
        board.undo();
        reply
    }

    /// The best line, with its evaluation turned for the first side.
    fn search(&mut self, board: &Board, limits: Limits) -> Result<Variation, Error> {
        let mut best = self.engine.search(board, limits, self.control, |_| ())?.best().clone();
        best.evaluation = best.evaluation.turned_for(board.side_to_move());
        if self.control.is_stopped() { Err(Stop::Interrupted.into()) } else { Ok(best) }
    }
}
