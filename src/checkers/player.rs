//! Checkers, with what the search knows about it.

use super::endgame::Tables;
use super::{Checkers, Move, Network, Position};
use crate::game::{Game, Outcome, Side};

/// The rules of [`Checkers`], and the knowledge to search them with.
#[derive(Clone, Debug, Default)]
pub struct Player {
    pub(super) network: Network,
    /// Tables whose results end the search.
    pub(super) tables: Option<Tables>,
    /// Tables whose results only correct the evaluation.
    pub(super) guide: Option<Tables>,
}

impl Player {
    /// Evaluates with these weights.
    pub(crate) fn new(network: Network) -> Self {
        Self { network, tables: None, guide: None }
    }

    /// Searches no further than a position that `tables` cover.
    pub(crate) fn with_tables(self, tables: Option<Tables>) -> Self {
        Self { tables, ..self }
    }

    /// Searches on through the positions that `guide` covers, and never misjudges one. That tells
    /// a draw that is hard to hold from an easy one, and a quick win from a slow one.
    pub(crate) fn guided_by(self, guide: Option<Tables>) -> Self {
        Self { guide, ..self }
    }
}

impl Game for Player {
    type Position = Position;
    type Move = Move;

    const REVERSIBLE_PLY_LIMIT: Option<u32> = Checkers::REVERSIBLE_PLY_LIMIT;

    #[inline(always)]
    fn side_to_move(&self, position: &Position) -> Side {
        Checkers.side_to_move(position)
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        Checkers.moves(position)
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: &Move) -> Position {
        Checkers.play(position, mv)
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        // Scores that stop at the tables must not be taken for those that look beyond them.
        Checkers.key(position) ^ u64::from(self.tables.is_some())
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        Checkers.outcome(position)
    }

    #[inline(always)]
    fn is_irreversible(&self, position: &Position, mv: &Move) -> bool {
        Checkers.is_irreversible(position, mv)
    }
}
