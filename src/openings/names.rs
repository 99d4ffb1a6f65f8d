//! What checkers players call the openings.

use crate::engine::Move;

const NAMES: &str = include_str!("../../openings/names.tsv");

/// The name of the longest named line that a game of checkers from the usual start begins with.
pub fn traditional_name(moves: &[Move]) -> Option<&'static str> {
    let plies = |line: &str| line.split(' ').count();
    let is_played =
        |line: &str| line.split(' ').eq(moves.iter().take(plies(line)).map(Move::as_str));
    let named = NAMES.lines().skip(1).filter_map(|row| row.split_once('\t'));
    named.filter(|(line, _)| is_played(line)).max_by_key(|(line, _)| plies(line)).map(|row| row.1)
}
