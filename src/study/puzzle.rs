//! Phutball puzzles: positions that are won in exactly so many of the winner's moves.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Error;
use crate::engine::playable::Playable;
use crate::engine::{self, Board, Engine, Evaluation, Settings, Variant};
use crate::game::{Game, Outcome, Point, Side};
pub use crate::phutball::puzzle::MAX_MOVES;
use crate::phutball::puzzle::PuzzleProver;
use crate::phutball::solver::{self, Problem, SolveOptions, Verdict};
use crate::phutball::{Move, Phutball, Position, Setup, Size};
use crate::runtime::{Budget, Control, Limits, Stop};

/// Rows, columns and the share of points with men, by the length of the puzzle. Each further move
/// makes a proof about as many times dearer as the board has points.
const BOARDS: [(i32, i32, f64); MAX_MOVES] =
    [(15, 11, 0.22), (13, 11, 0.14), (11, 9, 0.12), (9, 7, 0.1)];
const MAX_BOARDS: usize = 100_000;
/// More jumps are too many for a person to think through.
const MAX_JUMPS: usize = 200;
/// A win in one is a maze of at least this many hops.
const LEAST_HOPS: usize = 5;
const SEARCH_NODES: u64 = 4_000;
const SOLVER_NODES: u64 = 20_000;
const DEFENCE_DEPTH: u32 = 4;
const TIME_FOR_A_PROOF: Duration = Duration::from_secs(30);

/// Makes a puzzle: scatters men until a quick search likes the board, and then proves it.
pub fn compose(moves: usize, seed: u64, control: &Control) -> Result<Board, Error> {
    let &shape = BOARDS.get(moves.wrapping_sub(1)).ok_or(Error::NotAPuzzle)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Engine::new(Settings { multipv: 2, hash_mb: 1, ..Settings::default() })?;
    for _ in 0..MAX_BOARDS {
        let setup = scatter(shape, &mut random)?;
        let board = Board::at(&Variant::phutball(), engine::Position::Phutball(setup.clone()))?;
        let (mut prover, at) = open(&board, moves, control)?;
        let is_promising = prover.game.moves(&at).filter(Move::is_jump).nth(MAX_JUMPS).is_none()
            && match moves {
                1 => is_maze(&prover.game, &at),
                _ => seems_to_have_one_way(&mut engine, &board, moves, control)?,
            };
        if is_promising
            && prover.winning_move(&at, moves - 1)?.is_none()
            && prover.winning_move(&at, moves)?.is_some()
            && solver_agrees(Problem::new(setup, prover.game.options), control)?
        {
            return Ok(board);
        }
    }
    Err(Stop::Nodes.into())
}

/// A move that scores within `left` moves, this one included, if there is one.
pub fn hint(board: &Board, left: usize, control: &Control) -> Result<Option<engine::Move>, Error> {
    let (mut prover, at) = open(board, left, control)?;
    Ok(prover.winning_move(&at, left)?.map(|mv| prover.game.typed_move(&at, &mv)))
}

/// The answer to a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Defence {
    /// Whether that move keeps the win in time.
    pub correct: bool,
    /// The refutation, or else the longest resistance. None if the game is over.
    pub reply: Option<engine::Move>,
}

/// Judges the last move of an attacker who has `left` more, and answers it. Where it makes no
/// difference, the `engine` chooses the reply.
pub fn defend(
    board: &Board,
    left: usize,
    engine: &mut Engine,
    control: &Control,
) -> Result<Defence, Error> {
    let (mut prover, at) = open(board, left, control)?;
    let report = engine.search(board, Limits::depth(DEFENCE_DEPTH), control, |_| ())?;
    let preferred = report.best().moves.first().cloned();
    let Some(packed) = preferred.as_ref().and_then(|mv| prover.game.move_along(&at, mv.path()))
    else {
        return Ok(Defence { correct: prover.is_lost(&at, left)?, reply: None });
    };
    let after_preferred = prover.game.play(&at, &packed);
    for survived in (0..=left).rev() {
        let reply = match prover.holds(&after_preferred, survived)? {
            true => preferred.clone(),
            false => prover.defence(&at, survived)?.map(|mv| prover.game.typed_move(&at, &mv)),
        };
        if reply.is_some() {
            return Ok(Defence { correct: survived < left, reply });
        }
    }
    Ok(Defence { correct: true, reply: preferred })
}

fn open<'a>(
    board: &Board,
    moves: usize,
    control: &'a Control,
) -> Result<(PuzzleProver<'a>, Position), Error> {
    let (Variant::Phutball { size, options }, Some(setup), ..=MAX_MOVES) =
        (board.variant(), board.position().phutball(), moves)
    else {
        return Err(Error::NotAPuzzle);
    };
    let (game, budget) =
        (Phutball::new(size, options)?, Budget::new(control, Limits::time(TIME_FOR_A_PROOF)));
    budget.check()?;
    let position = game.position(&setup)?;
    Ok((PuzzleProver::new(game, budget), position))
}

/// A position with the ball near the middle.
fn scatter(
    (rows, columns, share): (i32, i32, f64),
    random: &mut Xoshiro256PlusPlus,
) -> Result<Setup, Error> {
    let size = Size::new(rows as u64, columns as u64)?;
    let men = Vec::from_iter(size.points().filter(|_| random.random_bool(share)));
    let row = size.centre().row + random.random_range(-1..=1);
    let ball = Point { row, column: random.random_range(2..columns) };
    let mut setup =
        Setup::new(size, ball, if random.random() { Side::First } else { Side::Second });
    men.into_iter().filter(|&man| man != ball).for_each(|man| setup.set_man(man, true));
    Ok(setup)
}

/// Whether some jump scores, and no short one does.
fn is_maze(game: &Phutball, at: &Position) -> bool {
    let goal = Some(Outcome::Win(game.side_to_move(at)));
    let wins = game.moves(at).filter(|mv| game.outcome(&game.play(at, mv)) == goal);
    wins.map(|jump| game.start_and_landings(at, &jump).1.count()).min() >= Some(LEAST_HOPS)
}

/// A guess that one first move wins in `moves`, and that the next best does not.
fn seems_to_have_one_way(
    engine: &mut Engine,
    board: &Board,
    moves: usize,
    control: &Control,
) -> Result<bool, Error> {
    let plies = 2 * moves as u32 - 1;
    let limits = Limits { depth: Some(plies), ..Limits::nodes(SEARCH_NODES) };
    let report = engine.search(board, limits, control, |_| ())?;
    let mut wins = report.variations().iter().map(|line| line.evaluation == Evaluation::Win(plies));
    Ok(wins.next() == Some(true) && !wins.any(|also| also))
}

fn solver_agrees(problem: Problem, control: &Control) -> Result<bool, Error> {
    let options = SolveOptions { limits: Limits::nodes(SOLVER_NODES), ..SolveOptions::default() };
    Ok(solver::solve(&problem, &options, control, |_| ())?.verdict == Verdict::Win)
}
