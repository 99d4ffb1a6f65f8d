//! The JSON object of `annotate`, printed a game at a time.

use anyhow::Result;
use serde::Serialize;

use super::analysis::{Analysis, Judged};
use super::value::Value;
use super::{Annotated, Tally};
use crate::cli::output;
use saltus::game::Side;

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
    pv: &'a [saltus::engine::Move],
    #[serde(flatten)]
    value: ValueJson,
}

#[derive(Serialize)]
struct ValueJson {
    score: Option<i32>,
    proven: Option<&'static str>,
    plies: Option<u64>,
    chance: f64,
}

pub fn add(game: &Annotated, is_first: bool) -> Result<()> {
    let moves = game.analysis.as_ref().map(|analysis| {
        let plies = game.record.main_line.plies.iter().zip(&analysis.moves).zip(1..);
        plies
            .map(|((ply, judged), number)| move_json(analysis, number, &ply.text, judged))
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
    analysis: &Analysis,
    ply: usize,
    text: &'a str,
    judged: &'a Judged,
) -> MoveJson<'a> {
    let name = |side: Side| analysis.board().side_name(side);
    let json = |value| {
        let (score, proven, plies) = match value {
            Value::Estimate(score) => (Some(score), None, None),
            Value::Win(side, plies) => (None, Some(name(side)), Some(plies)),
            Value::Draw => (None, Some("draw"), None),
        };
        ValueJson { score, proven, plies, chance: (analysis.chance(value) * 1e3).round() / 1e3 }
    };
    let error = judged.error.as_ref();
    MoveJson {
        ply,
        side: name(judged.mover),
        text,
        value: json(judged.value),
        forced: judged.is_forced,
        mark: error.map(|error| error.severity.mark()),
        better: error.map(|error| BetterJson { pv: &error.better, value: json(error.value) }),
    }
}
