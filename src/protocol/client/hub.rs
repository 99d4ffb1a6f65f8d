//! The client's side of Hub.

use std::time::Duration;

use super::{Fault, Go, Introduction, Reply, Wire};
use crate::engine::{Board, GameKind, Variant};
use crate::game::Side;
use crate::protocol::hub::message::{Message, quoted};
use crate::protocol::hub::notation::{self, Numbering, ROTATE_MOVES};
use crate::protocol::{is_same_name, parse_switch};
use crate::runtime::Control;
use crate::search::Score;
use crate::text::excerpt;

pub(super) struct Dialogue {
    numbering: Numbering,
}

fn not_checkers() -> Fault {
    Fault::Start("Hub is for checkers only".to_owned())
}

impl Dialogue {
    /// Shakes hands, and sets the options.
    pub fn open(
        wire: &mut dyn Wire,
        options: &[(String, String)],
        variant: &Variant,
    ) -> Result<(Self, Introduction), Fault> {
        if variant.kind() != GameKind::Checkers {
            return Err(not_checkers());
        }
        let mut said = Introduction::default();
        wire.send("hub")?;
        loop {
            let line = wire.receive()?;
            let message = Message::parse(&line);
            match (message.command, message.get("name")) {
                ("wait", _) => break,
                ("id", Some(called)) => {
                    let version = message.get("version").unwrap_or_default();
                    said.name = format!("{called} {version}").trim().to_owned();
                }
                ("param", Some(option)) => said.options.push(option.to_owned()),
                _ => {}
            }
        }
        let declares = |name| said.options.iter().any(|option| option == name);
        if declares("variant") {
            wire.send("set-param name=variant value=english")?;
        }
        let mut numbering = Numbering::English;
        for (option, value) in options {
            if is_same_name(option, ROTATE_MOVES) {
                let refuse = |cause| Fault::Start(format!("{ROTATE_MOVES}: {cause}"));
                numbering = Numbering::new(parse_switch(value).map_err(refuse)?);
                if !declares(ROTATE_MOVES) {
                    continue;
                }
            }
            wire.send(&format!("set-param name={} value={}", quoted(option), quoted(value)))?;
        }
        wire.send("init")?;
        while Message::parse(&wire.receive()?).command != "ready" {}
        // This option is for our end, whether or not the engine has it too.
        said.options.push(ROTATE_MOVES.to_owned());
        Ok((Self { numbering }, said))
    }

    /// No `ping` follows: pydraughts plays without it, so an engine may not know it.
    pub fn new_game(&self, wire: &mut dyn Wire) -> Result<(), Fault> {
        wire.send("new-game")
    }

    pub fn best_move(
        &self,
        wire: &mut dyn Wire,
        board: &Board,
        go: &Go,
        deadline: Duration,
        control: &Control,
    ) -> Result<Reply, Fault> {
        let start = board.start_position().clone().checkers().ok_or_else(not_checkers)?;
        let now = board.position().checkers().ok_or_else(not_checkers)?;
        let moves = match &self.numbering.write_line(start, board.played())[..] {
            [] => String::new(),
            moves => format!(" moves=\"{}\"", moves.join(" ")),
        };
        wire.discard_pending();
        wire.allow(deadline, control);
        wire.send(&format!("pos pos={}{moves}", notation::write_position(&start)))?;
        wire.send(&level_line(go, board.side_to_move()))?;
        wire.send("go think")?;
        let mut reply = Reply::default();
        loop {
            let line = wire.receive()?;
            let message = Message::parse(&line);
            match (message.command, message.get("move")) {
                ("info", _) => read_info(&message, &mut reply),
                ("done", None | Some("")) => return Err(Fault::BadReply(excerpt(&line))),
                ("done", Some(text)) => {
                    let mv = self.numbering.read_move(&now, text);
                    return Ok(Reply { mv, elapsed: wire.elapsed(), ..reply });
                }
                _ => {}
            }
        }
    }
}

fn level_line(go: &Go, mover: Side) -> String {
    let mut words = vec!["level".to_owned()];
    if let Some(clock) = go.clocks.map(|clocks| clocks[mover as usize]) {
        // A Hub engine adds the increment before it thinks.
        let increment = clock.increment.as_secs_f64();
        words.extend(clock.moves_to_go.map(|moves| format!("moves={moves}")));
        words.push(format!("time={:.3}", clock.remaining.as_secs_f64() - increment));
        words.extend((increment > 0.0).then(|| format!("inc={increment}")));
    }
    words.extend(go.move_time.map(|time| format!("move-time={}", time.as_secs_f64())));
    words.extend(go.depth.map(|depth| format!("depth={depth}")));
    words.extend(go.nodes.map(|nodes| format!("nodes={nodes}")));
    words.join(" ")
}

fn read_info(message: &Message, reply: &mut Reply) {
    let score = message.get("score").and_then(notation::read_score);
    reply.score = score.map(Score::value).or(reply.score);
    reply.depth = message.get("depth").and_then(|depth| depth.parse().ok()).or(reply.depth);
    reply.nodes = message.get("nodes").and_then(|nodes| nodes.parse().ok()).or(reply.nodes);
}
