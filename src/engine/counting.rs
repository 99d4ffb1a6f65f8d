//! Lists and counts the moves of a [`Board`].

use std::ops::ControlFlow;

use super::Board;
use super::state::{Live, State, for_any_game};
use crate::game::Notation;
use crate::perft::{self, Count, CountContext, CountError, Countable, Counting};
use crate::phutball::JumpCounts;
use crate::runtime::Control;

impl Board {
    /// Gives the text of each legal move to `visit` until that breaks. They are never all held at once, since
    /// a Phutball position can have billions; telling distinct ones apart may take `memory_mb`.
    pub fn for_each_move(
        &self,
        counting: Counting,
        memory_mb: usize,
        control: &Control,
        visit: &mut dyn FnMut(String) -> ControlFlow<()>,
    ) -> Result<(), CountError> {
        if self.outcome().is_some() {
            return Ok(());
        }
        let context = CountContext::new(counting, memory_mb, control);
        let listed = for_any_game!(&self.state, Live { game, history } => {
            game.for_each_move(history.position(), &context, |mv| {
                visit(game.write_move(history.position(), &mv)).continue_value().ok_or(CountError::Stopped)
            })
        });
        match listed {
            Err(CountError::Stopped) if !control.is_stopped() => Ok(()),
            listed => listed,
        }
    }

    /// Counts the lines of `depth` moves: see [`perft::count`]. The first moves are in the order
    /// of their text.
    pub fn perft(
        &self,
        depth: u32,
        options: perft::Options,
        control: &Control,
    ) -> Result<Count<String>, CountError> {
        for_any_game!(&self.state, Live { game, history } => {
            let root = history.position();
            let Count { nodes, divide, complete } = perft::count(&**game, root, depth, options, control)?;
            let divide = divide.into_iter().map(|(mv, share)| (game.write_move(root, &mv), share));
            let mut divide = Vec::from_iter(divide);
            divide.sort();
            Ok(Count { nodes, divide, complete })
        })
    }

    /// Counts the jumps of a Phutball position. The other games give `None`.
    pub fn count_jumps(
        &self,
        memory_mb: usize,
        control: &Control,
    ) -> Option<Result<JumpCounts, CountError>> {
        Some(match &self.state {
            State::Phutball(Live { game, history }) => {
                game.count_jumps(history.position(), memory_mb, control)
            }
            State::LargePhutball(Live { game, history }) => {
                game.count_jumps(history.position(), memory_mb, control)
            }
            State::Checkers(_) | State::Pegs(..) => return None,
        })
    }
}
