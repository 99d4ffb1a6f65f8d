//! A position in words, for people.

use saltus::engine::Board;
use saltus::game::Outcome;

/// The board, and who is to move or how the game ended.
pub fn picture(board: &Board) -> String {
    format!("{}\n\n{}", board.diagram().trim_end(), status(board))
}

/// Who is to move, or how the game ended.
pub fn status(board: &Board) -> String {
    match board.outcome() {
        None => format!("{} to move", board.side_title(board.side_to_move())),
        Some(Outcome::Win(winner)) => format!("{} has won", board.side_title(winner)),
        Some(Outcome::Draw) if board.is_threefold_repetition() => "Drawn by repetition".to_owned(),
        Some(Outcome::Draw) => "Drawn by the 80-ply rule".to_owned(),
    }
}
