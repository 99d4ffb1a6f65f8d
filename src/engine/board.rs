//! A game in progress, for callers who only know at run time which game it is.

use std::collections::HashSet;
use std::fmt;

use super::moves::Action;
use super::playable::Playable;
use super::state::{Live, State, for_any_game};
use super::{Move, Position, Variant};
use crate::checkers;
use crate::game::{Game, History, Notation, NotationError, Outcome, Point, Side};
use crate::phutball::{Phutball, Setup};
use crate::svg::Style;

/// A position of any game, with the moves that led to it. It displays as a diagram.
#[derive(Clone)]
pub struct Board {
    pub(super) state: State,
    start: Position,
    played: Vec<Move>,
}

impl Board {
    /// The game's usual start.
    pub fn start(variant: &Variant) -> Result<Self, NotationError> {
        let start = match variant {
            // The size is checked first, since a huge empty board is costly to make.
            Variant::Phutball { size, options } => {
                Position::Phutball(Setup::start(Phutball::<11>::new(*size, *options)?.size))
            }
            Variant::Checkers => Position::Checkers(checkers::Position::START),
            Variant::Pegs(game) => Position::Pegs(game.rules().start()),
        };
        Self::at(variant, start)
    }

    /// A game that starts at the position that `text` gives.
    pub fn new(variant: &Variant, text: &str) -> Result<Self, NotationError> {
        let start = match variant {
            Variant::Phutball { .. } => Position::Phutball(text.parse()?),
            Variant::Checkers => Position::Checkers(text.parse()?),
            Variant::Pegs(game) => Position::Pegs(game.rules().parse_position(text)?),
        };
        Self::at(variant, start)
    }

    /// A game that starts at a position, which must be one of `variant`.
    pub fn at(variant: &Variant, start: Position) -> Result<Self, NotationError> {
        Ok(Self { state: State::new(variant, start.clone())?, start, played: Vec::new() })
    }

    /// A game that starts here, so that no earlier position counts for a draw.
    pub fn without_history(&self) -> Self {
        let mut state = self.state.clone();
        for_any_game!(&mut state, live => live.history = History::new(Clone::clone(live.history.position())));
        Self { state, start: self.position(), played: Vec::new() }
    }

    /// A game that starts here with the other side to move, as if the mover had passed.
    pub fn passed(&self) -> Result<Self, NotationError> {
        Self::at(&self.variant(), self.position().passed())
    }

    /// The game and its rules.
    pub fn variant(&self) -> Variant {
        self.state.variant()
    }

    /// The position now.
    pub fn position(&self) -> Position {
        for_any_game!(&self.state, live => live.game.typed_position(live.history.position()))
    }

    /// The position after so many plies, if the game has got that far.
    pub fn position_at(&self, ply: usize) -> Option<Position> {
        for_any_game!(&self.state, live => {
            live.history.position_at(ply).map(|at| live.game.typed_position(at))
        })
    }

    /// The position before any move.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// That position, unless it is the game's usual start.
    pub fn unusual_start(&self) -> Option<&Position> {
        let is_usual = Self::start(&self.variant()).is_ok_and(|usual| usual.start == self.start);
        (!is_usual).then_some(&self.start)
    }

    /// The moves so far.
    pub fn played(&self) -> &[Move] {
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

    /// The same, with a capital.
    pub fn side_title(&self, side: Side) -> String {
        let name = self.side_name(side);
        name[..1].to_uppercase() + &name[1..]
    }

    /// The result, if the game is over. Repetition and the 80-ply rule count.
    pub fn outcome(&self) -> Option<Outcome> {
        for_any_game!(&self.state, live => live.history.outcome(&live.game))
    }

    /// Whether the position has now occurred three times.
    pub fn is_threefold_repetition(&self) -> bool {
        for_any_game!(&self.state, Live { game, history } => {
            history.is_seen_twice(game, history.position())
        })
    }

    /// Plays the move that `text` names. As in old records, play may go on past a draw.
    pub fn play(&mut self, text: &str) -> Result<&Move, NotationError> {
        let played = for_any_game!(&mut self.state, live => {
            live.play(&live.game.parse_move(live.history.position(), text.trim())?)
        });
        Ok(self.played.push_mut(played))
    }

    /// The move that `text` names, which is not played.
    pub fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        for_any_game!(&self.state, Live { game, history } => {
            let mv = game.parse_move(history.position(), text.trim())?;
            Ok(game.typed_move(history.position(), &mv))
        })
    }

    /// Plays a move, which must be legal here.
    pub fn push(&mut self, mv: &Move) -> Result<(), NotationError> {
        let played = for_any_game!(&mut self.state, live => {
            live.game.legal(live.history.position(), &mv.action).map(|mv| live.play(&mv))
        });
        let refusal = || NotationError::illegal(mv.as_str(), "it is a move of another position");
        self.played.push(played.ok_or_else(refusal)?);
        Ok(())
    }

    /// The first of these moves that leads to each position. All must be legal here.
    pub(super) fn distinct(&self, moves: &[Move]) -> Result<Vec<Move>, NotationError> {
        let (mut board, mut reached, mut kept) = (self.clone(), HashSet::new(), Vec::new());
        for mv in moves {
            board.push(mv)?;
            let is_new = reached.insert(board.position().to_string());
            kept.extend(board.undo().filter(|_| is_new));
        }
        Ok(kept)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        for_any_game!(&mut self.state, Live { game, history } => history.undo(game));
        self.played.pop()
    }

    /// The legal moves, or none if the game is over. They are found only as they are asked for,
    /// since a Phutball position can have billions.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let moves: Box<dyn Iterator<Item = Move>> = for_any_game!(&self.state, Live { game, history } => {
            let position = history.position();
            Box::new(game.moves(position).map(move |mv| game.typed_move(position, &mv)))
        });
        self.outcome().is_none().then_some(moves).into_iter().flatten()
    }

    /// For entering a step or a jump point by point: where the piece that has come along `path`
    /// can land next. For an empty path, the pieces that can move.
    pub fn next_hops(&self, path: &[Point]) -> Vec<Point> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        for_any_game!(&self.state, live => live.game.continuations(live.history.position(), path))
    }

    /// The legal move that has exactly this [path](Move::path).
    pub fn move_along(&self, path: &[Point]) -> Option<Move> {
        for_any_game!(&self.state, Live { game, history } => {
            let mv = game.legal(history.position(), &Action::Path(path.to_vec()))?;
            Some(game.typed_move(history.position(), &mv))
        })
    }

    /// The position drawn in plain text.
    pub fn diagram(&self) -> String {
        for_any_game!(&self.state, live => live.game.diagram(live.history.position()))
    }

    /// The position drawn as an SVG document.
    pub fn svg(&self) -> String {
        self.picture(&Style::default())
    }

    /// The same, flipped, captioned or in black and white.
    pub fn picture(&self, style: &Style) -> String {
        for_any_game!(&self.state, live => live.game.svg(live.history.position(), style))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("start", &format_args!("{:#}", self.start))
            .field("played", &self.played)
            .finish()
    }
}
