//! Finds what each move of a game was worth, and what would have been better.

use std::ops::ControlFlow;

use anyhow::Result;

use super::value::{Severity, Value};
use crate::cli::thinking::Thinker;
use saltus::engine::Board;
use saltus::game::{Outcome, Side};
use saltus::perft::Counting;
use saltus::record::{Ply, Record};
use saltus::runtime::Control;

const LONGEST_VARIATION: usize = 8;

pub struct Analysis {
    /// The game before its first move, and what that is worth.
    pub start: (Board, Value),
    pub moves: Vec<Judged>,
}

pub struct Judged {
    pub mover: Side,
    /// The value after the move.
    pub value: Value,
    pub is_forced: bool,
    pub error: Option<Error>,
}

/// A move that gave chances away.
pub struct Error {
    pub severity: Severity,
    /// The line to play instead.
    pub better: Vec<saltus::engine::Move>,
    /// The value after the first move of that line.
    pub value: Value,
}

impl Analysis {
    pub fn board(&self) -> &Board {
        &self.start.0
    }

    /// The first side's share of the point.
    pub fn chance(&self, value: Value) -> f64 {
        value.chance(Side::First, self.board().variant().kind())
    }
}

/// Works from the last move to the first, so that what came of a move is known when it is judged.
/// Calls `on_move` as each is done. Ctrl-C gives `None`.
pub fn analyse(
    record: &Record,
    thinker: &mut Thinker,
    on_move: impl Fn(),
) -> Result<Option<Analysis>> {
    let plies = &record.main_line.plies;
    let replay = Replay::new(record)?;
    let start = replay.board(0)?;
    thinker.begin(&start)?;
    let end = replay.board(plies.len())?;
    let Some(report) = thinker.think(&end)? else { return Ok(None) };
    let mut value = Value::of(&report, end.side_to_move());
    let mut moves = Vec::with_capacity(plies.len());
    let mut next = end;
    for index in (0..plies.len()).rev() {
        let board = replay.board(index)?;
        let mover = board.side_to_move();
        let mut judged = Judged { mover, value, is_forced: is_forced(&board), error: None };
        value = match judge([&board, &next], &mut judged, thinker)? {
            Some(before) => before,
            None => return Ok(None),
        };
        moves.push(judged);
        next = board;
        on_move();
    }
    moves.reverse();
    Ok(Some(Analysis { start: (start, value), moves }))
}

/// Judges the move between two boards, and gives the value before it, or `None` after Ctrl-C.
fn judge(
    [board, next]: [&Board; 2],
    judged: &mut Judged,
    thinker: &mut Thinker,
) -> Result<Option<Value>> {
    let (mover, game) = (judged.mover, board.variant().kind());
    let wins = |value| matches!(value, Value::Win(winner, _) if winner == mover);
    if judged.is_forced || wins(judged.value) {
        return Ok(Some(judged.value.earlier()));
    }
    let Some(report) = thinker.think(board)? else { return Ok(None) };
    let (before, mut better) = (Value::of(&report, mover), report.best().moves.clone());
    let chance = |value: Value| value.chance(mover, game);
    let mut rival = board.clone();
    better.iter().take(1).try_for_each(|mv| rival.push(mv))?;
    if Severity::of(chance(before), chance(judged.value)).is_none()
        || rival.position() == next.position()
    {
        // The move that was played has been looked at for longer, and may have turned out better.
        let are_estimates = !before.is_proven() && !judged.value.is_proven();
        let did_better = are_estimates && chance(judged.value) > chance(before);
        return Ok(Some(if did_better { judged.value } else { before }));
    }
    // Many an apparent error is the search's own, so both moves get a longer and equal look.
    let mut best = before.later();
    if !best.is_proven() {
        let Some(reply) = thinker.think_harder(&rival)? else { return Ok(None) };
        best = Value::of(&reply, mover.opponent());
        better.splice(1.., reply.best().moves.iter().cloned());
    }
    if !judged.value.is_proven() {
        let Some(reply) = thinker.think_harder(next)? else { return Ok(None) };
        judged.value = Value::of(&reply, mover.opponent());
    }
    better.truncate(LONGEST_VARIATION);
    let severity = Severity::of(chance(best), chance(judged.value));
    judged.error = severity.map(|severity| Error { severity, better, value: best });
    let revised = if chance(judged.value) > chance(best) { judged.value } else { best };
    // That two moves draw or lose proves nothing about the others.
    Ok(Some(if wins(revised) || !revised.is_proven() { revised.earlier() } else { before }))
}

fn is_forced(board: &Board) -> bool {
    let mut count = 0;
    let listed = board.for_each_move(Counting::Distinct, 1, &Control::default(), &mut |_| {
        count += 1;
        if count > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    listed.is_ok() && count == 1
}

/// Gives the board at any ply. To hold them all would take memory as the square of the length.
struct Replay<'a> {
    plies: &'a [Ply],
    /// The plies from which history counts, each with its board.
    origins: Vec<(usize, Board)>,
}

impl<'a> Replay<'a> {
    /// Where a game went on past a draw, as old ones do, its history starts afresh.
    fn new(record: &'a Record) -> Result<Self> {
        let (plies, mut board) = (&record.main_line.plies, Board::before(record)?);
        let mut origins = vec![(0, board.clone())];
        for (index, ply) in plies.iter().enumerate() {
            if board.outcome() == Some(Outcome::Draw) {
                board = board.without_history();
                origins.push((index, board.clone()));
            }
            board.play(&ply.text)?;
        }
        Ok(Self { plies, origins })
    }

    fn board(&self, plies: usize) -> Result<Board> {
        let (origin, board) = &self.origins[self.origins.partition_point(|at| at.0 <= plies) - 1];
        let mut board = board.clone();
        self.plies[*origin..plies].iter().try_for_each(|ply| board.play(&ply.text).map(drop))?;
        Ok(board)
    }
}
