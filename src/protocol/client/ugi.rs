//! The client's side of UGI.

use std::time::Duration;

use super::{Fault, Go, Introduction, Reply, Wire};
use crate::engine::{Board, Variant};
use crate::phutball::Size;
use crate::protocol::is_same_name;
use crate::runtime::Control;
use crate::search::Score;
use crate::text::excerpt;

/// The least time given for taking in a position, which is not charged to the clock.
const READY_TIME: Duration = Duration::from_secs(2);

pub(super) struct Dialogue {
    /// What `startpos` means to the engine, if we can be sure.
    start: Option<String>,
}

impl Dialogue {
    /// Shakes hands, and sets the options.
    pub fn open(
        wire: &mut dyn Wire,
        options: &[(String, String)],
        variant: &Variant,
    ) -> Result<(Self, Introduction), Fault> {
        let (mut said, mut settings) = (Introduction::default(), Vec::new());
        let mut knows_start =
            !matches!(variant, Variant::Phutball { size, .. } if *size != Size::STANDARD);
        wire.send("ugi")?;
        loop {
            match wire.receive()?.split_whitespace().collect::<Vec<_>>()[..] {
                ["ugiok", ..] => break,
                ["id", "name", ref words @ ..] => said.name = words.join(" "),
                ["option", "name", ref words @ ..] => {
                    let mut parts = words.split(|&word| word == "type");
                    let option = parts.next().unwrap_or_default().join(" ");
                    let is_check = matches!(parts.next(), Some(["check", ..]));
                    knows_start |= is_same_name(&option, "size");
                    said.options.push(option.clone());
                    settings.extend(rule_value(variant, &option, is_check).map(|v| (option, v)));
                }
                _ => {}
            }
        }
        for (option, value) in settings.iter().chain(options) {
            wire.send(&format!("setoption name {option} value {value}"))?;
        }
        synchronise(wire)?;
        let start = Board::start(variant).ok().filter(|_| knows_start);
        Ok((Self { start: start.map(|board| format!("{:#}", board.start_position())) }, said))
    }

    pub fn new_game(&self, wire: &mut dyn Wire) -> Result<(), Fault> {
        wire.send("uginewgame")?;
        synchronise(wire)
    }

    pub fn best_move(
        &self,
        wire: &mut dyn Wire,
        board: &Board,
        go: &Go,
        deadline: Duration,
        control: &Control,
    ) -> Result<Reply, Fault> {
        wire.allow(deadline.max(READY_TIME), control);
        wire.send(&self.position_line(board))?;
        synchronise(wire)?;
        wire.allow(deadline, control);
        wire.send(&go_line(go))?;
        let mut reply = Reply::default();
        loop {
            let line = wire.receive()?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["info", ref words @ ..] => read_info(words, &mut reply),
                ["bestmove"] => return Err(Fault::BadReply(excerpt(&line))),
                ["bestmove", mv, ..] => {
                    return Ok(Reply { mv: mv.to_owned(), elapsed: wire.elapsed(), ..reply });
                }
                _ => {}
            }
        }
    }

    fn position_line(&self, board: &Board) -> String {
        let start = match format!("{:#}", board.start_position()) {
            start if Some(&start) == self.start.as_ref() => "startpos".to_owned(),
            start => format!("fen {start}"),
        };
        match board.played() {
            [] => format!("position {start}"),
            moves => format!("position {start} moves {}", moves.join(" ")),
        }
    }
}

/// What a declared option must be set to, if it is one of the game's rules.
fn rule_value(variant: &Variant, option: &str, is_check: bool) -> Option<String> {
    let Variant::Phutball { size, options } = variant else { return None };
    let corner_exit = match options.corner_exit {
        allowed if is_check => allowed.to_string(),
        true => "yes".to_owned(),
        false => "no".to_owned(),
    };
    [("size", size.to_string()), ("goal", options.goal.to_string()), ("corner-exit", corner_exit)]
        .into_iter()
        .find_map(|(name, value)| is_same_name(name, option).then_some(value))
}

/// Waits until the engine has caught up, and drops whatever it said before.
fn synchronise(wire: &mut dyn Wire) -> Result<(), Fault> {
    wire.send("isready")?;
    while wire.receive()? != "readyok" {}
    Ok(())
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

fn read_info(words: &[&str], reply: &mut Reply) {
    let words = words.split(|&word| word == "string").next().unwrap_or_default();
    let after = |name| words.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
    let number = |name| after(name)?.parse::<i32>().ok();
    reply.nodes = after("nodes").and_then(|nodes| nodes.parse().ok()).or(reply.nodes);
    if number("multipv").is_some_and(|rank| rank > 1) {
        return;
    }
    reply.depth = after("depth").and_then(|depth| depth.parse().ok()).or(reply.depth);
    let mate = number("mate").map(|moves| {
        let plies = (moves.unsigned_abs() as usize).saturating_mul(2);
        if moves > 0 { Score::win(plies - 1) } else { Score::loss(plies) }
    });
    let estimate = number("cp").or(number("score")).map(Score::estimate);
    reply.score = mate.or(estimate).map(Score::value).or(reply.score);
}
