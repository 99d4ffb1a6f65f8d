//! One game of Phutball or checkers, played an action at a time.

use super::episode::Episode;
use super::{Error, Shape};
use crate::checkers::Checkers;
use crate::engine::{Board, Move, Position, Variant};
use crate::game::{ActionSet, Game, Outcome, Side, Stepwise};
use crate::phutball::Phutball;

/// Phutball can go on for ever without repeating.
const PHUTBALL_MAX_PLIES: usize = 1000;

/// A game in which an action is a placement, a step, one hop or the end of a jump. A jump that
/// cannot go on ends by itself.
#[derive(Clone)]
pub struct Environment(Kind);

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a batch of checkers is quicker in one block")]
enum Kind {
    Checkers(Episode<Checkers>),
    Phutball(Box<Episode<Phutball<11>>>),
}

macro_rules! for_either_game {
    ($kind:expr, $episode:ident => $body:expr) => {
        match $kind {
            Kind::Checkers($episode) => $body,
            Kind::Phutball($episode) => $body,
        }
    };
}

impl Environment {
    /// A game from the position of `start`, which is cut short after `max_plies` whole moves: by
    /// default 1,000 in Phutball, and never in checkers.
    pub fn new(start: &Board, max_plies: Option<usize>) -> Result<Self, Error> {
        let board = start.without_history();
        let environment = Self(match (start.variant(), start.position()) {
            (Variant::Phutball { size, options }, Position::Phutball(setup)) => {
                let game = Phutball::new(size, options)?;
                let (at, cap) = (game.position(&setup)?, max_plies.unwrap_or(PHUTBALL_MAX_PLIES));
                Kind::Phutball(Episode::new(game, board, at, cap).into())
            }
            (_, Position::Checkers(at)) => {
                Kind::Checkers(Episode::new(Checkers, board, at, max_plies.unwrap_or(usize::MAX)))
            }
            _ => return Err(Error::Pegs),
        });
        if environment.is_over() { Err(Error::OverAtStart) } else { Ok(environment) }
    }

    /// The sizes of observations and of the action space.
    pub fn shape(&self) -> Shape {
        for_either_game!(&self.0, it => it.game.shape())
    }

    /// Goes back to the start.
    pub fn restart(&mut self) {
        for_either_game!(&mut self.0, it => it.restart())
    }

    /// Who acts next. That stays the same all through a jump.
    pub fn side_to_move(&self) -> Side {
        for_either_game!(&self.0, it => it.game.side_to_move(it.history.position()))
    }

    /// The result under the rules, repetition and the 80-ply rule included.
    pub fn outcome(&self) -> Option<Outcome> {
        for_either_game!(&self.0, it => it.outcome)
    }

    /// Whether the game has an outcome or has been cut short.
    pub fn is_over(&self) -> bool {
        self.legal().is_none()
    }

    /// 1 if `side` has won, -1 if it has lost, and otherwise 0.
    pub fn reward(&self, side: Side) -> i8 {
        let Some(Outcome::Win(winner)) = self.outcome() else { return 0 };
        if winner == side { 1 } else { -1 }
    }

    /// None once the game is over.
    pub fn legal_actions(&self) -> impl Iterator<Item = usize> + '_ {
        self.legal().into_iter().flat_map(ActionSet::iter)
    }

    pub(super) fn legal(&self) -> Option<&ActionSet> {
        for_either_game!(&self.0, it => it.legal.as_ref())
    }

    /// Takes an action. A refusal changes nothing.
    pub fn act(&mut self, action: usize) -> Result<(), Error> {
        if !self.legal().is_some_and(|legal| legal.contains(action)) {
            return Err(Error::IllegalAction { action: action as i64, game: None });
        }
        self.act_unchecked(action);
        Ok(())
    }

    pub(super) fn prefetch(&self) {
        for_either_game!(&self.0, it => it.prefetch())
    }

    pub(super) fn act_unchecked(&mut self, action: usize) {
        for_either_game!(&mut self.0, it => it.act(action))
    }

    /// Adds the [planes](Shape::values) that `viewer` sees to the end of `planes`.
    pub fn observe(&self, viewer: Side, planes: &mut Vec<i8>) {
        let start = planes.len();
        planes.resize(start + self.shape().values(), 0);
        for_either_game!(&self.0, it => it.observe(viewer, &mut planes[start..]))
    }

    /// Adds to the end of `mask`, for each action, whether it is legal.
    pub fn mask(&self, mask: &mut Vec<bool>) {
        let start = mask.len();
        mask.resize(start + self.shape().actions, false);
        self.legal().inspect(|legal| legal.spread(&mut mask[start..]));
    }

    /// The game through its last whole move.
    pub fn board(&mut self) -> &Board {
        for_either_game!(&mut self.0, it => it.board())
    }

    /// The hops of a jump that is under way.
    pub fn move_so_far(&self) -> Option<Move> {
        for_either_game!(&self.0, it => it.move_so_far())
    }

    /// The actions that remain to make a move of the [board](Environment::board), if any do.
    pub fn actions_for(&self, mv: &Move) -> Option<Vec<usize>> {
        for_either_game!(&self.0, it => it.actions_for(mv))
    }
}
