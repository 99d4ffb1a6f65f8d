//! Checkers, with what the search knows about it.

use super::Network;
use super::endgame::Tables;

/// The knowledge to search [`Checkers`](super::Checkers) with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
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
