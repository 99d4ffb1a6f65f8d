//! Counting, solving and verifying.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::PathBuf;
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes};
use saltus::engine::{self, Endgames, Position, Settings, Variant};
use saltus::pegs::{self, PebbleSolution, Pebbles, Value};
use saltus::perft::{Counting, MAX_DEPTH, Options};
use saltus::phutball::solver::{self, Check, Problem, Verdict};
use saltus::phutball::{self, Setup};
use saltus::runtime::{Control, Limits, usable_memory};

use crate::board::Board;
use crate::convert::{self, Object, object, within};
use crate::failure::{Result, about_file, refusal};
use crate::job;
use crate::tables::result_name;

/// As for the command.
const CHECKERS_TIME: Duration = Duration::from_secs(10);
/// Of a longer peg game, which may last a billion plies, only the first move is given.
const LONGEST_LINE: u32 = 100_000;

/// How many lines of play have exactly `depth` moves. With `divide`, how many follow each move.
///
/// `distinct` counts jumps with the same effect once. `hash` is the table's megabytes.
#[pyfunction]
#[pyo3(signature = (board, depth, *, divide = false, distinct = false, threads = 1, hash = 64, progress = None))]
pub fn perft<'py>(
    board: PyRef<'py, Board>,
    depth: i128,
    divide: bool,
    distinct: bool,
    threads: i128,
    hash: i128,
    progress: Option<&Object>,
) -> Result<Object<'py>> {
    let (py, board) = (board.py(), Board::take(board));
    let (depth, mut options) = (within("depth", depth, 0..=MAX_DEPTH)?, Options::default());
    (options.divide, options.counting) =
        (divide, if distinct { Counting::Distinct } else { Counting::Paths });
    (options.threads, options.hash_mb) =
        (convert::thread_count("threads", threads)?, convert::megabytes("hash", hash)?);
    let count = job::run(py, progress, |control, _| Ok(board.perft(depth, options, control)?))?;
    Ok(if divide {
        count.divide.into_py_dict(py)?.into_any()
    } else {
        count.nodes.into_bound_py_any(py)?
    })
}

/// Counts the jumps of a Phutball position without listing them, in `memory` megabytes.
#[pyfunction]
#[pyo3(signature = (board, *, memory = 1024, progress = None))]
pub fn count_jumps<'py>(
    board: PyRef<'py, Board>,
    memory: i128,
    progress: Option<&Object>,
) -> Result<Object<'py>> {
    let (py, board) = (board.py(), Board::take(board));
    let memory = convert::megabytes("memory", memory)?.min((usable_memory() >> 20) as usize);
    let counts =
        job::run(py, progress, |control, _| Ok(board.count_jumps(memory, control).transpose()?))?;
    let counts = counts.ok_or_else(|| refusal("count_jumps is for phutball"))?;
    Ok(
        object!(py, results.JumpCounts { paths: counts.paths, distinct: counts.distinct, landings: counts.landings }),
    )
}

/// What the solvers' answers have in common.
#[derive(Default)]
struct Solved {
    result: Option<&'static str>,
    plies: Option<u32>,
    pv: Vec<String>,
    cutoff: Option<String>,
    proof: Option<Vec<u8>>,
}

impl Solved {
    fn unknown(cutoff: impl ToString) -> Self {
        Self { cutoff: Some(cutoff.to_string()), ..Self::default() }
    }

    fn of_pegs(
        solved: std::result::Result<(Option<Value>, Vec<pegs::Move>), pegs::Error>,
    ) -> Result<Self> {
        let (value, line) = match solved {
            Err(pegs::Error::Stopped(stop)) => return Ok(Self::unknown(stop)),
            solved => solved?,
        };
        let result = value.map(|value| match value {
            Value::Win(_) => "win",
            Value::Loss(_) => "loss",
            Value::Draw => "draw",
        });
        let pv = line.iter().map(ToString::to_string).collect();
        Ok(Self { result, plies: value.and_then(Value::plies), pv, ..Self::default() })
    }

    fn into_python(self, py: Python) -> Result<Object> {
        Ok(object!(py, results.Solution {
            result: self.result.unwrap_or("unknown"),
            plies: self.plies,
            pv: self.pv,
            cutoff: self.cutoff,
            proof: self.proof,
        }))
    }
}

/// What a solver may spend.
struct Means {
    limits: Limits,
    threads: usize,
    bytes: Option<u64>,
}

impl Means {
    fn new(
        time: Option<&Object>,
        nodes: Option<i128>,
        threads: i128,
        memory: Option<i128>,
    ) -> Result<Self> {
        let bytes = memory.map(|_| convert::bytes(memory, 0)).transpose()?;
        let threads = convert::thread_count("threads", threads)?;
        Ok(Self { limits: convert::limits(time, None, nodes)?, threads, bytes })
    }

    fn for_pegs(&self) -> pegs::SolveOptions {
        let memory = self.bytes.unwrap_or(u64::MAX);
        pegs::SolveOptions { threads: self.threads, limits: self.limits, memory, solver: None }
    }

    fn solve_pegs(
        &self,
        game: &pegs::Pegs,
        at: &pegs::Position,
        control: &Control,
    ) -> Result<Solved> {
        Solved::of_pegs(pegs::Solution::solve(game, at, &self.for_pegs(), control).map(
            |solution| {
                let value = solution.value(at);
                let is_short =
                    value.and_then(Value::plies).is_none_or(|plies| plies <= LONGEST_LINE);
                (
                    value,
                    if is_short {
                        solution.line(at)
                    } else {
                        Vec::from_iter(solution.best_move(at))
                    },
                )
            },
        ))
    }

    fn solve_phutball(
        &self,
        problem: &Problem,
        wants_proof: bool,
        control: &Control,
    ) -> Result<Solved> {
        let mut options = solver::SolveOptions::default();
        (options.limits, options.threads, options.wants_proof) =
            (self.limits, self.threads, wants_proof);
        options.memory = self.bytes.unwrap_or(options.memory);
        let solution = solver::solve(problem, &options, control, |_| ())?;
        let mut proof = None;
        if let Some(strategy) = solution.proof.filter(|_| wants_proof) {
            strategy.write(proof.insert(Vec::new()))?;
        }
        Ok(match solution.verdict {
            Verdict::Stopped(stop) => Solved::unknown(stop),
            Verdict::Undecided => {
                Solved::unknown("no win was found for either side, and a draw is not proven")
            }
            verdict => {
                let pv = Vec::from_iter(solution.best_move);
                Solved {
                    result: Some(verdict.name()),
                    plies: solution.plies,
                    pv,
                    cutoff: None,
                    proof,
                }
            }
        })
    }

    fn solve_checkers(
        &self,
        board: &engine::Board,
        endgames: Endgames,
        control: &Control,
    ) -> Result<Solved> {
        let position = board.position().checkers().ok_or_else(|| refusal("it is not checkers"))?;
        let mut settings = Settings::default();
        // The proof takes as much again as the search's table.
        settings.hash_mb = (self.bytes.unwrap_or(512 << 20).min(usable_memory()) >> 21) as usize;
        (settings.threads, settings.endgames) = (self.threads, endgames);
        let mut engine = engine::Engine::new(settings)?;
        let limits = engine.prepare_within(board, self.limits, control)?;
        let limits = if limits == Limits::default() { Limits::time(CHECKERS_TIME) } else { limits };
        let Some(solution) = engine.solve_checkers(&position, limits, control)? else {
            return Ok(Solved::unknown("nothing was proven within the limit"));
        };
        let pv = solution.moves.iter().map(ToString::to_string).collect();
        Ok(Solved {
            result: Some(result_name(solution.result)),
            plies: solution.plies,
            pv,
            ..Solved::default()
        })
    }
}

fn problem(board: &engine::Board, now: Setup, rules: phutball::Options) -> Problem {
    let at = |ply| board.position_at(ply)?.phutball();
    let mut problem = Problem::new(at(0).unwrap_or(now), rules);
    problem.played = (1..).map_while(at).collect();
    problem
}

/// Proves a position of any game won, lost or drawn, or says which limit came first.
///
/// `memory` is in megabytes. In Phutball, `proof` asks for the winner's strategy. Checkers uses
/// the tables in the folder `endgames`, or else the cache, and with no limit has ten seconds.
#[pyfunction]
#[pyo3(signature = (board, *, time = None, nodes = None, threads = 1, memory = None, proof = false, endgames = None, progress = None))]
pub fn solve<'py>(
    board: PyRef<'py, Board>,
    time: Option<&Object>,
    nodes: Option<i128>,
    threads: i128,
    memory: Option<i128>,
    proof: bool,
    endgames: Option<&Object>,
    progress: Option<&Object>,
) -> Result<Object<'py>> {
    let (py, board, means) =
        (board.py(), Board::take(board), Means::new(time, nodes, threads, memory)?);
    let endgames = endgames.map(convert::text).transpose()?.map(|text| text.parse()).transpose()?;
    let solved =
        job::run(py, progress, |control, _| match (board.variant(), board.position(), endgames) {
            (Variant::Phutball { options, .. }, Position::Phutball(now), None) => {
                means.solve_phutball(&problem(&board, now, options), proof, control)
            }
            _ if proof => Err(refusal("only phutball has proofs, and only checkers has endgames")),
            (Variant::Checkers, _, endgames) => {
                means.solve_checkers(&board, endgames.unwrap_or(Endgames::Automatic), control)
            }
            (Variant::Pegs(game), Position::Pegs(at), None) => {
                means.solve_pegs(game.rules(), &at, control)
            }
            _ => Err(refusal("only checkers has endgames")),
        });
    solved?.into_python(py)
}

/// Solves a k-pebble game from its start. It is given as TOML, or as the Path of that.
#[pyfunction]
#[pyo3(signature = (game, *, time = None, nodes = None, threads = 1, memory = None, progress = None))]
pub fn solve_pebbles<'py>(
    game: &Object<'py>,
    time: Option<&Object>,
    nodes: Option<i128>,
    threads: i128,
    memory: Option<i128>,
    progress: Option<&Object>,
) -> Result<Object<'py>> {
    let (py, text) = (game.py(), convert::text_or_file("a pebble game", game)?);
    let options = Means::new(time, nodes, threads, memory)?.for_pegs();
    let solved = job::run(py, progress, |control, _| {
        let game = Pebbles::from_toml(&text)?;
        let start = game.start();
        Solved::of_pegs(
            PebbleSolution::solve(&game, &start, &options, control)
                .map(|it| (it.value(&start), it.line(&start))),
        )
    });
    solved?.into_python(py)
}

/// Checks a Phutball proof, given as bytes or as a path, and raises `ProofError` unless it holds.
///
/// `full` also plays the strategy against every legal move, which is slow above 11x11.
#[pyfunction]
#[pyo3(signature = (proof, *, full = false, memory = None, progress = None))]
pub fn verify<'py>(
    proof: &Object<'py>,
    full: bool,
    memory: Option<i128>,
    progress: Option<&Object>,
) -> Result<Object<'py>> {
    let (py, memory) = (proof.py(), convert::bytes(memory, u64::MAX)?);
    let input: Box<dyn Read + Send> = match proof.cast::<PyBytes>() {
        Ok(bytes) => Box::new(bytes.as_bytes()),
        Err(_) => {
            let path: PathBuf = proof.extract()?;
            Box::new(File::open(&path).map_err(about_file(&path))?)
        }
    };
    let check = if full { Check::Full } else { Check::Zones };
    let proved = job::run(py, progress, |control, _| {
        Ok(solver::verify_within(BufReader::new(input), check, memory, control)?)
    })?;
    let variant = Variant::Phutball { size: proved.position.size(), options: proved.rules };
    let board = engine::Board::at(&variant, Position::Phutball(proved.position))?;
    Ok(object!(py, results.Verified {
        winner: board.side_name(proved.winner),
        board: Board(board),
        move: proved.first_move,
        plies_at_most: proved.longest_line,
        lemmas: proved.lemmas,
    }))
}
