//! The engine's side of Hub.

use super::limits::{duration, number};
use super::output::Wording;
use super::session::{Session, unknown};
use super::worker::{Refusal, nodes_per_second, shown};
use crate::engine::{Board, Move, Position, Report, Setting, Values};
use crate::game::setting::is_same_name;
use crate::protocol::hub::message::{Message, quoted};
use crate::protocol::hub::notation::{self, write_move};
use crate::runtime::{Clock, Limits};

pub(super) const WORDING: Wording = Wording {
    progress,
    answer,
    // pydraughts crashes on a bare flag, and on `=` inside quotes.
    error: |cause| format!("error message={}", quoted(&cause.replace('=', " "))),
};

pub(super) struct HubServer {
    /// `None` for `level infinite`.
    level: Option<Limits>,
    is_pondering: bool,
}

impl HubServer {
    pub fn new() -> Self {
        Self { level: Some(Limits::default()), is_pondering: false }
    }

    pub fn obey(&mut self, line: &str, session: &mut Session) -> Result<(), Refusal> {
        let message = Message::parse(line);
        let required =
            |name| message.get(name).ok_or_else(|| format!("`{}` needs `{name}`", message.command));
        match message.command {
            "hub" => {
                session.say(concat!("id name=saltus version=", env!("CARGO_PKG_VERSION")));
                session.say("param name=variant value=english type=enum values=\"english\"");
                session.declare_options(describe);
                session.say("wait");
            }
            "init" => session.prepare("ready"),
            "isready" => session.prepare("readyok"),
            "ping" => session.say("pong"),
            "set-param" => set_param(required("name")?, required("value")?, session)?,
            "new-game" => session.submit(|worker| worker.new_game()),
            "pos" => set_position(&message, session)?,
            "level" => self.level = read_level(&message)?,
            "go" => {
                self.is_pondering = message.get("ponder").is_some();
                let is_endless = self.is_pondering || message.get("analyze").is_some();
                session.search(self.level.filter(|_| !is_endless), &[]);
            }
            // The search starts again on the clock, and its table has the work done so far.
            "ponder-hit" => {
                if std::mem::take(&mut self.is_pondering) && session.abandon() {
                    session.search(self.level, &[]);
                }
            }
            "stop" => session.stop(),
            command => return Err(unknown("command", command)),
        }
        Ok(())
    }
}

fn describe(Setting { name, values, value }: Setting) -> Option<String> {
    let kind = match values {
        Values::Range(range) => {
            format!("int min={} max={}", range.start(), range.end().min(&(i32::MAX as u64)))
        }
        Values::OneOf(values) => format!("enum values=\"{}\"", values.join(" ")),
        Values::Text => "string".to_owned(),
    };
    // Hub has no way to show more lines than one.
    (name != "multipv").then(|| format!("param name={name} value={} type={kind}", quoted(&value)))
}

fn set_param(name: &str, value: &str, session: &mut Session) -> Result<(), Refusal> {
    if !is_same_name(name, "variant") {
        return session.set_option(name, value);
    }
    let is_ours = ["english", "american"].iter().any(|ours| is_same_name(ours, value));
    if is_ours { Ok(()) } else { Err(unknown("variant", value)) }
}

/// An unknown argument is ignored, as Scan's protocol asks, unless it is a position or a move that
/// has lost its name or its quotation marks.
fn set_position(pos: &Message, session: &mut Session) -> Result<(), Refusal> {
    let is_astray = |word: &str| {
        word.starts_with(|letter: char| letter.is_ascii_digit())
            || word.len() > 16 && word.chars().all(|letter| "wWbBe".contains(letter))
    };
    if pos.pairs.iter().any(|&(name, value)| value.is_empty() && is_astray(name)) {
        return Err("write the position after `pos=`, and quote the moves after `moves=`".into());
    }
    let board = match pos.get("pos").map(notation::read_position).transpose()? {
        Some(start) => Board::at(&session.variant, Position::Checkers(start))?,
        None => Board::start(&session.variant)?,
    };
    let moves = Vec::from_iter(pos.get("moves").unwrap_or_default().split_whitespace());
    session.set_position(board, &moves, notation::read_move)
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
    Ok(level.get("infinite").is_none().then_some(limits))
}

fn progress(report: &Report) -> Vec<String> {
    let Report { depth, nodes, elapsed, .. } = *report;
    let (best, time) = (report.best(), elapsed.as_secs_f64());
    let score = notation::write_score(best.evaluation);
    // Hub counts speed in millions.
    let speed = nodes_per_second(report) as f64 / 1e6;
    let pv = notation::write_line(shown(&best.moves));
    let info = format!(
        "info depth={depth} score={score} nodes={nodes} time={time:.3} nps={speed:.1} pv=\"{pv}\""
    );
    if pv.is_empty() { Vec::new() } else { vec![info] }
}

fn answer(moves: &[Move]) -> String {
    match moves {
        [] => "done".to_owned(),
        [best] => format!("done move={}", write_move(best)),
        [best, reply, ..] => format!("done move={} ponder={}", write_move(best), write_move(reply)),
    }
}
