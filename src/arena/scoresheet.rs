//! Writes down a game of a match.

use super::referee::Played;
use super::schedule::Fixture;
use super::{Plan, Termination};
use crate::game::Side;
use crate::record::Record;

/// The record of a game. It has no date or place, so that every run of a match gives the same.
pub(super) fn record(
    plan: &Plan,
    fixture: Fixture,
    opening: &str,
    played: &Played,
    replayed: &[Termination],
) -> Record {
    let Played { board, comments, programs, termination, .. } = played;
    let mut record = board.blank_record();
    record.set_tag("Event", "saltus match");
    record.set_tag("Round", fixture.number);
    let sides = [Side::First, Side::Second].map(|side| board.side_title(side));
    let entrants = fixture.engines.map(|engine| &plan.entrants[engine]);
    for ((side, entrant), program) in sides.iter().zip(entrants).zip(programs) {
        record.set_tag(side, &entrant.name);
        record.set_tag(&format!("{side}Limits"), entrant.limits_in_words());
        if let Some(program) = program {
            record.set_tag(&format!("{side}Program"), program);
        }
    }
    if !opening.is_empty() {
        record.set_tag("Opening", opening);
    }
    record.set_tag("Termination", termination);
    for (attempt, forfeit) in (1..).zip(replayed) {
        let offender = forfeit.offender().map_or("", |side| &entrants[side as usize].name);
        record.set_tag(&format!("Replayed{attempt}"), format!("{offender}: {forfeit}"));
    }
    record.set_result(Some(termination.outcome()));
    let (book, chosen) = board.played().split_at(board.played().len() - comments.len());
    book.iter().for_each(|text| record.push(text.as_str(), Some("book")));
    for (text, comment) in chosen.iter().zip(comments) {
        record.push(text.as_str(), Some(comment.as_str()).filter(|comment| !comment.is_empty()));
    }
    record
}
