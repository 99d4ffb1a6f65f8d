//! Keeps what was written about a game when play goes on from it.

use crate::engine::Move;
use crate::record::{Line, Note, Ply};

/// The moves that were `played`, with the notes of the `original` line from the same start.
/// Where play has left that line, the rest of it becomes a variation if it has any notes.
pub fn continued(original: &Line, played: &[Move]) -> Line {
    let is_same = |(ply, mv): &(&Ply, &Move)| ply.text == mv.as_str();
    let shared = original.plies.iter().zip(played).take_while(is_same).count();
    let mut line = original.clone();
    let mut rest = Line::default();
    let left = line.plies.split_off(shared);
    played[shared..].iter().for_each(|mv| line.push(mv.as_str(), None));
    if left.iter().all(|ply| ply.mark.is_empty() && ply.notes.is_empty()) {
        return line;
    }
    // A variation stands in place of a move, so with none to replace it repeats the last one.
    let Some(branch) = played.len().checked_sub(1).map(|last| last.min(shared)) else {
        return original.clone();
    };
    played[branch..shared].iter().for_each(|mv| rest.push(mv.as_str(), None));
    rest.plies.extend(left);
    line.plies[branch].notes.push(Note::Variation(rest));
    line
}
