//! The client's side of Hub.

use super::dialogue::{Dialogue, Exchange, Info, Introduction};
use super::process::{EngineFault, Process};
use crate::engine::{Board, Move, Variant};
use crate::protocol::hub::message::{Message, quoted};
use crate::protocol::hub::notation;
use crate::runtime::Limits;
use crate::text::excerpt;

pub(super) struct HubClient;

impl Dialogue for HubClient {
    fn greet(&self, engine: &mut Process, _: &Variant, said: &mut Introduction) -> Exchange {
        engine.send("hub")?;
        loop {
            let line = engine.receive()?;
            let message = Message::parse(&line);
            match (message.command, message.get("name")) {
                ("wait", _) if said.declares("variant") => {
                    return self.set_option(engine, "variant", "english");
                }
                ("wait", _) => return Ok(()),
                ("id", Some(called)) => {
                    let version = message.get("version").unwrap_or_default();
                    said.name = format!("{called} {version}").trim().to_owned();
                }
                ("param", Some(option)) => said.options.push(option.to_owned()),
                _ => {}
            }
        }
    }

    fn set_option(&self, engine: &mut Process, name: &str, value: &str) -> Exchange {
        engine.send(&format!("set-param name={} value={}", quoted(name), quoted(value)))
    }

    fn initialise(&self, engine: &mut Process) -> Exchange {
        engine.ask("init", "ready")
    }

    fn new_game(&self, engine: &mut Process) -> Exchange {
        engine.send("new-game")
    }

    fn set_position(&self, engine: &mut Process, board: &Board, _: &Introduction) -> Exchange {
        let start = board.start_position().clone().checkers();
        let start = start.as_ref().map(notation::write_position).unwrap_or_default();
        engine.send(&match board.played() {
            [] => format!("pos pos={start}"),
            moves => format!("pos pos={start} moves=\"{}\"", notation::write_line(moves)),
        })?;
        // pydraughts plays without `ping`, so an engine may not know it.
        engine.discard_pending();
        Ok(())
    }

    fn go(
        &self,
        engine: &mut Process,
        board: &Board,
        limits: [Limits; 2],
    ) -> Exchange<(Move, Info)> {
        engine.send(&level_line(limits[board.side_to_move() as usize]))?;
        engine.send("go think")?;
        let mut info = Info::default();
        loop {
            let line = engine.receive()?;
            let message = Message::parse(&line);
            match (message.command, message.get("move")) {
                ("info", _) => read_info(&message, &mut info),
                ("done", None | Some("")) => return Err(EngineFault::BadReply(excerpt(&line))),
                ("done", Some(text)) => return Ok((notation::read_move(board, text)?, info)),
                _ => {}
            }
        }
    }
}

fn level_line(limits: Limits) -> String {
    let mut words = vec!["level".to_owned()];
    if let Some(clock) = limits.clock {
        // A Hub engine adds the increment before it thinks.
        let increment = clock.increment.as_secs_f64();
        words.extend(clock.moves_to_go.map(|moves| format!("moves={moves}")));
        words.push(format!("time={:.3}", clock.remaining.as_secs_f64() - increment));
        words.extend((increment > 0.0).then(|| format!("inc={increment}")));
    }
    words.extend(limits.time.map(|time| format!("move-time={}", time.as_secs_f64())));
    words.extend(limits.depth.map(|depth| format!("depth={depth}")));
    words.extend(limits.nodes.map(|nodes| format!("nodes={nodes}")));
    words.join(" ")
}

fn read_info(message: &Message, info: &mut Info) {
    info.evaluation = message.get("score").and_then(notation::read_score).or(info.evaluation);
    info.depth = message.get("depth").and_then(|depth| depth.parse().ok()).or(info.depth);
    info.nodes = message.get("nodes").and_then(|nodes| nodes.parse().ok()).or(info.nodes);
}
