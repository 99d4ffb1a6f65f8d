//! Openings that are made from a seed.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Opening;
use crate::engine::{Board, Move, Variant};
use crate::game::{NotationError, Outcome};
use crate::phutball::balance::near_the_centre;

/// Opening number `index` of the endless series that `seed` names: three or four moves, or fewer
/// if more would give the next player a win in one. In Phutball they place men near the ball.
pub fn random(variant: &Variant, seed: u64, index: u64) -> Result<Opening, NotationError> {
    let mut rng = stream(seed, index);
    let mut board = Board::start(variant)?;
    for _ in 0..4 - index % 2 {
        let mut moves = candidates(&board);
        moves.shuffle(&mut rng);
        match moves.iter().flatten().filter_map(|mv| after(&board, mv)).find(is_undecided) {
            Some(next) => board = next,
            None => break,
        }
    }
    let name = format!("random {}", u128::from(index) + 1);
    Ok(Opening::of(name, &board))
}

/// Each opening has its own stream, so none depends on those before it.
pub(super) fn stream(seed: u64, index: u64) -> Xoshiro256PlusPlus {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(GOLDEN_RATIO).rotate_left(32) ^ index)
}

/// A point that is taken keeps its place, so that a seed shuffles the same way.
fn candidates(board: &Board) -> Vec<Option<Move>> {
    let Variant::Phutball { size, .. } = board.variant() else {
        return board.moves().map(Some).collect();
    };
    near_the_centre(size).into_iter().map(|point| board.move_along(&[point])).collect()
}

fn after(board: &Board, mv: &Move) -> Option<Board> {
    let mut next = board.clone();
    next.push(mv).ok()?;
    Some(next)
}

/// Whether the game goes on, and the player to move cannot win it at once.
fn is_undecided(board: &Board) -> bool {
    let win = Some(Outcome::Win(board.side_to_move()));
    let mut moves = board.moves().peekable();
    moves.peek().is_some() && moves.filter_map(|mv| after(board, &mv)).all(|b| b.outcome() != win)
}
