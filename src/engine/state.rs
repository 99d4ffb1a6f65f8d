//! A game in progress, in the types of whichever game it is.

use std::sync::Arc;

use super::playable::Playable;
use super::{Move, PegGame, Position, Variant};
use crate::checkers::Checkers;
use crate::game::{Game, History, NotationError};
use crate::pegs::{self, Pegs};
use crate::phutball::{Options, Phutball, Setup};

#[derive(Clone)]
pub(super) struct Live<G: Game> {
    pub(super) game: Arc<G>,
    pub(super) history: History<G>,
}

impl<G: Playable> Live<G> {
    fn new(game: G, position: G::Position) -> Self {
        Self { game: Arc::new(game), history: History::new(position) }
    }

    pub(super) fn play(&mut self, mv: &G::Move) -> Move {
        let typed = self.game.typed_move(self.history.position(), mv);
        self.history.play(&self.game, mv);
        typed
    }
}

/// Phutball comes in two widths, so that the usual boards do not pay for the largest.
#[derive(Clone)]
pub(super) enum State {
    Phutball(Live<Phutball>),
    LargePhutball(Live<Phutball<11>>),
    Checkers(Live<Checkers>),
    Pegs(Live<Pegs>, PegGame),
}

/// Compiles one expression for the [`Live`] game of each [`State`].
macro_rules! for_any_game {
    ($state:expr, $live:pat => $body:expr) => {
        match $state {
            State::Phutball($live) => $body,
            State::LargePhutball($live) => $body,
            State::Checkers($live) => $body,
            State::Pegs($live, _) => $body,
        }
    };
}
pub(super) use for_any_game;

impl State {
    pub(super) fn new(variant: &Variant, position: Position) -> Result<Self, NotationError> {
        let refuse = |cause: String| Err(NotationError::position("the game", cause));
        Ok(match (variant, position) {
            (Variant::Phutball { options, .. }, Position::Phutball(setup)) => {
                if <Phutball>::holds(setup.size()) {
                    Self::Phutball(pack(&setup, *options)?)
                } else {
                    Self::LargePhutball(pack(&setup, *options)?)
                }
            }
            (Variant::Checkers, Position::Checkers(position)) => {
                Self::Checkers(Live::new(Checkers, position))
            }
            (Variant::Pegs(game), Position::Pegs(position)) => {
                if !game.rules().owns(&position) {
                    return refuse(pegs::Error::ForeignPosition.to_string());
                }
                Self::Pegs(Live::new(game.rules().clone(), position), game.clone())
            }
            (_, other) => return refuse(format!("it is {}, not {}", other.kind(), variant.kind())),
        })
    }

    pub(super) fn variant(&self) -> Variant {
        let phutball = |size, options| Variant::Phutball { size, options };
        match self {
            Self::Phutball(live) => phutball(live.game.size, live.game.options),
            Self::LargePhutball(live) => phutball(live.game.size, live.game.options),
            Self::Checkers(_) => Variant::Checkers,
            Self::Pegs(_, game) => Variant::Pegs(game.clone()),
        }
    }
}

fn pack<const WORDS: usize>(
    setup: &Setup,
    options: Options,
) -> Result<Live<Phutball<WORDS>>, NotationError> {
    let game = Phutball::new(setup.size(), options)?;
    let position = game.position(setup)?;
    Ok(Live::new(game, position))
}
