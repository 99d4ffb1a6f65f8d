//! A proof as a person reads it: as games in which the winner follows the strategy.

use std::io::Read;

use super::verifier::{Check, Checked, Verified, VerifyError};
use crate::game::{Game, Notation, NotationError};
use crate::runtime::{Budget, Control, Limits};

/// The loser of a main line chooses among this many moves at most.
const MOST_DEFENCES: usize = 100_000;

/// A proof that has been verified, and is kept in memory to be played through.
pub struct Strategy(Checked);

/// A move of a [`Strategy::line`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProofStep {
    /// The move.
    pub text: String,
    /// Whether the winner makes it.
    pub is_reply: bool,
    /// The strategy wins within this many plies after it.
    pub plies_left: u32,
}

/// Why a line could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DefenceError {
    /// A defence is not legal.
    #[error("defence {number}: {cause}")]
    #[non_exhaustive]
    Defence {
        /// Counted from 1.
        number: usize,
        /// What is wrong with it.
        cause: NotationError,
    },
    /// The game ends after this many defences, and more were given.
    #[error("the game is over before defence {}", .0 + 1)]
    Over(usize),
    /// The strategy failed.
    #[error(transparent)]
    Proof(#[from] VerifyError),
}

impl Strategy {
    /// Checks the proof that `input` holds, as [`verify_within`](super::verify_within) does.
    pub fn read(
        mut input: impl Read,
        check: Check,
        memory: u64,
        control: &Control,
    ) -> Result<Self, VerifyError> {
        let budget = Budget::new(control, Limits::default()).with_memory(memory);
        Checked::read(&mut input, check, true, budget).map(Self)
    }

    /// What the proof shows.
    pub fn verified(&self) -> &Verified {
        &self.0.verified
    }

    /// A whole game from the proof's position. The loser plays `defences`, and then the moves that
    /// the strategy may take longest to beat. With none, that is the main line.
    pub fn line(&self, defences: &[impl AsRef<str>]) -> Result<Vec<ProofStep>, DefenceError> {
        let replay = &self.0.replay;
        let (game, mut steps, mut tried) = (&replay.game, Vec::new(), 0);
        let mut reached = Some(replay.root);
        while let Some(here @ (position, _)) = reached {
            let is_reply = game.side_to_move(&position) == self.verified().winner;
            let mv = if is_reply {
                replay.reply(&here)?
            } else if let Some(text) = defences.get(tried) {
                tried += 1;
                let mv = game.parse_move(&position, text.as_ref());
                mv.map_err(|cause| DefenceError::Defence { number: tried, cause })?
            } else {
                let lasts = |mv: &_| replay.follow(&here, mv).ok().map(|it| replay.plies(it));
                let moves = game.moves(&position).take(MOST_DEFENCES);
                // Among equals, one near the ball is the likeliest to look like a defence.
                let nearness = |mv: &_| {
                    let (at, ball) =
                        (game.start_and_landings(&position, mv).0, game.point(position.ball));
                    -(at.row - ball.row).pow(2) - (at.column - ball.column).pow(2)
                };
                let longest = moves.max_by_key(|mv| (lasts(mv), nearness(mv)));
                longest.ok_or_else(|| replay.refuted(&position))?
            };
            reached = replay.follow(&here, &mv)?;
            let text = game.write_move(&position, &mv);
            steps.push(ProofStep { text, is_reply, plies_left: replay.plies(reached) });
        }
        if tried < defences.len() { Err(DefenceError::Over(tried)) } else { Ok(steps) }
    }
}
