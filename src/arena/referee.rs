//! Plays one game between two players, and judges it.

use std::time::Duration;

use super::seat::{Failure, Seat};
use super::{Entrant, Error, Plan, SearchStats, Termination};
use crate::engine::{Board, Evaluation};
use crate::game::Side;
use crate::protocol::client::{EngineFault, Info};
use crate::record::Record;
use crate::runtime::Limits;

/// How far past a fixed time for each move an engine may go, unless the plan says otherwise.
const FIXED_TIME_MARGIN: Duration = Duration::from_secs(1);
const MOVE_TIMEOUT: Duration = Duration::from_secs(60);

/// Keeps a game's board, clocks and record.
pub(super) struct Referee<'a> {
    plan: &'a Plan,
    pub board: Board,
    /// The moves, with what the mover thought of each. It has only the tags of the rules.
    pub record: Record,
    /// Each mover's score, turned to the first side's view.
    scores: Vec<Option<i64>>,
    pub stats: [SearchStats; 2],
    /// Each side's limits, with its clock as it now stands.
    limits: [Limits; 2],
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, board: Board, limits: [Limits; 2]) -> Self {
        let mut record = board.blank_record();
        board.played().iter().for_each(|mv| record.push(mv.as_str(), Some("book")));
        Self { plan, board, record, scores: Vec::new(), stats: Default::default(), limits }
    }

    /// Plays on, with `players[0]` on the first side. An interrupted game gives `None`.
    pub fn play(&mut self, players: &mut [&mut Seat; 2]) -> Result<Option<Termination>, Error> {
        for side in [Side::First, Side::Second] {
            if let Err(failure) = players[side as usize].get_ready(&self.board) {
                return failure.charge_to(side);
            }
        }
        loop {
            let early = || self.plan.adjudication.judge(self.board.played().len(), &self.scores);
            if let Some(termination) = Termination::by_the_rules(&self.board).or_else(early) {
                return Ok(Some(termination));
            }
            let side = self.board.side_to_move();
            if let Err(failure) = self.take_turn(side, players[side as usize]) {
                return failure.charge_to(side);
            }
        }
    }

    fn take_turn(&mut self, side: Side, player: &mut Seat) -> Result<(), Failure> {
        let allowed = self.allowance(self.limits[side as usize]);
        let patience = allowed.or(self.plan.timeout).unwrap_or(MOVE_TIMEOUT);
        let reply = player.think(&self.board, self.limits, patience);
        // A search that was stopped has still given a move, but not the one that it would have.
        if player.control.is_stopped() {
            return Err(EngineFault::Stopped.into());
        }
        let seconds = |time: Duration| format!("{:.3} s", time.as_secs_f64());
        if let (Err(Failure::Fault(EngineFault::Hung)), Some(allowed)) = (&reply, allowed) {
            return Err(Failure::Time(format!("no move in the {} allowed", seconds(allowed))));
        }
        let (mv, info) = reply?;
        let taken = info.elapsed;
        self.stats[side as usize].add(SearchStats::of_move(taken, info.nodes));
        if let Some(allowed) = allowed.filter(|&allowed| taken > allowed) {
            let [taken, allowed] = [taken, allowed].map(seconds);
            return Err(Failure::Time(format!("took {taken} of the {allowed} allowed")));
        }
        if let Some(clock) = &mut self.limits[side as usize].clock {
            clock.remaining = clock.remaining.saturating_sub(taken).saturating_add(clock.increment);
        }
        self.board.push(&mv).map_err(EngineFault::Illegal)?;
        self.scores.push(info.evaluation.map(|it| it.turned_for(side).score().into()));
        let comment = comment(info, player.entrant);
        self.record.push(mv.as_str(), Some(&*comment).filter(|comment| !comment.is_empty()));
        Ok(())
    }

    /// The longest that a move may take, if time is limited at all.
    fn allowance(&self, limits: Limits) -> Option<Duration> {
        let margin = |default| self.plan.margin.unwrap_or(default);
        let by_clock = limits.clock.map(|c| c.remaining.saturating_add(margin(Duration::ZERO)));
        let by_move = limits.time.map(|time| time.saturating_add(margin(FIXED_TIME_MARGIN)));
        by_clock.into_iter().chain(by_move).min()
    }
}

/// As in `+0.25/12 0.031s`. The time is left out unless it is a limit, so that a reproducible
/// game has a reproducible record.
fn comment(info: Info, mover: &Entrant) -> String {
    let score = info.evaluation.map(score_text);
    let depth = info.depth.map(|depth| format!("/{depth}"));
    let time = mover.is_timed().then(|| format!(" {:.3}s", info.elapsed.as_secs_f64()));
    [score, depth, time].into_iter().flatten().collect::<String>().trim_start().to_owned()
}

/// A score in the one word that the folder's format has for it.
fn score_text(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Win(plies) => format!("+W{plies}"),
        Evaluation::Loss(plies) => format!("-W{plies}"),
        Evaluation::Table(score) => if score > 0 { "+Win" } else { "-Win" }.to_owned(),
        _ => format!("{:+.2}", f64::from(evaluation.score()) / 100.0),
    }
}
