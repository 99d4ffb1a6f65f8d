//! The papers' constructions. Their boards may be of any size, so positions cross as text.

use pyo3::prelude::*;
use pyo3::types::PyString;
use saltus::checkers::theorem::{self as one_move, JumpGraph};
use saltus::engine::{self, PegGame, Variant};
use saltus::pegs::Pebbles;
use saltus::phutball::theorem::{self, Decision, Formula, Verdict, WinningJump, win_in_one_within};
use saltus::phutball::{Options, Setup};

use crate::board::Board;
use crate::convert::{self, Lists, Object, object, within};
use crate::failure::{Result, refusal};
use crate::job;

fn decide(
    py: Python,
    (setup, rules): (&Setup, Options),
    time: Option<&Object>,
    nodes: Option<i128>,
    memory: Option<i128>,
    progress: Option<&Object>,
) -> Result<Decision> {
    let (limits, memory) = (convert::limits(time, None, nodes)?, convert::bytes(memory, u64::MAX)?);
    job::run(py, progress, |control, _| {
        Ok(win_in_one_within(setup, rules, limits, memory, control))
    })
}

fn jump(decision: &Decision) -> Option<&WinningJump> {
    if let Verdict::Win(jump) = &decision.verdict { Some(jump) } else { None }
}

fn decision<'py>(
    py: Python<'py>,
    found: &Decision,
    assignment: Option<Vec<i32>>,
) -> Result<Object<'py>> {
    let cutoff =
        if let Verdict::Unknown(stop) = found.verdict { Some(stop.to_string()) } else { None };
    Ok(object!(py, results.Decision {
        win: cutoff.is_none().then(|| jump(found).is_some()),
        move: jump(found).map(ToString::to_string),
        assignment: assignment,
        cutoff: cutoff,
        nodes: found.nodes,
    }))
}

/// Whether the mover has a winning jump, on a Phutball `Board`, or in the text or the Path of a
/// position of any size under the default rules.
#[pyfunction]
#[pyo3(signature = (position, *, time = None, nodes = None, memory = None, progress = None))]
pub fn win_in_one<'py>(
    position: &Object<'py>,
    time: Option<&Object>,
    nodes: Option<i128>,
    memory: Option<i128>,
    progress: Option<&Object>,
) -> Result<Object<'py>> {
    let py = position.py();
    let (setup, rules) = match position.extract::<PyRef<Board>>() {
        Ok(board) => match (board.0.position().phutball(), board.0.variant()) {
            _ if board.0.outcome().is_some() => return Err(refusal("the game is over")),
            (Some(setup), Variant::Phutball { options, .. }) => (setup, options),
            _ => return Err(refusal("win_in_one is for phutball")),
        },
        Err(_) => {
            let text = convert::text_or_file("if it is no Board, a position", position)?;
            (py.detach(|| text.parse())?, Options::default())
        }
    };
    decision(py, &decide(py, (&setup, rules), time, nodes, memory, progress)?, None)
}

/// A Phutball board that has a winning jump exactly when a formula is satisfiable.
#[pyclass(module = "saltus", frozen)]
pub struct Reduction {
    formula: Formula,
    reduction: theorem::Reduction,
}

/// The board of a formula: text or a Path, in DIMACS or like "(a or b) and not c", or else a list
/// of clauses such as [[1, 2], [-3]].
#[pyfunction]
pub fn reduce_sat(py: Python, formula: &Object) -> Result<Reduction> {
    let is_list = !formula.is_instance_of::<PyString>() && formula.try_iter().is_ok();
    let text = if is_list {
        dimacs(&Lists::default().rows("clauses", formula)?)?
    } else {
        convert::text_or_file("if it is no list of clauses, a formula", formula)?
    };
    job::run(py, None, |_, _| {
        let formula = text.parse()?;
        Ok(Reduction { reduction: theorem::Reduction::new(&formula)?, formula })
    })
}

fn dimacs(clauses: &[Vec<i64>]) -> Result<String> {
    if clauses.iter().flatten().any(|&literal| literal == 0) {
        return Err(refusal("variables are numbered from 1, so 0 is no literal"));
    }
    let variables = clauses.iter().flatten().map(|it| it.unsigned_abs()).max().unwrap_or(0);
    let words = clauses.iter().flat_map(|clause| clause.iter().chain(&[0]));
    let words = String::from_iter(words.map(|word| format!("{word} ")));
    Ok(format!("p cnf {variables} {}\n{words}", clauses.len()))
}

#[pymethods]
impl Reduction {
    /// The rows and columns of the board.
    #[getter]
    fn size(&self) -> (u32, u32) {
        let size = self.reduction.setup().size();
        (size.rows(), size.columns())
    }

    /// The names of the formula's variables, from number 1 on.
    #[getter]
    fn variables(&self) -> Vec<String> {
        (1..=self.formula.variables()).map(|number| self.formula.variable_name(number)).collect()
    }

    /// The position as text.
    fn fen(&self, py: Python) -> String {
        py.detach(|| self.reduction.setup().to_string())
    }

    /// The board as an SVG document.
    fn svg(&self, py: Python) -> String {
        py.detach(|| self.reduction.picture(&self.formula, &[], &Default::default()).to_string())
    }

    /// Looks for a winning jump, and reads the assignment from it.
    #[pyo3(signature = (*, time = None, nodes = None, memory = None, progress = None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        time: Option<&Object>,
        nodes: Option<i128>,
        memory: Option<i128>,
        progress: Option<&Object>,
    ) -> Result<Object<'py>> {
        let found = decide(
            py,
            (self.reduction.setup(), Options::default()),
            time,
            nodes,
            memory,
            progress,
        )?;
        decision(py, &found, jump(&found).map(|jump| self.reduction.assignment(jump)))
    }

    fn __repr__(&self) -> String {
        format!("<Reduction on {}>", self.reduction.setup().size())
    }
}

/// Whether this move of checkers can crown a man or capture everything, on a `Board` or in a FEN
/// of any even `size`. `piece` asks only about the piece on that square.
#[pyfunction]
#[pyo3(signature = (position, *, size = 8, piece = None, svg = false))]
pub fn jump_graph<'py>(
    position: &Object<'py>,
    size: i128,
    piece: Option<i128>,
    svg: bool,
) -> Result<Object<'py>> {
    let (py, size) = (position.py(), within("size", size, 2..=one_move::Board::MAX_WIDTH)?);
    let piece =
        piece.map(|square| within("piece", square, 1..=(size * size / 2) as usize)).transpose()?;
    let fen = match position.extract::<PyRef<Board>>().map(|board| board.0.position().checkers()) {
        Ok(Some(position)) if size == 8 => position.to_string(),
        Ok(_) => return Err(refusal("a Board for jump_graph is of checkers, whose size is 8")),
        Err(_) => convert::text_or_file("if it is no Board, a position", position)?,
    };
    let (routes, vertices, edges, picture) = job::run(py, None, |_, _| {
        let board = one_move::Board::new(size, &fen)?;
        let graph = piece.map_or_else(
            || Ok(JumpGraph::of_mover(&board)),
            |at| JumpGraph::of_piece(&board, at),
        )?;
        let routes =
            [graph.crown(), graph.capture_all()].map(|route| route.map(|it| it.to_string()));
        Ok((routes, graph.vertices(), graph.edges(), svg.then(|| graph.svg())))
    })?;
    let [crown, capture_all] = routes;
    Ok(
        object!(py, results.JumpGraph { crown: crown, capture_all: capture_all, vertices: vertices, edges: edges, svg: picture }),
    )
}

/// The start of a peg game with the same result as a k-pebble game, given as TOML or its Path.
#[pyfunction]
pub fn reduce_pebbles(py: Python, game: &Object) -> Result<Board> {
    let text = convert::text_or_file("a pebble game", game)?;
    let pegs = job::run(py, None, |_, _| Ok(Pebbles::from_toml(&text)?.to_pegs()?))?;
    Ok(Board(engine::Board::start(&Variant::Pegs(PegGame::new(pegs)))?))
}
