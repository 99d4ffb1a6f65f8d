//! The search: its values, its proofs and its limits.

mod judge;
mod levels;
mod limits;
mod new_game;
mod proofs;
mod root_moves;
mod safety;
mod weights;

use saltus::engine::{Board, Engine, Report, Settings};
use saltus::game::{Control, Limits};

fn search_with(board: &Board, limits: Limits, adjust: impl FnOnce(&mut Settings)) -> Report {
    let mut settings = Settings::default();
    settings.hash_mb = 4;
    adjust(&mut settings);
    let report = Engine::new(settings).unwrap().search(board, limits, &Control::default(), |_| ());
    let report = report.unwrap();
    for variation in report.variations() {
        let mut played = board.clone();
        for mv in &variation.moves {
            played.push(mv).unwrap();
        }
    }
    report
}

/// Also checks that every line is legal.
fn search(board: &Board, limits: Limits) -> Report {
    search_with(board, limits, |_| ())
}
