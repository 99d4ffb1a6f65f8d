//! A game in progress, for callers who only know at run time which game it is.

use std::fmt;
use std::ops::ControlFlow;

use super::Variant;
use super::state::{Live, State, for_any_game};
use crate::game::{Control, Game, Notation, NotationError, Outcome, Side};
use crate::perft::{self, Count, CountError, Countable, Counting, Tally};
use crate::phutball::JumpCounts;

/// A position of any game, with the moves that led to it.
#[derive(Clone)]
pub struct Board {
    pub(super) state: State,
    start: String,
    played: Vec<String>,
}

impl Board {
    /// The game's usual start.
    pub fn start(variant: &Variant) -> Result<Self, NotationError> {
        State::new(variant, None).map(Self::at)
    }

    /// A game that starts at `position`.
    pub fn new(variant: &Variant, position: &str) -> Result<Self, NotationError> {
        State::new(variant, Some(position)).map(Self::at)
    }

    fn at(state: State) -> Self {
        let mut board = Self { state, start: String::new(), played: Vec::new() };
        board.start = board.position();
        board
    }

    /// The game and its rules.
    pub fn variant(&self) -> Variant {
        self.state.variant()
    }

    /// The position now.
    pub fn position(&self) -> String {
        for_any_game!(&self.state, live => live.game.write_position(live.history.position()))
    }

    /// The position before any move.
    pub fn start_position(&self) -> &str {
        &self.start
    }

    /// The moves so far, each written in full.
    pub fn played(&self) -> &[String] {
        &self.played
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        for_any_game!(&self.state, live => live.game.side_to_move(live.history.position()))
    }

    /// What this game calls a side, in lower case.
    pub fn side_name(&self, side: Side) -> &'static str {
        for_any_game!(&self.state, live => live.game.side_name(side))
    }

    /// The result, if the game is over. Repetition and the 80-ply rule count.
    pub fn outcome(&self) -> Option<Outcome> {
        for_any_game!(&self.state, live => live.history.outcome(&live.game))
    }

    /// Whether the position has now occurred three times.
    pub fn is_threefold_repetition(&self) -> bool {
        for_any_game!(&self.state, live => live.history.is_threefold_repetition())
    }

    /// Plays a move and returns it written in full. As in old records, play may go on past a draw.
    pub fn play(&mut self, text: &str) -> Result<&str, NotationError> {
        let written = for_any_game!(&mut self.state, Live { game, history } => {
            let mv = game.parse_move(history.position(), text.trim())?;
            let written = game.write_move(history.position(), &mv);
            history.play(game, &mv);
            written
        });
        Ok(self.played.push_mut(written))
    }

    /// The legal moves, each written in full, or none if the game is over. They are found only as
    /// they are asked for, since a Phutball position can have billions.
    pub fn moves(&self) -> impl Iterator<Item = String> + '_ {
        let moves: Box<dyn Iterator<Item = String>> = for_any_game!(&self.state, Live { game, history } => {
            let position = history.position();
            Box::new(game.moves(position).map(move |mv| game.write_move(position, &mv)))
        });
        self.outcome().is_none().then_some(moves).into_iter().flatten()
    }

    /// Gives each legal move to `visit` until that breaks. They are never all held at once, since
    /// a Phutball position can have billions; telling distinct ones apart may take `memory_mb`.
    pub(crate) fn for_each_move(
        &self,
        counting: Counting,
        memory_mb: usize,
        control: &Control,
        visit: &mut dyn FnMut(String) -> ControlFlow<()>,
    ) -> Result<(), CountError> {
        if self.outcome().is_some() {
            return Ok(());
        }
        let tally = Tally::new(counting, memory_mb, control);
        let listed = for_any_game!(&self.state, Live { game, history } => {
            game.for_each_move(history.position(), &tally, |mv| {
                visit(game.write_move(history.position(), &mv)).continue_value().ok_or(CountError::Stopped)
            })
        });
        match listed {
            Err(CountError::Stopped) if !control.is_stopped() => Ok(()),
            listed => listed,
        }
    }

    /// Counts the lines of `depth` moves: see [`perft::count`].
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
            Ok(Count { nodes, divide: divide.collect(), complete })
        })
    }

    /// Counts the jumps of a Phutball position. The other games give `None`.
    pub(crate) fn count_jumps(
        &self,
        memory_mb: usize,
        control: &Control,
    ) -> Option<Result<JumpCounts, CountError>> {
        Some(match &self.state {
            State::SmallPhutball(Live { game, history }) => {
                game.count_jumps(history.position(), memory_mb, control)
            }
            State::Phutball(Live { game, history }) => {
                game.count_jumps(history.position(), memory_mb, control)
            }
            State::LargePhutball(Live { game, history }) => {
                game.count_jumps(history.position(), memory_mb, control)
            }
            State::Checkers(_) | State::Pegs(..) => return None,
        })
    }

    /// The position drawn in plain text.
    pub fn diagram(&self) -> String {
        for_any_game!(&self.state, live => live.game.diagram(live.history.position()))
    }

    /// The position drawn as an SVG document.
    pub fn svg(&self) -> String {
        for_any_game!(&self.state, live => live.game.svg(live.history.position()))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("start", &self.start).field("played", &self.played).finish()
    }
}
