//! The engine's side of Hub.

use std::ops::ControlFlow;

use super::options::Values;
use super::{Dialect, MAX_PV, Obeyed, Session, VERSION, Voice};
use super::{duration, nodes_per_second, number, or_default_time, unknown};
use crate::engine::{Board, Move, Report};
use crate::protocol::hub::message::{Message, quoted};
use crate::protocol::hub::notation::{self, Numbering, ROTATE_MOVES};
use crate::protocol::{is_same_name, parse_switch};
use crate::runtime::{Clock, Limits};

pub(super) struct Hub {
    numbering: Numbering,
    /// `None` for `level infinite`.
    level: Option<Limits>,
    is_pondering: bool,
}

impl Dialect for Hub {
    type Voice = Numbering;

    fn voice(&self) -> Numbering {
        self.numbering
    }

    fn obey(&mut self, line: &str, session: &mut Session<Numbering>) -> Obeyed {
        let message = Message::parse(line);
        let required =
            |name| message.get(name).ok_or_else(|| format!("`{}` needs `{name}`", message.command));
        match message.command {
            "hub" => self.introduce(session),
            command @ ("init" | "isready") => {
                session.thinker.prepare(&session.board, self.numbering);
                session.thinker.say(if command == "init" { "ready" } else { "readyok" });
            }
            "ping" => session.thinker.say("pong"),
            "set-param" => self.set_param(required("name")?, required("value")?, session)?,
            "new-game" => session.thinker.new_game(),
            "pos" => self.set_position(&message, session)?,
            "level" => self.level = read_level(&message)?,
            "go" => {
                self.is_pondering = message.get("ponder").is_some();
                let is_endless = self.is_pondering || message.get("analyze").is_some();
                let limits = self.level.filter(|_| !is_endless);
                session.thinker.search(&session.board, limits, self.numbering);
            }
            // The search starts again on the clock, and its table has the work done so far.
            "ponder-hit" => {
                if std::mem::take(&mut self.is_pondering) && session.thinker.abandon() {
                    session.thinker.search(&session.board, self.level, self.numbering);
                }
            }
            "stop" => session.thinker.stop(),
            "quit" => return Ok(ControlFlow::Break(())),
            command => return Err(unknown("command", command)),
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl Hub {
    pub(super) fn new(rotate_moves: bool) -> Self {
        let level = Some(or_default_time(Limits::default()));
        Self { numbering: Numbering::new(rotate_moves), level, is_pondering: false }
    }

    fn introduce(&self, session: &Session<Numbering>) {
        let Session { thinker, choices, .. } = session;
        thinker.say(format!("id name=saltus version={VERSION}"));
        thinker.say("param name=variant value=english type=enum values=\"english\"");
        let rotates = self.numbering == Numbering::Rotated;
        thinker.say(format!("param name={ROTATE_MOVES} value={rotates} type=bool"));
        // Hub has no way to show more lines than one.
        for option in choices.options().filter(|option| option.name != "MultiPV") {
            let kind = match &option.values {
                Values::Range(range) => format!("int min={} max={}", range.start(), range.end()),
                Values::OneOf(values) => format!("enum values=\"{}\"", values.join(" ")),
                Values::Text => "string".to_owned(),
            };
            let (name, value) = (option.name.to_lowercase(), quoted(&(option.get)(choices)));
            thinker.say(format!("param name={name} value={value} type={kind}"));
        }
        thinker.say("wait");
    }

    fn set_param(
        &mut self,
        name: &str,
        value: &str,
        session: &mut Session<Numbering>,
    ) -> Result<(), String> {
        if is_same_name(name, "variant") {
            let is_ours = ["english", "american"].iter().any(|ours| is_same_name(ours, value));
            return if is_ours { Ok(()) } else { Err(unknown("variant", value)) };
        }
        if is_same_name(name, ROTATE_MOVES) {
            let rotates = parse_switch(value).map_err(|cause| format!("{ROTATE_MOVES}: {cause}"));
            self.numbering = Numbering::new(rotates?);
            return Ok(());
        }
        session.set_option(name, value)
    }

    fn set_position(&self, pos: &Message, session: &mut Session<Numbering>) -> Result<(), String> {
        if let Some((name, _)) =
            pos.pairs.iter().find(|p| !["pos", "start", "moves"].contains(&p.0))
        {
            return Err(unknown("part of pos", name));
        }
        let fen = pos.get("pos").map(notation::read_position).transpose();
        let fen = fen.map_err(|error| error.to_string())?;
        let moves = pos.get("moves").unwrap_or_default().split_whitespace();
        session.set_position(fen.as_deref(), moves, |board, text| {
            match board.position().checkers() {
                Some(position) => self.numbering.read_move(&position, text),
                None => text.to_owned(),
            }
        })
    }
}

fn read_level(level: &Message) -> Result<Option<Limits>, String> {
    let value = |name| level.get(name).map(|text| number(name, text)).transpose();
    let increment = duration(value("inc")?.unwrap_or(0.0));
    let moves_to_go = value("moves")?.map(|moves| moves as u32).filter(|&moves| moves > 0);
    let mut limits = Limits {
        time: value("move-time")?.map(duration),
        depth: value("depth")?.map(|depth| depth as u32),
        nodes: value("nodes")?.map(|nodes| nodes as u64),
        clock: None,
    };
    match value("time")? {
        // Less than one increment is left. One ply takes microseconds, and avoids a blind move.
        Some(..0.0) => limits.depth = Some(1),
        Some(time) => {
            let remaining = duration(time) + increment;
            limits.clock = Some(Clock { remaining, increment, moves_to_go });
        }
        None => {}
    }
    Ok(level.get("infinite").is_none().then(|| or_default_time(limits)))
}

impl Numbering {
    fn line(self, board: &Board, moves: &[Move], most: usize) -> Vec<String> {
        let moves = &moves[..moves.len().min(most)];
        board.position().checkers().map(|root| self.write_line(root, moves)).unwrap_or_default()
    }
}

/// pydraughts crashes on a bare flag, and on `=` inside quotes.
impl Voice for Numbering {
    fn progress(self, board: &Board, report: &Report) -> Vec<String> {
        let Report { depth, nodes, elapsed, .. } = *report;
        let (best, time) = (report.best(), elapsed.as_secs_f64());
        let score = notation::write_score(best.evaluation.score(), best.win_in);
        // Hub counts speed in millions.
        let speed = nodes_per_second(report) as f64 / 1e6;
        let pv = self.line(board, &best.moves, MAX_PV).join(" ");
        let info = format!(
            "info depth={depth} score={score} nodes={nodes} time={time:.3} nps={speed:.1} pv=\"{pv}\""
        );
        if pv.is_empty() { Vec::new() } else { vec![info] }
    }

    fn answer(self, board: &Board, moves: &[Move]) -> String {
        match &self.line(board, moves, 2)[..] {
            [] => "done".to_owned(),
            [best] => format!("done move={best}"),
            [best, reply, ..] => format!("done move={best} ponder={reply}"),
        }
    }

    fn complaint(self, cause: &str) -> String {
        format!("error message={}", quoted(&cause.replace('=', " ")))
    }
}
