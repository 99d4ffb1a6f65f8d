//! Writes down a game of a match.

use super::GameResult;
use super::seat::{Seat, Seated};
use crate::engine::Board;
use crate::game::Side;
use crate::record::Record;

/// Tags the record of a game. It has no date or place, so that every run of a match gives the same.
pub(super) fn tag(
    record: &mut Record,
    result: &GameResult,
    board: &Board,
    opening: &str,
    players: &[&mut Seat; 2],
) {
    record.set_tag("Event", "saltus match");
    record.set_tag("Round", result.game);
    let sides = [Side::First, Side::Second].map(|side| board.side_title(side));
    for (side, player) in sides.iter().zip(players) {
        record.set_tag(side, &player.entrant.name);
        record.set_tag(&format!("{side}Limits"), player.entrant.limits_in_words());
        if let Some(Seated::Outside(client)) = &player.seated {
            record.set_tag(&format!("{side}Program"), client.name());
        }
    }
    if !opening.is_empty() {
        record.set_tag("Opening", opening);
    }
    record.set_tag("Termination", &result.termination);
    for (attempt, forfeit) in (1..).zip(&result.replayed) {
        let offender = forfeit.offender().map_or("", |side| &players[side as usize].entrant.name);
        record.set_tag(&format!("Replayed{attempt}"), format!("{offender}: {forfeit}"));
    }
    record.set_result(Some(result.termination.outcome()));
}
