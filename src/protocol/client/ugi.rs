//! The client's side of UGI.

use std::ops::ControlFlow;

use super::dialogue::{Commands, Dialogue, EngineFault, Go, Info, Introduction};
use crate::engine::{Board, Evaluation, Move, Setting, Values, Variant};
use crate::game::setting::{is_same_name, parse_switch};
use crate::phutball::Size;
use crate::search::Score;
use crate::text::excerpt;

pub(super) struct Ugi;

impl Dialogue for Ugi {
    fn commands(&self) -> Commands {
        let ready = ("isready", "readyok");
        Commands { greeting: "ugi", initialise: ready, new_game: "uginewgame", ping: Some(ready) }
    }

    fn hear_introduction(&self, line: &str, said: &mut Introduction) -> ControlFlow<()> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugiok", ..] => return ControlFlow::Break(()),
            ["id", "name", ref words @ ..] => said.name = words.join(" "),
            ["option", "name", ref words @ ..] => {
                let mut parts = words.split(|&word| word == "type");
                let name = parts.next().unwrap_or_default().join(" ");
                said.options.push((name, matches!(parts.next(), Some(["check", ..]))));
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn set_rules(&self, variant: &Variant, said: &Introduction) -> Vec<String> {
        let set = |Setting { name, values, value }| {
            let (name, is_check) = said.options.iter().find(|it| is_same_name(&it.0, name))?;
            Some(match parse_switch("", &value) {
                Ok(is_on) if *is_check && values == Values::SWITCH => {
                    self.set_option(name, &is_on.to_string())
                }
                _ => self.set_option(name, &value),
            })
        };
        variant.list().into_iter().filter_map(set).collect()
    }

    fn set_option(&self, name: &str, value: &str) -> String {
        format!("setoption name {name} value {value}")
    }

    fn position(&self, board: &Board, said: &Introduction) -> String {
        // Without an option for the size, the engine's own start is on the usual board.
        let is_resized =
            matches!(board.variant(), Variant::Phutball { size, .. } if size != Size::STANDARD);
        let knows_start = !is_resized || said.declares("size");
        let start = match board.unusual_start() {
            None if knows_start => "startpos".to_owned(),
            _ => format!("fen {:#}", board.start_position()),
        };
        match board.played() {
            [] => format!("position {start}"),
            moves => format!("position {start} moves {}", moves.join(" ")),
        }
    }

    fn go(&self, _: &Board, go: &Go) -> Vec<String> {
        vec![go_line(go)]
    }

    fn hear_search(
        &self,
        line: &str,
        board: &Board,
        info: &mut Info,
    ) -> Result<Option<Move>, EngineFault> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["info", ref words @ ..] => read_info(words, info),
            ["bestmove"] => return Err(EngineFault::BadReply(excerpt(line))),
            ["bestmove", text, ..] => return Ok(Some(board.parse_move(text)?)),
            _ => {}
        }
        Ok(None)
    }
}

fn go_line(go: &Go) -> String {
    let mut words = vec!["go".to_owned()];
    if let Some([first, second]) = go.clocks {
        let times = [
            ("p1time", first.remaining),
            ("p2time", second.remaining),
            ("p1inc", first.increment),
            ("p2inc", second.increment),
        ];
        words.extend(times.map(|(name, time)| format!("{name} {}", time.as_millis())));
    }
    words.extend(go.move_time.map(|time| format!("movetime {}", time.as_millis().max(1))));
    words.extend(go.depth.map(|depth| format!("depth {depth}")));
    words.extend(go.nodes.map(|nodes| format!("nodes {nodes}")));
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
