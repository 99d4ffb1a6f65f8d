//! The client's side of Hub.

use std::ops::ControlFlow;

use super::dialogue::{Commands, Dialogue, EngineFault, Go, Info, Introduction};
use crate::engine::{Board, Move, Variant};
use crate::game::Side;
use crate::protocol::hub::message::{Message, quoted};
use crate::protocol::hub::notation;
use crate::text::excerpt;

pub(super) struct Hub;

impl Dialogue for Hub {
    fn commands(&self) -> Commands {
        // pydraughts plays without `ping`, so an engine may not know it.
        Commands {
            greeting: "hub",
            initialise: ("init", "ready"),
            new_game: "new-game",
            ping: None,
        }
    }

    fn hear_introduction(&self, line: &str, said: &mut Introduction) -> ControlFlow<()> {
        let message = Message::parse(line);
        match (message.command, message.get("name")) {
            ("wait", _) => return ControlFlow::Break(()),
            ("id", Some(called)) => {
                let version = message.get("version").unwrap_or_default();
                said.name = format!("{called} {version}").trim().to_owned();
            }
            ("param", Some(option)) => said.options.push((option.to_owned(), false)),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn set_rules(&self, _: &Variant, said: &Introduction) -> Vec<String> {
        Vec::from_iter(said.declares("variant").then(|| self.set_option("variant", "english")))
    }

    fn set_option(&self, name: &str, value: &str) -> String {
        format!("set-param name={} value={}", quoted(name), quoted(value))
    }

    fn position(&self, board: &Board, _: &Introduction) -> String {
        let start = board.start_position().clone().checkers();
        let start = start.as_ref().map(notation::write_position).unwrap_or_default();
        match board.played() {
            [] => format!("pos pos={start}"),
            moves => format!("pos pos={start} moves=\"{}\"", notation::write_line(moves)),
        }
    }

    fn go(&self, board: &Board, go: &Go) -> Vec<String> {
        vec![level_line(go, board.side_to_move()), "go think".to_owned()]
    }

    fn hear_search(
        &self,
        line: &str,
        board: &Board,
        info: &mut Info,
    ) -> Result<Option<Move>, EngineFault> {
        let message = Message::parse(line);
        match (message.command, message.get("move")) {
            ("info", _) => read_info(&message, info),
            ("done", None | Some("")) => return Err(EngineFault::BadReply(excerpt(line))),
            ("done", Some(text)) => return Ok(Some(notation::read_move(board, text)?)),
            _ => {}
        }
        Ok(None)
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

fn read_info(message: &Message, info: &mut Info) {
    info.evaluation = message.get("score").and_then(notation::read_score).or(info.evaluation);
    info.depth = message.get("depth").and_then(|depth| depth.parse().ok()).or(info.depth);
    info.nodes = message.get("nodes").and_then(|nodes| nodes.parse().ok()).or(info.nodes);
}
