//! A position in words, for people.

use crate::engine::Board;
use crate::game::{Outcome, Side};

/// The board, and who is to move or how the game ended.
pub fn picture(board: &Board) -> String {
    format!("{}\n\n{}", board.diagram().trim_end(), status(board))
}

/// Who is to move, or how the game ended.
pub fn status(board: &Board) -> String {
    match board.outcome() {
        None => format!("{} to move", side_title(board, board.side_to_move())),
        Some(Outcome::Win(winner)) => format!("{} has won", side_title(board, winner)),
        Some(Outcome::Draw) if board.is_threefold_repetition() => "Drawn by repetition".to_owned(),
        Some(Outcome::Draw) => "Drawn by the 80-ply rule".to_owned(),
    }
}

/// The name of a side, with a capital.
pub fn side_title(board: &Board, side: Side) -> String {
    let name = board.side_name(side);
    name[..1].to_uppercase() + &name[1..]
}
