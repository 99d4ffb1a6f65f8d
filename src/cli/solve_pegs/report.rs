//! The answers of `solve pegs` and `solve pebbles`, for people and as JSON.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::cli::output::{self, counted, grouped};
use saltus::pegs::{Move, Solver, Stop, Tally, Value};

/// People are shown this much of a line. JSON has all of it.
const MOVES_SHOWN: usize = 400;

#[derive(Default, Serialize)]
pub struct SolvedJson {
    result: &'static str,
    plies: Option<u32>,
    r#move: Option<Move>,
    pv: Vec<Move>,
    #[serde(flatten)]
    pub tally: Option<Tally>,
    position: String,
    solver: Option<&'static str>,
    nodes: Option<u64>,
    seconds: f64,
    /// Why the result is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl SolvedJson {
    /// The value and the best play of `position`, which `solver` found among so many `states`.
    pub fn new(
        position: String,
        value: Value,
        pv: Vec<Move>,
        solver: Solver,
        states: u64,
        started: Instant,
    ) -> Self {
        Self {
            result: value.name(),
            plies: value.plies(),
            r#move: pv.first().copied(),
            pv,
            position,
            solver: Some(if solver == Solver::Dense { "dense" } else { "reachable" }),
            nodes: Some(states),
            seconds: started.elapsed().as_secs_f64(),
            ..Self::default()
        }
    }

    pub fn unknown(position: String, stop: Stop, started: Instant) -> Self {
        let (reason, seconds) = (Some(stop.to_string()), started.elapsed().as_secs_f64());
        Self { result: "unknown", position, seconds, reason, ..Self::default() }
    }

    pub fn print(&self, json: bool) -> Result<()> {
        if json {
            return output::json(self);
        }
        let verdict = match (&self.reason, self.plies) {
            (Some(reason), _) => format!("unknown: {reason}"),
            (_, Some(0)) => "loss for the side to move: the game is over".to_owned(),
            (_, Some(1)) => "win for the side to move, in 1 ply".to_owned(),
            (_, Some(plies)) => {
                format!("{} for the side to move, in {} plies", self.result, grouped(plies))
            }
            (_, None) => "draw: neither side can force an end".to_owned(),
        };
        let mut rows = vec![("position", self.position.clone()), ("result", verdict)];
        if let Some(mv) = self.r#move {
            let endless = if self.plies.is_none() { " and so on" } else { "" };
            rows.push(("best move", format!("rule {mv}")));
            rows.push(("line", listed(&self.pv) + endless));
        }
        if let Some((solver, nodes)) = self.solver.zip(self.nodes) {
            rows.push((
                "positions",
                format!("{} ({solver}), in {:.2} s", grouped(nodes), self.seconds),
            ));
        }
        if let Some(tally) = self.tally {
            let longest =
                format!("{}, the longest in {}", grouped(tally.wins), grouped(tally.longest_win));
            rows.push(("wins", if tally.wins == 0 { "0".to_owned() } else { longest }));
            rows.extend([("losses", grouped(tally.losses)), ("draws", grouped(tally.draws))]);
        }
        print_rows(&rows)
    }
}

#[derive(Serialize)]
struct SoloJson {
    reachable: Option<bool>,
    moves: Option<Vec<Move>>,
    position: String,
    seconds: f64,
    /// Why `reachable` is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Prints the shortest way to the goal for one player, or that there is none.
pub fn print_solo(
    position: String,
    path: Result<Option<Vec<Move>>, Stop>,
    started: Instant,
    json: bool,
) -> Result<()> {
    if json {
        return output::json(&SoloJson {
            reachable: path.as_ref().ok().map(Option::is_some),
            reason: path.as_ref().err().map(Stop::to_string),
            moves: path.unwrap_or_default(),
            position,
            seconds: started.elapsed().as_secs_f64(),
        });
    }
    let moves = path.as_ref().map_or(&[][..], |moves| moves.as_deref().unwrap_or_default());
    let verdict = match &path {
        Err(stop) => format!("unknown: {stop}"),
        Ok(None) => "one player cannot reach the goal".to_owned(),
        _ if moves.is_empty() => "the disks are already on the last peg".to_owned(),
        _ => format!("one player reaches the goal in {}", counted(moves.len() as u64, "move")),
    };
    let mut rows = vec![("position", position), ("result", verdict)];
    rows.extend((!moves.is_empty()).then(|| ("moves", listed(moves))));
    print_rows(&rows)
}

fn listed(moves: &[Move]) -> String {
    let shown: Vec<_> = moves.iter().take(MOVES_SHOWN).map(Move::to_string).collect();
    let rest = if moves.len() > MOVES_SHOWN { " ... (--json lists them all)" } else { "" };
    shown.join(" ") + rest
}

fn print_rows(rows: &[(&str, String)]) -> Result<()> {
    // Not a table, whose cells cannot be as wide as a position of thousands of pegs.
    output::stream(|out| {
        rows.iter().try_for_each(|(label, text)| writeln!(out, "{label:<10} {text}"))
    })
}
