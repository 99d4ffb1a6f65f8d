//! Plays one game between two players, and judges it.

use std::convert::Infallible;
use std::time::Duration;

use super::player::{Player, Setback};
use super::{Effort, Ending, Entrant, Error, Plan, Verdict};
use crate::engine::Board;
use crate::game::{Outcome, Side};
use crate::runtime::{Control, Limits};
use crate::search::Score;

/// How far past a fixed time for each move an engine may go, unless the plan says otherwise.
const FIXED_TIME_MARGIN: Duration = Duration::from_secs(1);
const START_TIMEOUT: Duration = Duration::from_secs(10);
const MOVE_TIMEOUT: Duration = Duration::from_secs(60);

/// A game that has been played to its end.
pub(super) struct Played {
    pub(super) board: Board,
    /// What the mover thought of each move after the opening.
    pub(super) comments: Vec<String>,
    pub(super) effort: [Effort; 2],
    /// What each side's outside engine calls itself.
    pub(super) programs: [Option<String>; 2],
    pub(super) verdict: Verdict,
}

/// Why play has stopped.
enum End {
    Verdict(Verdict),
    Interrupted,
    Failed(Error),
}

impl End {
    fn blaming(side: Side) -> impl Fn(Setback) -> Self {
        move |setback| match setback {
            Setback::Fault(ending, detail) => Self::Verdict(Verdict::forfeit(side, ending, detail)),
            Setback::Interrupted => Self::Interrupted,
            Setback::Failed(error) => Self::Failed(error),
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
    effort: [Effort; 2],
    /// Each side's limits, with its clock as it now stands.
    limits: [Limits; 2],
}

/// Plays from `opening`, with `players[0]` on the first side. An interrupted game gives `None`.
pub(super) fn play(
    plan: &Plan,
    opening: &Board,
    mut players: [&mut Player; 2],
    control: &Control,
) -> Result<Option<Played>, Error> {
    let mut referee = Referee {
        plan,
        control,
        board: opening.clone(),
        comments: Vec::new(),
        scores: Vec::new(),
        effort: Default::default(),
        limits: players.each_ref().map(|player| player.entrant.limits),
    };
    let Err(end) = referee.run(&mut players);
    let Referee { board, comments, effort, .. } = referee;
    match end {
        End::Verdict(verdict) => {
            let programs = players.each_ref().map(|player| player.program());
            // An engine that has misbehaved may be in any state, so it starts afresh.
            if let Some(side) = verdict.offender() {
                players[side as usize].dismiss();
            }
            Ok(Some(Played { board, comments, effort, programs, verdict }))
        }
        End::Interrupted => Ok(None),
        End::Failed(error) => Err(error),
    }
}

impl Referee<'_> {
    fn run(&mut self, players: &mut [&mut Player; 2]) -> Result<Infallible, End> {
        let patience = self.plan.timeout.unwrap_or(START_TIMEOUT);
        for side in [Side::First, Side::Second] {
            let ready = players[side as usize].get_ready(&self.board, patience, self.control);
            ready.map_err(End::blaming(side))?;
        }
        loop {
            let early = || self.plan.adjudication.judge(self.board.played().len(), &self.scores);
            if let Some(verdict) = natural_end(&self.board).or_else(early) {
                return Err(End::Verdict(verdict));
            }
            let side = self.board.side_to_move();
            self.take_turn(side, players[side as usize]).map_err(End::blaming(side))?;
        }
    }

    fn take_turn(&mut self, side: Side, player: &mut Player) -> Result<(), Setback> {
        let allowed = self.allowance(self.limits[side as usize]);
        let patience = allowed.or(self.plan.timeout).unwrap_or(MOVE_TIMEOUT);
        let reply = player.think(&self.board, self.limits, patience, self.control);
        // A search that was stopped has still given a move, but not the one that it would have.
        if self.control.is_stopped() {
            return Err(Setback::Interrupted);
        }
        let reply = match (reply, allowed) {
            (Err(Setback::Fault(Ending::Hang, _)), Some(allowed)) => {
                let detail = format!("no move in the {:.3} s allowed", allowed.as_secs_f64());
                return Err(Setback::Fault(Ending::Time, detail));
            }
            (reply, _) => reply?,
        };
        let taken = reply.elapsed;
        self.effort[side as usize].add(Effort::of_move(taken, reply.nodes));
        if let Some(allowed) = allowed.filter(|&allowed| taken > allowed) {
            let [taken, allowed] = [taken, allowed].map(|time| time.as_secs_f64());
            let detail = format!("took {taken:.3} s of the {allowed:.3} s allowed");
            return Err(Setback::Fault(Ending::Time, detail));
        }
        if let Some(clock) = &mut self.limits[side as usize].clock {
            clock.remaining = clock.remaining.saturating_sub(taken).saturating_add(clock.increment);
        }
        if let Err(error) = self.board.play(&reply.mv) {
            return Err(Setback::Fault(Ending::IllegalMove, error.to_string()));
        }
        let sign = if side == Side::First { 1 } else { -1 };
        self.scores.push(reply.score.map(|score| sign * i64::from(score)));
        self.comments.push(comment(reply.score, reply.depth, player.entrant, taken));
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

fn natural_end(board: &Board) -> Option<Verdict> {
    let (winner, ending) = match board.outcome()? {
        Outcome::Win(side) => (Some(side), Ending::Won),
        Outcome::Draw if board.is_threefold_repetition() => (None, Ending::Repetition),
        Outcome::Draw => (None, Ending::NoProgress),
    };
    Some(Verdict { winner, ending, detail: String::new() })
}

/// As in `+0.25/12 0.031s`. The time is left out unless it is a limit, so that a reproducible
/// game has a reproducible record.
fn comment(score: Option<i32>, depth: Option<u32>, mover: &Entrant, taken: Duration) -> String {
    let score = score.map(score_text);
    let depth = depth.map(|depth| format!("/{depth}"));
    let time = mover.is_timed().then(|| format!(" {:.3}s", taken.as_secs_f64()));
    [score, depth, time].into_iter().flatten().collect::<String>().trim_start().to_owned()
}

/// In men or rows, as `+W5` and `-W4` for a game that is won or lost in so many plies, or as `+Win`
/// and `-Win` for a result of the endgame tables.
fn score_text(score: i32) -> String {
    let sign = if score > 0 { '+' } else { '-' };
    match score {
        _ if Score::estimate(score).value() == score => format!("{:+.2}", f64::from(score) / 100.0),
        _ if Score::is_decided(score) => format!("{sign}Win"),
        _ => format!("{sign}W{}", Score::win(0).value().abs_diff(score.saturating_abs())),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_result_of_the_tables_is_not_given_a_distance() {
        let texts = [25, -18_000, 29_995, -29_996, 18_990, -18_990].map(super::score_text);
        assert_eq!(texts, ["+0.25", "-180.00", "+W5", "-W4", "+Win", "-Win"]);
    }
}
