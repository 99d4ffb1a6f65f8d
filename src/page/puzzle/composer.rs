//! Makes a puzzle: scatters men until a quick search likes the board, and then proves it.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::prover::{MAX_MOVES, Prover};
use crate::engine::{Board, Engine, Settings, Variant};
use crate::game::{Game, Notation, Outcome};
use crate::page::refusal::{Refusal, Result};
use crate::phutball::solver::{self, Problem, SolveOptions, Verdict};
use crate::phutball::{Move, Options, Phutball, Position, Setup};
use crate::runtime::{Control, Limits};

/// Rows, columns and the share of points with men, by the length of the puzzle. Each further move
/// makes a proof about as many times dearer as the board has points.
const BOARDS: [(usize, usize, f64); MAX_MOVES] =
    [(15, 11, 0.22), (13, 11, 0.14), (11, 9, 0.12), (9, 7, 0.1)];
const MAX_BOARDS: usize = 100_000;
/// More jumps are too many for a person to think through.
const MAX_JUMPS: usize = 200;
/// A win in one is a maze of at least this many hops.
const LEAST_HOPS: usize = 5;
const SEARCH_NODES: u64 = 4_000;
const SOLVER_NODES: u64 = 20_000;

/// A position that is won in exactly `moves`, which is from 1 to [`MAX_MOVES`].
pub(super) fn compose(moves: usize, seed: u64, control: &Control) -> Result<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Engine::new(Settings { multipv: 2, hash_mb: 1, ..Settings::default() })?;
    for _ in (0..MAX_BOARDS).take_while(|_| !control.is_stopped()) {
        let text = scatter(BOARDS[moves - 1], &mut random);
        let (board, setup) = (Board::new(&Variant::phutball(), &text)?, text.parse::<Setup>()?);
        let game = Phutball::new(setup.size(), Options::default())?;
        let at = game.position(&setup)?;
        let is_promising = game.moves(&at).filter(Move::is_jump).nth(MAX_JUMPS).is_none()
            && match moves {
                1 => is_maze(&game, &at),
                _ => seems_to_have_one_way(&mut engine, &board, moves, control)?,
            };
        if is_promising && is_proved(Prover::new(game, control), setup, moves, control)? {
            return Ok(board);
        }
    }
    Err(Refusal::new("no puzzle was found: try another"))
}

/// A position with the ball near the middle.
fn scatter((rows, columns, share): (usize, usize, f64), random: &mut Xoshiro256PlusPlus) -> String {
    let mut point = || if random.random_bool(share) { 'x' } else { '.' };
    let mut grid: Vec<Vec<char>> =
        (0..rows).map(|_| (0..columns).map(|_| point()).collect()).collect();
    grid[random.random_range(rows / 2 - 1..=rows / 2 + 1)][random.random_range(1..columns - 1)] =
        'o';
    let lines: Vec<String> = grid.into_iter().map(String::from_iter).collect();
    format!("{} {}", lines.join("/"), if random.random() { 'u' } else { 'd' })
}

/// Whether some jump scores, and no short one does.
fn is_maze(game: &Phutball, at: &Position) -> bool {
    let goal = Some(Outcome::Win(game.side_to_move(at)));
    let wins = game.moves(at).filter(|mv| game.outcome(&game.play(at, mv)) == goal);
    wins.map(|jump| game.write_move(at, &jump).matches('-').count()).min() >= Some(LEAST_HOPS)
}

/// A guess that one first move wins in `moves`, and that the next best does not.
fn seems_to_have_one_way(
    engine: &mut Engine,
    board: &Board,
    moves: usize,
    control: &Control,
) -> Result<bool> {
    let plies = 2 * moves as u32 - 1;
    let limits = Limits { depth: Some(plies), ..Limits::nodes(SEARCH_NODES) };
    let report = engine.search(board, limits, control, |_| ())?;
    let mut wins = report.variations().iter().map(|line| line.win_in);
    Ok(wins.next() == Some(Some(plies.into())) && wins.all(|other| other != Some(plies.into())))
}

fn is_proved(mut prover: Prover, setup: Setup, moves: usize, control: &Control) -> Result<bool> {
    let at = prover.game.position(&setup)?;
    if prover.winning_move(&at, moves - 1)?.is_some() || prover.winning_move(&at, moves)?.is_none()
    {
        return Ok(false);
    }
    let options = SolveOptions { limits: Limits::nodes(SOLVER_NODES), ..SolveOptions::default() };
    let problem = Problem::new(setup, prover.game.options());
    Ok(solver::solve(&problem, &options, control, |_| ())?.verdict == Verdict::Win)
}
