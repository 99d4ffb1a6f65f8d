//! The review of a game, as the page draws it.

use serde_json::{Value, json};

use super::files::Document;
use super::job::Job;
use super::picture::shape;
use super::refusal::Result;
use crate::engine::{Endgames, Engine, Evaluation, Report, Settings};
use crate::runtime::Limits;
use crate::study::{Mistake, Review};

/// Its progress is the number of plies that are `done`. Values are for the first player.
pub(super) fn review(document: Document, job: &Job) -> Result<Value> {
    // As in `annotate`, so that the two agree.
    let settings = Settings { endgames: Endgames::Automatic, ..job.settings.clone() };
    let (record, mut engine) = (document.record()?, Engine::new(settings)?);
    let announce = |done| (job.on_progress)(json!({ "done": done }).to_string());
    let review = Review::watched(&record, &mut engine, Limits::default(), job.control, announce)?;
    let worth = |evaluation: Evaluation| evaluation.naming_sides(&review.start);
    let describe = |mistake: &Mistake| {
        json!({
            "mark": mistake.severity.mark(),
            "severity": mistake.severity.name(),
            "worth": worth(mistake.evaluation),
            "better": mistake.better,
            "shape": mistake.better.first().map(shape),
        })
    };
    let moves = review.moves.iter().map(|it| (it.evaluation, it.mistake.as_ref()));
    let points =
        [(review.evaluation, None)].into_iter().chain(moves).map(|(evaluation, mistake)| {
            let (chance, mistake) = (review.chance(evaluation), mistake.map(describe));
            json!({ "chance": chance, "worth": worth(evaluation), "mistake": mistake })
        });
    Ok(json!({
        "points": Vec::from_iter(points),
        "turningPly": review.turning_point().map(|index| index + 1),
        "summary": review.summary(),
        "doubt": review.moves.iter().any(|it| it.unchecked).then_some(Report::UNCHECKED),
    }))
}
