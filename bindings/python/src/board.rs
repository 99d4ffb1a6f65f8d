//! `saltus.Board`. Moves cross as their text.

use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use saltus::engine::load::Loader;
use saltus::engine::{self, GameKind, PegGame, Position, SettingError, Variant};
use saltus::game::{Outcome, Point, Side};
use saltus::pegs::Pegs;
use saltus::svg::Style;

use crate::convert::{self, Keywords, Lists, Object, Remade, object, texts};
use crate::failure::{Result, refusal, wrong_type};
use crate::legal_moves::LegalMoves;

const PEG_OPTIONS: &str =
    "a peg game takes `pegs`, `disks` and `rules`, or `rules` alone as TOML or the Path of that";

/// A game of "phutball", "checkers" or "pegs": a position, with the moves that led to it.
///
/// `fen` is the position to start from, and `moves` are played from there. Phutball takes the
/// options `size`, `goal` and `corner_exit`. A peg game takes `pegs`, `disks`, `rules` and `start`,
/// or else `rules` alone as the text or the Path of a TOML file.
#[pyclass(module = "saltus")]
#[derive(Clone)]
pub struct Board(pub engine::Board);

impl Board {
    /// For arguments that take a board, or a game's name with its options.
    pub fn of(game: &Object, options: Option<&Keywords>) -> Result<engine::Board> {
        if let Ok(name) = game.extract::<String>() {
            return Ok(Self::new(&name, None, None, options)?.0);
        }
        let board =
            game.cast::<Self>().map_err(|_| wrong_type("game is a name or a Board", game))?;
        match options.and_then(|options| options.keys().iter().next()) {
            Some(name) => {
                Err(PyTypeError::new_err(format!("unexpected `{name}`: a Board has its own rules"))
                    .into())
            }
            None => Ok(board.try_borrow().map_err(PyErr::from)?.0.clone()),
        }
    }

    /// A copy for long work, which leaves the caller's board free to change meanwhile.
    pub fn take(board: PyRef<Self>) -> engine::Board {
        board.0.clone()
    }

    fn point_name(&self, point: Point) -> String {
        match self.0.variant() {
            Variant::Phutball { size, .. } => size.point_name(point),
            _ => saltus::checkers::Square::at(point).map(|it| it.to_string()).unwrap_or_default(),
        }
    }
}

fn variant(game: &str, options: Option<&Keywords>) -> Result<Variant> {
    let kind =
        game.parse().map_err(|cause| refusal(format!("there is no game {game:?}: {cause}")))?;
    let mut variant = match kind {
        GameKind::Phutball => Variant::phutball(),
        GameKind::Checkers => Variant::Checkers,
        GameKind::Pegs => {
            return Ok(Variant::Pegs(PegGame::new(Pegs::from_toml(&as_toml(options)?)?)));
        }
    };
    for (name, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
        let value = match value.extract::<[i128; 2]>() {
            Ok([rows, columns]) if !value.is_instance_of::<PyString>() => {
                format!("{rows}x{columns}")
            }
            _ => convert::text(&value)?,
        };
        variant.set(&convert::text(&name)?, &value).map_err(|error| match error {
            SettingError::Unknown(_) => PyTypeError::new_err(format!("{error} for {kind}")).into(),
            _ => refusal(error),
        })?;
    }
    Ok(variant)
}

fn as_toml(options: Option<&Keywords>) -> Result<String> {
    let options = options.ok_or_else(|| refusal(PEG_OPTIONS))?;
    let line = |(name, value): (Object, Object)| -> Result<String> {
        let value: toml::Value = match &*convert::text(&name)? {
            key @ ("pegs" | "disks") => convert::number(key, &value)?.into(),
            "start" => Lists::default().numbers("start", &value)?.into(),
            "rules" => Lists::default().rows("rules", &value)?.into(),
            _ => {
                return Err(PyTypeError::new_err(format!(
                    "unknown option `{name}`: {PEG_OPTIONS}"
                ))
                .into());
            }
        };
        Ok(format!("{name} = {value}\n"))
    };
    match options.get_item("rules")? {
        Some(rules) if options.len() == 1 => convert::text_or_file("by itself, rules", &rules),
        _ => options.iter().map(line).collect(),
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (game, fen = None, *, moves = None, **options))]
    fn new(
        game: &str,
        fen: Option<&str>,
        moves: Option<&Object>,
        options: Option<&Keywords>,
    ) -> Result<Self> {
        let variant = variant(game, options)?;
        let start = fen.map_or_else(
            || engine::Board::start(&variant),
            |fen| engine::Board::new(&variant, fen),
        );
        let mut board = Self(start?);
        let size = options.map(|options| options.get_item("size")).transpose()?.flatten();
        if size.is_some_and(|size| !size.is_none()) && board.0.variant().list() != variant.list() {
            let (rows, columns) = board.0.position().dimensions();
            return Err(refusal(format!(
                "the position is {rows}x{columns}, which is not the size given"
            )));
        }
        let Some(moves) = moves else { return Ok(board) };
        if let Ok(typed) = moves.extract::<String>() {
            board.0.play_all(&Loader::default().moves(&typed)?)?;
        } else {
            for mv in convert::list("moves", moves)? {
                board.push(&mv)?;
                moves.py().check_signals()?;
            }
        }
        Ok(board)
    }

    /// "phutball", "checkers" or "pegs".
    #[getter]
    fn game(&self) -> String {
        self.0.variant().kind().to_string()
    }

    /// The keywords that give these rules.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let options = PyDict::new(py);
        match self.0.variant() {
            Variant::Phutball { size, options: rules } => {
                options.set_item("size", (size.rows(), size.columns()))?;
                options.set_item("goal", rules.goal.to_string())?;
                options.set_item("corner_exit", rules.corner_exit)?;
            }
            Variant::Pegs(game) => options.set_item("rules", game.rules().to_toml())?,
            Variant::Checkers => {}
        }
        Ok(options)
    }

    /// What the game calls its sides, the one that moves first from the start before the other.
    #[getter]
    fn sides(&self) -> (&'static str, &'static str) {
        (self.0.side_name(Side::First), self.0.side_name(Side::Second))
    }

    /// The side to move, as one of `sides`.
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.side_name(self.0.side_to_move())
    }

    /// The moves of this position, each written in full. A finished game has none.
    #[getter]
    fn legal_moves(&self) -> Result<LegalMoves> {
        LegalMoves::of(&self.0)
    }

    /// The moves so far.
    #[getter]
    fn move_stack(&self) -> Vec<&str> {
        texts(self.0.played())
    }

    /// How many moves have been played.
    fn ply(&self) -> usize {
        self.0.played().len()
    }

    /// Plays a move. As in old records, play may go on past a draw.
    fn push(&mut self, r#move: &Object) -> Result<()> {
        Ok(with_text(r#move, |text| self.0.play(text).map(drop))??)
    }

    /// Takes back the last move, and returns it.
    fn pop(&mut self) -> Result<String> {
        let last = self.peek()?.to_owned();
        self.0.undo();
        Ok(last)
    }

    /// The last move.
    fn peek(&self) -> Result<&str> {
        let last = self.0.played().last();
        Ok(last.ok_or_else(|| PyIndexError::new_err("no move has been played"))?.as_str())
    }

    /// A legal move written in full, such as "10x17x26" for "10x26". It is not played.
    fn parse_move(&self, r#move: &Object) -> Result<String> {
        Ok(parse(&self.0, r#move)?.to_string())
    }

    /// Whether the text names one legal move, in a game that is not over.
    fn is_legal(&self, r#move: &Object) -> Result<bool> {
        with_text(r#move, |text| self.0.outcome().is_none() && self.0.parse_move(text).is_ok())
    }

    /// The squares or points of the pieces that a legal move takes, in turn.
    fn captures(&self, r#move: &Object) -> Result<Vec<String>> {
        Ok(parse(&self.0, r#move)?.taken().flatten().map(|at| self.point_name(at)).collect())
    }

    /// Whether a legal move takes anything.
    fn is_capture(&self, r#move: &Object) -> Result<bool> {
        Ok(!self.captures(r#move)?.is_empty())
    }

    /// Whether the game is won or drawn. Repetition and the 80-ply rule count.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// Whether the position has now occurred three times.
    fn is_repetition(&self) -> bool {
        self.0.is_threefold_repetition()
    }

    /// How the game has ended, or None if it has not.
    fn outcome<'py>(&self, py: Python<'py>) -> Result<Option<Object<'py>>> {
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let winner =
            if let Outcome::Win(side) = outcome { Some(self.0.side_name(side)) } else { None };
        Ok(Some(object!(py, results.Outcome { winner: winner, result: self.result() })))
    }

    /// "1-0" if the first side has won, "0-1", "1/2-1/2", or "*" while the game goes on.
    fn result(&self) -> String {
        convert::result_text(self.0.outcome())
    }

    /// The position as the text that `Board` reads.
    fn fen(&self) -> String {
        format!("{:#}", self.0.position())
    }

    /// What stands on each square or point, such as {"h10": "ball"} or {"1": "black-man"}.
    /// For a peg game, the disks on each peg.
    fn piece_map<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let (map, position) = (PyDict::new(py), self.0.position());
        for (at, piece) in position.pieces() {
            map.set_item(self.point_name(at), serde_json::to_value(piece)?.as_str())?;
        }
        if let Position::Pegs(position) = position {
            (1..)
                .zip(position.counts())
                .try_for_each(|(peg, disks): (u32, _)| map.set_item(peg.to_string(), disks))?;
        }
        Ok(map)
    }

    /// Another board with the same game. Without the `stack`, it starts from this position.
    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        Self(if stack { self.0.clone() } else { self.0.without_history() })
    }

    /// A new board at the position before any move.
    fn root(&self) -> Result<Self> {
        Ok(Self(engine::Board::at(&self.0.variant(), self.0.start_position().clone())?))
    }

    /// Goes to the game's usual start.
    fn reset(&mut self) -> Result<()> {
        self.0 = engine::Board::start(&self.0.variant())?;
        Ok(())
    }

    /// Starts again from this position.
    fn set_fen(&mut self, fen: &str) -> Result<()> {
        self.0 = engine::Board::new(&self.0.variant(), fen)?;
        Ok(())
    }

    /// A new board that starts here with the other side to move.
    fn passed(&self) -> Result<Self> {
        Ok(Self(self.0.passed()?))
    }

    /// The position as an SVG document.
    #[pyo3(signature = (*, flipped = false, caption = "", monochrome = false))]
    fn svg(&self, flipped: bool, caption: &str, monochrome: bool) -> String {
        let mut style = Style::default();
        (style.flipped, style.caption, style.monochrome) =
            (flipped, caption.to_owned(), monochrome);
        self.0.picture(&style)
    }

    fn _repr_svg_(&self) -> String {
        self.0.svg()
    }

    fn __str__(&self) -> String {
        self.0.diagram().trim_end().to_owned()
    }

    fn __repr__(&self, py: Python) -> Result<String> {
        let mut words = format!("Board('{}', '{}'", self.game(), self.fen());
        for (name, value) in self.options(py)? {
            words += &format!(", {name}={}", value.repr()?);
        }
        Ok(words + ")")
    }

    /// Boards are equal if their rules and positions are, however they got there.
    fn __eq__(&self, other: PyRef<Self>) -> bool {
        let key = |board: &Self| (board.0.variant().to_string(), board.0.position());
        key(self) == key(&other)
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Object) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Remade<'py>> {
        let keywords = self.options(py)?;
        keywords.set_item("game", self.game())?;
        keywords.set_item("fen", format!("{:#}", self.0.start_position()))?;
        keywords.set_item("moves", self.move_stack())?;
        convert::remade(py.get_type::<Self>().into_any(), &keywords)
    }
}

/// The move that a Python value names.
pub fn parse(board: &engine::Board, mv: &Object) -> Result<engine::Move> {
    Ok(with_text(mv, |text| board.parse_move(text))??)
}

/// A move is text, though a peg game's may be given as its number.
fn with_text<T>(mv: &Object, read: impl FnOnce(&str) -> T) -> Result<T> {
    match mv.cast::<PyString>() {
        Ok(text) => Ok(read(text.to_str()?)),
        Err(_) if let Ok(number) = mv.extract::<i64>() => Ok(read(&number.to_string())),
        Err(_) => Err(wrong_type("a move is text such as \"11-15\"", mv)),
    }
}
