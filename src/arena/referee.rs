//! Plays one game between two players, and judges it.

use std::convert::Infallible;
use std::time::Duration;

use super::seat::{Failure, Seat};
use super::{Ending, Entrant, Error, Plan, SearchStats, Termination};
use crate::engine::{Board, Evaluation};
use crate::game::Side;
use crate::protocol::client::{Info, Reply};
use crate::runtime::{Control, Limits};

/// How far past a fixed time for each move an engine may go, unless the plan says otherwise.
const FIXED_TIME_MARGIN: Duration = Duration::from_secs(1);
const MOVE_TIMEOUT: Duration = Duration::from_secs(60);

/// A game that has been played to its end.
pub(super) struct Played {
    pub(super) board: Board,
    /// What the mover thought of each move after the opening.
    pub(super) comments: Vec<String>,
    pub(super) stats: [SearchStats; 2],
    /// What each side's outside engine calls itself.
    pub(super) programs: [Option<String>; 2],
    pub(super) termination: Termination,
}

/// Why play has stopped.
enum End {
    Termination(Termination),
    Interrupted,
    Failed(Error),
}

impl End {
    fn blaming(side: Side) -> impl Fn(Failure) -> Self {
        move |failure| match failure {
            Failure::Fault(ending, detail) => {
                Self::Termination(Termination::forfeit(side, ending, detail))
            }
            Failure::Interrupted => Self::Interrupted,
            Failure::Failed(error) => Self::Failed(error),
        }
    }
}

struct Referee<'a> {
    plan: &'a Plan,
    control: &'a Control,
    board: Board,
    comments: Vec<String>,
    /// Each mover's score, turned to the first side's view.
    scores: Vec<Option<i64>>,
    stats: [SearchStats; 2],
    /// Each side's limits, with its clock as it now stands.
    limits: [Limits; 2],
}

/// Plays from `opening`, with `players[0]` on the first side. An interrupted game gives `None`.
pub(super) fn play(
    plan: &Plan,
    opening: &Board,
    mut players: [&mut Seat; 2],
    control: &Control,
) -> Result<Option<Played>, Error> {
    let mut referee = Referee {
        plan,
        control,
        board: opening.clone(),
        comments: Vec::new(),
        scores: Vec::new(),
        stats: Default::default(),
        limits: players.each_ref().map(|player| player.entrant.limits),
    };
    let Err(end) = referee.run(&mut players);
    let Referee { board, comments, stats, .. } = referee;
    match end {
        End::Termination(termination) => {
            let programs = players.each_ref().map(|player| player.program());
            // An engine that has misbehaved may be in any state, so it starts afresh.
            if let Some(side) = termination.offender() {
                players[side as usize].dismiss();
            }
            Ok(Some(Played { board, comments, stats, programs, termination }))
        }
        End::Interrupted => Ok(None),
        End::Failed(error) => Err(error),
    }
}

impl Referee<'_> {
    fn run(&mut self, players: &mut [&mut Seat; 2]) -> Result<Infallible, End> {
        for side in [Side::First, Side::Second] {
            let ready = players[side as usize].get_ready(&self.board, self.control);
            ready.map_err(End::blaming(side))?;
        }
        loop {
            let early = || self.plan.adjudication.judge(self.board.played().len(), &self.scores);
            if let Some(termination) = Termination::by_the_rules(&self.board).or_else(early) {
                return Err(End::Termination(termination));
            }
            let side = self.board.side_to_move();
            self.take_turn(side, players[side as usize]).map_err(End::blaming(side))?;
        }
    }

    fn take_turn(&mut self, side: Side, player: &mut Seat) -> Result<(), Failure> {
        let allowed = self.allowance(self.limits[side as usize]);
        let patience = allowed.or(self.plan.timeout).unwrap_or(MOVE_TIMEOUT);
        let reply = player.think(&self.board, self.limits, patience, self.control);
        // A search that was stopped has still given a move, but not the one that it would have.
        if self.control.is_stopped() {
            return Err(Failure::Interrupted);
        }
        let Reply { mv, info, elapsed: taken } = match (reply, allowed) {
            (Err(Failure::Fault(Ending::Hang, _)), Some(allowed)) => {
                let detail = format!("no move in the {:.3} s allowed", allowed.as_secs_f64());
                return Err(Failure::Fault(Ending::Time, detail));
            }
            (reply, _) => reply?,
        };
        self.stats[side as usize].add(SearchStats::of_move(taken, info.nodes));
        if let Some(allowed) = allowed.filter(|&allowed| taken > allowed) {
            let [taken, allowed] = [taken, allowed].map(|time| time.as_secs_f64());
            let detail = format!("took {taken:.3} s of the {allowed:.3} s allowed");
            return Err(Failure::Fault(Ending::Time, detail));
        }
        if let Some(clock) = &mut self.limits[side as usize].clock {
            clock.remaining = clock.remaining.saturating_sub(taken).saturating_add(clock.increment);
        }
        if let Err(error) = self.board.push(&mv) {
            return Err(Failure::Fault(Ending::IllegalMove, error.to_string()));
        }
        self.scores.push(info.evaluation.map(|it| it.turned_for(side).score().into()));
        self.comments.push(comment(info, player.entrant, taken));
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
fn comment(info: Info, mover: &Entrant, taken: Duration) -> String {
    let score = info.evaluation.map(score_text);
    let depth = info.depth.map(|depth| format!("/{depth}"));
    let time = mover.is_timed().then(|| format!(" {:.3}s", taken.as_secs_f64()));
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
