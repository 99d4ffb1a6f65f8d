//! A position of any game, and its pieces.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::GameKind;
use crate::checkers::{self, Checkers, Square};
use crate::game::{Game, NotationError, Point, Side};
use crate::pegs;
use crate::phutball::{Setup, Size};

/// A position in its game's own type. It displays as the text that
/// [`Board::new`](super::Board::new) reads; a peg game's says whose turn it is only with `{:#}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    /// Of Phutball.
    Phutball(Setup),
    /// Of checkers.
    Checkers(checkers::Position),
    /// Of a peg game.
    Pegs(pegs::Position),
}

/// What can stand on a point of either board game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Piece {
    Ball,
    Man,
    BlackMan,
    BlackKing,
    WhiteMan,
    WhiteKing,
}

const CHECKERS_PIECES: [(Piece, checkers::Piece); 4] = [
    (Piece::BlackMan, checkers::Piece { side: Side::First, king: false }),
    (Piece::BlackKing, checkers::Piece { side: Side::First, king: true }),
    (Piece::WhiteMan, checkers::Piece { side: Side::Second, king: false }),
    (Piece::WhiteKing, checkers::Piece { side: Side::Second, king: true }),
];

impl Position {
    /// A checkers position with these pieces.
    pub fn of_checkers(pieces: &[(Point, Piece)], mover: Side) -> Result<Self, NotationError> {
        let placed = pieces.iter().map(|&(at, piece)| {
            let own = CHECKERS_PIECES.iter().find(|pair| pair.0 == piece).map(|pair| pair.1);
            Square::at(at).zip(own).ok_or_else(|| misplaced(at, "checkers go on the dark squares"))
        });
        checkers::Position::new(placed.collect::<Result<Vec<_>, _>>()?, mover).map(Self::Checkers)
    }

    /// A Phutball position with these pieces, of which one is the ball.
    pub fn of_phutball(
        size: Size,
        pieces: &[(Point, Piece)],
        mover: Side,
    ) -> Result<Self, NotationError> {
        let ball = pieces.iter().find(|(at, piece)| *piece == Piece::Ball && size.contains(*at));
        let ball =
            ball.ok_or_else(|| NotationError::position("the pieces", "put the ball on the board"))?;
        let mut setup = Setup::new(size, ball.0, mover);
        for &(at, piece) in pieces.iter().filter(|&other| other != ball) {
            if piece != Piece::Man || at == ball.0 || !size.contains(at) {
                return Err(misplaced(at, "there is one ball, and men go on the other points"));
            }
            setup.set_man(at, true);
        }
        Ok(Self::Phutball(setup))
    }

    /// Which game it is of.
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Phutball(_) => GameKind::Phutball,
            Self::Checkers(_) => GameKind::Checkers,
            Self::Pegs(_) => GameKind::Pegs,
        }
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        match self {
            Self::Phutball(setup) => setup.side_to_move(),
            Self::Checkers(position) => Checkers.side_to_move(position),
            Self::Pegs(position) => position.side_to_move(),
        }
    }

    /// The rows and columns of the board. A peg game has none.
    pub fn dimensions(&self) -> (u32, u32) {
        match self {
            Self::Phutball(setup) => (setup.size().rows(), setup.size().columns()),
            Self::Checkers(_) => (8, 8),
            Self::Pegs(_) => (0, 0),
        }
    }

    /// All that stands on the board. A peg game has [counts](pegs::Position::counts) instead.
    pub fn pieces(&self) -> Vec<(Point, Piece)> {
        match self {
            Self::Phutball(setup) => {
                let men = setup.men().map(|man| (man, Piece::Man));
                men.chain([(setup.ball(), Piece::Ball)]).collect()
            }
            Self::Checkers(position) => {
                let named = |own| CHECKERS_PIECES.iter().find(|pair| pair.1 == own);
                let placed = |at: Square| Some((at.point(), named(position.piece_on(at)?)?.0));
                Square::all().filter_map(placed).collect()
            }
            Self::Pegs(_) => Vec::new(),
        }
    }

    /// The same position with the other side to move.
    pub fn passed(&self) -> Self {
        match self {
            Self::Phutball(setup) => Self::Phutball(setup.passed()),
            Self::Checkers(position) => Self::Checkers(position.passed()),
            Self::Pegs(position) => Self::Pegs(position.passed()),
        }
    }

    /// The same position with the colours reversed: the board is turned round, and each side has
    /// the other's pieces and turn.
    pub fn reversed(&self) -> Self {
        match self {
            Self::Phutball(setup) => {
                let (ball, mover) = (self.opposite(setup.ball()), setup.side_to_move().opponent());
                let mut turned = Setup::new(setup.size(), ball, mover);
                setup.men().for_each(|man| turned.set_man(self.opposite(man), true));
                Self::Phutball(turned)
            }
            Self::Checkers(position) => Self::Checkers(position.with_colours_reversed()),
            Self::Pegs(_) => self.passed(),
        }
    }

    /// Where a point goes when the board is turned round.
    pub(crate) fn opposite(&self, point: Point) -> Point {
        let (rows, columns) = self.dimensions();
        Point { row: rows as i32 + 1 - point.row, column: columns as i32 + 1 - point.column }
    }

    /// The position, if it is one of Phutball.
    pub fn phutball(self) -> Option<Setup> {
        if let Self::Phutball(setup) = self { Some(setup) } else { None }
    }

    /// The position, if it is one of checkers.
    pub fn checkers(self) -> Option<checkers::Position> {
        if let Self::Checkers(position) = self { Some(position) } else { None }
    }
}

fn misplaced(at: Point, cause: &str) -> NotationError {
    NotationError::position(format!("row {}, column {}", at.row, at.column), cause)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phutball(setup) => setup.fmt(f),
            Self::Checkers(position) => position.fmt(f),
            Self::Pegs(position) => position.fmt(f),
        }
    }
}
