//! Finds what each move of a game was worth, and what would have been better.

use std::sync::OnceLock;

use super::judge::{Judge, Judgement, is_forced};
use super::{Error, Severity};
use crate::checkers::endgame::{CACHED_PIECES, Tables};
use crate::engine::{self, Board, Endgames, Engine, Evaluation, GameKind, Move, Settings};
use crate::game::{Outcome, Side};
use crate::record::Record;
use crate::runtime::{Control, Limits, Stop};

/// The nodes for a position, where no limit is given. A node of Phutball is far dearer.
const CHECKERS_NODES: u64 = 50_000;
const PHUTBALL_NODES: u64 = 30_000;

/// A side with at least this share of the point has the game in hand.
const AHEAD: f64 = 0.65;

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
    /// Goes through the game from its last move to its first, so that what came of a move is known
    /// when it is judged. The progress of `control` counts the moves.
    ///
    /// `limits` are for each position. With none, the review is limited by nodes, and
    /// [automatic](Endgames::Automatic) tables are those of four pieces whatever the cache holds.
    /// So one thread gives the same review on every machine.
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
        mut limits: Limits,
        control: &Control,
        mut on_move: impl FnMut(usize),
    ) -> Result<Self, Error> {
        let (start, settings) = (Board::before(record)?, engine.settings().clone());
        let game = start.variant().kind();
        if limits == Limits::default() {
            let is_checkers = game == GameKind::Checkers;
            limits = Limits::nodes(if is_checkers { CHECKERS_NODES } else { PHUTBALL_NODES });
            if is_checkers && settings.endgames == Endgames::Automatic {
                let endgames = Endgames::Open(small_tables(control)?);
                engine.configure(Settings { endgames, ..settings.clone() })?;
            }
        }
        let mut judge = Judge { engine, game, limits, control, unchecked: false };
        let review = Self::backwards(start, record, &mut judge, &mut on_move);
        engine.configure(settings)?;
        review
    }

    fn backwards(
        start: Board,
        record: &Record,
        judge: &mut Judge,
        on_move: &mut dyn FnMut(usize),
    ) -> Result<Self, Error> {
        judge.engine.new_game();
        judge.engine.prepare_for(&start, judge.limits, judge.control)?;
        judge.control.begin(Some(record.main_line.plies.len() as u64));
        let (earlier, mut end) = stretches(&start, record)?;
        let (mut worth, _) = judge.appraise(&mut end)?;
        let mut moves = Vec::new();
        for mut board in [end].into_iter().chain(earlier.into_iter().rev()) {
            while let Some(played) = board.undo() {
                // A move's value rests on the searches both after it and before it.
                let was_unchecked = std::mem::take(&mut judge.unchecked);
                let Judgement { before, after, mistake } =
                    judge.judge(&mut board, &played, worth, !moves.is_empty())?;
                moves.push(ReviewedMove {
                    mover: board.side_to_move(),
                    evaluation: after.evaluation(),
                    is_forced: is_forced(&board, &played),
                    unchecked: was_unchecked || judge.unchecked,
                    played,
                    mistake,
                });
                worth = before;
                judge.control.advance(1);
                on_move(moves.len());
            }
        }
        moves.reverse();
        Ok(Self { start, evaluation: worth.evaluation(), moves })
    }

    /// The place in `moves` of the mistake on which the game turned: the loser's worst since it
    /// was last in the game. If there is none, it is the worst of all that is not an inaccuracy.
    pub fn turning_point(&self) -> Option<usize> {
        let share = |side, evaluation: Evaluation| self.chance(evaluation.turned_for(side));
        let mistakes = self.moves.iter().enumerate().filter_map(|(index, mv)| {
            let mistake = mv.mistake.as_ref()?;
            let lost = share(mv.mover, mistake.evaluation) - share(mv.mover, mv.evaluation);
            Some((index, mv.mover, mistake.severity, lost))
        });
        let end = self.moves.last()?.evaluation;
        let winner =
            [Side::First, Side::Second].into_iter().find(|&side| share(side, end) >= AHEAD);
        let fatal = winner.and_then(|winner| {
            let open = self.moves.iter().rposition(|mv| share(winner, mv.evaluation) < AHEAD);
            let since = mistakes.clone().filter(|it| Some(it.0) >= open && it.1 != winner);
            since.max_by(|a, b| a.3.total_cmp(&b.3))
        });
        let serious = mistakes.filter(|it| it.2 > Severity::Inaccuracy);
        Some(fatal.or_else(|| serious.max_by(|a, b| a.3.total_cmp(&b.3)))?.0)
    }

    /// One sentence that names that move, and what should have been played.
    pub fn summary(&self) -> String {
        let named = self.turning_point().and_then(|index| {
            let ReviewedMove { played, mistake, .. } = &self.moves[index];
            let (number, better) = (self.number(index), mistake.as_ref()?.better.first()?);
            Some(format!("The game turned at {number} {played}: {better} was better"))
        });
        named.unwrap_or_else(|| "The review found no move that turned the game".to_owned())
    }

    /// How a record numbers the move at `index`: `9.`, or `9...` for the reply.
    pub fn number(&self, index: usize) -> String {
        let half_moves = index + self.start.side_to_move() as usize;
        format!("{}{}", half_moves / 2 + 1, [".", "..."][half_moves % 2])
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

/// They are made once in a process, and touch no file.
fn small_tables(control: &Control) -> Result<Tables, Error> {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    if let Some(tables) = TABLES.get() {
        return Ok(tables.clone());
    }
    match Tables::in_memory(CACHED_PIECES, control) {
        Err(_) if control.is_stopped() => Err(Stop::Interrupted.into()),
        made => made
            .map(|made| TABLES.get_or_init(|| made).clone())
            .map_err(|it| engine::Error::from(it).into()),
    }
}
