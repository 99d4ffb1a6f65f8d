//! The client's side of UGI.

use super::dialogue::{Dialogue, Exchange, Info, Introduction};
use super::process::{EngineFault, Process};
use crate::engine::{Board, Evaluation, Move, Setting, Values, Variant};
use crate::game::setting::{is_same_name, parse_switch};
use crate::phutball::Size;
use crate::runtime::Limits;
use crate::search::Score;
use crate::text::excerpt;

pub(super) struct Ugi;

impl Dialogue for Ugi {
    fn greet(&self, engine: &mut Process, variant: &Variant, said: &mut Introduction) -> Exchange {
        engine.send("ugi")?;
        // Whether each option takes `true` and `false`.
        let mut is_check = Vec::new();
        loop {
            match engine.receive()?.split_whitespace().collect::<Vec<_>>()[..] {
                ["ugiok", ..] => break,
                ["id", "name", ref words @ ..] => said.name = words.join(" "),
                ["option", "name", ref words @ ..] => {
                    let mut parts = words.split(|&word| word == "type");
                    said.options.push(parts.next().unwrap_or_default().join(" "));
                    is_check.push(matches!(parts.next(), Some(["check", ..])));
                }
                _ => {}
            }
        }
        for Setting { name, values, mut value } in variant.list() {
            if let Some(at) = said.options.iter().position(|option| is_same_name(option, name)) {
                if is_check[at] && values == Values::SWITCH {
                    value = parse_switch("", &value).map_or(value, |is_on| is_on.to_string());
                }
                self.set_option(engine, &said.options[at], &value)?;
            }
        }
        Ok(())
    }

    fn set_option(&self, engine: &mut Process, name: &str, value: &str) -> Exchange {
        engine.send(&format!("setoption name {name} value {value}"))
    }

    fn initialise(&self, engine: &mut Process) -> Exchange {
        engine.ask("isready", "readyok")
    }

    fn new_game(&self, engine: &mut Process) -> Exchange {
        engine.send("uginewgame")?;
        engine.ask("isready", "readyok")
    }

    fn set_position(&self, engine: &mut Process, board: &Board, said: &Introduction) -> Exchange {
        // Without an option for the size, the engine's own start is on the usual board.
        let is_resized =
            matches!(board.variant(), Variant::Phutball { size, .. } if size != Size::STANDARD);
        let knows_start = !is_resized || said.declares("size");
        let start = match board.unusual_start() {
            None if knows_start => "startpos".to_owned(),
            _ => format!("fen {:#}", board.start_position()),
        };
        engine.send(&match board.played() {
            [] => format!("position {start}"),
            moves => format!("position {start} moves {}", moves.join(" ")),
        })?;
        engine.ask("isready", "readyok")
    }

    fn go(
        &self,
        engine: &mut Process,
        board: &Board,
        limits: [Limits; 2],
    ) -> Exchange<(Move, Info)> {
        engine.send(&go_line(limits[board.side_to_move() as usize], limits))?;
        let mut info = Info::default();
        loop {
            let line = engine.receive()?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["info", ref words @ ..] => read_info(words, &mut info),
                ["bestmove"] => return Err(EngineFault::BadReply(excerpt(&line))),
                ["bestmove", text, ..] => return Ok((board.parse_move(text)?, info)),
                _ => {}
            }
        }
    }
}

/// Each move's count, and their total.
pub(super) type Division = (Vec<(String, u128)>, u128);

/// Hears `MOVE: COUNT` for each move, with or without the colon, and then a line with the total.
pub(super) fn perft(engine: &mut Process, depth: u32) -> Exchange<Division> {
    engine.send(&format!("go perft {depth}"))?;
    let mut shares = Vec::new();
    loop {
        let line = engine.receive()?;
        let words = line.split([' ', '\t', ':', '=']).filter(|word| !["", "-"].contains(word));
        let (words, lower) = (Vec::from_iter(words), line.to_lowercase());
        let starts = |heads: &[&str]| heads.iter().any(|head| lower.starts_with(head));
        match words[..] {
            _ if starts(&["bestmove", "error", "unknown", "info string error"]) => {
                return Err(EngineFault::BadReply(excerpt(&line)));
            }
            _ if starts(&["nodes", "total"]) => {
                let total = words.iter().find_map(|word| word.replace(',', "").parse().ok());
                return Ok((shares, total.ok_or_else(|| EngineFault::BadReply(excerpt(&line)))?));
            }
            // Every move of these games has a digit in it, unlike `time: 3`.
            [mv, count] if mv.contains(|it: char| it.is_ascii_digit()) => {
                shares.extend(count.parse().map(|count| (mv.to_owned(), count)));
            }
            _ => {}
        }
    }
}

fn go_line(own: Limits, sides: [Limits; 2]) -> String {
    let mut words = vec!["go".to_owned()];
    if let Some(clock) = own.clock {
        // The protocol wants two clocks, even if the opponent plays without one.
        let [first, second] = sides.map(|side| side.clock.unwrap_or(clock));
        let times = [
            ("p1time", first.remaining),
            ("p2time", second.remaining),
            ("p1inc", first.increment),
            ("p2inc", second.increment),
        ];
        words.extend(times.map(|(name, time)| format!("{name} {}", time.as_millis())));
    }
    words.extend(own.time.map(|time| format!("movetime {}", time.as_millis().max(1))));
    words.extend(own.depth.map(|depth| format!("depth {depth}")));
    words.extend(own.nodes.map(|nodes| format!("nodes {nodes}")));
    words.join(" ")
}

fn read_info(words: &[&str], info: &mut Info) {
    let words = words.split(|&word| word == "string").next().unwrap_or_default();
    let after = |name| words.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
    let number = |name| after(name)?.parse::<i32>().ok();
    info.nodes = after("nodes").and_then(|nodes| nodes.parse().ok()).or(info.nodes);
    if number("multipv").is_some_and(|rank| rank > 1) {
        return;
    }
    info.depth = after("depth").and_then(|depth| depth.parse().ok()).or(info.depth);
    let mate = number("mate").map(|moves| {
        let plies = moves.unsigned_abs().saturating_mul(2);
        if moves > 0 { Evaluation::Win(plies - 1) } else { Evaluation::Loss(plies) }
    });
    let estimate = number("cp").or(number("score")).map(|score| Score::estimate(score).into());
    info.evaluation = mate.or(estimate).or(info.evaluation);
}
