//! Compares another program's move generator with ours, by its answers to `go perft`.

use std::collections::HashMap;
use std::time::Duration;

use super::client::{Client, EngineFault};
use super::{OutsideEngine, Protocol, Watchdog};
use crate::engine::{Board, Move};
use crate::perft::{CountError, Counting, Options};
use crate::runtime::Control;
use crate::text::excerpt;

/// Why two move generators could not be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// The other program did not start, or gave no count.
    #[error("the other program: {0}")]
    Engine(String),
    /// Our own count failed, or was stopped.
    #[error(transparent)]
    Count(#[from] CountError),
}

/// Where two move generators part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The position, with the moves that lead to it.
    pub board: Board,
    /// The legal moves that the other program lacks there.
    pub missing: Vec<String>,
    /// The moves that it has and should not, each with the reason.
    pub extra: Vec<(String, String)>,
    /// The depth at which the counts from there differ. With no move missing or extra, the other
    /// program contradicts itself: its count is not the sum of those that it gives a ply further on.
    pub depth: u32,
    /// Our count, and the other program's.
    pub nodes: [u128; 2],
}

/// A UGI program whose move generator is on trial.
pub struct Comparison {
    client: Client,
    timeout: Duration,
    control: Control,
    /// What the program may not have taken in, each worded to follow its name.
    pub warnings: Vec<String>,
}

impl Comparison {
    /// Starts the program for the game of `board`. Each of its answers may take `timeout`.
    pub fn start(
        engine: &OutsideEngine,
        board: &Board,
        timeout: Duration,
        watchdog: Option<&Watchdog>,
        control: &Control,
    ) -> Result<Self, CompareError> {
        if engine.protocol != Protocol::Ugi {
            return Err(CompareError::Engine("Hub has no perft, so it must speak UGI".to_owned()));
        }
        let mut client =
            Client::spawn(engine, watchdog, None, control).map_err(CompareError::Engine)?;
        let greeted = client.shake_hands(engine, &board.variant(), timeout);
        let warnings =
            greeted.map_err(|fault| CompareError::Engine(client.process.explain(&fault)))?;
        Ok(Self { client, timeout, control: control.clone(), warnings })
    }

    /// A difference that is as few moves from `board` as any, if there is one within `depth`.
    pub fn first_difference(
        &mut self,
        board: &Board,
        depth: u32,
        options: Options,
    ) -> Result<Option<Difference>, CompareError> {
        let options = Options { divide: true, ..options };
        (1..=depth).find_map(|depth| self.descend(board, depth, options).transpose()).transpose()
    }

    fn descend(
        &mut self,
        board: &Board,
        depth: u32,
        options: Options,
    ) -> Result<Option<Difference>, CompareError> {
        let ours = board.perft(depth, options, &self.control)?;
        let (listed, total) = match self.client.perft(board, depth, self.timeout) {
            _ if self.control.is_stopped() => Err(CountError::Stopped)?,
            Err(EngineFault::BadReply(line)) => {
                Err(format!("it answered `go perft` with `{line}`"))
            }
            answer => answer.map_err(|fault| format!("after `go perft {depth}`: {fault}")),
        }
        .map_err(CompareError::Engine)?;
        // A move may be spelt in any way, and among distinct moves any path stands for its result.
        let mut next = board.clone();
        let mut identity = |text: &str| {
            let spelt = next.play(text).map(Move::to_string)?;
            let result = next.position().to_string();
            next.undo();
            Ok(if options.counting == Counting::Distinct { result } else { spelt })
        };
        let (mut theirs, mut extra) = (HashMap::new(), Vec::new());
        for (text, nodes) in listed {
            match identity(&text).map_err(|error: crate::game::NotationError| error.to_string()) {
                Ok(mv) if !theirs.contains_key(&mv) => _ = theirs.insert(mv, nodes),
                Ok(_) => extra.push((excerpt(&text), "it is listed twice".to_owned())),
                Err(cause) => extra.push((excerpt(&text), cause)),
            }
        }
        let (mut missing, mut astray) = (Vec::new(), None);
        for (text, nodes) in ours.divide {
            match identity(&text).ok().and_then(|mv| theirs.get(&mv)) {
                None => missing.push(text),
                Some(&other) if other != nodes => _ = astray.get_or_insert(text),
                Some(_) => {}
            }
        }
        let has_same_moves = missing.is_empty() && extra.is_empty();
        if let Some(text) = astray.as_ref().filter(|_| has_same_moves && depth > 1)
            && next.play(text).is_ok()
            && let Some(deeper) = self.descend(&next, depth - 1, options)?
        {
            return Ok(Some(deeper));
        }
        let (differs, nodes) = (!has_same_moves || astray.is_some(), [ours.nodes, total]);
        let difference = || Difference { board: board.clone(), missing, extra, depth, nodes };
        Ok((differs || ours.nodes != total).then(difference))
    }
}
