//! The JSON object of `annotate`, printed a game at a time.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Annotated, Totals};
use crate::cli::output;
use saltus::engine::Evaluation;
use saltus::game::Side;
use saltus::study::{Review, ReviewedMove};

pub fn add(game: &Annotated, is_first: bool) -> Result<()> {
    let moves = game.review.as_ref().map(|review| {
        let plies = game.record.main_line.plies.iter().zip(&review.moves).zip(1..);
        Vec::from_iter(plies.map(|((ply, mv), number)| move_json(review, number, &ply.text, mv)))
    });
    let turning_point = game.review.as_ref().and_then(Review::turning_point);
    let json = json!({
        "game": game.number,
        "error": game.fault.as_ref().map(ToString::to_string),
        "turning_point": moves.as_ref().zip(turning_point).map(|(moves, index)| &moves[index]),
        "summary": game.review.as_ref().map(Review::summary),
        "moves": moves,
        "record": game.record.to_string(),
    });
    output::stream(|out| {
        out.write_all(if is_first { b"{\"games\":[" } else { b"," })?;
        Ok(serde_json::to_writer(out, &json)?)
    })
}

/// Closes the object, once [`add`] has given it at least one game.
pub fn finish(totals: &Totals, failure: Option<&anyhow::Error>) -> Result<()> {
    let Totals { annotated, faulty, .. } = totals;
    let error = serde_json::to_string(&failure.map(|error| format!("{error:#}")))?;
    output::line(format!("],\"annotated\":{annotated},\"faulty\":{faulty},\"error\":{error}}}"))
}

fn move_json(review: &Review, ply: usize, text: &str, reviewed: &ReviewedMove) -> Value {
    let mistake = reviewed.mistake.as_ref();
    let better = mistake.map(|it| valued(json!({ "pv": it.better }), review, it.evaluation));
    let played = json!({
        "ply": ply,
        "side": review.start.side_name(reviewed.mover),
        "move": text,
        "forced": reviewed.is_forced,
        "unchecked": reviewed.unchecked,
        "mark": mistake.map(|mistake| mistake.severity.mark()),
        "better": better,
    });
    valued(played, review, reviewed.evaluation)
}

/// Adds to a move or a line the fields that say what it is worth.
fn valued(mut object: Value, review: &Review, value: Evaluation) -> Value {
    let name = |side: Side| review.start.side_name(side);
    let (score, proven, plies) = match value {
        Evaluation::Estimate(score) | Evaluation::Table(score) => (Some(score), None, None),
        Evaluation::Win(plies) => (None, Some(name(Side::First)), Some(plies)),
        Evaluation::Loss(plies) => (None, Some(name(Side::Second)), Some(plies)),
        Evaluation::Draw => (None, Some("draw"), None),
    };
    object["score"] = json!(score);
    object["proven"] = json!(proven);
    object["plies"] = json!(plies);
    object["chance"] = json!((review.chance(value) * 1e3).round() / 1e3);
    object
}
