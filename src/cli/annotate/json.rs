//! The JSON object of `annotate`, printed a game at a time.

use anyhow::Result;
use serde::Serialize;

use super::{Annotated, Tally};
use crate::cli::output;
use saltus::engine::{Evaluation, Move};
use saltus::game::Side;
use saltus::study::{Review, ReviewedMove};

#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    error: Option<String>,
    moves: Option<Vec<MoveJson<'a>>>,
    record: String,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    ply: usize,
    side: &'static str,
    #[serde(rename = "move")]
    text: &'a str,
    #[serde(flatten)]
    value: ValueJson,
    forced: bool,
    mark: Option<&'static str>,
    better: Option<BetterJson<'a>>,
}

#[derive(Serialize)]
struct BetterJson<'a> {
    pv: &'a [Move],
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Serialize)]
struct ValueJson {
    score: Option<i32>,
    proven: Option<&'static str>,
    plies: Option<u32>,
    chance: f64,
}

pub fn add(game: &Annotated, is_first: bool) -> Result<()> {
    let moves = game.review.as_ref().map(|review| {
        let plies = game.record.main_line.plies.iter().zip(&review.moves).zip(1..);
        plies
            .map(|((ply, reviewed), number)| move_json(review, number, &ply.text, reviewed))
            .collect()
    });
    let error = game.fault.as_ref().map(ToString::to_string);
    let json = GameJson { game: game.number, error, moves, record: game.record.to_string() };
    output::stream(|out| {
        out.write_all(if is_first { b"{\"games\":[" } else { b"," })?;
        Ok(serde_json::to_writer(out, &json)?)
    })
}

/// Closes the object, once [`add`] has given it at least one game.
pub fn finish(tally: &Tally, failure: Option<&anyhow::Error>) -> Result<()> {
    let Tally { annotated, faulty, .. } = tally;
    let error = serde_json::to_string(&failure.map(|error| format!("{error:#}")))?;
    output::line(format!("],\"annotated\":{annotated},\"faulty\":{faulty},\"error\":{error}}}"))
}

fn move_json<'a>(
    review: &Review,
    ply: usize,
    text: &'a str,
    reviewed: &'a ReviewedMove,
) -> MoveJson<'a> {
    let name = |side: Side| review.start.side_name(side);
    let json = |value| {
        let (score, proven, plies) = match value {
            Evaluation::Estimate(score) | Evaluation::Table(score) => (Some(score), None, None),
            Evaluation::Win(plies) => (None, Some(name(Side::First)), Some(plies)),
            Evaluation::Loss(plies) => (None, Some(name(Side::Second)), Some(plies)),
            Evaluation::Draw => (None, Some("draw"), None),
        };
        ValueJson { score, proven, plies, chance: (review.chance(value) * 1e3).round() / 1e3 }
    };
    let mistake = reviewed.mistake.as_ref();
    MoveJson {
        ply,
        side: name(reviewed.mover),
        text,
        value: json(reviewed.evaluation),
        forced: reviewed.is_forced,
        mark: mistake.map(|mistake| mistake.severity.mark()),
        better: mistake.map(|it| BetterJson { pv: &it.better, value: json(it.evaluation) }),
    }
}
