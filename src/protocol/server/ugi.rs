//! The engine's side of UGI.

use std::ops::ControlFlow;

use super::options::Values;
use super::{Dialect, MAX_PV, Obeyed, Session, VERSION, Voice};
use super::{duration, nodes_per_second, number, or_default_time, unknown};
use crate::engine::{Board, Move, Report};
use crate::game::{Outcome, Side};
use crate::runtime::{Clock, Limits};

#[derive(Clone, Copy)]
pub(super) struct Ugi;

impl Dialect for Ugi {
    type Voice = Self;

    fn voice(&self) -> Self {
        Self
    }

    fn obey(&mut self, line: &str, session: &mut Session<Self>) -> Obeyed {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi", ..] => introduce(session),
            ["isready", ..] => {
                session.thinker.prepare(&session.board, Self);
                session.thinker.say("readyok");
            }
            ["setoption", "name", ref words @ ..] => {
                let (name, value) = split_at_word(words, "value");
                session.set_option(&name.join(" "), &value.join(" "))?;
            }
            ["setoption", ..] => return Err("write `setoption name NAME value VALUE`".into()),
            ["uginewgame", ..] => {
                session.set_position(None, [].into_iter(), |_, mv| mv.to_owned())?;
                session.thinker.new_game();
            }
            ["position", ref words @ ..] => {
                let (position, moves) = match split_at_word(words, "moves") {
                    (["startpos"], moves) => (None, moves),
                    (["fen", position @ ..], moves) => (Some(position.join(" ")), moves),
                    _ => return Err("write `position startpos|fen POSITION [moves ...]`".into()),
                };
                let moves = moves.iter().copied();
                session.set_position(position.as_deref(), moves, |_, mv| mv.to_owned())?;
            }
            ["go", ref words @ ..] => go(words, session),
            ["query", ref words @ ..] => {
                let response = query(&session.board, &words.join(" "))?;
                session.thinker.say(format!("response {response}"));
            }
            ["stop", ..] => session.thinker.stop(),
            ["quit", ..] => return Ok(ControlFlow::Break(())),
            _ => return Err(unknown("command", line)),
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn split_at_word<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    let at = words.iter().position(|&word| word == keyword);
    at.map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

fn introduce(session: &Session<Ugi>) {
    let Session { thinker, choices, .. } = session;
    thinker.say(format!("id name saltus {VERSION}"));
    thinker.say("id author the saltus developers");
    for option in choices.options() {
        let (kind, values) = match &option.values {
            Values::Range(range) => ("spin", format!(" min {} max {}", range.start(), range.end())),
            Values::OneOf(values) => ("combo", format!(" var {}", values.join(" var "))),
            Values::Text => ("string", String::new()),
        };
        let (name, default) = (option.name, (option.get)(choices));
        thinker.say(format!("option name {name} type {kind} default {default}{values}"));
    }
    thinker.say("ugiok");
}

/// The client now waits for a move, so a limit that makes no sense is reported and passed over.
fn go(words: &[&str], session: &mut Session<Ugi>) {
    let (own_time, own_increment) = match session.board.side_to_move() {
        Side::First => ("p1time", "p1inc"),
        Side::Second => ("p2time", "p2inc"),
    };
    let value = |name| {
        let at = words.iter().position(|&word| word == name)?;
        let number = number(name, words.get(at + 1).unwrap_or(&""));
        number.map_err(|cause| session.thinker.say(Ugi.complaint(&cause))).ok()
    };
    let time = |name| value(name).map(|milliseconds| duration(milliseconds / 1000.0));
    let limits = Limits {
        time: time("movetime"),
        depth: value("depth").map(|depth| depth as u32),
        nodes: value("nodes").map(|nodes| nodes as u64),
        clock: time(own_time).map(|remaining| Clock {
            remaining,
            increment: time(own_increment).unwrap_or_default(),
            moves_to_go: value("movestogo").map(|moves| moves as u32).filter(|&moves| moves > 0),
        }),
    };
    let limits = (!words.contains(&"infinite")).then(|| or_default_time(limits));
    session.thinker.search(&session.board, limits, Ugi);
}

fn query(board: &Board, question: &str) -> Result<String, String> {
    Ok(match (question, board.outcome()) {
        ("p1turn", _) => (board.side_to_move() == Side::First).to_string(),
        ("gameover", outcome) => outcome.is_some().to_string(),
        ("result", Some(Outcome::Win(Side::First))) => "p1win".to_owned(),
        ("result", Some(Outcome::Win(Side::Second))) => "p2win".to_owned(),
        ("result", Some(Outcome::Draw)) => "draw".to_owned(),
        ("result", None) => "none".to_owned(),
        _ => return Err(unknown("query", question)),
    })
}

impl Voice for Ugi {
    fn progress(self, _: &Board, report: &Report) -> Vec<String> {
        let Report { depth, nodes, elapsed, .. } = *report;
        let (time, speed) = (elapsed.as_millis(), nodes_per_second(report));
        let lines = (1..).zip(report.variations()).filter(|(_, line)| !line.moves.is_empty());
        let lines = lines.map(|(rank, line): (usize, _)| {
            let score = match line.win_in {
                Some(plies) => format!("mate {}", (plies + plies.signum()) / 2),
                None => format!("cp {}", line.evaluation.score()),
            };
            let pv = line.moves[..line.moves.len().min(MAX_PV)].join(" ");
            format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} time {time} \
                 nps {speed} pv {pv}"
            )
        });
        lines.collect()
    }

    /// Always two words, since cutegames waits for ever on any other number.
    fn answer(self, _: &Board, moves: &[Move]) -> String {
        format!("bestmove {}", moves.first().map_or("none", Move::as_str))
    }

    fn complaint(self, cause: &str) -> String {
        format!("info string error: {cause}")
    }
}
