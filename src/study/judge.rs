//! Judges one move, by search and by having the engine play on from it.

use super::{Error, Mistake, Severity};
use crate::engine::{Board, Engine, Evaluation, GameKind, Move, Piece, Variation};
use crate::game::Side;
use crate::runtime::{Control, Limits, Stop};

const LONGEST_VARIATION: usize = 8;
/// Another move is tried if it seems to keep this much more of the point than the one played.
const DOUBT: f64 = 0.05;
/// How many other moves may be tried.
const RIVALS: usize = 2;

/// The most plies of a playout, and the parts of a position's limits of which each gets one. An
/// ending takes long to show its result, but a long playout of a fuller board only gathers slips.
const PLAYOUT_OF_ENDING: (usize, u32) = (120, 16);
const PLAYOUT_OF_MIDGAME: (usize, u32) = (30, 8);
const PIECES_OF_ENDING: usize = 8;
/// A playout ends at a score this far from level.
const DECISIVE: i32 = 250;
/// It also ends when the score has stayed within `LEVEL` for `LEVEL_PLIES`.
const LEVEL: i32 = 10;
const LEVEL_PLIES: usize = 8;
/// After so many plies of kings' steps it is drawn. Going on to the 80-ply rule would tempt the
/// defender to lean on that rule, and to drift into a loss.
const STALLED_PLIES: usize = 36;
/// A playout that ends this far from the search's score may have a slip in it.
const SURPRISE: i32 = 30;

/// Two opinions of a position, both for the first side.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    searched: Evaluation,
    /// The score that good play from it has led to, in the game itself or in a playout.
    outlook: Option<i32>,
}

impl Worth {
    /// Their mean, unless the search leaves no doubt.
    pub(super) fn evaluation(self) -> Evaluation {
        match (self.searched, self.outlook) {
            (Evaluation::Estimate(score), Some(outlook)) if score.abs() < DECISIVE => {
                Evaluation::Estimate((score + outlook) / 2)
            }
            (searched, _) => searched,
        }
    }
}

/// What came of judging a move.
pub(super) struct Judgement {
    pub(super) before: Worth,
    pub(super) after: Worth,
    pub(super) mistake: Option<Mistake>,
}

pub(super) struct Judge<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) game: GameKind,
    pub(super) limits: Limits,
    pub(super) control: &'a Control,
    /// Whether a search has been [unchecked](crate::engine::Report::unchecked) since this was last reset.
    pub(super) unchecked: bool,
}

impl Judge<'_> {
    /// Judges the move that was `played` on the board, and that led to a position worth `after`.
    /// Unless the game `goes_on`, that position has already had its [longer look](Self::appraise).
    pub(super) fn judge(
        &mut self,
        board: &mut Board,
        played: &Move,
        mut after: Worth,
        goes_on: bool,
    ) -> Result<Judgement, Error> {
        let (mover, game) = (board.side_to_move(), self.game);
        let chance = |it: Evaluation| it.turned_for(mover).chance(game);
        if is_forced(board, played) || is_won(after.searched, mover) {
            let before = Worth { searched: after.searched.delayed(1), ..after };
            return Ok(Judgement { before, after, mistake: None });
        }
        let best = self.search(board, &[], self.limits)?;
        let mut untried = Vec::new();
        if after.outlook.is_some() {
            untried.extend(board.moves().filter(|mv| !mv.has_same_effect(played)));
        }
        let (mut line, mut tries, mut is_confirmed) = (best.clone(), 0, !goes_on);
        while chance(line.evaluation) >= chance(after.evaluation()) + DOUBT
            && let Some(mv) = line.moves.first().cloned()
        {
            tries += usize::from(!mv.has_same_effect(played));
            if !mv.has_same_effect(played)
                && let Some((rival, better)) = self.try_rival(board, line, after)?
            {
                if !std::mem::replace(&mut is_confirmed, true) && !after.searched.is_proven() {
                    after = self.appraise_played(board, played)?;
                }
                if let Some(severity) = self.severity(mover, rival, after) {
                    // That two moves draw or lose proves nothing about the others.
                    let is_sure = is_won(rival.searched, mover) || !rival.searched.is_proven();
                    let searched =
                        if is_sure { rival.searched.delayed(1) } else { best.evaluation };
                    let mistake =
                        Some(Mistake { severity, better, evaluation: rival.evaluation() });
                    return Ok(Judgement { before: Worth { searched, ..rival }, after, mistake });
                }
            }
            untried.retain(|other| !other.has_same_effect(&mv));
            if untried.is_empty() || tries == RIVALS {
                break;
            }
            line = self.search(board, &untried, self.limits)?;
        }
        // The move that was played has been looked at for longer, and may have turned out better.
        let are_estimates = !best.evaluation.is_proven() && !after.searched.is_proven();
        let is_better = are_estimates && chance(after.searched) > chance(best.evaluation);
        let searched = if is_better { after.searched } else { best.evaluation };
        Ok(Judgement { before: Worth { searched, ..after }, after, mistake: None })
    }

    fn severity(&self, mover: Side, rival: Worth, played: Worth) -> Option<Severity> {
        let chance = |it: Worth| it.evaluation().turned_for(mover).chance(self.game);
        Severity::of(chance(rival), chance(played))
    }

    /// The worth of a line's first move, and the line, if it proves better than what was `played`.
    fn try_rival(
        &mut self,
        board: &mut Board,
        Variation { evaluation, moves: mut line, .. }: Variation,
        played: Worth,
    ) -> Result<Option<(Worth, Vec<Move>)>, Error> {
        let (mover, searched) = (board.side_to_move(), evaluation.delayed(-1));
        board.push(&line[0])?;
        let mut rival = Worth { searched, outlook: self.play_out(board, searched, self.limits)? };
        // Many an apparent error is the engine's own, so both moves get a longer and equal look.
        let [by_search, played_by_search] = [rival, played].map(|it| Worth { outlook: None, ..it });
        let severity = self.severity(mover, rival, played);
        if severity.or(self.severity(mover, by_search, played_by_search)).is_some()
            && !searched.is_proven()
        {
            let reply;
            (rival, reply) = self.appraise(board)?;
            line.splice(1.., reply);
        }
        board.undo();
        line.truncate(LONGEST_VARIATION);
        Ok(self.severity(mover, rival, played).map(|_| (rival, line)))
    }

    /// The longer look at a move after which the game went on, even past a draw by rule.
    fn appraise_played(&mut self, board: &mut Board, played: &Move) -> Result<Worth, Error> {
        board.push(played)?;
        let mut afresh = board.outcome().map(|_| board.without_history());
        let (worth, _) = self.appraise(afresh.as_mut().unwrap_or(board))?;
        board.undo();
        Ok(worth)
    }

    /// The longer look at a position: both opinions of it, and its best line.
    pub(super) fn appraise(&mut self, board: &mut Board) -> Result<(Worth, Vec<Move>), Error> {
        let limits = self.limits.harder();
        let Variation { evaluation: searched, moves, .. } = self.search(board, &[], limits)?;
        let mut outlook = self.play_out(board, searched, limits)?;
        if outlook.is_some_and(|score| (score - searched.score()).abs() >= SURPRISE) {
            outlook = self.play_out(board, searched, limits.harder())?;
        }
        Ok((Worth { searched, outlook }, moves))
    }

    /// The score at which the engine's play against itself settles. That shows what no search of
    /// the same cost does: a slow win, or a lead that comes to nothing. Phutball has no playouts,
    /// since someone wins each of them even from a level position.
    fn play_out(
        &mut self,
        board: &mut Board,
        mut evaluation: Evaluation,
        limits: Limits,
    ) -> Result<Option<i32>, Error> {
        if self.game != GameKind::Checkers {
            return Ok(None);
        }
        let is_ending = board.position().pieces().len() <= PIECES_OF_ENDING;
        let (plies, parts) = if is_ending { PLAYOUT_OF_ENDING } else { PLAYOUT_OF_MIDGAME };
        let depth = limits.depth.map(|depth| depth.div_ceil(2));
        let limits = Limits { depth, ..limits.share(parts) };
        let (start, mut level_plies, mut stalled_plies) = (board.played().len(), 0, 0);
        for _ in 0..plies {
            if evaluation.is_proven()
                || evaluation.score().abs() >= DECISIVE
                || level_plies == LEVEL_PLIES
            {
                break;
            }
            let best = self.search(board, &[], limits)?;
            evaluation = best.evaluation;
            level_plies = if evaluation.score().abs() <= LEVEL { level_plies + 1 } else { 0 };
            let Some(mv) = best.moves.first() else { break };
            stalled_plies = if is_step_of_a_king(board, mv) { stalled_plies + 1 } else { 0 };
            if stalled_plies == STALLED_PLIES && evaluation.score().abs() < DECISIVE {
                evaluation = Evaluation::Draw;
            }
            board.push(mv)?;
        }
        // A lead that has outlasted the whole playout is worth more than the search says.
        let score = evaluation.score() * if board.played().len() == start + plies { 2 } else { 1 };
        while board.played().len() > start {
            board.undo();
        }
        Ok(Some(score.clamp(-DECISIVE, DECISIVE)))
    }

    /// The best line `among` some moves or else all, with its evaluation for the first side.
    fn search(
        &mut self,
        board: &Board,
        among: &[Move],
        limits: Limits,
    ) -> Result<Variation, Error> {
        let report = self.engine.search_among(board, among, limits, self.control, |_| ())?;
        self.unchecked |= report.unchecked;
        let mut best = report.best().clone();
        best.evaluation = best.evaluation.turned_for(board.side_to_move());
        if self.control.is_stopped() { Err(Stop::Interrupted.into()) } else { Ok(best) }
    }
}

pub(super) fn is_forced(board: &Board, played: &Move) -> bool {
    board.moves().all(|other| other.has_same_effect(played))
}

fn is_step_of_a_king(board: &Board, mv: &Move) -> bool {
    let is_mover = |&(at, piece): &(_, Piece)| {
        mv.path().first() == Some(&at) && matches!(piece, Piece::BlackKing | Piece::WhiteKing)
    };
    mv.taken().flatten().next().is_none() && board.position().pieces().iter().any(is_mover)
}

fn is_won(evaluation: Evaluation, side: Side) -> bool {
    matches!(evaluation.turned_for(side), Evaluation::Win(_))
}
