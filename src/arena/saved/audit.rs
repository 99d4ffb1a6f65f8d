//! Replays a game of the journal, so that a result counts only if its moves bear it out.

use std::error::Error;

use crate::arena::manifest::Manifest;
use crate::arena::result::{Ending, GameResult, Termination};
use crate::engine::Board;
use crate::record::{Note, Reader, Record};

/// The first game of `text`, and the board at its end.
pub(super) fn replay(text: &str) -> Result<(Record, Board), Box<dyn Error>> {
    let record = Reader::new(text.as_bytes()).next().ok_or("it has no record")??;
    let board = Board::after(&record)?;
    Ok((record, board))
}

/// Checks `result` against its record, and gives it the fingerprint of the moves.
pub(super) fn audit(
    result: &mut GameResult,
    text: &str,
    manifest: &Manifest,
) -> Result<(), String> {
    let (record, board) = replay(text).map_err(|error| format!("its record: {error}"))?;
    let (claimed, mover) = (&result.termination, board.side_to_move());
    let last_score = match record.main_line.plies.last().and_then(|ply| ply.notes.first()) {
        Some(Note::Comment(comment)) => comment,
        _ => "",
    };
    let is_borne_out = match (Termination::by_the_rules(&board), claimed.ending) {
        (Some(by_the_rules), _) => by_the_rules == *claimed,
        (None, Ending::Won | Ending::Repetition | Ending::NoProgress) => false,
        (None, Ending::ScoreDraw) => manifest.adjudication.draw.is_some(),
        (None, Ending::MoveCap) => {
            manifest.adjudication.max_plies.is_some_and(|cap| cap <= result.plies)
        }
        (None, Ending::ScoreWin) => (claimed.winner == Some(mover)) == last_score.starts_with('-'),
        // Before the first move, either engine may fail to get ready.
        (None, _) => {
            claimed.offender() == Some(mover) || result.stats.iter().all(|it| it.moves == 0)
        }
    };
    let ending = record.tag("Termination").unwrap_or_default();
    let checks = [
        ("rules", board.variant().to_string() == manifest.rules),
        ("number", record.tag("Round") == Some(&result.game.to_string())),
        ("length", board.played().len() == result.plies as usize),
        ("result", is_borne_out && record.result() == Some(claimed.outcome())),
        ("ending", ending.starts_with(&claimed.ending.to_string())),
    ];
    result.fingerprint = Some(claimed.fingerprint(&board));
    match checks.iter().find(|(_, holds)| !holds) {
        Some((what, _)) => {
            Err(format!("the record of game {} contradicts its {what}", result.game))
        }
        None => Ok(()),
    }
}
